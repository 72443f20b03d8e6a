"""The examples do what they say."""
import collections
import json
import subprocess
from pathlib import Path

from support import BUILD, ROOT, SCHEMA, Case, main, random_map
from voxels import positions, read_gltf, volume


def output_of(*words):
    return subprocess.run(words, capture_output=True, text=True, check=True, timeout=120).stdout


def faces_of(path):
    """The triangles of a scene made from the cube example's modules, whose indices are bytes."""
    document, buffer = read_gltf(path)
    for node in filter(lambda node: "mesh" in node, document["nodes"]):
        matrix = node.get("matrix") or [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *node["translation"], 1]
        for primitive in document["meshes"][node["mesh"]]["primitives"]:
            points = [tuple(sum(matrix[4 * i + row] * value for i, value in enumerate((*point, 1)))
                            for row in range(3))
                      for point in positions(document, buffer, primitive)]
            indices = document["accessors"][primitive["indices"]]
            start = (document["bufferViews"][indices["bufferView"]].get("byteOffset", 0)
                     + indices.get("byteOffset", 0))
            for first in range(start, start + indices["count"], 3):
                yield [points[index] for index in buffer[first:first + 3]]


class Examples(Case):
    def test_the_committed_art_is_what_its_program_draws(self):
        for name in ("island", "cavern", "dungeon", "hex", "triangle", "townscaper", "cube",
                     "synth", "world"):
            Path(name).mkdir()
        output_of(BUILD / "examples/art/draw-art", ".")
        committed = sorted(path.relative_to(ROOT / "examples")
                           for path in (ROOT / "examples").rglob("*.png"))
        self.assertEqual(sorted(Path().rglob("*.png")), committed)
        for path in committed:
            self.assert_same_picture(path, ROOT / "examples" / path)
        self.assertEqual(Path("cube/modules.glb").read_bytes(),
                         (ROOT / "examples/cube/modules.glb").read_bytes())

    def test_the_docs_show_what_the_examples_give(self):
        for name, words in (("island", ["island.txt", "--scale", 2]),
                            ("cavern", ["blocks.txt", "--plane", "walls=walls.txt", "--scale", 2]),
                            ("dungeon", ["dungeon.txt", "--scale", 2]),
                            ("hex", ["hex.txt"]), ("triangle", ["triangle.txt"]),
                            ("townscaper", ["townscaper.txt"])):
            folder = ROOT / "examples" / name
            SCHEMA.validate(json.loads((folder / f"{name}.knit.json").read_text()))
            self.run_command("check", f"{name}.knit.json", "--strict", cwd=folder)
            self.run_command("tile", *words, "--rules", f"{name}.knit.json", "--strict",
                             "-o", Path("out.png").resolve(), cwd=folder)
            self.assert_same_picture("out.png", ROOT / f"docs/images/{name}.png")

    def test_the_cube_example_has_no_cracks(self):
        rules = ROOT / "examples/cube/cube.knit.json"
        SCHEMA.validate(json.loads(rules.read_text()))
        self.run_command("check", rules, "--strict")
        rows = [row for z in range(8) for row in (*random_map(9, 9, ".#", seed=z), "")]
        self.tile(rows, rules, "--strict", "-o", "rock.glb")
        faces = list(faces_of("rock.glb"))
        edges = collections.Counter((face[i - 1], face[i]) for face in faces for i in range(3))
        self.assertEqual([(a, b) for a, b in edges if edges[a, b] != edges[b, a]][:3], [])
        self.assertGreater(volume(faces), 0)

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


if __name__ == "__main__":
    main()
