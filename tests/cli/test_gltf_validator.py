"""Khronos's validator accepts every kind of glTF file that is written."""
import os
import shutil
import subprocess
from pathlib import Path

from modules import write_marked_modules
from support import ROOT, main
from templates import TemplateCase, random_voxels, slices

PACKAGES = ROOT / "build-peers/node_modules"
INSTALLED = shutil.which("node") and (PACKAGES / "gltf-validator").is_dir()


class Validator(TemplateCase):
    def validate(self, paths):
        return subprocess.run(["node", ROOT / "tests/cli/validate_gltf.js", *paths], check=True,
                              env={**os.environ, "NODE_PATH": str(PACKAGES)}, text=True,
                              capture_output=True, timeout=120).stdout.splitlines()

    def write_scenes(self, name, rows):
        self.tile_cleanly(rows, "--outside", "empty", "-o", f"{name}.gltf", "-o", f"{name}.glb")

    def test_templates_and_scenes(self):
        for family, symmetry, terrains, extension in [
            ("corner", "none", 2, "gltf"), ("corner", "mirror", 3, "glb"),
            ("edge", "upright-mirror", 2, "glb"), ("edge", "rotate", 3, "gltf"),
        ]:
            self.template("cube", art="tiles.glb", family=family, symmetry=symmetry,
                          terrains=terrains)
            self.run_command("template", "--grid", "cube", "--family", family, "--terrains",
                             terrains, "--symmetry", symmetry, "-o", f"{symmetry}.{extension}")
            self.write_scenes(f"{symmetry}-scene",
                              slices(random_voxels((5, 4, 3), terrains), terrains))
        write_marked_modules(self.template("cube", art="tiles.glb", symmetry="mirror"))
        self.write_scenes("nothing", [".."])
        rules, tile_set = self.the_set()
        rules["sheets"]["mine"] = {"modules": "mine.gltf"}
        rules["layers"].append({"name": "marks", "sets": [{**tile_set, "sheet": "mine"}]})
        self.save({**rules, "grid": {"kind": "cube", "size": 2}})
        self.write_scenes("two-libraries", slices(random_voxels((4, 4, 4), 2), 2))
        paths = sorted({path.name for path in Path().glob("*.gl*")} - {"mine.gltf"})
        self.assertEqual(self.validate(paths), [f"{path} []" for path in paths])

    def test_the_validator_can_object(self):
        Path("bad.gltf").write_text('{"asset": {"version": "2.0"}, "scene": 3}')
        self.assertIn("UNRESOLVED_REFERENCE", self.validate(["bad.gltf"])[0])


if __name__ == "__main__":
    main(None if INSTALLED else "npm's gltf-validator")
