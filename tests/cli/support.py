"""Runs the command as a user would, in a folder of its own."""
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
from PIL import Image, ImageChops

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TILEKNIT_BUILD", ROOT / "build"))
SHARED = ROOT.parent / "shared"
SCHEMA = jsonschema.Draft7Validator(json.loads((ROOT / "schema/ruleset.schema.json").read_text()))

# A sanitizer's finding must not pass for the exit status of bad input.
os.environ["ASAN_OPTIONS"] = os.environ["UBSAN_OPTIONS"] = "exitcode=99"
# A background job ignores Ctrl-C, and the commands that it starts would too.
signal.signal(signal.SIGINT, signal.default_int_handler)

NEIGHBOURS = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]


def main(missing=None):
    if missing:
        print(f"skipped: {missing} is not here")
        sys.exit(77)
    unittest.main()


def reduce_blob(mask):
    for diagonal, sides in ((1, 2 | 8), (4, 2 | 16), (32, 64 | 8), (128, 64 | 16)):
        if mask & sides != sides:
            mask &= ~diagonal
    return mask


def random_map(width, height, symbols=".##", seed=1):
    dice = random.Random(seed)
    return ["".join(dice.choice(symbols) for _ in range(width)) for _ in range(height)]


def every_neighbourhood():
    """Mask m surrounds the cell (m % 16 * 4 + 1, m // 16 * 4 + 1)."""
    rows = [["."] * 64 for _ in range(64)]
    for mask in range(256):
        x, y = mask % 16 * 4 + 1, mask // 16 * 4 + 1
        rows[y][x] = "#"
        for bit, (dx, dy) in enumerate(NEIGHBOURS):
            if mask >> bit & 1:
                rows[y + dy][x + dx] = "#"
    return ["".join(row) for row in rows]


def noise(width, height, seed=1, alphas=(255,)):
    """An image in which no two tiles look alike, even turned."""
    dice = random.Random(seed)
    image = Image.frombytes("RGB", (width, height), dice.randbytes(width * height * 3))
    alpha = bytes(dice.choice(alphas) for _ in range(width * height))
    image.putalpha(Image.frombytes("L", (width, height), alpha))
    return image


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="tileknit tëst ")
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def run_command(self, *words, status=0, **options):
        result = subprocess.run([BUILD / "tileknit", *map(str, words)], capture_output=True,
                                text=True, timeout=120, **options)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def tile(self, rows, rules, *words, status=0):
        """Types the rows into map.txt and tiles it."""
        Path("map.txt").write_text("\n".join(rows) + "\n")
        return self.run_command("tile", "map.txt", "--rules", rules, *words, status=status)

    def assert_says(self, result, *phrases):
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        for phrase in phrases:
            self.assertIn(phrase, result.stderr)

    def ruleset(self, sets=None, valid=True, **keys):
        """Writes rules.knit.json over sheet.png, with the terrains a, b, c and d."""
        rules = {"tileknit": 1, "tile_size": 4, "sheets": {"sheet": {"image": "sheet.png"}},
                 "terrains": [{"name": name, "symbol": name} for name in "abcd"],
                 "layers": [{"name": "ground", "sets": sets}], **keys}
        if valid:
            SCHEMA.validate(rules)
        Path("rules.knit.json").write_text(json.dumps(rules))
        return "rules.knit.json"

    def assert_same_picture(self, first, second, tolerance=0):
        """Compares premultiplied, so that all transparent pixels are equal."""
        first, second = (picture(each).convert("RGBa") for each in (first, second))
        self.assertEqual(first.size, second.size)
        worst = max(ImageChops.difference(a, b).getextrema()[1]
                    for a, b in zip(first.split(), second.split()))
        self.assertLessEqual(worst, tolerance)


def picture(source):
    if isinstance(source, Image.Image):
        return source.convert("RGBA")
    with Image.open(source) as image:
        return image.convert("RGBA")


def read_csv(path="out.csv"):
    return [[int(field) for field in line.split(",")]
            for line in Path(path).read_text().splitlines()]


def read_json(path="out.json"):
    return json.loads(Path(path).read_text())
