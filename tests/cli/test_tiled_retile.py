"""`retile` mends a Tiled map's tiles, and leaves every other byte alone."""
import itertools
import random
import re
from pathlib import Path

from support import Case, main, noise, random_map, read_csv
from tiled_files import (FLIP_X, SWAP, consistent, every_id, ids_in, paint, read_layers, turned,
                         wang_set, write_map, write_tileset)

CORNERS = list(every_id("corner", (1, 2)))
LAND = wang_set("ground", "corner", ["grass", "water"], CORNERS * 2)
GRASS, WATER = 1, 16
GRIDS = [{}, {"orientation": "isometric"}, {"orientation": "oblique", "skewx": 2}] + [
    {"orientation": orientation, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 2}
    for orientation, axis, index in [("staggered", "x", "odd"), ("staggered", "x", "even"),
                                     ("staggered", "y", "odd"), ("hexagonal", "y", "even")]]
OTHER_WORK = (' <!-- a note -->\n <objectgroup name="a &amp; b" unknown="1">\n'
              "  <object id='1' gid='3' x=\"1.50\"/>\n </objectgroup>\n")


def area(width, height, left=0, top=0):
    return [(left + x, top + y) for y in range(height) for x in range(width)]


class Retile(Case):
    def stale(self, path, *words):
        result = self.run_command("retile", path, "--check", *words, status=1)
        return {tuple(map(int, at)) for at in re.findall(r"at (-?\d+),(-?\d+) is", result.stdout)}

    def test_a_wrong_tile_is_put_right_on_every_grid(self):
        for kind, grid in itertools.product(("corner", "edge", "mixed"), GRIDS):
            with self.subTest(kind=kind, **grid):
                ids = list(every_id(kind, (1, 2)))
                write_tileset(wang_set("s", kind, "ab", ids))
                painted = paint(area(9, 9, -3, -5), kind, random.Random(2), grid)
                cells = {at: ids.index(wangid) + 1 for at, wangid in painted.items()}
                good = Path(write_map("good.tmx", [("g", cells)], None, **grid)).read_bytes()
                cells[1, -1] = len(ids) + 1 - cells[1, -1]
                write_map("a.tmx", [("g", cells)], None, **grid)
                self.assertEqual(self.stale("a.tmx"), {(1, -1)})
                self.run_command("retile", "a.tmx", "-o", "a.tmx")
                self.assertEqual(Path("a.tmx").read_bytes(), good)

    def test_all_else_stays_in_every_encoding(self):
        write_tileset(wang_set("s", "corner", "ab", CORNERS))
        for path, encoding in [("a.tmx", "xml")] + list(itertools.product(
                ("a.tmx", "a.tmj"), ("csv", "base64", "zlib", "gzip"))):
            with self.subTest(path=path, encoding=encoding):
                def save(middle):
                    cells = {**dict.fromkeys(area(5, 5), GRASS), (2, 2): middle, (4, 4): 300}
                    write_map(path, [("g", cells), ("h", {(1, 1): 299})]
                              + [OTHER_WORK] * (path == "a.tmx"), (6, 5), encoding=encoding)
                    Path(path).write_bytes(b"\xef\xbb\xbf"
                                           + Path(path).read_bytes().replace(b"\n", b"\r\n"))
                    return Path(path).read_bytes()
                good = save(GRASS)
                self.run_command("retile", path, "-o", path)
                self.assertEqual(Path(path).read_bytes(), good)
                save(WATER)
                self.run_command("retile", path, "-o", path)
                mended = Path(path).read_bytes()
                # One compressor's bytes are not another's.
                first = rb"(?<=[\"\n])(eJ|H4sI)[\w+/\\=]+"
                self.assertEqual(*(re.sub(first, b"", text, 1) for text in (mended, good)))
                Path(path).write_bytes(mended[3:])
                self.assertEqual(read_layers(path)["g"][2, 2], GRASS)

    def test_rough_painting_gets_its_shores(self):
        write_tileset(LAND)
        cells = {**dict.fromkeys(area(8, 8), GRASS), **dict.fromkeys(area(4, 4, 2, 2), WATER)}
        self.run_command("retile", write_map("a.tmx", [("g", cells)], (8, 8)), "-o", "b.tmx")
        ids = ids_in(read_layers("b.tmx")["g"], dict(enumerate(CORNERS * 2)))
        self.assertEqual(len(consistent(ids, {})), 64)
        self.assertEqual((ids[0, 0], ids[3, 3]), (CORNERS[0], CORNERS[15]))
        self.run_command("retile", "b.tmx", "--check")

    def test_right_variants_stay_unless_rerolled(self):
        write_tileset(LAND)
        cells = dict.fromkeys(area(9, 9), GRASS | FLIP_X | SWAP)
        write_map("a.tmx", [("g", cells)], (9, 9))
        self.run_command("retile", "a.tmx", "-o", "b.tmx", "--seed", 5)
        self.assertEqual(read_layers("b.tmx")["g"], cells)
        result = self.run_command("retile", "a.tmx", "-o", "b.tmx", "--seed", 5, "--reroll")
        self.assertIn("0 cells", result.stdout)
        self.run_command("tile", "a.tmx", "-o", "c.tmx", "--seed", 5)
        self.assertEqual(read_layers("b.tmx"), read_layers("c.tmx"))
        self.assertEqual(set(read_layers("b.tmx")["g"].values()), {1, 17})

    def test_flipped_tiles_count_as_they_look(self):
        write_tileset(LAND)
        dice = random.Random(3)
        cells = {at: dice.choice([tile + 1 | flags << 29 for tile in range(16) for flags in range(8)
                                  if turned(CORNERS[tile], flags << 29) == wangid])
                 for at, wangid in paint(area(9, 9), "corner", dice, {}).items()}
        self.run_command("retile", write_map("a.tmx", [("g", cells)], (9, 9)), "--check")

    def test_a_cell_that_no_tile_fits_is_left(self):
        write_tileset(wang_set("s", "corner", "ab", [CORNERS[0], CORNERS[15]]))
        write_map("a.tmx", [("g", {(0, 0): 1, (1, 0): 2})], (2, 1))
        result = self.run_command("retile", "a.tmx", "-o", "b.tmx")
        self.assertIn("no tile that fits at 0,0", result.stderr)
        self.assertEqual(Path("b.tmx").read_text(), Path("a.tmx").read_text())

    def test_markers_fill_their_layer(self):
        write_tileset(LAND + wang_set("roads", "edge", ["road"], every_id("edge", (0, 1)), 32))
        marks = {**dict.fromkeys(area(20, 6, -2, -1), GRASS),
                 **dict.fromkeys(area(3, 3, 1, 1), WATER), (9, 2): 47, (10, 2): 47}
        for path, encoding in [("a.tmx", "csv"), ("a.tmx", "xml"), ("a.tmx", "zlib"),
                               ("a.tmj", "csv"), ("a.tmj", "gzip")]:
            with self.subTest(path=path, encoding=encoding):
                write_map(path, [("ground", {(0, 0): 300, (30, 0): GRASS, (5, 0): 17},
                                  {"markers": "plan", "set": "ground"}),
                                 ("paths", {}, {"markers": "plan", "set": "roads"}),
                                 ("plan", marks)], None, encoding=encoding)
                self.run_command("retile", path, "-o", path)
                layers = read_layers(path)
                self.assertEqual(layers["plan"], marks)
                self.assertEqual(layers["paths"], {(9, 2): 36, (10, 2): 33})
                ground = layers["ground"]
                self.assertEqual((set(ground), ground[0, 0], ground[5, 0]), (set(marks), 300, 17))
                ids = consistent(ids_in(ground, dict(enumerate(CORNERS * 2))), {})
                self.assertEqual(len(ids), len(marks) - 1)
                self.assertEqual({at for at in ids if 2 in ids[at]}, set(area(3, 3, 1, 1)))
                self.run_command("retile", path, "--check")

    def test_markers_that_cannot_be_read_clear_nothing(self):
        write_tileset(LAND)
        write_map("a.tmx", [("g", {(0, 0): GRASS}, {"markers": "m"}), ("m", {(0, 0): 1001})],
                  (1, 1), [(1, "land.tsx"), (1001, "gone.tsx")])
        self.assertIn("gone.tsx, is missing",
                      self.run_command("retile", "a.tmx", "-o", "a.tmx", status=1).stderr)

    def test_other_rules_fill_a_layer_from_markers(self):
        write_tileset("", path="sheet.tsx")
        rules = self.ruleset([{"terrain": "a", "layout": "edge-4x4",
                               "variants": [{"origin": [4, 0]}]}])
        rows = random_map(9, 7, ".aa")
        marks = {(x, y): 1 for x, y in area(9, 7) if rows[y][x] == "a"}
        write_map("a.tmx", [("g", {}, {"markers": "plan"}), ("plan", marks)], (9, 7),
                  [(1, "sheet.tsx")])
        self.run_command("retile", "a.tmx", "--rules", rules, "-o", "a.tmx")
        self.tile(rows, rules, "-o", "out.csv")
        self.assertEqual(read_layers("a.tmx")["g"],
                         {(x, y): read_csv()[y][x] + 1 for x, y in marks})
        self.run_command("retile", "a.tmx", "--rules", rules, "--seed", 9, "--check")
        noise(64, 64).save("other.png")
        self.assert_says(self.run_command("retile", "a.tmx", "--rules", self.ruleset(
            [{"terrain": "a", "layout": "edge-4x4"}], sheets={"s": "other.png"}), "--check",
            status=1), "none of its tilesets")

    def test_paths_follow_the_file_to_another_folder(self):
        write_tileset(LAND)
        Path("out").mkdir()
        write_map("a.tmx", [
            ("g", {(0, 0): GRASS}, {"source": "as typed"}),
            '<imagelayer><image source="a&amp;b.png"/><properties><property name="f" type="file" '
            'value="out/x.txt"/></properties></imagelayer><objectgroup><object template="/t.tx"/>'
            '<object template="t.tx"/></objectgroup>'], (1, 1))
        self.run_command("retile", "a.tmx", "-o", "out/a.tmx")
        wanted = Path("a.tmx").read_text().replace('source="', 'source="../')
        self.assertEqual(Path("out/a.tmx").read_text(),
                         wanted.replace("out/x", "x").replace('"t.tx', '"../t.tx'))
        self.run_command("retile", write_map("a.tmj", [("g", {(0, 0): GRASS})], (1, 1)), "-o",
                         "out/a.tmj")
        self.assertEqual(Path("out/a.tmj").read_text(),
                         Path("a.tmj").read_text().replace("land.tsx", "../land.tsx"))
        for wrong in ("a.tmj", "land.png", "land.tsx"):
            before = Path(wrong).read_bytes()
            self.assertIn("XML", self.run_command("retile", "a.tmx", "-o", wrong, status=2).stderr)
            self.assertEqual(Path(wrong).read_bytes(), before)


if __name__ == "__main__":
    main()
