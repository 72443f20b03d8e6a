"""Real LDtk projects, with their baked tiles removed, get those tiles back."""
import collections
import csv
import json
import re
import shutil
import subprocess
from pathlib import Path

from ldtk import by, draw, load
from support import BUILD, SHARED, Case, main, picture

CORPUS = SHARED / "corpus/ldtk"
SAMPLES = CORPUS / "ldtk-samples"
BAKED = re.compile(rb'("autoLayerTiles": \[)(\s*\{[^}]*\},?)*\s*\]')


def layers_of(path):
    return [[json.dumps(tile) for tile in placed["autoLayerTiles"]]
            for place in load(path)["all"] for placed in place["layerInstances"]]


def keys_in(value, place=""):
    """Each kind of object that a project has, and its keys."""
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, place)
    elif isinstance(value, dict):
        yield place, tuple(value)
        for key, member in value.items():
            yield from keys_in(member, f"{place}/{key}")


class Corpus(Case):
    def test_each_project_reaches_its_count_and_exact_ones_come_back_byte_for_byte(self):
        for path in CORPUS.rglob("*.ldtk*"):
            copy = path.relative_to(CORPUS)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(BAKED.sub(rb"\1]", path.read_bytes()))
        totals = collections.Counter()
        with open(CORPUS / "MANIFEST.tsv") as manifest:
            rows = list(csv.DictReader(manifest, delimiter="\t"))
        for row in rows:
            path = Path(row["folder"], row["file_in_folder"])
            with self.subTest(path=path):
                self.assertFalse(any(layers_of(path)))
                self.run_command("retile", path, "-o", path)
                pairs = list(zip(layers_of(CORPUS / path), layers_of(path)))
                matched = sum((collections.Counter(theirs) & collections.Counter(ours)).total()
                              for theirs, ours in pairs)
                self.assertEqual((matched, sum(len(ours) for _, ours in pairs) - matched),
                                 (int(row["matched_tiles"]), int(row["extra_tiles"])))
                totals[row["folder"]] += matched
                exact = row["matched_tiles"] == row["baked_tiles"]
                self.assertEqual(all(theirs == ours for theirs, ours in pairs), exact)
                self.assertTrue(not exact or path.read_bytes() == (CORPUS / path).read_bytes())
                self.run_command("retile", CORPUS / path, "--check", status=0 if exact else 1)
        self.assertEqual((totals["ldtk-samples"], totals.total()), (57682, 99731))

    def test_levels_are_drawn_as_baked_and_survive_being_written_anew(self):
        for name, index in (("AutoLayers_6_OptionalRules", 2), ("AutoLayers_7_Biomes", 0),
                            ("Typical_2D_platformer_example", 0), ("Typical_TopDown_example", 1)):
            path = SAMPLES / f"{name}.ldtk"
            self.run_command("tile", path, "--level", load(path)["all"][index]["identifier"],
                             "--strict", "-o", "out.png", "-o", "out.ldtk")
            size = picture("out.png").size
            self.assert_same_picture("out.png", draw(path, size, index), 3)
            self.assert_same_picture("out.png", draw("out.ldtk", size), 3)

    def test_a_written_project_has_the_keys_of_the_editors_own(self):
        path = SAMPLES / "Typical_2D_platformer_example.ldtk"
        self.run_command("tile", path, "-o", "out.ldtk")
        theirs = set(keys_in(load(path)))
        self.assertEqual({place for place, keys in set(keys_in(load("out.ldtk"))) - theirs},
                         {"/defs/tilesets/cachedPixelData"})

    def test_a_game_digs_a_cell_and_gets_the_tiles_of_a_full_recompute(self):
        shutil.copyfile(SAMPLES / "Typical_2D_platformer_example.ldtk", "world.ldtk")
        self.run_command("pack", "world.ldtk", "-o", "world.knit")
        content = json.loads(Path("world.ldtk").read_text())
        layers = [placed for placed in content["levels"][0]["layerInstances"]
                  if placed["autoLayerTiles"]]
        grid = by("__type", "IntGrid", layers)
        values, width = grid["intGridCsv"], grid["__cWid"]

        def dig(cell):
            seeds = [word for placed in layers for word in (placed["__identifier"], placed["seed"])]
            words = [BUILD / "examples/example-ldtk-dig", "world.knit", width, cell % width,
                     cell // width, *seeds]
            return subprocess.run(list(map(str, words)), input=json.dumps(values)[1:], text=True,
                                  capture_output=True, check=True, timeout=120).stdout.splitlines()

        def lines_of(place):
            return [f"{placed['__identifier']} px {tile['px'][0]},{tile['px'][1]} "
                    f"src {tile['src'][0]},{tile['src'][1]} f {tile['f']}"
                    for placed in reversed(place["layerInstances"])
                    for tile in placed["autoLayerTiles"]]

        untouched = dig(values.index(0))
        self.assertEqual(untouched, lines_of(content["levels"][0]))
        cell = values.index(1, len(values) // 2 + width // 2)
        dug = dig(cell)
        self.assertNotEqual(dug, untouched)
        values[cell] = 0
        Path("world.ldtk").write_text(json.dumps(content))
        self.run_command("retile", "world.ldtk", "-o", "world.ldtk")
        self.assertEqual(dug, lines_of(load("world.ldtk")["all"][0]))


main(None if CORPUS.is_dir() else CORPUS)
