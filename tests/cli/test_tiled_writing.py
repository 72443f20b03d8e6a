"""Any rules as a tileset for Tiled's terrain brush, which Tiled itself reads back and draws."""
import json
from pathlib import Path

import tiled
from support import Case, main, noise, picture, random_map, read_json
from tiled_files import (consistent, every_id, ids_in, layers_of, wang_set, write_map,
                         write_tileset)


def ids_of(wang):
    return {tile["tileid"]: tuple(tile["wangid"]) for tile in wang["wangtiles"]}


class Tilesets(Case):
    def test_a_converted_sheet_draws_the_same_picture(self):
        """Each map is without lone cells, for which Tiled has no mark."""
        noise(96, 64, alphas=(0, 255, 255)).save("sheet.png")
        rows = [row for row in random_map(9, 5, ".11") for _ in range(2)]
        for i, (layout, options, kind, count, image) in enumerate([
            ("godot-blob-12x4", "", "mixed", 46, "sheet.png"),
            ("edge-4x4", "--origin 2,1 --margin 1 --spacing 1", "edge", 15, "sheet.png"),
            ("corner-6", "", "corner", 6, "sheet.png"),
            ("rpgmaker", "", "mixed", 46, "out.sheet-assembled.png"),
            ("box-5x3", "", "corner", 15, "out.tiles"),
            ("corner-6", "--grid isometric", "corner", 16, "out.tiles"),
        ]):
            with self.subTest(layout=layout, options=options):
                out = ("out.tsx", "out.tsj")[i % 2]
                words = ["--layout", layout, "--tile-size", "8x4" if "iso" in options else 8,
                         *options.split()]
                result = self.run_command("convert", "sheet.png", *words, "-o", out)
                self.assertEqual("lone cell" in result.stderr, kind != "corner")
                tileset = tiled.reload(out, "tileset")
                wang, = tileset["wangsets"]
                self.assertEqual((wang["type"], len(set(ids_of(wang).values()))), (kind, count))
                self.assertTrue(all(color["probability"] == 1 for color in wang["colors"]))
                self.assertTrue(tileset["image"].startswith(image), tileset["image"])
                self.tile(rows, "sheet.png", *words, "--outside", "empty", "-o", "first.png")
                self.tile(rows, out, "--outside", "empty", "--strict", "-o", "second.png")
                self.assert_same_picture("first.png", "second.png")

    def test_sets_that_turn_differently_are_drawn_into_one_image(self):
        noise(32, 32).save("sheet.png")
        noise(16, 32, 2).save("pipes.png")
        name = "<a>\"&amp; ]]> %s 草"
        pipes = {"terrain": name, "sheet": "pipes", "family": "edge", "symmetry": "rotate",
                 "frames": [[0, 0], [0, 4]], "frame_ms": 50,
                 "tiles": {"T": [1, 0], "T B": [[2, 0], {"at": [3, 0], "weight": 0.25}],
                           "T R": [0, 1], "T R B": [1, 1], "T L R B": [2, 1]}}
        rules = self.ruleset([{"terrain": "a", "sheet": "sheet", "layout": "edge-4x4"}, pipes],
                             sheets={"sheet": "sheet.png", "pipes": "pipes.png"},
                             terrains=[{"name": "a"}, {"name": name, "color": "#123456"}])
        self.run_command("convert", rules, "-o", "out.tsx", "-o", "out.tsj")
        for path in ("out.tsx", "out.tsj"):
            tileset = tiled.reload(path, "tileset")
            self.assertNotIn("transformations", tileset)
            _, wang = tileset["wangsets"]
            self.assertEqual((wang["name"], wang["colors"][0]["color"]), (name, "#123456"))
            self.assertEqual(set(ids_of(wang).values()), set(every_id("edge", (0, 1))))
            self.assertEqual([tile.get("probability") for tile in tileset["tiles"]].count(0.25), 2)
        for source, image in ((rules, "first.png"), ("out.tsx", "second.png")):
            self.tile(["22.", "22.", ".2."], source, "--outside", "empty", "--time", 60, "-o",
                      image)
        self.assert_same_picture("first.png", "second.png")

    def test_a_written_map_agrees_with_its_own_wang_set(self):
        noise(96, 32).save("sheet.png")
        for encoding, path in [("csv", "out.tmx"), ("base64", "out.tmj"), ("zlib", "out.tmx"),
                               ("gzip", "out.tmj"), ("zstd", "out.tmx"), ("zstd", "out.tmj")]:
            with self.subTest(encoding=encoding, path=path):
                self.tile(random_map(11, 7), "sheet.png", "--layout", "godot-blob-12x4",
                          "--encoding", encoding, "-o", path, "-o", "out.png")
                self.assertIn(encoding, Path(path).read_text())
                tiled.run("tmxrasterizer", Path(path).resolve(), "theirs.png")
                self.assert_same_picture("out.png", "theirs.png")
                self.run_command("retile", path, "--check", "--strict")
        self.tile(random_map(11, 7), "sheet.png", "--layout", "godot-blob-12x4", "-o", "out.tmx")
        content = tiled.reload("out.tmx", "map", "--embed-tilesets")
        ids = ids_in(layers_of(content)["tiles"], ids_of(content["tilesets"][0]["wangsets"][0]))
        self.assertGreater(len(set(ids.values())), 15)
        self.assertEqual(consistent(ids, content), ids)

    def test_tiled_reads_a_layer_that_retile_compressed(self):
        rules = write_tileset(wang_set("s", "corner", "a", [(0, 1) * 4] * 9))
        self.tile(["1" * 9] * 9, rules, "--encoding", "zstd", "-o", "a.tmx")
        self.tile(["1" * 9] * 9, rules, "--seed", 7, "-o", "want.tmx")
        self.run_command("retile", "a.tmx", "--reroll", "--seed", 7, "-o", "a.tmx")
        self.assertIn("zstd", Path("a.tmx").read_text())
        for name in ("a", "want"):
            tiled.run("tmxrasterizer", Path(f"{name}.tmx").resolve(), f"{name}.png")
        self.assert_same_picture("a.png", "want.png")

    def test_tiled_reads_the_chunks_that_retile_adds(self):
        write_tileset(wang_set("s", "corner", "a", every_id("corner", (1,))))
        marks = {(x, y): 1 for x in (-17, -16) for y in (15, 16)}
        for path, encoding in [("a.tmx", "xml"), ("a.tmx", "csv"), ("a.tmj", "zlib")]:
            write_map(path, [("g", {}, {"markers": "m"}), ("m", marks)], None, encoding=encoding)
            self.run_command("retile", path, "--outside", "1", "-o", path)
            self.assertEqual(layers_of(tiled.reload(path))["g"], marks)


