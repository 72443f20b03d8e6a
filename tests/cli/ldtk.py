"""LDtk projects for tests: making them, a plain model of the editor's rules, and its drawing."""
import json
from pathlib import Path

from PIL import Image

from support import picture

ANYTHING = 1000001


def rule(uid, pattern=(0,), tiles=((0,),), **keys):
    return {"uid": uid, "size": round(len(pattern) ** 0.5), "pattern": list(pattern),
            "tileRectsIds": [list(each) for each in tiles], "breakOnMatch": True, **keys}


def group(uid, rules, **keys):
    return {"uid": uid, "name": f"group {uid}", "active": True, "rules": rules, **keys}


def layer(uid, name, groups, source=None, values=("wall", "water", "lava"), **keys):
    return {"__type": "AutoLayer" if source else "IntGrid", "identifier": name, "uid": uid,
            "gridSize": 4, "tilesetDefUid": 900 if groups else None, "autoRuleGroups": groups,
            "autoSourceLayerDefUid": source,
            "intGridValues": [] if source else [
                {"value": index + 1, "identifier": value, "color": f"#{index}0{index}0FF",
                 "groupUid": index and 1} for index, value in enumerate(values)], **keys}


def tileset(uid=900, **keys):
    return {"identifier": f"Sheet{uid}", "uid": uid, "relPath": "sheet.png", "pxWid": 32,
            "pxHei": 32, "tileGridSize": 4, "spacing": 0, "padding": 0, **keys}


def instance(uid, rows, seed=0, **keys):
    return {"layerDefUid": uid, "iid": f"layer-{uid}", "__cWid": len(rows[0]), "__cHei": len(rows),
            "intGridCsv": [int(mark) for row in rows for mark in row.replace(".", "0")],
            "autoLayerTiles": [], "seed": seed, **keys}


def level(name, instances, **keys):
    return {"identifier": name, "iid": f"iid-{name}", "uid": 1, "layerInstances": instances,
            "pxWid": instances[0]["__cWid"] * 4, "pxHei": instances[0]["__cHei"] * 4, **keys}


def project(layers, levels, tilesets=None, version="1.5.3", **keys):
    return {"jsonVersion": version, "nextUid": 1000,
            "defs": {"layers": layers, "tilesets": tilesets or [tileset()]}, "levels": levels,
            **keys}


