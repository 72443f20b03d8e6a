"""Rules carried from any editor to any other draw the picture that the first sheet did."""
import itertools
import json
from pathlib import Path

from PIL import Image

from support import Case, main, noise, picture, random_map

TARGETS = {"tiled": ["x.tsx"], "tiled-json": ["x.tsj"], "ldtk": ["x.ldtk"],
           "godot4": ["x.tres", "--format", "godot4"], "godot3": ["x.tres", "--format", "godot3"],
           "rpgmaker": ["x_A2.png", "--format", "rpgmaker"]}


def without_lone_cells(rows):
    """Tiled cannot mark the tile for one."""
    rows = ["." * (len(rows[0]) + 2), *(f".{row}." for row in rows), "." * (len(rows[0]) + 2)]
    return ["".join("#" if cell == "#" and "#" in (row[x - 1], row[x + 1], rows[y - 1][x],
                                                   rows[y + 1][x]) else "."
                    for x, cell in enumerate(row)) for y, row in enumerate(rows)]


class BetweenEditors(Case):
    def carry(self, rules, target, folder):
        Path(folder).mkdir()
        name, *words = TARGETS[target]
        self.run_command("convert", *rules, "-o", f"{folder}/{name}", *words)
        return [f"{folder}/{name}", *["--set", "1"] * (target == "rpgmaker")]

    def draw(self, rows, rules):
        self.tile(rows, *rules, "-o", "out.png")
        return picture("out.png")

    def check_every_pair(self, sheet, rows, targets):
        wanted = self.draw(rows, sheet)
        firsts = {target: self.carry(sheet, target, target) for target in targets}
        for first, second in itertools.permutations(targets, 2):
            with self.subTest(first=first, second=second):
                rules = self.carry(firsts[first], second, f"{first} & {second}")
                self.assert_same_picture(self.draw(rows, rules), wanted)

    def test_a_block_of_rpg_maker(self):
        noise(32, 48).save("block.png")
        self.check_every_pair(["block.png", "--layout", "rpgmaker-floor-2x3"],
                              without_lone_cells(random_map(24, 20)), TARGETS)

    def test_edge_tiles(self):
        noise(64, 64).save("roads.png")
        self.check_every_pair(["roads.png", "--layout", "edge-4x4"],
                              without_lone_cells(random_map(16, 12)),
                              [name for name in TARGETS if name != "rpgmaker"])

    def test_corner_tiles(self):
        sheet = noise(64, 64)
        sheet.paste((0, 0, 0, 0), (0, 48, 16, 64))  # Godot has no tile for a background
        sheet.save("land.png")
        self.check_every_pair(["land.png", "--layout", "dual-grid-4x4"],
                              without_lone_cells(random_map(16, 12)), ["tiled", "godot4", "ldtk"])

    def test_corner_tiles_with_a_background(self):
        noise(64, 64).save("land.png")
        self.check_every_pair(["land.png", "--layout", "dual-grid-4x4"],
                              without_lone_cells(random_map(16, 12)), ["tiled", "tiled-json"])

    def test_patterns_that_are_no_masks_are_named_as_lost(self):
        noise(16, 16).save("sheet.png")
        edges = [{"match": "?/a/.", "flip": "y", "draw": [[1, 0], [2, 0]]},
                 {"match": "a", "draw": [0, 0]}]
        moss = {"name": "moss", "match": "a", "chance": 0.5, "draw": [3, 3]}
        result = self.run_command("convert", self.ruleset([{"patterns": [moss, *edges]}]),
                                  "-o", "out.tres")
        self.assertIn("1 of its 3 patterns (moss)", result.stderr)
        result = self.run_command("convert", self.ruleset([{"patterns": [moss]}]), "-o", "no.tsx",
                                  status=1)
        self.assertIn("cannot express any", result.stderr)
        self.assertFalse(Path("no.tsx").exists())

    def test_a_ruleset_imports_from_each(self):
        noise(192, 64).save("rock.png")
        sheet = ["rock.png", "--layout", "godot-blob-12x4"]
        rows = without_lone_cells(random_map(16, 12))
        wanted = self.draw(rows, sheet)
        for target in ("tiled", "ldtk", "godot4", "godot3"):
            with self.subTest(target):
                path = self.carry(sheet, target, target)[0]
                Path("outer.knit.json").write_text(json.dumps({
                    "tileknit": 1, "imports": {"it": path},
                    "terrains": [{"name": "unused", "symbol": "u"},
                                 {"name": "terrain", "symbol": "#"}]}))
                self.assert_same_picture(self.draw(rows, ["outer.knit.json"]), wanted)

    def test_a_sheet_is_identified_and_redrawn_with_a_tileset_beside_it(self):
        self.run_command("template", "minitiles", "--tile-size", 16, "-o", "mini.png")
        rows = without_lone_cells(random_map(16, 12))
        wanted = self.draw(rows, ["mini.knit.json"])
        self.run_command("convert", "mini.png", "--to", "godot", "-o", "blob.png", "-o", "blob.tsx",
                         "-o", "blob.tres", "-o", "blob.ldtk")
        self.assertEqual(Image.open("blob.png").size, (192, 64))
        for rules in ("blob.tsx", "blob.tres", "blob.ldtk"):
            self.assert_same_picture(self.draw(rows, [rules]), wanted)
            self.run_command("convert", rules, "--to", "rpgmaker-floor-2x3", "-o", "block.png")
            block = ["block.png", "--layout", "rpgmaker-floor-2x3"]
            self.assert_same_picture(self.draw(rows, block), wanted)

    def test_a_scene_can_use_a_tileset_that_its_rules_are_added_to(self):
        noise(64, 64).save("roads.png")
        noise(192, 64, seed=2).save("rock.png")
        self.run_command("convert", "roads.png", "--layout", "edge-4x4", "-o", "all.tres")
        rows = without_lone_cells(random_map(8, 6))
        sheet = ["rock.png", "--layout", "godot-blob-12x4"]
        self.tile(rows, *sheet, "--into", "all.tres", "-o", "level.tscn")
        self.assertIn("res://all.tres", Path("level.tscn").read_text())
        self.assertRegex(Path("all.tres").read_text(), "(?s)roads.png.*rock.png")
        self.run_command("retile", "level.tscn", "--check")

    def test_a_broken_json_map_says_where(self):
        Path("map.json").write_text('{"layers":\n [')
        self.assert_says(self.run_command("tile", "map.json", "-o", "a.csv", status=1),
                         "map.json:2:3")


if __name__ == "__main__":
    main()
