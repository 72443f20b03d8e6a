"""Collision, tags and properties in rulesets, in outputs and through conversions."""
import json
from pathlib import Path

from solids import ROWS, VALUES, SolidsCase, draw_solids
from support import ROOT, SCHEMA, main, noise, picture, read_json
from tiled_files import every_id, wang_set

EDGES = {"terrain": "a", "layout": "edge-4x4"}


class Shapes(SolidsCase):
    def test_they_follow_turns_quarters_and_cuts(self):
        tiles = draw_solids(6, 5)
        for layout, words in [("blob-15", []), ("blob-15", ["--quarter-tiles"]),
                              ("rpgmaker-floor-2x3", []), ("box-5x3", []),
                              ("corner-6", ["--region", "2,1,5,4"])]:
            for traced in (False, True):
                with self.subTest(layout=layout, words=words, traced=traced):
                    own = {"terrain": "a", "layout": layout, "collision": "alpha", "empty": None}
                    rules = self.solids([own], [] if traced else tiles)
                    self.assert_shapes_are_the_art(rules, *words)

    def test_they_follow_other_grids(self):
        tiles = draw_solids(6, 1, (96, 48), (28, 12, 40, 24))
        self.assert_shapes_are_the_art(self.solids([{"terrain": "a", "layout": "edge-6"}], tiles,
                                                   grid="isometric", tile_size=[96, 48]))
        tiles = draw_solids(1, 1, (56, 48), (10, 10, 36, 28))
        hexes = {"terrain": "a", "layout": "fill", "symmetry": "mirror", "turn_variants": True}
        self.assert_shapes_are_the_art(self.solids([hexes], tiles, grid="hex", tile_size=[56, 48]))

    def test_they_follow_sprites_and_offsets(self):
        tiles = draw_solids(2, 1)
        patterns = [{"match": "a", "chance": 0.5, "jitter": [9, 9], "draw": [0, 0]},
                    {"match": "a", "draw": [1, 0]}]
        rules = self.solids(None, tiles,
                            layers=[{"offset": [5, -7], "sets": [{"patterns": patterns}]}])
        self.assert_shapes_are_the_art(rules)
        self.assert_shapes_are_the_art(rules, "--quarter-tiles")

    def test_packed_rules_keep_what_was_traced(self):
        draw_solids(4, 4)
        rules = self.solids([{**EDGES, "collision": "alpha"}], [])
        self.assert_shapes_are_the_art(rules)
        wanted = read_json()["shapes"]
        self.run_command("pack", rules, "-o", "rules.knit")
        Path("sheet.png").unlink()
        self.tile(ROWS, "rules.knit", "--outside", "empty",
                  "--merge", "outlines", "-o", "out.json")
        self.assertEqual(read_json()["shapes"], wanted)

    def test_a_bare_sheet_as_rectangles_and_in_a_picture(self):
        noise(16, 16).save("sheet.png")
        self.tile([".....", ".##..", ".###.", "....."], "sheet.png", "--layout", "edge-4x4",
                  "--collision", "full", "--merge", "rectangles", "--scale", 3, "-o", "out.json",
                  "-o", "out.png")
        self.assertEqual(read_json()["shapes"], [{
            "physics_layer": 0, "outlines": [],
            "rectangles": [{"rect": [4, 4, 8, 4]}, {"rect": [4, 8, 12, 4]}]}])
        self.assertEqual(picture("out.png").getpixel((20, 11)), (255, 0, 255, 255))
        self.assertEqual(picture("out.png").getpixel((20, 9))[3], 0)
        result = self.tile(["#"], "sheet.png", "--layout", "edge-4x4", "--tile-size", 4,
                           "--merge", "outlines", "-o", "none.json", status=1)
        self.assert_says(result, "no tile has collision", "--collision full")
        self.assertFalse(Path("none.json").exists())

    def test_the_caverns_steps_are_slopes_and_its_platforms_one_way(self):
        Path("walls.txt").write_text("......\n" * 4)
        self.tile(["==....", "...###", "######", "######"],
                  ROOT / "examples/cavern/cavern.knit.json", "--plane", "walls=walls.txt",
                  "--merge", "outlines", "-o", "out.json")
        self.assertEqual(read_json()["shapes"][0]["outlines"], [
            {"points": [[0, 32], [48, 32], [80, 16], [96, 16], [96, 64], [0, 64]]},
            {"points": [[0, 0], [32, 0], [32, 4], [0, 4]], "one_way": True}])


