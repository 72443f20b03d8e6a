"""`synth` grows a set from a sample, or composes one from textures."""
import json
import math
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from joins import BLOB_MASKS, cells_of, percentile, ratios_of
from support import ROOT, SCHEMA, Case, main, noise, picture, random_map

LAND, SEA, LINE, CLEAR = (40, 200, 40, 255), (30, 60, 220, 255), (0, 0, 0, 255), (0, 0, 0, 0)
ISLAND = [ROOT / "examples/synth/sample.png", "--guide", ROOT / "examples/synth/guide.png"]
PAINTED = ["painted.png", "--guide", "guide.png"]
FLAT = ["--fill", "land.png", "--background", "sea.png"]
OUT = ["-o", "out.png", "-o", "out.knit.json"]
MAP = random_map(12, 12)
# Walls have no inner corners, and waterfalls no top or bottom.
LIMITED_MAPS = {"rpgmaker-wall-2x2": ["......", ".###.#", ".###.#", ".###..", "....#.", "##...."],
                "rpgmaker-waterfall-2x1": [".#.##.###."] * 3, "fill": ["###"] * 3}


def ring(size):
    """A guide: a wavy disc with a hole in it."""
    def is_land(x, y):
        radius = math.hypot(x - size / 2, y - size / 2) + math.sin(x / 3) + math.sin(y / 4)
        return size / 14 < radius < size * 0.36
    return Image.frombytes("L", (size, size),
                           bytes(255 * is_land(x, y) for y in range(size) for x in range(size)))