class Into(Case):
    def setUp(self):
        super().setUp()
        write_tileset(
            wang_set("mine", "edge", ["x"], every_id("edge", (1,)), 99)
            + wang_set("a", "mixed", ["other", "a"], [(1,) * 8]).replace(
                "</wangset>", '<properties><property name="p" value="q"/></properties></wangset>'),
            '<tile id="17" type="lava"><properties><property name="hot" value="yes"/></properties>'
            '</tile>\n<tile id="90" probability="3"/>\n', "sheet.tsx")
        self.rules = self.ruleset([
            {"terrain": "a", "layout": "corner-6", "origin": [0, 1], "frames": [[0, 0], [0, 3]]},
            {"terrain": "b", "layout": "fill", "origin": [9, 9]}])

    def test_other_work_stays_and_twice_is_once(self):
        tiled.reload("sheet.tsx", "tileset")
        Path("reloaded.json").rename("sheet.tsj")
        for path in ("sheet.tsx", "sheet.tsj"):
            with self.subTest(path):
                before = tiled.reload(path, "tileset")
                self.run_command("convert", self.rules, "--into", path)
                once = Path(path).read_bytes()
                self.run_command("convert", self.rules, "--into", path)
                self.assertEqual(Path(path).read_bytes(), once)
                after = tiled.reload(path, "tileset")
                mine, a, b = after["wangsets"]
                self.assertEqual(mine, before["wangsets"][0])
                self.assertEqual((a["type"], a["properties"], a["colors"][:2]), (
                    "corner", before["wangsets"][1]["properties"], before["wangsets"][1]["colors"]))
                self.assertIn((0, 2) * 4, ids_of(a).values())
                self.assertEqual(ids_of(b), {9 * 16 + 9: (1,) * 8})
                self.assertTrue(after["transformations"]["rotate"])
                tiles = {tile["id"]: tile for tile in after["tiles"]}
                self.assertEqual(tiles[17].pop("animation"), [
                    {"tileid": 17, "duration": 200}, {"tileid": 65, "duration": 200}])
                self.assertEqual([tiles[17], tiles[90]], before["tiles"])

    def test_a_bare_tileset_takes_them_and_may_go_elsewhere(self):
        Path("out").mkdir()
        write_tileset("", '<tile id="17"><properties><property name="sound" type="file" '
                      'value="hiss.ogg"/></properties></tile>', "sheet.tsx")
        Path("sheet.tsj").write_text(json.dumps(
            {"name": "s", "image": "sheet.png", "tilewidth": 4, "tileheight": 4, "imagewidth": 64,
             "imageheight": 80}))
        for path in ("sheet.tsx", "sheet.tsj"):
            before = Path(path).read_bytes()
            self.run_command("convert", self.rules, "--into", path, "-o", f"out/{path}")
            self.assertEqual(Path(path).read_bytes(), before)
            after = tiled.reload(f"out/{path}", "tileset")
            self.assertEqual(([wang["name"] for wang in after["wangsets"]], after["image"]),
                             (["a", "b"], "sheet.png"))
        self.assertEqual(read_json("out/sheet.tsj")["image"], "../sheet.png")
        self.assertIn('value="../hiss.ogg"', Path("out/sheet.tsx").read_text())

    def test_ids_are_never_changed(self):
        text = Path("sheet.tsx").read_text()
        picture("sheet.png").save("other.png")
        for old, new, phrase in [('tilewidth="4"', 'tilewidth="8"', "ids would differ"),
                                 ("sheet.png", "other.png", "does not have the tiles")]:
            Path("sheet.tsx").write_text(text.replace(old, new))
            self.assertIn(phrase, self.run_command("convert", self.rules, "--into", "sheet.tsx",
                                                   status=1).stderr)
            self.assertEqual(Path("sheet.tsx").read_text(), text.replace(old, new))


if __name__ == "__main__":
    main(None if tiled.INSTALLED else "Tiled")
