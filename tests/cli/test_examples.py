"""The examples and the docs do what they say."""
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from support import BUILD, ROOT, SCHEMA, Case, main, noise, picture

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(), re.S)


def output_of(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True, timeout=120).stdout


class Examples(Case):
    def test_the_committed_art_is_what_its_program_draws(self):
        for name in ("island", "cavern"):
            Path(name).mkdir()
        output_of(BUILD / "examples/art/draw-art", ".")
        committed = sorted(path.relative_to(ROOT / "examples")
                           for path in (ROOT / "examples").rglob("*.png"))
        self.assertEqual(sorted(Path().rglob("*.png")), committed)
        for path in committed:
            self.assert_same_picture(path, ROOT / "examples" / path)

    def test_the_docs_show_what_the_examples_give(self):
        for name, maps in (("island", ["island.txt"]),
                           ("cavern", ["blocks.txt", "--plane", "walls=walls.txt"])):
            folder = ROOT / "examples" / name
            SCHEMA.validate(json.loads((folder / f"{name}.knit.json").read_text()))
            self.run_command("check", f"{name}.knit.json", "--strict", cwd=folder)
            self.run_command("tile", *maps, "--rules", f"{name}.knit.json", "--strict",
                             "--scale", 2, "-o", Path("out.png").resolve(), cwd=folder)
            self.assert_same_picture("out.png", ROOT / f"docs/images/{name}.png")

    def test_the_c_examples(self):
        # Masks 214 127 11 over 22 11, at their places in Godot's template.
        self.assertEqual(output_of(BUILD / "examples/example-three-calls").split()[:10],
                         "-1 20 30 47 -1 -1 44 47 -1 -1".split())
        self.assertIn("copy 16x16 from 16,0 to -24,152",
                      output_of(BUILD / "examples/example-described"))
        island = ROOT / "examples/island"
        output_of(BUILD / "examples/example-files", island / "island.txt",
                  island / "island.knit.json", "library.png")
        self.run_command("tile", island / "island.txt", "--rules", island / "island.knit.json",
                         "-o", "command.png")
        self.assert_same_picture("library.png", "command.png")


class Docs(Case):
    def test_the_commands_in_the_readme(self):
        shutil.copytree(ROOT / "examples", "examples")
        os.symlink(BUILD, "build")
        for script in blocks(PAGES[0], "sh")[1:]:
            output_of("sh", "-ec", script)
        self.assertEqual(picture("map.png").size, (128, 80))
        self.assertEqual(picture("examples/cavern/out.png").size, (768, 448))

    def test_every_ruleset_and_set_compiles(self):
        noise(128, 128).save("sheet.png")
        noise(256, 128).save("land.png")
        symbols = {"water": "~", "river": "r", "grass": "g"}
        terrains = [{"name": name, **({"symbol": symbols[name]} if name in symbols else {})}
                    for name in "water sand grass river sea pipe land moss stone ore dirt".split()]
        samples = [json.loads(text) for page in PAGES for text in blocks(page, "json")]
        self.assertGreater(len(samples), 10)
        for sample in samples:
            with self.subTest(sample=sample):
                whole = sample if "tileknit" in sample else {
                    "terrains": terrains, "planes": {"cells": {}, "ground": {"sites": "vertices"}}}
                rules = self.ruleset([sample], **whole)
                result = subprocess.run([BUILD / "tileknit", "check", rules],
                                        capture_output=True, text=True)
                self.assertEqual(result.stderr, "")
                self.assertRegex(result.stdout, r"\d+ errors?, \d+ warnings?\n$")

    def test_every_layout_is_listed_and_every_link_leads_somewhere(self):
        names = [each["name"] for each in json.loads(self.run_command("layouts", "--json").stdout)]
        self.assertEqual(re.findall(r"^\| `([a-z0-9-]+)` \| [a-z]+ \| \d",
                                    (ROOT / "docs/layouts.md").read_text(), re.M), names)
        self.assertIn(f"{len(names)} built-in layouts", PAGES[0].read_text())
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), target)
                if anchor:
                    self.assertRegex(target.read_text().lower(), "# " + anchor.replace("-", "[ -]"))


if __name__ == "__main__":
    main()
