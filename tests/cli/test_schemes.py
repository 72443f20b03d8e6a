"""Schemes checked on geometry: sheets are drawn from masks, so the picture must show the map."""
import itertools
from pathlib import Path

from PIL import Image
from shapes import BLOB_MASKS, BLUE, COLORS, RED, blob_tile, box_sheet, corner_tile, enlarged
from support import Case, every_neighbourhood, main, noise, picture, random_map, read_csv, read_json


class Corners(Case):
    def test_any_four_terrains_meet_without_holes(self):
        meetings = list(itertools.product("abcd", repeat=4))
        rows = ["".join(m[half * 2] + m[half * 2 + 1] for m in meetings) for half in (0, 1)]
        sets = [{"terrain": t, "layout": "box-5x3", "origin": [0, i * 3]}
                for i, t in enumerate("abcd")]
        for lowest in (sets[0], {"terrain": "a", "layout": "fill", "origin": [1, 1]}):
            rules = self.ruleset([lowest] + sets[1:], tile_size=8)
            box_sheet([COLORS[t] for t in "abcd"]).save("sheet.png")
            with_gaps = rows + random_map(512, 3, ".abcd")
            self.tile(with_gaps, rules, "-o", "out.png", "--strict")
            self.assert_same_picture("out.png", enlarged(with_gaps, 8))
            box_sheet([COLORS[t] for t in "abcd"], inset=1).save("sheet.png")
            self.tile(rows, rules, "-o", "out.png")
            self.assertEqual(picture("out.png").getchannel("A").getextrema(), (255, 255))

    def test_a_terrain_shows_only_where_it_is_painted_unless_it_joins(self):
        box_sheet([COLORS[t] for t in "abc"], inset=1).save("sheet.png")
        for joins, shows in (([], False), (["c"], True)):
            sets = [{"terrain": t, "layout": "box-5x3", "origin": [0, i * 3]}
                    for i, t in enumerate("abc")]
            sets[1]["joins"] = joins
            self.tile(["aaa", "aca", "aaa"], self.ruleset(sets, tile_size=8), "-o", "out.json")
            self.assertEqual(max(read_json()["layers"][1]["tiles"]) >= 0, shows)

    def test_composed_saddles(self):
        for background, mask in itertools.product((COLORS["."], BLUE), (6, 9)):
            rows = ["a.", ".a"] if mask == 9 else [".a", "a."]
            # Art that stops short of the middle is apart; art that passes it is joined.
            box_sheet([RED], inset=1, background=background).save("sheet.png")
            self.tile(rows, "sheet.png", "--layout", "box-5x3", "--tile-size", 8, "--strict",
                      "--sites", "vertices", "-o", "out.png")
            self.assert_same_picture("out.png", corner_tile(mask, RED, 8, 1, background))
            sheet = Image.new("RGBA", (32, 32))
            for m in range(16):
                sheet.paste(corner_tile(15 - m, background, 8, 1, RED), (m % 4 * 8, m // 4 * 8))
            sheet.paste(COLORS["b"], (mask % 4 * 8, mask // 4 * 8, mask % 4 * 8 + 8,
                                      mask // 4 * 8 + 8))
            sheet.save("sheet.png")
            self.tile(rows, "sheet.png", "--layout", "corner-16", "--saddles", "joined",
                      "--sites", "vertices", "-o", "out.png")
            self.assert_same_picture("out.png", corner_tile(15 - mask, background, 8, 1, RED))

    def test_both_pairs_of_saddles(self):
        noise(24, 12).save("sheet.png")
        for look, tiles in (("joined", {6, 9}), ("apart", {16, 17}), ("drawn", {6, 9, 16, 17})):
            self.tile(["#." * 9, ".#" * 9] * 4, "sheet.png", "--layout", "corner-18", "--saddles",
                      look, "--sites", "vertices", "-o", "out.csv")
            self.assertEqual(set(sum(read_csv(), [])), tiles)

    def test_one_cell_gives_four_tiles_and_inverting_swaps_materials(self):
        noise(32, 8).save("sheet.png")
        words = ["--layout", "gamemaker-16", "--outside", "empty", "-o", "out.csv"]
        self.tile(["#"], "sheet.png", *words)
        self.assertEqual(read_csv(), [[8, 4], [2, 1]])
        self.tile(["#."], "sheet.png", *words, "--invert")
        self.assertEqual(read_csv(), [[7, 11, 15], [13, 14, 15]])

    def test_a_pack_in_no_standard_order(self):
        noise(40, 16).save("sheet.png")
        table = [1, 13, 12, 11, 22, 31, None, 23, 21, None, 30, 24, 20, 14, 15, 2]
        rules = self.ruleset([{"terrain": "a", "family": "corner", "tiles": table}],
                             sites="vertices")
        rows = random_map(30, 12, ".a")
        self.tile(rows, rules, "-o", "out.csv", "--strict")
        for y, line in enumerate(read_csv()):
            for x, tile in enumerate(line):
                mask = sum((rows[y + i // 2][x + i % 2] == "a") << i for i in range(4))
                self.assertEqual(tile, {6: 40, 9: 41}.get(mask, table[mask]))
        self.assertTrue(Path("out.sheet-assembled.png").exists())


class Blobs(Case):
    def expected(self):
        image = Image.new("RGBA", (64, 64))
        for mask in range(256):
            image.paste(blob_tile(mask), (mask % 16 * 4, mask // 16 * 4))
        return image

    def centres(self):
        whole, image = picture("out.png"), Image.new("RGBA", (64, 64))
        for x, y in itertools.product(range(16), repeat=2):
            image.paste(whole.crop((x * 16 + 4, y * 16 + 4, x * 16 + 8, y * 16 + 8)),
                        (x * 4, y * 4))
        return image

    def test_subtile_sheets_whole_and_in_quarters(self):
        def subtile(mask, quarter):
            x, y = quarter % 2 * 2, quarter // 2 * 2
            return blob_tile(mask).crop((x, y, x + 2, y + 2))
        sub = {(state, quarter): subtile(mask, quarter) for quarter in range(4)
               for state, mask in enumerate((0, 24, 66, 90, 255))}
        micro = {(0, 0): subtile(0, 0), (2, 0): subtile(0, 1), (0, 2): subtile(0, 2),
                 (2, 2): subtile(0, 3), (1, 0): subtile(24, 0), (1, 2): subtile(24, 3),
                 (0, 1): subtile(66, 0), (2, 1): subtile(66, 3), (1, 1): subtile(255, 0),
                 (4, 1): subtile(90, 0), (3, 1): subtile(90, 1), (4, 0): subtile(90, 2),
                 (3, 0): subtile(90, 3)}
        for layout, cells in (("sub-blob", sub), ("micro-blob", micro)):
            sheet = Image.new("RGBA", (16, 13), COLORS["b"])
            for (x, y), art in cells.items():
                sheet.paste(art, (1 + x * 3, 1 + y * 3))
            sheet.save("sheet.png")
            for split in ([], ["--quarter-tiles"]):
                self.tile(every_neighbourhood(), "sheet.png", "--layout", layout, "--tile-size", 4,
                          "--margin", 1, "--spacing", 1, *split, "-o", "out.png", "-o", "out.csv")
                self.assert_same_picture(self.centres(), self.expected())
                self.assertEqual(len(read_csv()), 128 if split else 64)
            self.assertEqual(set(sum(read_csv(), [])), {-1} | {x + y * 5 for x, y in cells})

    def test_a_quarter_table_of_ones_own(self):
        masks = {"full": 255, "outer": 0, "vertical": 66, "horizontal": 24, "inner": 90}
        sheet = Image.new("RGBA", (20, 4))
        for i, mask in enumerate(masks.values()):
            sheet.paste(blob_tile(mask), (i * 4, 0))
        sheet.save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "family": "blob",
                               "quarters": {state: [i] * 4 for i, state in enumerate(masks)}}])
        self.tile([row.replace("#", "a") for row in every_neighbourhood()], rules, "-o", "out.png")
        self.assert_same_picture(self.centres(), self.expected())

    def test_mask_order_under_any_numbering(self):
        for bits, values in (("reading", (1, 2, 4, 8, 16, 32, 64, 128)),
                             ("clockwise", (128, 1, 2, 64, 4, 32, 16, 8)),
                             ("se s sw e w ne n nw", (128, 64, 32, 16, 8, 4, 2, 1)),
                             ("T,B,L,R=32,TL,TR,BL,BR", (64, 1, 128, 4, 32, 256, 2, 512))):
            order = sorted(BLOB_MASKS, key=lambda m: sum(v for i, v in enumerate(values)
                                                         if m >> i & 1))
            sheet = Image.new("RGBA", (40, 20))
            for i, mask in enumerate(order):
                sheet.paste(blob_tile(mask), (i % 10 * 4, i // 10 * 4))
            sheet.save("sheet.png")
            self.tile(every_neighbourhood(), "sheet.png", "--layout", "blob-47", "--tile-size", 4,
                      "--bits", bits, "-o", "out.png")
            self.assert_same_picture(self.centres(), self.expected())

    def test_diagonal_cells_and_the_empty_tile(self):
        noise(64, 64).save("sheet.png")
        for layout, tiles in (("full-256", [[128, -1], [-1, 1]]), ("blob-47", [[0, -1], [-1, 0]]),
                              ("blob-48", [[0, 47], [47, 0]])):
            self.tile(["#.", ".#"], "sheet.png", "--layout", layout, "--tile-size", 4,
                      "--outside", "empty", "-o", "out.csv")
            self.assertEqual(read_csv(), tiles)

    def test_outside_by_side(self):
        noise(64, 64).save("sheet.png")
        sides = {"top": "empty", "bottom": "a", "left": "wrap", "right": "wrap"}
        sets = [{"terrain": "a", "layout": "full-256"}]
        self.tile(["a"], self.ruleset(sets, outside=sides), "-o", "out.csv")
        self.assertEqual(read_csv(), [[248]])
        self.tile(["a.."], self.ruleset(sets), "-o", "out.csv",
                  "--outside", ",".join(f"{side}={what}" for side, what in sides.items()))
        self.assertEqual(read_csv(), [[224, -1, -1]])

    def test_an_undrawn_tile_gets_one_warning_and_a_substitute(self):
        sheet = noise(32, 24)
        sheet.paste(COLORS["."], (0, 0, 4, 4))
        sheet.save("sheet.png")
        rows = [".....", "...#.", ".#...", "....."]
        words = ["--layout", "blob-47", "--tile-size", 4]
        self.tile(rows, "sheet.png", *words, "--strict", "-o", "out.csv", status=1)
        self.assertFalse(Path("out.csv").exists())
        result = self.tile(rows, "sheet.png", *words, "-o", "out.csv")
        self.assert_says(result, "warning", "sheet.png", "mask 0 ", "cell 3,1", "mask 2 ",
                         "2 cells")
        self.assertEqual(read_csv()[1][3], 1)
        self.tile(rows, "sheet.png", *words, "--keep-blank", "--strict", "-o", "out.csv")
        self.assertEqual(read_csv()[1][3], 0)


def mix(value):
    value = (value ^ value >> 16) * 0x7FEB352D % 2**32
    value = (value ^ value >> 15) * 0x846CA68B % 2**32
    return value ^ value >> 16


class Variants(Case):
    def test_the_choice_is_the_documented_function(self):
        noise(12, 4).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "layout": "fill", "weight": 2, "variants": [
            {"origin": [1, 0], "weight": 5}, {"at": [2, 0]}]}])
        seed = 0x0123456789ABCDEF
        self.tile(["a" * 41] * 5, rules, "--seed", seed, "-o", "out.csv")
        for y, line in enumerate(read_csv()):
            for x, tile in enumerate(line):
                state = 0x9E3779B1
                for value in (*b"ground", seed % 2**32, seed >> 32, y, x):
                    state = mix(state ^ value * 0x9E3779B1 % 2**32)
                self.assertEqual(tile, [0, 0, 1, 1, 1, 1, 1, 2][state >> 29])

    def test_a_larger_sheet_gives_the_same_picture(self):
        large = noise(60, 40)
        rules = self.ruleset([{"terrain": "a", "layout": "godot", "variants": [
            {"origin": [0, 4]}, {"mask": "T B", "at": [12, 1]}]}])
        for i, sheet in enumerate((large.crop((0, 0, 52, 32)), large)):
            sheet.save("sheet.png")
            self.tile(random_map(20, 20, ".aa"), rules, "-o", f"{i}.png")
        self.assert_same_picture("0.png", "1.png")

    def test_frames_of_assembled_and_quarter_tiles(self):
        noise(16, 12).save("sheet.png")
        rows = random_map(9, 9, ".aa")
        self.tile(rows, self.ruleset([{"terrain": "a", "layout": "rpgmaker", "origin": [2, 0]}]),
                  "-o", "second.png")
        rules = self.ruleset([{"terrain": "a", "layout": "rpgmaker", "frames": [[0, 0], [2, 0]]}])
        for split in ([], ["--quarter-tiles"]):
            self.tile(rows, rules, *split, "--time", 600, "-o", "out.png")
            self.assert_same_picture("out.png", "second.png")


if __name__ == "__main__":
    main()