class Data(SolidsCase):
    def setUp(self):
        super().setUp()
        noise(16, 16).save("sheet.png")

    def listed(self, rules):
        Path("map.csv").write_text("1\n")
        self.run_command("tile", "map.csv", "--rules", rules, "-o", "out.json")
        return {each.pop("tile"): each for each in read_json()["tile_data"]}

    def test_a_tile_is_over_its_set_and_a_set_over_its_layer(self):
        ledge = {"rect": [0, 0, 4, 1], "physics_layer": 2}
        own = {**EDGES, "tags": "rock", "properties": {"damage": 1},
               "tiles": {"none": {"at": [1, 0], "collision": ledge, "one_way": True}}}
        data = self.listed(self.solids(
            None, [{"at": [2, 1], "size": [2, 1], "collision": "none", "properties": VALUES}],
            tile_size=4, layers=[{"collision": "full", "tags": ["ground"], "sets": [own]}]))
        usual = {"tags": ["ground", "rock"], "properties": {"damage": 1}}
        self.assertEqual(data[0], {"collision": [{"points": [[0, 0], [4, 0], [4, 4], [0, 4]]}],
                                   **usual})
        self.assertEqual(data[1], {"collision": [{"points": [[0, 0], [4, 0], [4, 1], [0, 1]],
                                                  "one_way": True, "physics_layer": 2}], **usual})
        self.assertEqual([data[6], data[7]], [{**usual, "properties": VALUES}] * 2)

    def test_values_keep_their_types_in_every_format(self):
        shapes = [{"points": [[0, 0], [4, 0.5], [1, 3]], "one_way": True, "physics_layer": 1}]
        wanted = {"collision": shapes, "tags": ["sharp", "very hot"], "properties": VALUES}
        rules = self.solids([EDGES], [{"at": [1, 1], **wanted}], tile_size=4)
        for path, words in [("a.tsx", []), ("a.tsj", []), ("a.tres", []), ("a.knit", []),
                            ("a.knit.json", ["--to", "edge-4x4", "--to-spacing", 2]),
                            ("b.knit.json", ["--to", "edge-16"])]:
            with self.subTest(path):
                self.run_command("convert", rules, "-o", path, *words)
                self.assertEqual(repr(list(self.listed(path).values())), repr([wanted]))
        SCHEMA.validate(read_json("b.knit.json"))

    def test_wrong_keys(self):
        for change, words in [
            ({"collision": "ful"}, ["collision", '"full"']),
            ({"collision": True}, ['"alpha"']),
            ({"collision": [[0, 0], [4, 4]]}, ["a polygon such as"]),
            ({"collision": [0, 0, 4, 4]}, ["collision[0]", "[x, y]"]),
            ({"collision": {"rect": [0, 0, 0, 4]}}, ["above 0"]),
            ({"collision": "full", "rim_width": 2}, ["rim_width", '"rim"']),
            ({"tags": "ice, wet"}, ["without commas"]),
            ({"properties": {"loot": [1]}}, ["properties.loot"]),
            ({"tiles": {"none": {"at": [9, 0], "tags": "x"}}}, ["has 4 columns"]),
            ({"tiles": {"none": {"at": [0, 0], "collision": "rim"}}}, ["tile 0,0", "for a set"]),
        ]:
            with self.subTest(change):
                rules = self.ruleset([{**EDGES, **change}], valid=False)
                self.assert_says(self.tile(["a"], rules, "-o", "out.csv", status=1),
                                 "rules.knit.json", *words)


