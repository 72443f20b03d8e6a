"""Identification, on sheets that are painted here."""
import json
import random
from pathlib import Path

from drawn_sheets import (CLEAR, EARTH, WATER, cell_box, layouts, padded, paint_sheet, paint_tile,
                          savings, spaced)
from PIL import Image, ImageDraw
from support import ROOT, SCHEMA, Case, main, noise, picture, random_map, read_csv

# These are found only by name: the first two look like box-5x3.
UNSOUGHT = {"box-5x3-quarters", "micro-blob-13", "rpgmaker-waterfall-2x1", "fill"}


class Identify(Case):
    def identify(self, image, *words):
        if isinstance(image, Image.Image):
            image.save("sheet.png", compress_level=1)
            image = "sheet.png"
        return json.loads(self.run_command("layouts", image, "--json", *words).stdout)

    def sure_of(self, image, *words):
        return [each["options"] for each in self.identify(image, *words)["sets"]
                if not each["doubtful"]]

    def atlas(self):
        atlas = Image.new("RGBA", (14 * 16, 10 * 16))
        atlas.paste(noise(2 * 16, 10 * 16), (12 * 16, 0))
        for name, top, column, row in (("godot-blob-12x4", (200, 190, 90, 255), 0, 0),
                                       ("dual-grid-4x4", (90, 170, 70, 255), 1, 5),
                                       ("edge-4x4", (160, 160, 170, 255), 7, 4)):
            atlas.paste(paint_sheet(name, top=top), cell_box(column, row)[:2])
        return atlas

    def test_every_layout_of_masks(self):
        for i, (name, layout) in enumerate(layouts().items()):
            if layout["form"] != "rules" and name not in UNSOUGHT:
                with self.subTest(layout=name):
                    ground = WATER if i % 2 or name == "blob-48" else CLEAR
                    self.assertEqual(self.sure_of(paint_sheet(name, ground)),
                                     [f"--layout {name} --tile-size 16"])

    def test_terraria_sheets(self):
        for file, name in (("dirt", "block"), ("stone", "blend"), ("grass", "grass"),
                           ("dirt-wall", "wall")):
            self.assertEqual(self.sure_of(ROOT / f"examples/cavern/{file}.png"),
                             [f"--layout terraria-{name} --tile-size 16"])

    def test_however_a_sheet_is_saved(self):
        for name in "cr31-blob-7x7", "dual-grid-4x4", "minitiles-5x1":
            for how, (image, size, *rest) in savings(paint_sheet(name), 16).items():
                with self.subTest(layout=name, how=how):
                    found, = self.identify(image)["sets"]
                    self.assertEqual([found[key] for key in ("layout", "doubtful", "tile_size",
                                                             "margin", "spacing", "origin")],
                                     [name, False, [size, size], *rest])

    def test_oblong_tiles(self):
        self.assertEqual(self.sure_of(paint_sheet("dual-grid-4x4").resize((128, 64), 0)),
                         ["--layout dual-grid-4x4 --tile-size 32x16"])

    def test_a_strip_numbered_clockwise(self):
        strip = Image.new("RGBA", (256, 16))
        for number in range(16):
            mask = sum(bit for i, bit in enumerate((2, 16, 64, 8)) if number >> i & 1)
            strip.paste(paint_tile("edge", mask), cell_box(number, 0))
        self.assertEqual(self.sure_of(strip), ["--layout edge-16 --tile-size 16 --bits clockwise"])

    def test_a_box_is_cut_into_quarters_if_its_terrain_fills_the_cells(self):
        box = Image.new("RGBA", (80, 48))
        for row, masks in enumerate([[208, 248, 104, 127, 223], [214, 255, 107, 251, 254],
                                     [22, 31, 11]]):
            for column, mask in enumerate(masks):
                box.paste(paint_tile("blob", mask, EARTH), cell_box(column, row))
        box.putpixel((0, 0), CLEAR)
        self.assertEqual(self.sure_of(box), ["--layout box-5x3-quarters --tile-size 16"])

    def test_pictures_that_are_no_tileset(self):
        dice = random.Random(1)
        disc = Image.new("RGBA", (64, 64))
        ImageDraw.Draw(disc).ellipse((9, 4, 50, 40), EARTH)
        pictures = [noise(64, 64), noise(80, 16), Image.new("RGBA", (64, 64)), noise(1, 1), disc,
                    Image.new("RGB", (192, 64), "red"), Image.linear_gradient("L").resize((80, 48))]
        for name in "island", "cavern", "hex":
            scene = picture(ROOT / f"docs/images/{name}.png")
            for width, height in (64, 64), (80, 16), (32, 48), (80, 48), (192, 64), (128, 96):
                x, y = dice.randrange(scene.width - width), dice.randrange(scene.height - height)
                pictures.append(scene.crop((x, y, x + width, y + height)))
        for name in "dual-grid-4x4", "godot-blob-12x4", "cr31-blob-7x7":
            sheet = paint_sheet(name, WATER)
            boxes = [cell_box(x, y) for x in range(sheet.width // 16)
                     for y in range(sheet.height // 16)]
            pictures.append(sheet.copy())
            for box, source in zip(boxes, dice.sample(boxes, len(boxes))):
                pictures[-1].paste(sheet.crop(source), box)
        for i, image in enumerate(pictures):
            self.assertEqual(self.sure_of(image), [], i)

    def test_a_bare_sheet_is_identified_when_it_is_loaded(self):
        spaced(padded(paint_sheet("cr31-blob-8x6"), 16, 0, 0, 0), 16, 1, 2).save("sheet.png")
        options = "--layout cr31-blob-8x6 --tile-size 16 --margin 1 --spacing 2 --origin 1,0"
        rows = random_map(9, 9)
        self.assertNotIn("taking", self.tile(rows, "sheet.png", *options.split(), "-o", "told.png"
                                             ).stdout)
        for known in [], ["--layout", "cr31-blob-8x6"], ["--tile-size", 16], ["--spacing", 2]:
            self.assertIn(f"taking it as {options}\n",
                          self.tile(rows, "sheet.png", *known, "--strict", "-o", "out.png").stdout)
            self.assert_same_picture("out.png", "told.png")

    def test_a_close_call_lists_the_candidates_and_stops(self):
        Image.blend(paint_sheet("tilesetter-wang-5x3", WATER),
                    paint_sheet("box-5x3-outward", WATER), 0.5).save("sheet.png")
        self.assert_says(self.tile(["#"], "sheet.png", "-o", "out.png", status=2),
                         "--layout tilesetter-wang-5x3 --tile-size 16",
                         "--layout box-5x3-outward --tile-size 16")
        self.assertFalse(Path("out.png").exists())

    def test_an_atlas_needs_an_origin(self):
        self.atlas().save("atlas.png")
        self.assert_says(self.tile(["#"], "atlas.png", "-o", "out.csv", status=2), "3 sets",
                         "--layout dual-grid-4x4 --tile-size 16 --origin 1,5")
        for known, lone_tile in (("--origin 0,0", 3 * 14), ("--layout edge-4x4 --origin 7,4",
                                                            7 * 14 + 7)):
            self.tile(["#"], "atlas.png", *known.split(), "--outside", "empty", "-o", "out.csv")
            self.assertEqual(read_csv(), [[lone_tile]])

    def test_an_atlas_gives_a_ruleset(self):
        for folder in "art", "rules":
            Path(folder).mkdir()
        self.atlas().save('art/the "big" one.png')
        words = "layouts", 'art/the "big" one.png', "-o", "rules/draft.knit.json"
        self.run_command(*words)
        draft = json.loads(Path("rules/draft.knit.json").read_text())
        SCHEMA.validate(draft)
        self.assertEqual([(each["layout"], each["origin"]) for each in draft["layers"][0]["sets"]],
                         [("godot-blob-12x4", [0, 0]), ("edge-4x4", [7, 4]),
                          ("dual-grid-4x4", [1, 5])])
        self.tile(["11.2.33"], "rules/draft.knit.json", "--strict", "-o", "out.png")
        self.run_command("check", "rules/draft.knit.json", "--strict")
        self.assert_says(self.run_command(*words, status=1), "--force")
        self.run_command(*words, "--force")

    def test_drafts_of_cells_that_are_not_the_size_of_the_map(self):
        paint_sheet("sub-blob-20").save("subtiles.png")
        for sheet in "subtiles.png", ROOT / "examples/cavern/dirt-wall.png":
            self.run_command("layouts", sheet, "-o", "draft.knit.json", "--force")
            for rules, name in (sheet, "bare.png"), ("draft.knit.json", "drafted.png"):
                self.tile(["1."], rules, "--outside", "empty", "--strict", "-o", name)
            self.assertEqual(picture("bare.png").size, picture("drafted.png").size)
            self.assertEqual(picture("bare.png").getbbox(), picture("drafted.png").getbbox())

    def test_nothing_to_draft(self):
        noise(64, 64).save("sheet.png")
        result = self.run_command("layouts", "sheet.png", "-o", "draft.knit.json", status=1)
        self.assert_says(result, "no set was found")
        self.assertIn("--layout dual-grid-4x4 --tile-size 16", result.stdout)
        self.assertFalse(Path("draft.knit.json").exists())


if __name__ == "__main__":
    main()