def save(content, path="world.ldtk"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(json.dumps(content, indent="\t"))
    return path


def load(path):
    """With its levels, external or in worlds, listed under "all"."""
    content = json.loads(Path(path).read_text(encoding="utf-8-sig"))
    content["all"] = [
        each if each["layerInstances"] is not None
        else json.loads((Path(path).parent / each["externalRelPath"]).read_text())
        for owner in (content, *content.get("worlds", [])) for each in owner["levels"]]
    return content


def by(key, value, items):
    return next((item for item in items if item[key] == value), None)


def roll(seed, x, y, count):
    def fold(word, shift):
        return (word ^ (word - (word >> 31 << 32)) >> shift) & 0xFFFFFFFF
    word = fold((seed + 374761393 * x + 668265263 * y) % 2 ** 32, 13)
    return fold(int(float(word * 1274126177)) % 2 ** 32, 16) % count


def tileset_of(content, placed):
    definition = by("uid", placed["layerDefUid"], content["defs"]["layers"])
    uid = definition.get("autoTilesetDefUid") or definition.get("tilesetDefUid")
    return by("uid", uid and placed.get("overrideTilesetUid") or uid, content["defs"]["tilesets"])


class Model:
    """The tiles of one layer of a level, cell by cell and rule by rule. It has no noise."""

    def __init__(self, content, place, placed):
        self.version = tuple(map(int, content["jsonVersion"].split(".")))
        self.place, self.placed = place, placed
        self.layer = by("uid", placed["layerDefUid"], content["defs"]["layers"])
        source = self.layer["autoSourceLayerDefUid"] or self.layer["uid"]
        self.groups = {value["value"]: value["groupUid"] for value in
                       by("uid", source, content["defs"]["layers"])["intGridValues"]}
        self.width = placed["__cWid"]
        self.values = {(i % self.width, i // self.width): value for i, value in
                       enumerate(by("layerDefUid", source, place["layerInstances"])["intGridCsv"])}
        self.sheet = tileset_of(content, placed)

    def is_on(self, rules):
        field = by("defUid", self.layer.get("biomeFieldUid"), self.place.get("fieldInstances", []))
        if rules["active"] and rules.get("requiredBiomeValues") and field:
            have = field["__value"] if isinstance(field["__value"], list) else [field["__value"]]
            need = all if rules.get("biomeRequirementMode") else any
            return need(name in have for name in rules["requiredBiomeValues"])
        return (rules["active"] and not rules.get("isOptional")
                or rules["uid"] in self.placed.get("optionalRules", []))

    def holds(self, entry, value):
        entry = abs(entry)
        return (value != 0 if entry == ANYTHING else value == entry if entry < 1000
                else self.groups.get(value) == entry // 1000 - 1)

    def passes(self, r, x, y):
        across, down, checker = r.get("xModulo", 1), r.get("yModulo", 1), r.get("checker")
        column = x + y // down % 2 if checker == "Horizontal" else x - r.get("xOffset", 0)
        row = y + x // across % 2 if checker == "Vertical" else y - r.get("yOffset", 0)
        return (column % across == 0 and row % down == 0
                and roll(self.placed["seed"] + r["uid"], x, y, 100) < r.get("chance", 1) * 100)

    def is_nearby(self, r, x, y):
        radius = r["size"] // 2
        blocks = {(max(x + dx, 0) // 10, max(y + dy, 0) // 10)
                  for dx in (-radius, radius) for dy in (-radius, radius)}
        return self.version < (1, 5) or all(
            any(self.holds(entry, self.values.get((u * 10 + i % 10, v * 10 + i // 10), 0))
                for u, v in blocks for i in range(100))
            for entry in set(r["pattern"]) if 0 < entry != ANYTHING)

    def fits(self, r, x, y, signs):
        size = r["size"]
        for i, entry in enumerate(r["pattern"]):
            if entry:
                at = (x + signs[0] * (i % size - size // 2), y + signs[1] * (i // size - size // 2))
                value = self.values.get(at, r.get("outOfBoundsValue"))
                if value is None or self.holds(entry, value) != (entry > 0):
                    return False
        return True

    def draw(self, r, x, y, flips, signs):
        seed = self.placed["seed"] + r["uid"]
        own = seed + flips * (self.version >= (1, 3, 4))
        ids = r["tileRectsIds"][roll(own, x, y, len(r["tileRectsIds"]))]
        step = self.sheet["tileGridSize"] + self.sheet["spacing"]
        columns = -(-(self.sheet["pxWid"] - 2 * self.sheet["padding"]) // step)
        cells = [(tile % columns, tile // columns) for tile in ids]
        for tile, cell in zip(ids, cells):
            px = []
            for axis, name in enumerate("XY"):
                low, high = r.get(f"tileRandom{name}Min", 0), r.get(f"tileRandom{name}Max", 0)
                moved = (r.get(f"tile{name}Offset", 0) + low
                         + roll((own, seed + 1)[axis], x, y, high - low + 1))
                if r.get("tileMode") == "Stamp":
                    first, last = min(c[axis] for c in cells), max(c[axis] for c in cells)
                    moved += int((cell[axis] - first - r.get(f"pivot{name}", 0) * (last - first)
                                  + self.layer.get(f"tilePivot{name}", 0)) * self.layer["gridSize"])
                px.append((x, y)[axis] * self.layer["gridSize"] + signs[axis] * moved)
            yield {"px": px, "src": [self.sheet["padding"] + step * each for each in cell],
                   "f": flips, "t": tile, "d": [r["uid"], x + y * self.width],
                   "a": r.get("alpha", 1)}

    def run_rule(self, r, x, y):
        drawn = []
        for flips in range(4):
            signs = (-1 if flips & 1 else 1, -1 if flips & 2 else 1)
            allowed = flips & ~(r.get("flipX", False) + 2 * r.get("flipY", False)) == 0
            if (allowed and self.fits(r, x, y, signs) and self.passes(r, x, y)
                    and self.is_nearby(r, x, y)):
                drawn += self.draw(r, x, y, flips, signs)
                if r["breakOnMatch"] or self.version < (1, 3):
                    break
        return drawn

    def tiles(self):
        killer = by("layerDefUid", self.layer.get("autoTilesKilledByOtherLayerUid"),
                    self.place["layerInstances"])
        closed = {(tile["d"][0] % killer["__cWid"], tile["d"][0] // killer["__cWid"])
                  for tile in (killer["gridTiles"] if killer else [])}
        opaque = self.sheet and (self.sheet.get("cachedPixelData") or {}).get("opaqueTiles") or ""
        result = []
        for r in (r for rules in self.layer["autoRuleGroups"] if self.is_on(rules)
                  for r in rules["rules"] if r.get("active", True) and r["tileRectsIds"]):
            hides = r.get("alpha", 1) >= 1 and not any(
                value for key, value in r.items() if key.startswith(("tileX", "tileY", "tileRan")))
            own = []
            for cell in (cell for cell in self.values if cell not in closed):
                drawn = self.run_rule(r, *cell)
                own += drawn
                if drawn and (r["breakOnMatch"] or hides and any(
                        opaque[tile["t"]:tile["t"] + 1] == "1" for tile in drawn)):
                    closed.add(cell)
            result = own + result
        return result


def draw(path, size, index=0):
    """A level's baked tiles, as the editor shows them."""
    content = load(path)
    canvas = Image.new("RGBA", size)
    for placed in reversed(content["all"][index]["layerInstances"]):
        definition = by("uid", placed["layerDefUid"], content["defs"]["layers"])
        sheet = tileset_of(content, placed)
        image = placed["autoLayerTiles"] and picture(Path(path).parent / sheet["relPath"])
        for tile in placed["autoLayerTiles"]:
            side = sheet["tileGridSize"]
            art = image.crop((*tile["src"], tile["src"][0] + side, tile["src"][1] + side))
            opacity = tile.get("a", 1) * definition.get("displayOpacity", 1)
            if opacity < 1:
                art.putalpha(art.getchannel("A").point(lambda alpha: int(alpha * opacity + 0.5)))
            at = []
            for axis, name in enumerate("XY"):
                flipped = tile["f"] >> axis & 1
                art = art.transpose(axis) if flipped else art
                at.append(tile["px"][axis] + flipped * (definition["gridSize"] - side)
                          + definition.get(f"pxOffset{name}", 0) + placed.get(f"pxOffset{name}", 0))
            if at[0] > -side and at[1] > -side:
                canvas.alpha_composite(art, (max(at[0], 0), max(at[1], 0)),
                                       (max(-at[0], 0), max(-at[1], 0)))
    return canvas
