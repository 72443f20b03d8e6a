"""Tiled, run headless."""
import os
import shutil
import subprocess
from pathlib import Path

from support import picture, read_json

INSTALLED = shutil.which("tmxrasterizer") and shutil.which("tiled")


def run(*words):
    home = str(Path.cwd())
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "HOME": home,
                   "XDG_RUNTIME_DIR": home, "LC_ALL": "C.UTF-8"}
    subprocess.run(words, env=environment, check=True, capture_output=True, timeout=120)


def reload(path, kind="map", *options):
    """The file as Tiled understands it."""
    run("tiled", *options, f"--export-{kind}", "json", Path(path).resolve(),
        Path("reloaded.json").resolve())
    return read_json("reloaded.json")


def draw(path, size, *options):
    """The rasterizer grows its canvas to hold shifted layers, so this crops it back."""
    layers = reload(path)["layers"]
    left = max(0, *(-layer.get("offsetx", 0) for layer in layers))
    top = max(0, *(-layer.get("offsety", 0) for layer in layers))
    run("tmxrasterizer", "--no-smoothing", *options, Path(path).resolve(), "rasterized.png")
    return picture("rasterized.png").crop((left, top, left + size[0], top + size[1]))
