"""Sheets whose art is their collision, so that a picture tells what the shapes must be."""
import random
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from support import Case, picture, random_map, read_json

FINE = 4
ROWS = random_map(9, 7, ".aa", seed=3)
VALUES = {"sound": 'a "thud" & <b>\n\tü', "damage": -3, "friction": 0.25, "speed": 2.0,
          "wet": True, "tint": {"color": "#80ff0033"}}


def fill(size, polygons):
    """Each polygon flips what is inside it, so a hole is cut out."""
    mask = Image.new("1", (size[0] * FINE, size[1] * FINE))
    for points in polygons:
        one = Image.new("1", mask.size)
        ImageDraw.Draw(one).polygon([(x * FINE - 0.5, y * FINE - 0.5) for x, y in points], 1)
        mask = ImageChops.logical_xor(mask, one)
    return mask.convert("L").reduce(FINE).point(lambda cover: 255 * (cover > 127))


def draw_solids(columns, rows, size=(32, 32), within=None):
    """Writes sheet.png with a lopsided dart in each cell, and gives the sheet's "tiles"."""
    dice = random.Random(columns)
    sheet = Image.new("RGBA", (columns * size[0], rows * size[1]))
    left, top, width, height = within or (0, 0, *size)
    tiles = []
    for at in ((column, row) for row in range(rows) for column in range(columns)):
        points = [[left + (x + dice.randint(0, 2)) * width / 16,
                   top + (y + dice.randint(0, 2)) * height / 16]
                  for x, y in ((0, 0), (14, 2), (8, 8), (7, 14), (0, 11))]
        sheet.paste((dice.randrange(256), 90, 200, 255), (at[0] * size[0], at[1] * size[1]),
                    fill(size, [points]))
        tiles.append({"at": list(at), "collision": points})
    sheet.save("sheet.png")
    return tiles


class SolidsCase(Case):
    def solids(self, sets, tiles, **keys):
        return self.ruleset(sets, **{"tile_size": 32, "terrains": [{"name": "a", "symbol": "a"}],
                                     "sheets": {"sheet": {"image": "sheet.png", "tiles": tiles}},
                                     **keys})

    def assert_shapes_are_the_art(self, rules, *words, rows=ROWS):
        """To within a pixel or two of each edge."""
        Path("map.csv").write_text("".join(
            ",".join(str(int(cell != ".")) for cell in row) + "\n" for row in rows))
        for how in ("outlines", "none"):
            self.run_command("tile", "map.csv", "--rules", rules, "--outside", "empty", "--merge",
                             how, "-o", "out.png" if how == "none" else "out.json", *words)
        art = picture("out.png").getchannel("A")
        self.assertGreater(art.histogram()[255], art.width * art.height / 50)
        shapes = fill(art.size, [each["points"] for each in read_json()["shapes"][0]["outlines"]])
        wrong = ImageChops.difference(art, shapes).filter(ImageFilter.MinFilter(3))
        self.assertIsNone(wrong.getbbox())
