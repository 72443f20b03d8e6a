"""Tiled's files, written and read here from its reference pages, without Tiled."""
import base64
import gzip
import itertools
import json
import struct
import xml.etree.ElementTree as ElementTree
import zlib
from functools import partial
from pathlib import Path

from support import noise

FLIP_X, FLIP_Y, SWAP = 1 << 31, 1 << 30, 1 << 29
GID_BITS = (1 << 28) - 1
# A wangid runs clockwise from the top, and so do these.
AROUND = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
SLOTS = {"corner": (1, 3, 5, 7), "edge": (0, 2, 4, 6), "mixed": tuple(range(8))}


def every_id(kind, colors):
    for mix in itertools.product(colors, repeat=len(SLOTS[kind])):
        wangid = dict(zip(SLOTS[kind], mix))
        if any(mix):
            yield tuple(wangid.get(slot, 0) for slot in range(8))


def wang_set(name, kind, colors, ids, first=0):
    return (f'  <wangset name="{name}" type="{kind}" tile="-1">\n' + "".join(
        f'   <wangcolor name="{color}" color="#0000{i + 1}0" tile="-1" probability="1"/>\n'
        for i, color in enumerate(colors)) + "".join(
        f'   <wangtile tileid="{first + i}" wangid="{",".join(map(str, wangid))}"/>\n'
        for i, wangid in enumerate(ids)) + "  </wangset>\n")


def write_tileset(sets, extra="", path="land.tsx", rows=20):
    """Over an image of 16 columns of 4x4 tiles."""
    noise(64, 4 * rows).save(Path(path).with_suffix(".png"))
    Path(path).write_text(
        f'<?xml version="1.0" encoding="UTF-8"?>\n<tileset version="1.8" name="land" tilewidth="4" '
        f'tileheight="4" tilecount="{16 * rows}" columns="16">\n'
        f' <image source="{Path(path).stem}.png" width="64" height="{4 * rows}"/>\n{extra}'
        + (f" <wangsets>\n{sets} </wangsets>\n" if sets else "") + "</tileset>\n")
    return path


def encode(gids, encoding):
    raw = struct.pack(f"<{len(gids)}I", *gids)
    packers = {"base64": bytes, "zlib": zlib.compress, "gzip": partial(gzip.compress, mtime=0)}
    return base64.b64encode(packers[encoding](raw)).decode()


