"""What the tests of the bindings share: the rules, and the pinned steps of tests/bindings."""
import os
import re
import shutil
import subprocess

from PIL import Image

import support
from support import BUILD, ROOT

FILES = ROOT / "tests/bindings"
LIBRARY = BUILD / "lib"
VERSION = re.search(r'TKN_VERSION "(.*)"', (ROOT / "include/tileknit/base.h").read_text())[1]
STEP = re.compile(r"^([^#\s]+) (.*)$", re.M)


def main(*programs):
    absent = [name for name in programs if not shutil.which(name)]
    if not (LIBRARY / "libtileknit.so").exists():
        absent = ["a shared library, which a sanitized build lacks,"]
    support.main(" or ".join(absent))


class Case(support.Case):
    maxDiff = None

    def setUp(self):
        super().setUp()
        shutil.copy(FILES / "rules.knit.json", ".")
        Image.new("RGB", (288, 270), "grey").save("sheet.png")
        self.run_command("pack", "rules.knit.json", "-o", "rules.knit")

    def run_program(self, *words, input=None, **variables):
        result = subprocess.run(list(map(str, words)), input=input, capture_output=True, text=True,
                                timeout=400, env={**os.environ, **variables})
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def play(self, *words, **variables):
        """Gives pinned.txt with the hashes that a program prints."""
        pinned = (FILES / "pinned.txt").read_text()
        steps = "".join(f"{step}\n" for _, step in STEP.findall(pinned))
        hashes = iter(self.run_program(*words, input=steps, **variables).split())
        return STEP.sub(lambda match: f"{next(hashes, 'missing')} {match[2]}", pinned)

    def assert_plays_as_pinned(self, *words, **variables):
        self.assertEqual(self.play(*words, **variables), (FILES / "pinned.txt").read_text())
