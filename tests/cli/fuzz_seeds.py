"""Fills this folder with the files that tests/fuzz/readers.c names, and seeds/ with inputs."""
import json
import random
import shutil
import subprocess
from pathlib import Path

import ldtk
import rpgmaker
import tiled_files
from support import BUILD, ROOT, noise
from voxels import vox_chunk, vox_file, vox_model

MAP = ["1122.", "1.221", "11121", "..111"]
TERRAINS = [{"name": "a", "symbol": "a", "color": "#ff0000"}, {"name": "b", "symbol": "b"}]
LEDGE = {"terrain": "b", "layout": "edge-4x4", "origin": [12, 0], "frames": [[0, 0], [0, 4]],
         "collision": {"rect": [0, 0, 4, 1]}, "one_way": True, "tags": ["ice"],
         "properties": {"friction": 0.25}}
LAYERS = {
    "side": [{"y_sort": True, "derived": [{"match": "./a/?", "becomes": "b"}], "sets": [
        {"terrain": "a", "layout": "godot-blob-12x4", "joins": "b", "collision": "full",
         "slopes": {"auto": "cut", "origin": [0, 4]}},
        {**LEDGE, "variants": [{"origin": [8, 4], "weight": 0.5}]}]}],
    "ledges": [{"sets": [{"terrain": "a", "family": "fill", "tiles": [[0, 0]]}, LEDGE]}],
    "corners": [{"sets": [{"terrain": "a", "layout": "dual-grid-4x4", "collision": "alpha"},
                          {"terrain": "b", "layout": "dual-grid-4x4", "collision": "rim",
                           "origin": [4, 0]}]}],
    "quarters": [{"sets": [{"terrain": "a", "layout": "rpgmaker-xp", "symmetry": "mirror"}]}],
    "patterns": [{"offset": [1, 2], "sets": [{"patterns": [
        {"match": "?/./a", "chance": 0.6, "jitter": [3, 0], "flip": "x", "draw": [[0, 1], [1, 1]]},
        {"match": "ab?", "draw": [2, 2]}]}]}],
}


