"""Tiled's tilesets as rules, and its maps as terrain."""
import collections
import json
import random
from pathlib import Path

from support import NEIGHBOURS, Case, main, noise, picture, random_map, read_csv, read_json
from tiled_files import (every_id, ids_in, paint, turned, wang_set, write_map, write_tileset,
                         xml_layer)

CORNERS = list(every_id("corner", (1, 2)))
LAND = wang_set("ground", "corner", ["grass", "water"], CORNERS)
ROADS = wang_set("roads", "edge", ["road"], every_id("edge", (0, 1)), first=16)


def corners_of(rows, x, y):
    return (0, int(rows[y][x + 1]), 0, int(rows[y + 1][x + 1]), 0, int(rows[y + 1][x]), 0,
            int(rows[y][x]))


def solved(path="out.json", index=0):
    layer = read_json(path)["layers"][index]
    return {(layer["x"] + i % layer["width"], layer["y"] + i // layer["width"]):
            tile + 1 | transform << 29
            for i, (tile, transform) in enumerate(zip(layer["tiles"], layer["transforms"]))
            if tile >= 0}


class Tilesets(Case):
    def check_corners(self, rules, ids, *words):
        rows = random_map(9, 8, "12")
        result = self.tile(rows, rules, "--sites", "vertices", "-o", "out.json", *words)
        self.assertNotIn("warning", result.stderr)
        self.assertEqual(ids_in(solved(), dict(enumerate(ids))),
                         {(x, y): corners_of(rows, x, y) for x in range(8) for y in range(7)})

    def test_every_spelling_of_a_corner_set(self):
        def old(wangid):
            return [wangid[slot] - 1 for slot in (7, 1, 5, 3)]
        self.check_corners(write_tileset(LAND), CORNERS)
        self.check_corners(write_tileset(
            '<wangset name="old"><wangcornercolor name="a"/><wangcornercolor name="b"/>' + "".join(
                f'<wangtile tileid="{i}" wangid="0x{"".join(map(str, wangid[::-1]))}"/>'
                for i, wangid in enumerate(CORNERS)) + "</wangset>"), CORNERS)
        self.check_corners(write_tileset(
            "", '<terraintypes><terrain name="a"/><terrain name="b"/></terraintypes>' + "".join(
                f'<tile id="{i}" terrain="{",".join(map(str, old(wangid)))}"/>'
                for i, wangid in enumerate(CORNERS))), CORNERS)
        colors = [{"name": "a"}, {"name": "b"}]
        marks = [{"tileid": i, "wangid": wangid} for i, wangid in enumerate(CORNERS)]
        for path, keys in [
            ("new.tsj", {"wangsets": [{"type": "corner", "colors": colors, "wangtiles": marks}]}),
            ("old.json", {"wangsets": [{"cornercolors": colors, "edgecolors": [],
                                        "wangtiles": marks}]}),
            ("older.json", {"terrains": colors, "tiles": {
                str(i): {"terrain": old(wangid)} for i, wangid in enumerate(CORNERS)}}),
        ]:
            Path(path).write_text(json.dumps(
                {"image": "land.png", "tilewidth": 4, "tileheight": 4, **keys}))
            self.check_corners(path, CORNERS)

    def test_as_other_programs_save_it(self):
        text = Path(write_tileset(LAND)).read_text()
        Path("é dir").mkdir()
        Path("é dir/LAND.TSX").write_bytes(("\ufeff" + text.replace('"', "'").replace(
            "<tileset", "<!DOCTYPE tileset SYSTEM 'map.dtd'>\n<!-- <a b='> -->\n<tileset").replace(
            "source='", "source = '..\\").replace("\n", "\r\n")).encode())
        self.check_corners("é dir/LAND.TSX", CORNERS, "-o", "out.png")

    def test_blobs_join_painted_cells(self):
        ids = list(every_id("mixed", (0, 1)))
        rows = random_map(20, 20, ".111")
        self.tile(rows, write_tileset(wang_set("blob", "mixed", ["rock"], ids)), "--outside",
                  "empty", "-o", "out.json")

        def filled(x, y):
            return 0 <= x < 20 and 0 <= y < 20 and rows[y][x] == "1"
        found = ids_in(solved(), dict(enumerate(ids)))
        for y in range(20):
            for x in range(20):
                wanted = [int(all(filled(x + i, y + j) for i in (0, dx) for j in (0, dy)))
                          for dx, dy in (NEIGHBOURS[i] for i in (1, 2, 4, 7, 6, 5, 3, 0))]
                self.assertEqual(found.get((x, y), (0,) * 8), tuple(wanted))

    def test_sets_go_together_or_are_picked(self):
        rules = write_tileset(LAND + ROADS + LAND.replace("ground", "again"))
        result = self.tile(["1331", "1122", "1122"], rules, "-o", "out.json")
        self.assertIn('"again" marks the same tiles', result.stdout)
        self.assertNotIn("warning", result.stderr)
        self.assertEqual([(layer["name"], layer["sites"]) for layer in read_json()["layers"]],
                         [("ground", "cells"), ("roads", "cells")])
        self.assertEqual(solved()[1, 0], 1)
        self.assertEqual(set(solved(index=1)), {(1, 0), (2, 0)})
        self.tile([".11"], rules, "--set", "ROADS", "--outside", "empty", "-o", "out.csv")
        self.assertEqual(read_csv(), [[-1, 16 + 3, 16]])
        self.assert_says(self.tile(["1"], rules, "--set", "x", "-o", "out.csv", status=1),
                         '"ground", "roads", "again"')

    def test_probabilities(self):
        rules = write_tileset(wang_set("s", "corner", ["a"], CORNERS[:1] * 3),
                              '<tile id="1" probability="0.25"/><tile id="2" probability="0"/>')
        self.tile(["1" * 99] * 99, rules, "-o", "out.csv")
        counts = collections.Counter(tile for row in read_csv() for tile in row)
        self.assertEqual(set(counts), {0, 1})
        self.assertAlmostEqual(counts[1] / 10000, 0.2, delta=0.02)

    def test_transformations(self):
        flags = [transform << 29 for transform in range(8)]
        ids = sorted({min(turned(wangid, flag) for flag in flags) for wangid in CORNERS})
        for prefer in (0, 1):
            rules = write_tileset(wang_set("s", "corner", "ab", ids), '<transformations hflip="1" '
                                  f'vflip="0" rotate="1" preferuntransformed="{prefer}"/>')
            self.check_corners(rules, ids)
            self.run_command("pack", rules, "-o", "packed.knit")
            self.tile(["1" * 20] * 20, "packed.knit", "-o", "out.json")
            self.assertEqual({gid - 1 for gid in solved().values()}, {0} if prefer else set(flags))
        noise(4, 4).save("sheet.png")
        fill = {"terrain": "a", "layout": "fill", "symmetry": "mirror", "turn_variants": True}
        self.tile(["a" * 20] * 20, self.ruleset([fill]), "-o", "out.json")
        self.assertEqual({gid - 1 for gid in solved().values()}, set(flags))

    def test_animations_and_missing_images(self):
        rules = write_tileset(LAND, '<tile id="0"><animation><frame tileid="0" duration="50"/>'
                              '<frame tileid="33" duration="70"/></animation></tile>')
        self.tile(["11", "11"], rules, "--sites", "vertices", "--time", 60, "-o", "out.png")
        self.assert_same_picture("out.png", picture("land.png").crop((4, 8, 8, 12)))
        picture("land.png").convert("RGB").save("land.png", "JPEG")
        self.assert_says(self.tile(["1"], rules, "-o", "out.png", status=1), "land.png", "PNG")
        Path("land.png").unlink()
        self.check_corners(rules, CORNERS, "-o", "out.tmx")
        self.assert_says(self.tile(["1"], rules, "-o", "out.png", status=1), "land.png")

    def test_a_collection_of_images(self):
        for i in range(16):
            noise(4, 4, seed=i).save(f"{i}.png")
        Path("loose.tsx").write_text(
            '<tileset name="loose" tilewidth="4" tileheight="4" columns="0">' + "".join(
                f'<tile id="{i}"><image source="{i}.png"/></tile>' for i in range(16))
            + f"<wangsets>{LAND}</wangsets></tileset>")
        self.check_corners("loose.tsx", CORNERS, "-o", "out.png", "-o", "out.tmx")
        self.assert_same_picture(picture("out.png").crop((0, 0, 4, 4)), f"{solved()[0, 0] - 1}.png")
        self.assert_same_picture(picture("out.loose.png").crop((20, 0, 24, 4)), "5.png")

    def test_faults_are_named(self):
        good = Path(write_tileset(LAND)).read_text()
        for old, new, phrases in [
            ("</wangsets>", "", ["land.tsx:26:", "not valid XML"]),
            ("<tileset", '<!DOCTYPE a [<!ENTITY b "c">]><tileset', ["land.tsx:2:", "entities"]),
            ("0,2,0,2,0,2,0,2", "0,2,0,3,0,2,0,2", ["land.tsx:23:4", "tile 15 has a colour"]),
            ("0,2,0,2,0,2,0,2", "0,2,0", ["land.tsx:23:4", "eight numbers"]),
            ('tileid="3"', 'tileid="-3"', ["land.tsx:11:", 'tileid is "-3"']),
            ('tilewidth="4"', 'tilewidth="0"', ["land.tsx:2:", "from 1 to"]),
            ('probability="1"', 'probability="0"', ["probability of 0"]),
            ("wangsets", "others", ["no terrain set"]),
            (good, "", ["land.tsx:1:", "empty"]),
        ]:
            with self.subTest(new):
                Path("land.tsx").write_text(good.replace(old, new))
                self.assert_says(self.run_command("check", "land.tsx", status=1), *phrases)


class Maps(Case):
    def test_terrain_is_recovered_in_every_encoding(self):
        write_tileset(LAND)
        for path, encoding in [("a.tmx", "xml")] + [
                (path, encoding) for path in ("a.tmx", "a.tmj")
                for encoding in ("csv", "base64", "zlib", "gzip")]:
            for size, left, top in (((7, 5), 0, 0), (None, -5, -2)):
                with self.subTest(path=path, encoding=encoding, size=size):
                    ids = paint([(left + x, top + y) for y in range(5) for x in range(7)],
                                "corner", random.Random(1), {})
                    cells = {at: CORNERS.index(wangid) + 11 for at, wangid in ids.items()}
                    del cells[left + 2, top + 2]
                    write_map(path, [("g", cells)], size, [(11, "land.tsx")], encoding)
                    self.run_command("tile", path, "-o", "out.json")
                    self.assertEqual(ids_in(solved(), dict(enumerate(CORNERS))), ids)

    def test_what_is_written_reads_back(self):
        self.tile(random_map(30, 9, "12"), write_tileset(LAND), "-o", "want.csv")
        for encoding in ("csv", "base64", "zlib", "gzip", "zstd"):
            self.run_command("tile", "map.txt", "--rules", "land.tsx", "--encoding", encoding, "-o",
                             "a.tmx", "-o", "a.json", "--format", "tiled")
            for path in ("a.tmx", "a.json"):
                self.run_command("tile", path, "-o", "out.csv")
                self.assertEqual(read_csv(), read_csv("want.csv"))

    def test_groups_and_offsets(self):
        write_tileset(LAND + ROADS)
        inner = xml_layer("top", {(0, 0): 20, (1, 0): 17}, (2, 1))
        write_map("a.tmx", [("top", {(0, 0): 1, (1, 0): 1}), ("unmarked", {(0, 0): 200}),
                            f'<group name="g" offsetx="3"><group name="h" offsetx="1" offsety="-2">'
                            f"{inner}</group></group>"], (2, 1))
        self.run_command("tile", "a.tmx", "-o", "out.json")
        self.assertEqual([(layer["name"], layer["offset"], layer["tiles"])
                          for layer in read_json()["layers"]],
                         [("top", [0, 0], [0, 0]), ("top 2", [4, -2], [19, 16])])
        self.run_command("tile", "a.tmx", "--rules", "land.tsx", "--layer", "g/h/top", "-o",
                         "out.csv")
        self.assertEqual(read_csv(), [[19, 16]])
        self.assert_says(self.run_command("tile", "a.tmx", "--layer", "x", "-o", "out.csv",
                                          status=1), '"top", "unmarked", "g/h/top"')

    def test_markers_name_terrain_for_any_rules(self):
        write_tileset(wang_set("s", "corner", ["c", "b"], CORNERS))
        write_tileset("", '<tile id="7" type="D"/><tile id="8"><properties><property '
                      'name="terrain" value="a"/></properties></tile>', "marks.tsx")
        noise(16, 4).save("sheet.png")
        rules = self.ruleset([{"terrain": name, "layout": "fill", "origin": [i, 0]}
                              for i, name in enumerate("abcd")])
        tilesets = [(1, "marks.tsx"), (1001, "land.tsx")]
        cells = {(0, 0): 2, (1, 0): 8, (2, 0): 9 | 1 << 31, (4, 0): 1001, (5, 0): 1016}
        write_map("a.tmj", [("Terrain", cells), ("other", {})], (6, 1), tilesets)
        self.run_command("tile", "a.tmj", "--rules", rules, "-o", "out.csv")
        self.assertEqual(read_csv(), [[1, 3, 0, -1, 2, 1]])
        write_map("a.tmj", [("one", {(3, 0): 5})], (6, 1), tilesets)
        self.assert_says(self.run_command("tile", "a.tmj", "--rules", rules, "-o", "out.csv",
                                          status=1), 'layer "one" at 3,0', "number 5")
        self.run_command("tile", "a.tmj", "--rules", "sheet.png", "--layout", "fill", "--tile-size",
                         4, "-o", "out.csv")
        self.assertEqual(read_csv(), [[-1, -1, -1, 0, -1, -1]])

    def test_an_unclear_layer_is_asked_for(self):
        write_tileset(LAND)
        write_tileset(LAND, path="winter.tsx")
        write_map("a.tmx", [("one", {(0, 0): 99}), ("two", {})], (1, 1))
        for words in ([], ["--rules", "winter.tsx"]):
            self.assert_says(self.run_command("tile", "a.tmx", *words, "-o", "out.csv", status=1),
                             "--layer", '"one", "two"')
        self.assertIn("no layer has", self.run_command("retile", "a.tmx", "--check").stderr)

    def test_another_tileset_draws_the_same_terrain(self):
        write_tileset(LAND)
        write_tileset(wang_set("s", "corner", ["Water", "Grass"], CORNERS), path="winter.tsx")
        write_map("a.tmx", [("g", {(0, 0): 2})], (1, 1), orientation="isometric", tilewidth=8)
        self.run_command("tile", "a.tmx", "--rules", "winter.tsx", "-o", "out.json")
        self.assertEqual(solved(), {(0, 0): 15})
        self.assertEqual((read_json()["grid"]["kind"], read_json()["tile_size"]),
                         ("isometric", [8, 4]))

    def test_faults_are_named(self):
        write_tileset(LAND)
        for encoding, old, new, phrases in [
            ("csv", "1,0", "1", ["a.tmx:5:", 'layer "g" has 1 cells', "calls for 2"]),
            ("csv", "1,0", "1,4294967296", ["a.tmx:6:3", "a tile's number"]),
            ("zlib", 'name="g" width="2"', 'name="g" width="3"', ["a.tmx:5:", "3 cells"]),
            ("zlib", "zlib", "zstd", ["zstd data is damaged"]),
            ("zlib", "zlib", "lzma", ["unknown encoding"]),
            ("base64", "AQ", "A!", ["not base64"]),
            ("csv", 'width="2" height="1"', 'width="99999" height="99999"', ["the limit is"]),
            ("csv", "orthogonal", "round", ['unknown orientation "round"']),
        ]:
            with self.subTest(new):
                path = Path(write_map("a.tmx", [("g", {(0, 0): 1})], (2, 1), encoding=encoding))
                path.write_text(path.read_text().replace(old, new))
                self.assert_says(self.run_command("tile", path, "-o", "out.csv", status=1),
                                 *phrases)


if __name__ == "__main__":
    main()
