"""The Terraria layouts against the tables that the reference program produced."""
import functools
import json

import tiled
from support import (NEIGHBOURS, ROOT, SHARED, Case, main, noise, picture, random_map, read_csv)

CORPUS = SHARED / "corpus/terraria"
FACING = {(0, -1): "S", (0, 1): "N", (-1, 0): "E", (1, 0): "W"}


def number(name):
    return (ord(name[0]) - ord("A")) * 16 + int(name[1:]) - 1


def table(kind):
    """From a neighbourhood to its three tile numbers and its open sides."""
    rows = [line.split("\t") for line in (CORPUS / f"expected-{kind}.tsv").read_text().splitlines()]
    return {row[1]: ([number(name) for name in row[2:5]], row[5]) for row in rows[1:]}


class Terraria(Case):
    def setUp(self):
        super().setUp()
        noise(64, 88).save("sheet.png")
        self.sheets = {"sheet": {"image": "sheet.png", "spacing": 0}}

    def check_table(self, kind, guest):
        expected = table(kind)
        self.assertEqual(len(expected), 6561)
        cells = [around[:4] + "M" + around[4:] for around in expected]
        rows = ["".join(cell[i:i + 3] for cell in cells).replace("M", "a").replace("B", "b")
                for i in (0, 3, 6)]
        rules = self.ruleset([{"terrain": "a", **guest}], sheets=self.sheets)
        seen = {}
        for seed in range(16):
            self.tile(rows, rules, "--seed", seed, "--strict", "-o", "out.csv")
            for tile, (tiles, _) in zip(read_csv()[1][1::3], expected.values()):
                seen.setdefault(tuple(tiles), set()).add(tile)
        self.assertEqual({tiles: set(tiles) for tiles in seen}, seen)

    def test_every_row_of_the_three_tables(self):
        self.check_table("base", {"layout": "terraria-block"})
        self.check_table("blend", {"layout": "terraria-blend", "blends": "b"})
        self.check_table("grass", {"layout": "terraria-grass", "blends": "b"})

    def test_the_template_is_ordinary_rules(self):
        lists = json.loads((ROOT / "src/rules/layouts/terraria.json").read_text())
        self.check_table("grass", {"order": "list", "blends": "b", "zones": [
            {"priority": 1, "rules": lists["shared"]}, {"priority": 2, "rules": lists["grass"]},
            {"blends_as": "match", "rules": lists["base"]}]})

    def test_every_open_side_reaches_the_host(self):
        for kind in ("blend", "grass"):
            expected = table(kind)
            cells = [around[:4] + "M" + around[4:] for around in expected]
            rows = [".".join(cell[i:i + 3] for cell in cells).replace("M", "a").replace("B", "b")
                    for i in (0, 3, 6)]
            self.tile(rows, self.ruleset(sheets=self.sheets, sets=[
                {"terrain": "a", "layout": f"terraria-{kind}", "blends": "b"},
                {"terrain": "b", "layout": "edge-16"}]), "-o", "out.csv")
            tiles = read_csv()
            for i, (_, opened) in enumerate(expected.values()):
                for side, dx, dy, bit in (("N", 0, -1, 8), ("S", 0, 1, 1), ("W", -1, 0, 4),
                                          ("E", 1, 0, 2)):
                    x, y = i * 4 + 1 + dx, 1 + dy
                    if rows[y][x] == "b":
                        self.assertEqual(bool(tiles[y][x] & bit), side in opened)

    def test_chains_and_groups_against_a_recursive_model(self):
        kinds = {"d": "base", "m": "blend", "j": "grass", "s": "blend", "g": "blend"}
        hosts = {"m": "d", "j": "m", "s": "d", "g": "d"}
        tables = {kind: table(kind) for kind in set(kinds.values())}
        rows = random_map(70, 70, ".dddmmmjjssg")

        @functools.lru_cache(None)
        def frame(x, y):
            own, around = rows[y][x], ""
            for dx, dy in NEIGHBOURS:
                other = rows[y + dy][x + dx] if 0 <= x + dx < 70 and 0 <= y + dy < 70 else "."
                joins = other == own or {other, own} == {"s", "g"} or (
                    hosts.get(other) == own
                    and (dx and dy or FACING[dx, dy] in frame(x + dx, y + dy)[1]))
                around += "M" if joins else "B" if other == hosts.get(own) else "."
            return tables[kinds[own]][around]

        sets = [{"terrain": t, "sheet": t, "layout": "terraria-" + kind.replace("base", "block"),
                 **({"blends": hosts[t]} if t in hosts else {})} for t, kind in kinds.items()]
        self.tile(rows, self.ruleset(sets, sheets={t: self.sheets["sheet"] for t in kinds},
                                     terrains=[{"name": t, "symbol": t} for t in kinds],
                                     groups={"rock": ["s", "g"]}, outside="empty"), "-o", "out.csv")
        for y, line in enumerate(read_csv()):
            for x, tile in enumerate(line):
                if rows[y][x] != ".":
                    self.assertEqual(list(kinds)[tile // 352], rows[y][x])
                    self.assertIn(tile % 352, frame(x, y)[0])

    def test_real_sheets_need_only_their_layout(self):
        for sheet, layout in [("ExampleBlock", "blend"), ("Defiled_Grass", "grass"),
                              ("ExampleWall", "wall"), ("ExamplePlatform", "platform"),
                              ("ExampleCactus", "cactus")]:
            self.tile(random_map(12, 8), CORPUS / f"{sheet}.png", "--layout", f"terraria-{layout}",
                      "--strict", "-o", "out.png", "-o", "out.tmx")
            self.assertEqual(picture("out.png").size, (192, 128))
            if tiled.INSTALLED:
                self.assert_same_picture("out.png", tiled.draw("out.tmx", (192, 128)), 2)


if __name__ == "__main__":
    main(None if CORPUS.is_dir() else "the corpus of real files")