def tileknit(line):
    result = subprocess.run([BUILD / "tileknit", *line.split()], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


def seed(name, *sources):
    for source in sources:
        Path("seeds", f"{Path(name).name}-{Path(source).name}").write_bytes(
            f"{name}\n".encode() + Path(source).read_bytes())


def make_rulesets():
    noise(64, 48, alphas=(0, 255, 255)).save("art.png")
    for name, layers in LAYERS.items():
        Path(f"{name}.knit.json").write_text(json.dumps({
            "tileknit": 1, "tile_size": 4, "sheets": {"art": "art.png"}, "terrains": TERRAINS,
            "layers": layers}))
    tileknit("template --grid hex --terrains 3 --symmetry mirror --tile-size 14x16 -o hex.png")
    tileknit("template --grid triangle --family edge --terrains 3 --symmetry rotate -o tri.png")
    for name in (*LAYERS, "hex", "tri"):
        tileknit(f"pack {name}.knit.json -o {name}.knit")
        seed("in.knit.json", f"{name}.knit.json")
        seed("in.knit", f"{name}.knit")
    tileknit("world --copy-theme .")
    seed("in.theme.json", "overworld.theme.json")
    tileknit("pack overworld.theme.json -o overworld.knittheme")
    seed("in.knittheme", "overworld.knittheme")

    # These use every key between them.
    shutil.copytree(ROOT / "tests/release/1", "release")
    seed("release/all.knit.json", "release/square.knit.json", "release/imports.knit.json")
    seed("in.knit", "release/square.knit")


def make_maps():
    Path("numbers.csv").write_text("".join(",".join(row.replace(".", "0")) + "\n" for row in MAP))
    Path("names.csv").write_text('a;"b";empty\r\n1;;2\r\n')
    Path("typed.txt").write_text("aab.\n.ab \n")
    seed("in.csv", "numbers.csv", "names.csv")
    seed("in.txt", "typed.txt")

    tileknit("template --grid mesh --family edge -o mesh.png")
    Path("one.csv").write_text("1,1\n")
    Path("mesh.obj").write_text("v 0 0 0\nv 1.5 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\n"
                                "f 1/1 2/1 3/1 4/1\nf 2 -2 -1 3\n")
    seed("in.obj", "mesh.obj")

    for kind in ("gltf", "glb"):
        tileknit(f"template --grid cube --terrains 2 --symmetry mirror --force -o cubes.{kind}")
        rules = json.loads(Path("cubes.knit.json").read_text().replace('"cubes.', '"in.'))
        rules["terrains"].append({"name": "spare"})
        Path(f"{kind}.knit.json").write_text(json.dumps(rules))
        seed(f"in.{kind}", f"cubes.{kind}")
    Path("model.vox").write_bytes(vox_file(
        vox_model((3, 2, 2), [(0, 0, 0, 1), (2, 1, 1, 1)]),
        vox_chunk("nTRN", 0, {}, 1, -1, 0, 1, {"_r": "17", "_t": "1 2 3"}),
        vox_chunk("nGRP", 1, {}, 1, 2), vox_chunk("nTRN", 2, {}, 3, -1, 0, 1, {}),
        vox_chunk("nSHP", 3, {}, 1, 0, {}), vox_chunk("RGBA", bytes(1024))))
    seed("in.vox", "model.vox")


def make_editors_files():
    for name, encoding in (("ledges", "csv"), ("corners", "zlib")):
        rules = f"{name}.knit.json"
        tileknit(f"convert {rules} -o {name}.tsx -o {name}.tsj -o {name}.tres")
        tileknit(f"tile numbers.csv --rules {name}.tsx --encoding {encoding} "
                 f"-o {name}-map.tmx -o {name}-map.tmj")
        tileknit(f"tile numbers.csv --rules {name}.tres -o {name}-map.tscn")
        for kind in ("tsx", "tsj", "tres"):
            seed(f"in.{kind}", f"{name}.{kind}")
        for kind in ("tmx", "tmj", "tscn"):
            seed(f"in.{kind}", f"{name}-map.{kind}")
    tileknit("convert ledges.knit.json --format godot3 -o three.tres")
    seed("in.tres", "three.tres")

    ids = tiled_files.every_id("corner", (1, 2))
    tiled_files.write_tileset(tiled_files.wang_set("land", "corner", "ab", ids), rows=1)
    cells = {(x, y): 1 + (x * 5 + y) % 16 for x in range(-2, 3) for y in range(3)}
    for kind in ("tmx", "tmj"):
        seed(f"in.{kind}", tiled_files.write_map(f"endless.{kind}", [("ground", cells)], None))

    noise(32, 32).save("sheet.png")
    rules = [ldtk.rule(1, (0, -1, 0, 0, 1, 0, 0, 0, 0), ((1, 2), (3,)), flipX=True, chance=0.5),
             ldtk.rule(2, (2,), xModulo=2, checker="Vertical", perlinActive=True), ldtk.rule(3)]
    seed("in.ldtk", ldtk.save(ldtk.project([ldtk.layer(10, "Ground", [ldtk.group(20, rules)])],
                                           [ldtk.level("Start", [ldtk.instance(10, MAP)])])))

    rpgmaker.write_project(names=["Outside"])
    shutil.copytree("game", "other")
    layer = [[rpgmaker.autotile(kind) for kind in row] for row in ((0, 5, 16), (48, 80, 88))]
    seed("game/data/Map002.json", rpgmaker.write_map("game/data/Map001.json", [layer]))
    seed("other/data/Tilesets.json", "game/data/Tilesets.json")


def make_calls():
    for number in range(40):
        Path("seeds", f"calls-{number}").write_bytes(
            b"calls\n" + random.Random(number).randbytes(4000))


def make_seeds():
    Path("seeds").mkdir()
    make_rulesets()
    make_maps()
    make_editors_files()
    make_calls()
    subprocess.run([BUILD / "tests/replay", "seeds/in.knit.json-side.knit.json"], check=True,
                   capture_output=True)
    seed("in.knitmap", "out.knitmap")
    return sorted(Path("seeds").iterdir())


if __name__ == "__main__":
    make_seeds()