def chunks_of(cells, size=4):
    for left, top in sorted({(x // size * size, y // size * size) for x, y in cells}):
        yield ({"x": left, "y": top, "width": size, "height": size},
               [cells.get((left + i % size, top + i // size), 0) for i in range(size * size)])


def attributes(values):
    return "".join(f' {key}="{value}"' for key, value in values.items())


def xml_layer(name, cells, size, encoding="csv", properties=None):
    """Without a size, it is for an infinite map."""
    def spell(gids):
        return ("".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids)
                if encoding == "xml" else
                "\n" + (",".join(map(str, gids)) if encoding == "csv" else encode(gids, encoding))
                + "\n")
    how = {"xml": {}, "csv": {"encoding": "csv"}, "base64": {"encoding": "base64"}}.get(
        encoding, {"encoding": "base64", "compression": encoding})
    width, height = size or (9, 9)
    data = (spell([cells.get((x, y), 0) for y in range(height) for x in range(width)]) if size else
            "".join(f"<chunk{attributes(place)}>{spell(gids)}</chunk>"
                    for place, gids in chunks_of(cells)))
    listed = "".join(f'<property name="{k}" value="{v}"/>' for k, v in (properties or {}).items())
    return (f' <layer name="{name}" width="{width}" height="{height}">\n'
            + (f"  <properties>{listed}</properties>\n" if listed else "")
            + f"  <data{attributes(how)}" + (f">{data}</data>" if data else "/>") + "\n </layer>\n")


def json_layer(name, cells, size, encoding="csv", properties=None):
    def spell(gids):
        return gids if encoding == "csv" else encode(gids, encoding)
    width, height = size or (9, 9)
    layer = {"type": "tilelayer", "name": name, "width": width, "height": height, "opacity": 1,
             "visible": True, "x": 0, "y": 0,
             "properties": [{"name": k, "type": "string", "value": v}
                            for k, v in (properties or {}).items()]}
    if encoding != "csv":
        layer.update(encoding="base64", compression="" if encoding == "base64" else encoding)
    if size:
        return {**layer, "data": spell([cells.get((x, y), 0)
                                        for y in range(height) for x in range(width)])}
    return {**layer, "chunks": [{**place, "data": spell(gids)} for place, gids in chunks_of(cells)]}


def write_map(path, layers, size, tilesets=((1, "land.tsx"),), encoding="csv", **keys):
    """`layers` are (name, cells) or (name, cells, properties), or else text for a TMX."""
    width, height = size or (9, 9)
    head = {"version": "1.8", "orientation": "orthogonal", "width": width, "height": height,
            "tilewidth": 4, "tileheight": 4, **keys}
    if path.endswith(".tmx"):
        text = (f'<?xml version="1.0" encoding="UTF-8"?>\n<map{attributes(head)} '
                f'infinite="{int(not size)}">\n'
                + "".join(f' <tileset firstgid="{gid}" source="{file}"/>\n'
                          for gid, file in tilesets)
                + "".join(layer if isinstance(layer, str) else
                          xml_layer(*layer[:2], size, encoding, *layer[2:]) for layer in layers)
                + "</map>\n")
    else:
        text = json.dumps({
            **head, "type": "map", "infinite": not size,
            "tilesets": [{"firstgid": gid, "source": file} for gid, file in tilesets],
            "layers": [json_layer(*layer[:2], size, encoding, *layer[2:]) for layer in layers]},
            indent=1).replace("/", "\\/")
    Path(path).write_text(text)
    return path


def decode(data, compression):
    if not isinstance(data, str):
        return data
    raw = base64.b64decode(data)
    raw = zlib.decompress(raw, 47) if compression else raw
    return struct.unpack(f"<{len(raw) // 4}I", raw)


def place(part, gids):
    left, top, width = int(part.get("x", 0)), int(part.get("y", 0)), int(part.get("width"))
    return {(left + i % width, top + i // width): gid for i, gid in enumerate(gids) if gid}


def layers_of(parent):
    """The cells of each tile layer of a map's JSON, by name."""
    layers = {}
    for layer in parent.get("layers", []):
        layers.update(layers_of(layer))
        for part in layer.get("chunks", [layer] if "data" in layer else []):
            layers.setdefault(layer["name"], {}).update(
                place(part, decode(part["data"], layer.get("compression"))))
    return layers


def read_layers(path):
    if not str(path).endswith(".tmx"):
        return layers_of(json.loads(Path(path).read_text()))
    layers = {}
    for layer in ElementTree.parse(path).iter("layer"):
        data = layer.find("data")
        cells = layers[layer.get("name")] = {}
        for part in data.findall("chunk") or [data]:
            gids = ([int(tile.get("gid", 0)) for tile in part] if not data.get("encoding") else
                    json.loads(f"[{part.text or ''}]") if data.get("encoding") == "csv" else
                    decode(part.text or "", data.get("compression")))
            cells.update(place(layer if part is data else part, gids))
    return layers


def turned(wangid, gid):
    for flag, pivot in ((SWAP, 6), (FLIP_X, 8), (FLIP_Y, 4)):
        if gid & flag:
            wangid = [wangid[(pivot - slot) % 8] for slot in range(8)]
    return tuple(wangid)


def ids_in(cells, ids, first_gid=1):
    """`ids` are a set's wangids, by tile."""
    return {at: turned(ids[(gid & GID_BITS) - first_gid], gid) for at, gid in cells.items()
            if (gid & GID_BITS) - first_gid in ids}


def neighbours(at, grid):
    """`grid` has a map's keys."""
    x, y = at
    steps = AROUND
    if grid.get("orientation") in ("staggered", "hexagonal"):
        rows = grid["staggeraxis"] == "y"
        s = ((y if rows else x) + (grid["staggerindex"] == "even")) % 2
        steps = ([(s, -1), (1, 0), (s, 1), (0, 2), (s - 1, 1), (-1, 0), (s - 1, -1), (0, -2)]
                 if rows else
                 [(1, s - 1), (2, 0), (1, s), (0, 1), (-1, s), (-2, 0), (-1, s - 1), (0, -1)])
    return [(x + dx, y + dy) for dx, dy in steps]


def shared_slots(slot):
    """Pairs of a cell's slot and that of its neighbour in this direction."""
    return [(slot, (slot + 4) % 8)] + ([] if slot % 2 else [(slot + 1, (slot + 3) % 8),
                                                            ((slot - 1) % 8, (slot + 5) % 8)])


def consistent(ids, grid):
    return {at: mine for at, mine in ids.items() if all(
        mine[own] == ids[other][theirs] for slot, other in enumerate(neighbours(at, grid))
        if other in ids for own, theirs in shared_slots(slot))}


def paint(places, kind, dice, grid):
    """Random wangids of colours 1 and 2 that all agree."""
    ids = {}
    for at in places:
        mine = [dice.choice((1, 2)) if slot in SLOTS[kind] else 0 for slot in range(8)]
        for slot, other in enumerate(neighbours(at, grid)):
            for own, theirs in shared_slots(slot) if other in ids else ():
                mine[own] = ids[other][theirs]
        ids[at] = tuple(mine)
    return ids
