"""What a game gets: packed rules, quads, and the same bytes from any number of threads."""
import re
import shutil
import subprocess
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

from support import BUILD, ROOT, Case, main, noise, picture, random_map

EXAMPLES = {"island": ["island.txt"], "cavern": ["blocks.txt", "walls.txt"], "hex": ["hex.txt"],
            "triangle": ["triangle.txt"], "townscaper": ["townscaper.txt"], "cube": ["cube.txt"],
            "dungeon": ["dungeon.txt"]}


def files_of(name, folder=ROOT / "examples"):
    return folder / name / f"{name}.knit.json", [folder / name / each for each in EXAMPLES[name]]


def map_words(maps):
    return [maps[0], *(word for each in maps[1:] for word in ("--plane", f"walls={each}"))]


class Packing(Case):
    def test_every_example_tiles_the_same_once_packed(self):
        for name in EXAMPLES:
            with self.subTest(name):
                rules, maps = files_of(name)
                self.run_command("pack", rules, "-o", "rules.knit")
                self.run_command("check", "rules.knit", status=self.status_of_check(rules))
                # A mesh belongs to its map, so packed rules leave it to the game.
                if name == "townscaper":
                    result = self.run_command("tile", *maps, "--rules", "rules.knit", "-o", "a.csv",
                                              status=2)
                    self.assert_says(result, "--mesh")
                    continue
                written = []
                for each in (rules, "rules.knit"):
                    self.run_command("tile", *map_words(maps), "--rules", each, "-o", "out.json")
                    written.append(Path("out.json").read_bytes())
                self.assertEqual(*written)

    def status_of_check(self, rules):
        return subprocess.run([BUILD / "tileknit", "check", rules], capture_output=True).returncode

    def test_a_header_holds_the_same_bytes(self):
        noise(16, 16).save("sheet.png")
        self.run_command("pack", "sheet.png", "--layout", "edge-4x4", "-o", "a.knit",
                         "-o", "2 * rôads.h")
        text = Path("2 * rôads.h").read_text()
        self.assertIn("static const unsigned char rules_2___r__ads_knit[]", text)
        self.assertEqual(bytes(int(byte, 16) for byte in re.findall("0x(..),", text)),
                         Path("a.knit").read_bytes())

    def test_a_missing_image_stops_only_pictures(self):
        Path("art").mkdir()
        noise(16, 16).save("art/sheet.png")
        self.run_command("pack", "art/sheet.png", "--layout", "edge-4x4", "-o", "a.knit")
        shutil.rmtree("art")
        self.tile(["#."], "a.knit", "-o", "out.csv", "-o", "out.tmx")
        self.assertIn('source="art/sheet.png"', Path("out.sheet.tsx").read_text())
        self.assert_says(self.tile(["#."], "a.knit", "-o", "out.png", status=1), "sheet.png")

    def test_a_damaged_file_is_named(self):
        self.run_command("pack", files_of("hex")[0], "-o", "a.knit")
        Path("a.knit").write_bytes(Path("a.knit").read_bytes()[:-9])
        self.assert_says(self.run_command("check", "a.knit", status=1), "a.knit", "cut short")

    def test_any_number_of_threads_gives_the_same_bytes(self):
        noise(96, 16).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "layout": "godot-blob-12x4",
                               "variants": [{"origin": [12, 0]}]}])
        rows = random_map(500, 400, ".ab")
        written = set()
        for threads in (1, 2, 7):
            self.tile(rows, rules, "--threads", threads, "-o", "out.csv")
            written.add(Path("out.csv").read_bytes())
        self.assertEqual(len(written), 1)


def draw_triangle(canvas, sheet, corners):
    """As a GPU would: each pixel whose middle is inside takes the texel that it maps to."""
    (x0, y0, *t0), (x1, y1, *t1), (x2, y2, *t2) = corners
    area = (x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0)
    if abs(area) < 1e-9:
        return
    left, top = int(min(x0, x1, x2)), int(min(y0, y1, y2))
    size = int(max(x0, x1, x2)) + 1 - left, int(max(y0, y1, y2)) + 1 - top

    def plane(v0, v1, v2):
        along = ((v1 - v0) * (y2 - y0) - (v2 - v0) * (y1 - y0)) / area
        down = ((v2 - v0) * (x1 - x0) - (v1 - v0) * (x2 - x0)) / area
        return along, down, v0 + along * (left - x0 + 1e-4) + down * (top - y0 + 3e-4)

    patch = sheet.transform(size, Image.AFFINE, [
        term * sheet.size[axis] for axis in (0, 1) for term in plane(t0[axis], t1[axis], t2[axis])])
    inside = HALF.transform(size, Image.AFFINE,
                            [term * HALF.width for term in plane(0, 1, 0) + plane(0, 0, 1)])
    patch.putalpha(ImageChops.multiply(patch.getchannel("A"), inside))
    canvas.alpha_composite(patch, (left, top))


