"""Tiled draws the same pixels from TMX and TMJ as tileknit puts in the PNG."""
from pathlib import Path

import tiled
from support import Case, main, noise, picture, random_map


class TiledAgrees(Case):
    def check(self, rows, rules, *words, tolerance=0):
        Path("maps").mkdir(exist_ok=True)
        self.tile(rows, rules, *words, "-o", "out.png", "-o", "maps/out.tmx", "-o", "maps/out.tmj")
        ours = picture("out.png")
        self.assertIsNotNone(ours.getbbox())
        for path in ("maps/out.tmx", "maps/out.tmj"):
            self.assert_same_picture(ours, tiled.draw(path, ours.size), tolerance)

    def test_each_kind_of_layout_anywhere_in_an_atlas(self):
        noise(131, 93, alphas=(0, 255, 255)).save("sheet.png")
        for layout, options in [
            ("godot-blob-12x4", "--tile-size 8 --origin 2,3"),
            ("dual-grid", "--tile-size 7x5 --margin 1 --spacing 2"),
            ("box-5x3", "--tile-size 9 --spacing 1"),
            ("box-5x3", "--tile-size 8 --sites vertices --saddles joined"),
            ("rpgmaker", "--tile-size 9x7 --margin 3"),
            ("rpgmaker", "--tile-size 10 --quarter-tiles"),
            ("rpgmaker-xp", "--tile-size 16 --quarter-tiles"),
            ("lpc", "--tile-size 8 --spacing 1 --quarter-tiles"),
            ("dual-grid", "--tile-size 8 --region 3,2,5,4"),
            ("corner-6", "--tile-size 7"),
            ("blob-15", "--tile-size 8 --quarter-tiles"),
            ("terraria-wall", "--tile-size 4"),
            ("sub-blob", "--tile-size 8 --margin 1 --spacing 1"),
            ("micro-blob", "--tile-size 8 --spacing 1 --quarter-tiles"),
        ]:
            with self.subTest(layout=layout, options=options):
                self.check(random_map(14, 9), "sheet.png", "--layout", layout, *options.split())

    def test_colour_key(self):
        sheet = noise(32, 32, alphas=(0, 255, 255))
        sheet.paste((255, 0, 255, 255), (3, 3, 20, 20))
        sheet.save("sheet.png")
        self.check(random_map(9, 9), "sheet.png", "--layout", "edge-4x4", "--color-key", "f0f")
        self.assertNotIn((255, 0, 255, 255), set(picture("out.png").getdata()))

    def test_stacks_offsets_large_tiles_and_soft_alpha(self):
        noise(64, 64, alphas=(0, 90, 255, 255)).save("sheet.png")
        noise(28, 36, 2, alphas=(0, 255)).save("trees.png")
        rules = self.ruleset(
            sheets={"sheet": "sheet.png", "trees": {"image": "trees.png", "tile_size": [7, 9]}},
            layers=[{"name": "ground", "sets": [
                {"terrain": "a", "sheet": "sheet", "layout": "fill"},
                {"terrain": "b", "sheet": "sheet", "layout": "box-5x3", "origin": [0, 1]},
                {"terrain": "c", "sheet": "sheet", "layout": "minitiles", "origin": [0, 5]}]},
                {"name": "trees", "offset": [-1, 2],
                 "sets": [{"terrain": "d", "sheet": "trees", "layout": "edge-4x4"}]}])
        self.check(random_map(17, 11, ".abcd"), rules, tolerance=3)

    def test_stamps_stacks_and_tiles_off_the_grid(self):
        noise(32, 32, alphas=(0, 255, 255)).save("sheet.png")
        rules = self.ruleset([{"patterns": [
            {"match": "a", "chance": 0.5, "keep_going": True, "draw": {"stack": [0, 1, 2]}},
            {"match": "b.?", "flip": "xy", "jitter": [3, 3], "keep_going": True, "draw": [3, 0]},
            {"match": "c", "exclusive": False, "keep_going": True,
             "draw": {"at": [0, 1], "size": [3, 2], "anchor": [0, 0]}},
            {"match": "!.", "draw": {"at": [4, 4], "offset": [1, 2]}}]}])
        rows = ["." * 16] + ["." + row + "..." for row in random_map(12, 8, ".abc")] + ["." * 16]
        for options in ([], ["--quarter-tiles"]):
            self.check(rows, rules, *options)
            kinds = {layer["type"] for layer in tiled.reload("maps/out.tmx")["layers"]}
            self.assertEqual(kinds, {"tilelayer", "objectgroup"})

    def test_animations_reach_the_tileset(self):
        noise(32, 16).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "layout": "fill", "origin": [1, 0], "frame_ms": 70,
                               "frames": [[0, 0], {"offset": [2, 1], "ms": 30}]}])
        self.tile(["a"], rules, "-o", "out.tmx", "-o", "out.tmj")
        for path in ("out.tmx", "out.tmj"):
            tileset, = tiled.reload(path, "map", "--embed-tilesets")["tilesets"]
            self.assertEqual(tileset["tiles"], [{"id": 1, "animation": [
                {"tileid": 1, "duration": 70}, {"tileid": 11, "duration": 30}]}])

    def test_names_stay_text(self):
        name = "<a href='x'>\"&amp; ]]> %s ../ 草"
        noise(16, 16).save("a&b <é>.png")
        rules = self.ruleset(sheets={name: "a&b <é>.png"}, layers=[
            {"name": name, "sets": [{"terrain": "a", "layout": "edge-4x4"}]}])
        self.check(random_map(5, 5, ".a"), rules)
        for path in ("maps/out.tmx", "maps/out.tmj"):
            self.assertEqual(tiled.reload(path)["layers"][0]["name"], name)
        tileset, = Path("maps").glob("*.tsx")
        self.assertEqual(tiled.reload(tileset, "tileset")["name"], name)


if __name__ == "__main__":
    main(None if tiled.INSTALLED else "Tiled")
