"""A program whose locale has a decimal comma gets the same files from the tools library."""
import json
import os
import shutil
import subprocess
from pathlib import Path

from support import BUILD, Case, main, noise, random_map

COMMA = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'


class DecimalComma(Case):
    def assert_same_files(self, *commands):
        Path("comma.txt").write_text(COMMA)
        subprocess.run(["localedef", "-c", "-i", "./comma.txt", "./comma"], capture_output=True)
        environment = {**os.environ, "LOCPATH": os.getcwd(), "LC_ALL": "", "LC_NUMERIC": "comma"}
        inputs = list(Path().glob("*.*"))
        written = []
        for program in (BUILD / "tileknit", BUILD / "tests/tileknit-in-locale"):
            Path(program.name).mkdir()
            for path in inputs:
                shutil.copy(path, program.name)
            for command in commands:
                result = subprocess.run([program, *command.split()], cwd=program.name, text=True,
                                        env=environment, capture_output=True, timeout=120)
                self.assertEqual(result.returncode, 0, f"{command}: {result.stderr}")
            written.append({path.name: path.read_bytes() for path in Path(program.name).iterdir()})
        self.assertEqual(written[0].keys(), written[1].keys())
        for name in written[0]:
            self.assertEqual(written[0][name], written[1][name], name)
        return written[1]

    def test_weights_and_opacity_through_each_editor(self):
        noise(32, 16).save("sheet.png")
        Path("map.txt").write_text("\n".join(random_map(9, 9, ".aa")))
        rules = self.ruleset([{"terrain": "a", "layout": "edge-4x4",
                               "variants": [{"origin": [4, 0], "weight": 0.25}]}])
        files = self.assert_same_files(
            f"tile map.txt --rules {rules} -o a.tmx -o a.tmj -o a.json -o a.ldtk -o a.tscn",
            f"convert {rules} -o a.tsx -o b.tres",
            f"convert {rules} --to edge-4x4 -o c.png -o c.knit.json",
            "convert a.tsx -o d.tsj", "convert b.tres -o e.tsx")
        for name in ("a.tsx", "b.tres", "d.tsj", "e.tsx"):
            self.assertIn(b"0.25", files[name], name)

    def test_meshes_and_scenes(self):
        Path("mesh.obj").write_text("v 0 0 0\nv 1.5 0 0\nv 1.25 1 0\nv 0 1 0\nf 1 2 3 4\n")
        Path("map.csv").write_text("1.0e0\n")
        files = self.assert_same_files(
            "template --grid mesh --family edge -o art.png",
            "tile map.csv --rules art.knit.json --mesh mesh.obj -o out.json",
            "template --grid cube --symmetry upright -o rock.gltf")
        placement, = json.loads(files["out.json"])["layers"][0]["placements"]
        self.assertEqual({x for x, _ in placement["corners"]}, {0, 1.25, 1.5})


if __name__ == "__main__":
    main(None if shutil.which("locale-gen") else "Debian's locales")
