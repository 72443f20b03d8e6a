"""The seam check and the preview map, on sheets that are painted here."""
import itertools
import json
from pathlib import Path

from drawn_sheets import WATER, cell_box, layouts, paint_sheet, speckle, swapped
from PIL import Image
from support import NEIGHBOURS, ROOT, Case, main, noise, picture, reduce_blob

COLORS = [(200, 60, 50, 255), (60, 180, 70, 255), (50, 80, 210, 255)]


def cells_of(name):
    return {tuple(tile["quarters"][0]): tile["mask"] for tile in layouts()[name]["tiles"]}


class Seams(Case):
    def check(self, *words):
        report = json.loads(self.run_command("check", *words, "--json").stdout)
        return report, [each for each in report["findings"] if each["kind"] == "seam"]

    def wang_set(self):
        """All 81 tiles of three corner colours."""
        sheet, tiles = Image.new("RGBA", (9 * 16, 9 * 16)), {}
        for i, corners in enumerate(itertools.product(range(3), repeat=4)):
            for quarter, color in enumerate(corners):
                sheet.paste(COLORS[color], cell_box(i % 9 * 2 + quarter % 2,
                                                    i // 9 * 2 + quarter // 2, 8))
            tiles["{} {} / {} {}".format(*("abc"[color] for color in corners))] = [i % 9, i // 9]
        sets = [{"family": "wang-corner", "terrain": list("abc"), "tiles": tiles}]
        return speckle(sheet, 1), self.ruleset(sets, tile_size=16, sites="vertices")

    def test_good_sheets_pass(self):
        for name in ("godot-blob-12x4", "dual-grid-4x4", "edge-4x4", "minitiles-5x1", "full-256",
                     "rpgmaker-floor-2x3", "sub-blob-20", "blob-15", "corner-6"):
            paint_sheet(name, WATER).save("sheet.png")
            self.run_command("check", "sheet.png", "--layout", name, "--tile-size", 16, "--strict")

    def test_the_pairs_are_all_those_that_a_map_can_have(self):
        def mask(cells, x):
            return sum(cells[1 + dy][x + dx] << i for i, (dx, dy) in enumerate(NEIGHBOURS))
        maps = [(bits[:4], (bits[4], 1, 1, bits[5]), bits[6:])
                for bits in itertools.product((0, 1), repeat=10)]
        for name, seen in (("blob-47", reduce_blob), ("edge-16", lambda m: m & 90),
                           ("full-256", lambda m: m)):
            paint_sheet(name).save("sheet.png")
            across = {(seen(mask(cells, 1)), seen(mask(cells, 2))) for cells in maps}
            self.assertEqual(self.check("sheet.png", "--layout", name)[0]["pairs"], 2 * len(across))

    def test_swapped_tiles_are_blamed(self):
        for name, first, second in (("godot-blob-12x4", (1, 1), (9, 2)),
                                    ("dual-grid-4x4", (0, 0), (2, 1))):
            swapped(paint_sheet(name), first, second).save("sheet.png")
            _, seams = self.check("sheet.png", "--layout", name, "--tile-size", 16)
            columns = layouts()[name]["columns"]
            self.assertEqual({each["tile"] for each in seams},
                             {column + row * columns for column, row in (first, second)})
        self.run_command("check", "sheet.png", "--strict", "--seams", "seams.png", status=1)
        self.assertIn((255, 64, 64, 255), set(picture("seams.png").getdata()))
        self.run_command("check", "sheet.png", "--strict", "--no-seams")

    def test_one_set_can_be_left_unchecked(self):
        swapped(paint_sheet("dual-grid-4x4"), (0, 0), (2, 1)).save("sheet.png")
        for skipped, status in (([], 1), ([0], 1), ([1], 1), ([0, 1], 0)):
            Path("two.knit.json").write_text(json.dumps({
                "tileknit": 1, "tile_size": 16, "sheets": {"land": "sheet.png"},
                "terrains": [{"name": "t0"}, {"name": "t1"}],
                "layers": [{"sets": [{"terrain": f"t{i}", "layout": "dual-grid-4x4",
                                      "skip_seams": i in skipped} for i in range(2)]}]}))
            self.run_command("check", "two.knit.json", "--strict", status=status)

    def test_a_border_in_the_wrong_place(self):
        sheet = paint_sheet("dual-grid-4x4")
        sheet.paste(sheet.crop((48, 5, 56, 11)), (48, 0))
        sheet.save("sheet.png")
        self.assertEqual({each["tile"] for each in self.check("sheet.png")[1]}, {3})
        self.assertIn("the left of the tile at 3,0 does not line up with 4 of the 4",
                      self.run_command("check", "sheet.png").stdout)

    def test_a_texture_that_does_not_wrap(self):
        Image.linear_gradient("L").resize((32, 32)).save("sheet.png")
        seams = self.check("sheet.png", "--layout", "fill")[1]
        self.assertEqual([each["side"] for each in seams], ["bottom"])

    def test_a_wang_set(self):
        sheet, rules = self.wang_set()
        sheet.save("sheet.png")
        report, seams = self.check(rules)
        self.assertEqual((report["pairs"], seams), (2 * 3 ** 6, []))
        swapped(sheet, (0, 0), (5, 7)).save("sheet.png")
        self.assertEqual({each["tile"] for each in self.check(rules)[1]}, {0, 68})

    def test_variants_and_quarter_tiles_in_a_ruleset(self):
        sheet = Image.new("RGBA", (80, 64), COLORS[0])
        sheet.paste(paint_sheet("dual-grid-4x4"))
        sheet.save("sheet.png")
        sets = [{"terrain": "a", "layout": "dual-grid-4x4", "variants": [{"at": [4, 0]}]}]
        for quarters in False, True:
            seams = self.check(self.ruleset(sets, tile_size=16, quarter_tiles=quarters))[1]
            self.assertEqual(sorted((each["tile"], each["side"]) for each in seams),
                             [(4, side) for side in ("bottom", "left", "right", "top")])

    def test_it_says_what_it_leaves_out(self):
        report, _ = self.check(ROOT / "examples/hex/hex.knit.json")
        self.assertIn("its tiles are not rectangles",
                      [each["reason"] for each in report["seams_unchecked"]])
        self.assert_says(self.run_command("check", ROOT / "examples/hex/hex.knit.json", "--preview",
                                          "out.png", status=1), "no sets of rectangular tiles")

    def preview_of(self, sheet, *words):
        """The cell of the sheet that each place of the preview shows."""
        self.run_command("check", *words, "--no-seams", "--preview", "out.png")
        drawn = picture("out.png")
        cells = {sheet.crop(cell_box(x, y)).tobytes(): (x, y)
                 for x in range(sheet.width // 16) for y in range(sheet.height // 16)}
        places = {(x, y): drawn.crop(cell_box(x, y))
                  for x in range(drawn.width // 16) for y in range(drawn.height // 16)}
        return {at: cells[tile.tobytes()] for at, tile in places.items() if tile.getbbox()}

    def test_the_preview_is_a_true_map_with_every_tile(self):
        for name, seen in (("cr31-blob-8x6", reduce_blob), ("edge-4x4", lambda m: m & 90),
                           ("full-256", lambda m: m)):
            sheet = noise(layouts()[name]["columns"] * 16, layouts()[name]["rows"] * 16)
            sheet.save("sheet.png")
            shown = self.preview_of(sheet, "sheet.png", "--layout", name, "--tile-size", 16)
            masks = cells_of(name)
            self.assertEqual(set(shown.values()), set(masks))
            for (x, y), cell in shown.items():
                self.assertEqual(masks[cell], seen(sum(((x + dx, y + dy) in shown) << i
                                                       for i, (dx, dy) in enumerate(NEIGHBOURS))))

    def test_the_preview_of_a_wang_set(self):
        sheet, rules = noise(9 * 16, 9 * 16), self.wang_set()[1]
        sheet.save("sheet.png")
        shown = self.preview_of(sheet, rules)
        self.assertEqual(len(set(shown.values())), 81)
        corners, colors = list(itertools.product(range(3), repeat=4)), {}
        for (x, y), (column, row) in shown.items():
            for i, color in enumerate(corners[row * 9 + column]):
                self.assertEqual(colors.setdefault((x + i % 2, y + i // 2), color), color)

    def test_a_picture_never_replaces_the_sheet(self):
        paint_sheet("edge-4x4").save("sheet.png")
        self.assert_says(self.run_command("check", "sheet.png", "--seams", "seams.png", "--preview",
                                          "sheet.png", status=1), "would overwrite the input")
        self.assertFalse(Path("seams.png").exists())


if __name__ == "__main__":
    main()
