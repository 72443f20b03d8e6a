"""The template command."""
import json
import re
from pathlib import Path

from support import SCHEMA, main, random_map, read_json
from templates import RULES, TemplateCase, symbols

FLAT = ("none", "rotate", "mirror")
SQUARES = ("square", "isometric", "staggered", "staggered-columns")
BOTH = ("corner", "edge")

# For two terrains and for three, by enumeration and Burnside's lemma.
COUNTS = [
    (SQUARES + ("townscaper", "mesh"), BOTH, FLAT, [(16, 81), (6, 24), (6, 21)]),
    (("voronoi",), ("corner",), FLAT, [(8, 27), (4, 11), (4, 10)]),
    (("triangle", "triangle-sideways"), BOTH, FLAT, [(16, 54), (4, 11), (4, 10)]),
    (("hex", "hex-flat"), BOTH, FLAT, [(64, 729), (14, 130), (13, 92)]),
    (("cube",), ("corner",), FLAT + ("upright", "upright-mirror"),
     [(256, 6561), (23, 333), (22, 267), (70, 1665), (55, 1035)]),
    (SQUARES, ("blob",), FLAT, [(47,), (15,), (14,)]),
]


def every_template():
    for grids, families, symmetries, counts in COUNTS:
        for grid in grids:
            for family in families:
                for symmetry, by_terrains in zip(symmetries, counts):
                    for terrains, count in enumerate(by_terrains, 2):
                        yield grid, dict(family=family, symmetry=symmetry, terrains=terrains), count


class Templates(TemplateCase):
    def test_lists_have_the_known_counts_and_nothing_else(self):
        for grid, options, count in every_template():
            with self.subTest(grid=grid, **options):
                result = self.run_command("template", "--list", "--grid", grid,
                                          *(f"--{key}={value}" for key, value in options.items()))
                lines = [re.fullmatch(r"(\d+)((?: \w+:)?(?: [A-Z]+=\d)+)", line)
                         for line in result.stdout.splitlines()]
                self.assertEqual([int(line[1]) for line in lines], list(range(count)))
                self.assertEqual(len({line[2] for line in lines}), count)
                self.assertEqual((result.stderr, list(Path().iterdir())), ("", []))

    def test_every_ruleset_works_as_it_comes(self):
        Path("quad.obj").write_text("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n")
        for grid, options, count in every_template():
            with self.subTest(grid=grid, **options):
                cubes = grid == "cube"
                self.template(grid, art="tiles.glb" if cubes else "tiles.png", tile_size=12,
                              **options)
                rules, tile_set = self.the_set()
                self.assertEqual(len(tile_set["tiles"]), count)
                # The validator is slow, and the tiles of a long list are all spelled alike.
                tile_set["tiles"] = dict(list(tile_set["tiles"].items())[::count // 8 + 1])
                SCHEMA.validate(rules)
                self.assertIn("0 errors, 0 warnings",
                              self.run_command("check", RULES, "--strict").stdout)
                rows = random_map(8, 6, symbols(options["terrains"]))
                self.tile_cleanly(rows + [""] + rows[::-1] if cubes else rows,
                                  "-o", "out.glb" if cubes else "out.png",
                                  *(("--mesh", "quad.obj") if grid == "mesh" else ()))

    def test_refusals_say_why_and_write_nothing(self):
        for words, phrase in [
            ("--grid triangel", 'did you mean "triangle"'),
            ("--grid hex --family blob", "square, isometric or staggered"),
            ("--family blob --terrains 3", "one terrain against empty"),
            ("--grid hex --symmetry upright", "upright is for cubes"),
            ("--terrains 11", "10"),
            ("--grid hex --terrains 10", "stack several sets"),
            ("--grid voronoi --family edge", "no one shape"),
            ("--grid townscaper --sites cells", "no one shape"),
            ("--family edge --sites vertices", "only corner tiles"),
            ("--grid hex --shape hex", "--grid mesh"),
            ("--grid triangle --coordinates axial", "odd or even"),
            ("--grid hex --tile-size 15", "even"),
            ("--grid mesh --shape hex --tile-size 15", "even"),
            ("--grid cube", "NAME.gltf"),
        ]:
            with self.subTest(words):
                result = self.run_command("template", *words.split(), "-o", "out.png", status=2)
                self.assertIn(phrase, result.stderr)
                self.assertEqual((result.stdout, list(Path().iterdir())), ("", []))

    def test_a_note_says_how_to_paint_cells_where_the_default_is_vertices(self):
        for grid, noted in (("square", False), ("townscaper", False), ("triangle", True),
                            ("hex", True)):
            said = self.run_command("template", "--grid", grid, "-o", RULES, "--force").stdout
            self.assertEqual('"from_cells": "highest"' in said, noted)
        rules = read_json(RULES)
        del rules["sites"]
        rules["layers"][0]["from_cells"] = "highest"
        Path(RULES).write_text(json.dumps(rules))
        self.tile(random_map(7, 4), RULES, "--strict", "-o", "out.json")
        layer, = read_json()["layers"]
        self.assertEqual((layer["shape"], layer["width"], layer["height"]), ("hex", 7, 4))

    def test_work_is_replaced_only_by_force(self):
        for name in ("tiles.png", RULES):
            Path(name).write_text("mine")
            self.assert_says(self.run_command("template", "-o", "tiles", status=1), name, "--force")
            self.assertEqual([path.read_text() for path in Path().iterdir()], ["mine"])
            Path(name).unlink()
        self.template("square")
        self.template("hex")
        self.assertEqual(read_json(RULES)["grid"], "hex")


if __name__ == "__main__":
    main()