class Conversions(SolidsCase):
    def test_shapes_go_with_their_pixels(self):
        rules = self.solids([{"terrain": "a", "layout": "blob-15"}], draw_solids(5, 3))
        for path, words in [("a.knit.json", ["--to", "godot-blob-12x4"]),
                            ("b.knit.json", ["--to", "sub-blob-20"]),
                            ("c.knit.json", ["--to", "dual-grid-4x4"]),
                            ("d.tsx", []), ("e.tres", []), ("f.tres", ["--format", "godot3"])]:
            with self.subTest(path):
                self.run_command("convert", rules, "-o", path, *words)
                self.assert_shapes_are_the_art(path)

    def test_turned_diamonds_too(self):
        tiles = draw_solids(6, 1, (96, 48), (28, 12, 40, 24))
        rules = self.solids([{"terrain": "a", "layout": "edge-6"}], tiles, grid="isometric",
                            tile_size=[96, 48])
        for path in ("a.tsj", "b.tres"):
            self.run_command("convert", rules, "-o", path)
            self.assert_shapes_are_the_art(path)

    def test_a_sets_own_word_is_kept(self):
        noise(16, 16).save("sheet.png")
        keys = {"collision": "rim", "rim_width": 1.5, "one_way": True, "tags": ["cliff"]}
        self.run_command("convert", self.ruleset([{**EDGES, **keys}]), "--to", "edge-16",
                         "-o", "new.knit.json")
        (written,) = read_json("new.knit.json")["layers"][0]["sets"]
        self.assertLessEqual(keys.items(), written.items())


TILESET = """<tileset name="t" tilewidth="32" tileheight="16">{grid}
 <image source="sheet.png" width="128" height="64"/>
 <tile id="1" type="wall">
  <properties><property name="note">two
lines &amp; more</property></properties>
  <objectgroup>{objects}</objectgroup>
 </tile>
 <wangsets>{sets}</wangsets>
</tileset>"""


class DrawnInTiled(SolidsCase):
    def write(self, objects, grid=""):
        noise(128, 64).save("sheet.png")
        sets = wang_set("s", "corner", ["a", "b"], every_id("corner", [1, 2]))
        Path("t.tsx").write_text(TILESET.format(grid=grid, objects=objects, sets=sets))

    def read(self, rules="t.tsx"):
        Path("map.csv").write_text("1\n")
        self.run_command("tile", "map.csv", "--rules", rules, "-o", "out.json")
        return read_json()["tile_data"][0]

    def test_every_kind_of_object(self):
        self.write("""<object x="8" y="2" width="6" height="3" rotation="90"/>
            <object x="1" y="1"><polyline points="0,0 4,0 0,4 0,0"/></object>
            <object x="1" y="1"><polyline points="0,0 4,0 0,4"/></object>
            <object x="3" y="3"><point/></object>
            <object x="10" y="4" width="20" height="8"><ellipse/></object>""")
        data = self.read()
        box, line, ellipse = (each["points"] for each in data["collision"])
        self.assertEqual(box, [[8, 2], [8, 8], [5, 8], [5, 2]])
        self.assertEqual(line, [[1, 1], [5, 1], [1, 5]])
        for x, y in ellipse:
            self.assertAlmostEqual(((x - 20) / 10) ** 2 + ((y - 8) / 4) ** 2, 1, 4)
        self.assertEqual((data["tags"], data["properties"]),
                         (["wall"], {"note": "two\nlines & more"}))

    def test_a_square_on_an_isometric_grid_is_its_diamond(self):
        self.write('<object x="0" y="0" width="16" height="16"/>',
                   '<grid orientation="isometric" width="32" height="16"/>')
        self.assertEqual(self.read()["collision"],
                         [{"points": [[16, 0], [32, 8], [16, 16], [0, 8]]}])

    def test_into_changes_only_what_differs(self):
        self.write('<object x="10" y="4" width="20" height="8"><ellipse/></object>')
        self.run_command("convert", "t.tsx", "--into", "t.tsx", "-o", "same.tsx")
        self.assertIn("<ellipse/>", Path("same.tsx").read_text())
        sheet = {"image": "sheet.png",
                 "tiles": [{"at": 1, "collision": "full", "properties": {"n": 1}}]}
        Path("over.knit.json").write_text(json.dumps(
            {"tileknit": 1, "imports": {"t": "t.tsx"}, "sheets": {"sheet": sheet}}))
        for old, new in (("t.tsx", "once.tsx"), ("once.tsx", "twice.tsx")):
            self.run_command("convert", "over.knit.json", "--into", old, "-o", new)
        self.assertEqual(Path("once.tsx").read_text(), Path("twice.tsx").read_text())
        self.assertEqual(self.read("twice.tsx"), {
            "tile": 1, "collision": [{"points": [[0, 0], [32, 0], [32, 16], [0, 16]]}],
            "tags": ["wall"], "properties": {"n": 1, "note": "two\nlines & more"}})


if __name__ == "__main__":
    main()
