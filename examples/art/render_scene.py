"""render_scene.py SCENE.gltf OUT.png [F3D_OPTION...] photographs a scene in daylight, with f3d."""
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

SIZE = (960, 720)
# Where each light is, its colour and its strength. Alone, f3d lights a scene from the camera.
LIGHTS = [((-0.5, 0.7, 0.6), (1, 0.96, 0.86), 3.5),
          ((0.8, 0.25, 0.4), (0.7, 0.75, 1), 1.15),
          ((0, -0.7, 0.7), (0.85, 0.8, 1), 0.8)]


def facing(direction):
    """The quaternion that turns +Z to that direction."""
    x, y, z = direction
    halfway = (-y, x, 0, z + math.hypot(x, y, z))
    return [part / math.hypot(*halfway) for part in halfway]


def add_lights(scene):
    scene.setdefault("extensionsUsed", []).append("KHR_lights_punctual")
    scene["extensions"] = {"KHR_lights_punctual": {"lights": [
        {"type": "directional", "color": color, "intensity": strength}
        for _, color, strength in LIGHTS]}}
    for number, (direction, _, _) in enumerate(LIGHTS):
        scene["scenes"][0]["nodes"].append(len(scene["nodes"]))
        scene["nodes"].append({"rotation": facing(direction),
                               "extensions": {"KHR_lights_punctual": {"light": number}}})


def main(source, target, *options):
    scene = json.loads(Path(source).read_text())
    add_lights(scene)
    with tempfile.TemporaryDirectory() as folder:
        lit, large = Path(folder, "lit.gltf"), Path(folder, "large.png")
        lit.write_text(json.dumps(scene))
        subprocess.run(["xvfb-run", "-a", "-s", "-screen 0 2048x2048x24", "f3d", lit, "--dry-run",
                        "--ssao", "--bg-color=0.62,0.83,0.96", f"--output={large}",
                        f"--resolution={2 * SIZE[0]},{2 * SIZE[1]}", *options], check=True)
        # Halving smooths the edges, and a palette keeps the file small.
        smooth = Image.open(large).convert("RGB").reduce(2)
        smooth.quantize(256, Image.MAXCOVERAGE, 3, dither=Image.NONE).save(target, optimize=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