HALF = Image.new("L", (1024, 1024))
ImageDraw.Draw(HALF).polygon([(0, 0), (1023, 0), (0, 1023)], fill=255)


class Quads(Case):
    def assert_quads_draw_the_picture(self, rules, maps, most_wrong, from_origin=True):
        self.run_command("tile", *map_words(maps), "--rules", rules, "--time", 700, "-o", "out.png")
        wanted = picture("out.png")
        lines = subprocess.run([BUILD / "tests/print_quads", str(wanted.width), rules, *maps],
                               check=True, capture_output=True, text=True).stdout.splitlines()
        quads = [(path, list(zip(*[map(float, numbers.split())] * 4)))
                 for path, numbers in (line.split("\t") for line in lines)]
        xs, ys = ([corner[axis] for _, quad in quads for corner in quad] for axis in (0, 1))
        left, top = int(min(xs)) - 2, int(min(ys)) - 2
        canvas = Image.new("RGBA", (int(max(xs)) - left + 2, int(max(ys)) - top + 2))
        sheets = {path: picture(path) for path in {path for path, _ in quads}}
        for path, quad in quads:
            a, b, c, d = [(x - left, y - top, u, v) for x, y, u, v in quad]
            draw_triangle(canvas, sheets[path], (a, b, c))
            draw_triangle(canvas, sheets[path], (a, c, d))

        def count_wrong(x, y):
            drawn = canvas.crop((x, y, x + wanted.width, y + wanted.height)).convert("RGBa")
            return max(sum(channel.histogram()[12:])
                       for channel in ImageChops.difference(drawn, wanted.convert("RGBa")).split())

        # On other lattices than squares a picture starts where its tiles do, give or take.
        x, y = (ours - theirs for ours, theirs in zip(canvas.getbbox(), wanted.getbbox()[:2]))
        wrong = (count_wrong(-left, -top) if from_origin else
                 min(count_wrong(x + i % 5 - 2, y + i // 5 - 2) for i in range(25)))
        self.assertLessEqual(wrong, most_wrong * wanted.width * wanted.height)

    def test_squares_with_animations_and_sprites(self):
        for name in ("island", "cavern", "dungeon"):
            self.assert_quads_draw_the_picture(*files_of(name), 0)

    def test_turned_hexes_triangles_and_meshes(self):
        # Two triangles bend a mesh's quad a little otherwise than the picture does.
        for name, most_wrong in (("hex", 0.002), ("triangle", 0.002), ("townscaper", 0.1)):
            self.assert_quads_draw_the_picture(*files_of(name), most_wrong, name == "townscaper")

    def test_tiles_made_of_pieces_and_turned(self):
        noise(96, 96).save("sheet.png")
        Path("map.txt").write_text("\n".join(random_map(9, 8, ".a")))
        corners = {"1": [0, 0], "3": [1, 0], "7": [2, 0], "15": [3, 0]}
        for keys, one in (({}, {"layout": "rpgmaker-floor-2x3"}),
                          ({"quarter_tiles": True}, {"layout": "rpgmaker-floor-2x3"}),
                          ({}, {"family": "corner", "tiles": corners,
                                "symmetry": "mirror", "saddles": "joined"}),
                          ({"grid": "staggered-columns"}, {"layout": "edge-4x4"}),
                          ({"grid": "isometric"}, {"family": "corner", "symmetry": "rotate",
                                                   "tiles": {**corners, "6": [4, 0]}})):
            with self.subTest(keys=keys, set=one):
                rules = self.ruleset([{"terrain": "a", **one}], tile_size=16, **keys)
                self.assert_quads_draw_the_picture(rules, ["map.txt"], 0.02, "grid" not in keys)


if __name__ == "__main__":
    main()
