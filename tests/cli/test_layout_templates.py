"""The template command, for layouts."""
import math
from pathlib import Path

from converting import ConvertCase, cell
from support import SCHEMA, main, picture, random_map, read_json

RULES = "guide.knit.json"
# These draw one tile for neighbourhoods that differ at a corner, where the rim then breaks off.
BLIND_TO_CORNERS = ("rpgmaker-wall", "rpgmaker-waterfall", "terraria", "fill")


class Templates(ConvertCase):
    def template(self, layout, *words):
        result = self.run_command("template", layout, "-o", "guide.png", "--force", *words)
        self.assertEqual(result.stderr, "")
        return picture("guide.png")

    def assert_seamless(self, image, width, height, shifted):
        """Pixels on the two sides of every join between tiles are the same."""
        for step, length, box in ((width, image.width, lambda x: (x, 0, x + 1, image.height)),
                                  (height, image.height, lambda y: (0, y, image.width, y + 1))):
            for at in range(step - step // 2 if shifted else step, length, step):
                self.assert_same_picture(image.crop(box(at - 1)), image.crop(box(at)))

    def test_every_layout_has_one_that_works_and_joins(self):
        rows = random_map(14, 14)
        for name, layout in self.layouts().items():
            with self.subTest(layout=name):
                sheet = self.template(name, "--tile-size", 16)
                SCHEMA.validate(read_json(RULES))
                self.assertRegex(self.run_command("check", RULES).stdout, r"\b0 errors")
                image = self.drawn(RULES, rows=rows)
                self.assert_same_picture(
                    image, self.drawn("guide.png", "--layout", name, rows=rows))
                for y, row in enumerate(rows):
                    self.assertEqual("".join(".#"[image.getpixel((x * 16 + 8, y * 16 + 8))[3] > 0]
                                             for x in range(14)), row)
                if not name.startswith(BLIND_TO_CORNERS):
                    self.assert_seamless(image, 16, 16, layout["family"] == "corner")
                    self.assertEqual(sheet.width / sheet.height, layout["columns"] / layout["rows"])

    def test_any_size_and_shape_joins(self):
        rows = random_map(10, 10)
        for layout, width, height, inset, radius, inner in (
                ("godot", 9, 13, 1, 3, 1), ("rpgmaker", 48, 48, 12, 12, 12),
                ("wolf", 5, 4, 1, 0, 0), ("micro-blob", 8, 12, 2, 2, 2),
                ("blob-15", 7, 7, 1, 2, 0), ("edge-6", 21, 21, 7, 3, 5),
                ("dual-grid", 15, 9, 0, 4, 4), ("corner-6", 11, 11, 2, 3, 7),
                ("corner-18", 32, 32, 3, 13, 0), ("box", 64, 32, 0, 0, 16)):
            with self.subTest(layout=layout):
                self.template(layout, "--tile-size", f"{width}x{height}", "--inset", inset,
                              "--radius", radius, "--inner-radius", inner)
                self.assert_seamless(self.drawn(RULES, rows=rows), width, height,
                                     layout.startswith(("dual", "corner", "box")))
        self.assertEqual(self.template("godot", "--tile-size", 1).size, (12, 4))

    def test_the_inset_and_radii_are_as_asked(self):
        def area(image):
            return image.getchannel("A").histogram()[255]
        sheet = self.template("minitiles", "--tile-size", 200, "--inset", 40, "--radius", 50,
                              "--inner-radius", 30)
        lone, crossing = cell(sheet, 0, 0, 200), cell(sheet, 3, 0, 200)
        self.assertEqual(lone.getbbox(), (40, 40, 160, 160))
        self.assertAlmostEqual(area(lone), 120 ** 2 - (4 - math.pi) * 50 ** 2, delta=20)
        self.assertAlmostEqual(area(crossing), 200 ** 2 - 80 ** 2 + (4 - math.pi) * 30 ** 2,
                               delta=20)
        self.template("dual-grid", "--tile-size", 200, "--inset", 40, "--radius", 50)
        self.assert_same_picture(self.drawn(RULES, rows=["#"]), lone)

    def test_tiles_that_differ_look_different(self):
        for layout, columns, count in (("full-256", 16, 256), ("corner-18", 6, 18)):
            sheet = self.template(layout, "--tile-size", 16)
            self.assertEqual(len({cell(sheet, index % columns, index // columns, 16).tobytes()
                                  for index in range(count)}), count)

    def test_gaps_and_cell_lines(self):
        plain = self.template("godot", "--tile-size", 8)
        wanted = self.drawn(RULES)
        spaced = self.template("godot", "--tile-size", 8, "--margin", 2, "--spacing", 3)
        self.assertEqual(spaced.size, (133, 45))
        self.assert_same_picture(self.drawn(RULES), wanted)
        full, lined = (cell(each, 9, 2, 8) for each in
                       (plain, self.template("godot", "--tile-size", 8, "--cell-lines")))
        self.assertEqual([full.getpixel((x, 3)) != lined.getpixel((x, 3)) for x in range(8)],
                         [True] + [False] * 6 + [True])

    def test_wrong_requests(self):
        for words, status, phrase in (("godto", 1, "unknown layout"),
                                      ("godot --inset 16", 2, "inset is from 0 to 15"),
                                      ("godot --inset 6 --radius 11", 2, "radius is from 0 to 10"),
                                      ("godot --inner-radius 5", 2, "from 0 to 4"),
                                      ("godot --grid hex", 2, "its own grid"),
                                      ("godot --list", 2, "tileknit layouts"),
                                      ("godot wolf", 2, "one layout"),
                                      ("sub-blob --tile-size 9", 2, "even"),
                                      ("--grid hex --inset 2", 2, "of a layout")):
            with self.subTest(words=words):
                self.assert_says(self.run_command("template", *words.split(), "-o", "guide.png",
                                                  status=status), phrase)
        self.assertEqual(list(Path().iterdir()), [])
        Path("guide.png").write_text("painted")
        self.assert_says(self.run_command("template", "godot", "-o", "guide.png", status=1),
                         "--force")


if __name__ == "__main__":
    main()