def clouds(size, color, seed):
    """A soft, painted texture, with broad patches and a fine grain."""
    image = Image.new("RGB", (size, size), color[:3])
    for step in (12, 3, 1):
        layer = noise(size // step, size // step, seed + step).convert("RGB")
        image = Image.blend(image, layer.resize(image.size, Image.BICUBIC), 0.1)
    return image.convert("RGBA")


def bricks(size):
    image = Image.new("RGBA", (size, size))
    image.putdata([(90, 80, 80, 255) if y % 4 == 3 or (x + y // 4 * 4) % 8 == 7 else
                   (200 - y % 4 * 20, 90, 60, 255) for y in range(size) for x in range(size)])
    return image


def colors(image):
    return set(picture(image).getdata())


def where(image, color):
    return Image.frombytes("L", image.size, bytes(255 * (p == color) for p in image.getdata()))


def touching(image, first, second):
    """Whether a pixel of one colour is beside, above or below one of the other."""
    a, b = where(image, first), where(image, second)
    return any(ImageChops.multiply(a, b.transform(b.size, Image.AFFINE, (1, 0, dx, 0, 1, dy)))
               .getbbox() for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))


class Synth(Case):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (1, 1), LAND).save("land.png")
        Image.new("RGBA", (1, 1), SEA).save("sea.png")
        ring(96).save("guide.png")
        Image.composite(clouds(96, LAND, 1), clouds(96, SEA, 20),
                        ring(96).filter(ImageFilter.GaussianBlur(1))).save("painted.png")

    def synth(self, source, layout, size, *words, status=0):
        return self.run_command("synth", *source, "--layout", layout, "--tile-size", size, *words,
                                status=status)

    def drawn(self, rows):
        self.tile(rows, "out.knit.json", "--strict", "-o", "map.png")
        return picture("map.png")

    def assert_follows(self, image, rows, is_land):
        width, height = image.width // len(rows[0]), image.height // len(rows)
        self.assertEqual(
            ["".join(".#"[is_land(image.getpixel((x, y)))]
                     for x in range(width // 2, image.width, width))
             for y in range(height // 2, image.height, height)], rows)


class Samples(Synth):
    def test_joins_change_colour_no_more_than_the_insides_do(self):
        cutout = clouds(96, LAND, 1)
        cutout.putalpha(ring(96))
        cutout.save("cutout.png")
        Image.composite(noise(96, 96), Image.blend(noise(96, 96, 2), clouds(96, SEA, 3), 0.5),
                        ring(96)).save("grainy.png")
        for source, layout, size in ((ISLAND, "blob-48", 32), (PAINTED, "blob-48", 12),
                                     (["cutout.png"], "corner-16", 16),
                                     (["grainy.png", *PAINTED[1:]], "corner-16", 16),
                                     (PAINTED + ["--variants", 3], "corner-16", 16)):
            with self.subTest(source=source):
                self.synth(source, layout, size, "--strict", "-o", "out.png")
                self.assertLessEqual(percentile(ratios_of("out.png", layout, size)), 1.25)
                self.assertLessEqual(colors("out.png"), colors(source[0]) | {CLEAR})

        # The measure does tell: with its tiles out of order, the last set fails it.
        cells, sheet = cells_of("out.png", 16), picture("out.png")
        random.Random(1).shuffle(cells)
        for i, cell in enumerate(cells):
            sheet.paste(cell, (i % 4 * 16, i // 4 * 16))
        self.assertGreater(percentile(ratios_of(sheet, "corner-16", 16)), 2)

    def test_a_map_has_one_strip_for_each_kind_of_join(self):
        # A blob's side is unjoined, or joined with either end covered or not.
        for layout, size, kinds in (("godot", "10x8", 5), ("dual-grid", "8x8", 4),
                                    ("edge-16", "8x8", 2), ("rpgmaker", "13x13", 5),
                                    ("rpgmaker-xp", "12x12", 5), ("micro-blob", "12x12", 5)):
            with self.subTest(layout=layout):
                self.synth(PAINTED, layout, size, "--variants", 1 if layout == "godot" else 2, *OUT)
                image = self.drawn(MAP)
                self.assert_follows(image, MAP, lambda pixel: pixel[1] > pixel[2])
                for turned in (image, image.transpose(Image.TRANSPOSE)):
                    width, height = turned.width // 12, turned.height // 12
                    shift = width // 2 if layout == "dual-grid" else 0
                    strips = {turned.crop((x - 1, y, x + 1, y + height)).tobytes()
                              for x in range(width + shift, turned.width, width)
                              for y in range(shift, turned.height - shift, height)}
                    self.assertEqual(len(strips), kinds)

    def test_only_the_seed_changes_the_result(self):
        results = []
        for words in (["--threads", 1], ["--threads", 2], ["--threads", 7], ["--seed", 1 << 32]):
            self.synth(PAINTED, "corner-16", 8, "--variants", 3, "-o", "out.png", *words)
            results.append(Path("out.png").read_bytes())
        self.assertEqual([result == results[0] for result in results], [True, True, True, False])

    def test_variants_differ_and_the_ruleset_uses_them_all(self):
        self.synth(PAINTED, "fill", 16, "--variants", 6, *OUT)
        variants = cells_of("out.png", 16)
        for i, first in enumerate(variants):
            for second in variants[:i]:
                same = sum(a == b for a, b in zip(first.getdata(), second.getdata()))
                self.assertLess(same, 16 * 16 * 0.7)
        self.assertEqual({cell.tobytes() for cell in cells_of(self.drawn(["#" * 9] * 9), 16)},
                         {cell.tobytes() for cell in variants})

    def test_an_outline_stays_whole_and_bricks_keep_their_courses(self):
        wall = Image.new("RGBA", (80, 80))
        wall.paste(bricks(80).crop((1, 1, 79, 79)), (1, 1))
        ImageDraw.Draw(wall).rectangle((1, 1, 78, 78), outline=LINE)
        ImageDraw.Draw(wall).rectangle((17, 17, 30, 30), CLEAR, LINE)
        wall.save("wall.png")
        self.synth(["wall.png"], "blob-48", 16, "--strict", *OUT)
        cells = cells_of("out.png", 16)
        self.assertEqual(colors(cells[47]), {CLEAR})
        self.assertIn(cells[46].tobytes(), {bricks(24).crop((x, y, x + 16, y + 16)).tobytes()
                                            for x in range(8) for y in range(8)})
        image = self.drawn([".....", ".###.", ".###.", ".###.", "....."])
        for color in colors(bricks(8)):
            self.assertFalse(touching(image, color, CLEAR))

    def test_a_sample_with_one_side_is_turned(self):
        shore = Image.new("RGBA", (32, 32), SEA)
        shore.paste(LINE, (0, 16, 32, 17))
        shore.paste(LAND, (0, 17, 32, 32))
        shore.save("shore.png")
        ImageChops.invert(where(shore, SEA)).save("guide.png")
        result = self.synth(["shore.png", *PAINTED[1:]], "corner-16", 16, *OUT)
        self.assertIn("also used turned", result.stderr + result.stdout)
        for mask in (3, 5, 10, 12):
            cell = cells_of("out.png", 16)[mask]
            self.assertEqual(colors(cell), {LAND, SEA, LINE})
            self.assertFalse(touching(cell, LAND, SEA))

    def test_the_terrain_may_be_a_hole(self):
        fog = Image.new("RGBA", (96, 96), SEA)
        fog.paste(CLEAR, mask=ring(96))
        fog.save("fog.png")
        self.synth(["fog.png", *PAINTED[1:]], "corner-16", 8, *OUT)
        self.assert_follows(self.drawn(MAP), MAP, lambda pixel: pixel[3] == 0)

    def test_a_guide_may_be_saved_in_any_way(self):
        guide = ring(96)
        on_clear = Image.new("RGBA", guide.size, "white")
        on_clear.putalpha(guide)
        results = set()
        for saved in (guide, guide.convert("1"), guide.convert("P"), on_clear,
                      guide.point(lambda value: 200 if value else 30).convert("RGB")):
            saved.save("guide.png")
            self.synth(PAINTED, "minitiles", 8, "-o", "out.png")
            results.add(Path("out.png").read_bytes())
        self.assertEqual(len(results), 1)


class Textures(Synth):
    def test_every_layout_has_an_unbroken_outline_or_is_refused(self):
        refused = {}
        for layout in json.loads(self.run_command("layouts", "--json").stdout):
            name = layout["name"]
            with self.subTest(layout=name):
                if name.startswith("terraria") or name in ("corner-6", "edge-6", "blob-15"):
                    refused[name] = self.synth(FLAT, name, 16, *OUT, status=1)
                    continue
                self.synth(FLAT, name, 16, "--outline", "#000", "--variants", 2, *OUT)
                SCHEMA.validate(json.loads(Path("out.knit.json").read_text()))
                rows = LIMITED_MAPS.get(name, MAP)
                image = self.drawn(rows)
                self.assert_follows(image, rows, lambda pixel: pixel == LAND)
                self.assertEqual(colors(image), {LAND} if name == "fill" else {LAND, SEA, LINE})
                self.assertFalse(touching(image, LAND, SEA))
        self.assert_says(refused["blob-15"], "turns its tiles", "blob-47")
        self.assert_says(refused["terraria-block"], "by rules")

    def test_the_shape_is_as_asked(self):
        self.synth(FLAT[:2], "blob-47", "20x15", "--inset", 3, "--radius", 0, "--roughness", 0,
                   "--outline", "000000", "--outline-width", 2, *OUT)
        lone = Image.new("RGBA", (20, 15))
        ImageDraw.Draw(lone).rectangle((3, 3, 16, 11), LAND, LINE, 2)
        self.assert_same_picture(cells_of("out.png", 20, 15)[0], lone)

        self.synth(FLAT, "corner-18", 64, "--roughness", 0, *OUT)
        cells = cells_of("out.png", 64)
        self.assertAlmostEqual(list(cells[1].getdata()).count(LAND), math.pi * 32 * 32 / 4, delta=8)
        self.assertEqual([cells[i].getpixel((32, 32)) for i in (6, 9, 16, 17)],
                         [LAND, LAND, SEA, SEA])

    def test_a_texture_that_repeats_is_used_as_it_is(self):
        bricks(16).save("bricks.png")
        for layout in ("godot", "rpgmaker", "sub-blob", "micro-blob"):
            self.run_command("synth", "--fill", "bricks.png", "--layout", layout, *OUT)
            self.assert_same_picture(self.drawn(["###"] * 3), bricks(48))

    def test_any_other_is_grown(self):
        clouds(50, LAND, 1).save("land.png")
        clouds(60, SEA, 2).save("sea.png")
        self.synth(FLAT, "corner-16", 16, *OUT)
        self.assertLessEqual(percentile(ratios_of("out.png", "corner-16", 16)), 1.25)
        self.assertLessEqual(colors("out.png"), colors("land.png") | colors("sea.png"))

    def test_an_edge_strip_faces_outwards_on_every_side(self):
        strip = noise(8, 4)
        strip.save("edge.png")
        self.synth(FLAT, "blob-48", 16, "--edge", "edge.png", "--inset", 4, "--roughness", 0, *OUT)
        cells = dict(zip(BLOB_MASKS, cells_of("out.png", 16)))
        top = Image.new("RGBA", (16, 16), LAND)
        top.paste(SEA, (0, 0, 16, 2))
        for x in (0, 8):
            top.paste(strip, (x, 2))
        left = top.transpose(Image.TRANSPOSE)
        for mask, expected in ((248, top), (31, top.transpose(Image.FLIP_TOP_BOTTOM)),
                               (214, left), (107, left.transpose(Image.FLIP_LEFT_RIGHT))):
            self.assert_same_picture(cells[mask], expected)

    def test_the_sheet_gains_a_row_only_for_a_ruleset_with_a_background(self):
        for source, words, rows in ((FLAT, OUT[:2], 4), (FLAT[:2], OUT, 4), (FLAT, OUT, 5)):
            self.synth(source, "edge-4x4", 8, *words)
            self.assertEqual(picture("out.png").size, (32, rows * 8))


class Files(Synth):
    def test_the_ruleset_finds_its_sheet_from_another_folder(self):
        Path("rules").mkdir()
        self.synth(FLAT, "Dual-Grid", 8, "-o", "rules/a.knit.json", "-o", 'tïles "1".PNG')
        self.tile(MAP, "rules/a.knit.json", "--strict", "-o", "map.png")
        self.assertEqual(colors("map.png"), {LAND, SEA})

    def test_bad_input_is_explained_and_writes_nothing(self):
        Image.new("L", (96, 96), 255).save("white.png")
        Image.new("L", (96, 96), 0).save("black.png")
        Image.new("L", (2049, 8)).save("wide.png")
        Path("text.png").write_text("not a picture")
        before = {path: path.read_bytes() for path in Path().iterdir()}
        for words, status, phrase in (
                ("painted.png", 1, "painted.png: it is opaque throughout, so it needs --guide"),
                ("painted.png --guide white.png", 1, "white.png: none of the guide is black"),
                ("painted.png --guide black.png", 1, "black.png: none of the guide is white"),
                ("painted.png --guide sea.png", 1, "sea.png: the guide is 1x1, but the sample"),
                ("painted.png --guide text.png", 1, "text.png"),
                ("gone.png", 1, "gone.png"),
                ("land.png", 1, "land.png: it is 1x1"),
                ("wide.png", 1, "at most 2048"),
                ("painted.png guide.png", 2, "--guide?"),
                ("painted.png --fill land.png", 2, "either"),
                ("", 2, "either"),
                ("painted.png --outline 000", 2, "--outline goes with --fill"),
                ("painted.png --symmetry upright", 2, "flip-xy"),
                ("--fill land.png --guide guide.png", 2, "--guide goes with a sample"),
                ("--fill land.png --outline green", 1, '"green" is not a colour'),
                ("--fill land.png --edge guide.png", 1, "guide.png: the strip is 96 px high"),
                ("--fill land.png --inset 8", 2, "from 1 to 7"),
                ("--fill land.png --inset 2 --layout dual", 2, "has no --inset"),
                ("--fill land.png --tile-size 7", 2, "from 8 to 256"),
                ("--fill land.png --tile-size 15 --layout sub-blob", 1, "even tile size"),
                ("--fill land.png --layout godot-blob-12x5", 1, "did you mean"),
                ("--fill land.png -o out.tsx", 2, "out.tsx: synth writes"),
                ("--fill land.png -o two.png", 2, "one sheet"),
                ("--fill land.png -o nowhere/out.knit.json", 1, "nowhere")):
            with self.subTest(words=words):
                result = self.run_command("synth", "--layout", "godot", "--tile-size", 16,
                                          *words.split(), "-o", "out.png", status=status)
                self.assertIn(phrase, result.stderr)
        self.assert_says(self.synth(FLAT, "godot", 8, "-o", "sea.png", status=1), "sea.png")
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)

    def test_a_sample_with_too_little_terrain_is_warned_of(self):
        dot = Image.new("RGBA", (16, 16))
        dot.paste(LAND, (6, 6, 10, 10))
        dot.save("dot.png")
        result = self.synth(["dot.png"], "minitiles", 16, "--strict", *OUT, status=1)
        self.assertIn("dot.png: no terrain is more than 2 px from the outline", result.stderr)
        self.assertFalse(Path("out.png").exists())


if __name__ == "__main__":
    main()
