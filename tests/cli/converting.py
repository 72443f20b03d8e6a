"""What the tests of convert and of layouts' templates share."""
import json

from PIL import Image
from support import SCHEMA, Case, every_neighbourhood, picture, read_json


def cell(sheet, column, row, size=4):
    width, height = (size, size) if isinstance(size, int) else size
    return picture(sheet).crop((column * width, row * height, (column + 1) * width,
                                (row + 1) * height))


def joined(images, across=True):
    """Equal images side by side, or one below another."""
    width, height = images[0].size
    count = len(images)
    whole = Image.new("RGBA", (width * count, height) if across else (width, height * count))
    for index, image in enumerate(images):
        whole.paste(image, (index * width, 0) if across else (0, index * height))
    return whole


class ConvertCase(Case):
    def layouts(self):
        return {each["name"]: each
                for each in json.loads(self.run_command("layouts", "--json").stdout)}

    def convert(self, source, start, end, *words, name="new", warns=None):
        """Writes NAME.png and NAME.knit.json, with no warning but the one expected."""
        result = self.run_command("convert", source, *(["--from", start] if start else []),
                                  "--to", end, "-o", f"{name}.png", "-o", f"{name}.knit.json",
                                  *words)
        if warns:
            self.assert_says(result, "warning", *warns)
        else:
            self.assertEqual(result.stderr, "")
        SCHEMA.validate(read_json(f"{name}.knit.json"))
        return picture(f"{name}.png")

    def drawn(self, rules, *words, rows=None):
        result = self.tile(rows or every_neighbourhood(), rules, "-o", "map.png", "--outside",
                           "empty", *words)
        self.assertEqual(result.stderr, "")
        return picture("map.png")

    def assert_same_bytes(self, first, second):
        """Even beneath transparent pixels."""
        self.assertEqual(picture(first).size, picture(second).size)
        self.assertTrue(picture(first).tobytes() == picture(second).tobytes())
