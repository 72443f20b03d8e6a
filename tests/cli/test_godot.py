"""Godot 3 loads what we write, and its own autotiler picks the same tiles."""
import json
import os
import shutil
import subprocess
from pathlib import Path

from PIL import Image

from support import (Case, every_neighbourhood, main, noise, picture, random_map, read_csv,
                     read_json)

# Godot's "3x3 minimal" template in Godot's own bits; 0 is the unused cell.
TEMPLATE = [144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216,
            146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251,
            18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219,
            16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27]

SCRIPT = """extends SceneTree
func _init():
    var file = File.new()
    file.open("res://job.json", File.READ)
    var job = parse_json(file.get_as_text())
    var columns = int(job.columns)
    var tiles = TileSet.new()
    tiles.create_tile(0)
    tiles.tile_set_tile_mode(0, TileSet.AUTO_TILE)
    tiles.autotile_set_bitmask_mode(0, int(job.mode))
    tiles.autotile_set_icon_coordinate(0, Vector2(99, 99))
    for i in job.masks.size():
        tiles.autotile_set_bitmask(0, Vector2(i % columns, i / columns), int(job.masks[i]))
    var map = TileMap.new()
    map.tile_set = tiles
    for i in 64 * 64:
        if job.rows[i / 64][i % 64] == "#":
            map.set_cell(i % 64, i / 64, 0)
    map.update_bitmask_region()
    var chosen = []
    for i in 64 * 64:
        var cell = map.get_cell_autotile_coord(i % 64, i / 64)
        chosen.append(-1 if map.get_cell(i % 64, i / 64) < 0 else cell.y * columns + cell.x)
    file.open("res://chosen.json", File.WRITE)
    file.store_string(to_json(chosen))
    file.close()
    map.free()
    quit()
"""

# Images are imported only by the editor, so this stands in a loader for them. For each scene it
# lists what is drawn where, and the subtiles before and after Godot has chosen its own.
LOADER = """extends ResourceFormatLoader
class_name Pictures
func get_recognized_extensions():
    return PoolStringArray(["png"])
func handles_type(type):
    return true
func get_resource_type(path):
    return "ImageTexture"
func load(path, original):
    return ImageTexture.new() if File.new().file_exists(path) else ERR_FILE_NOT_FOUND
"""
PROJECT = """config_version=4
_global_script_classes=[{"base": "ResourceFormatLoader", "class": "Pictures",
"language": "GDScript", "path": "res://pictures.gd"}]
"""
LIST_SCENES = """extends SceneTree
func list(map):
    var cells = []
    var tiles = map.tile_set
    for at in map.get_used_cells():
        var id = map.get_cellv(at)
        var size = tiles.autotile_get_size(id)
        var cell = map.get_cell_autotile_coord(at.x, at.y)
        var from = cell * (size + Vector2.ONE * tiles.autotile_get_spacing(id))
        var spare = tiles.tile_get_region(id).size - from - size
        if spare.x < 0 or spare.y < 0:
            printerr("outside the region of its tile_set: ", cell)
        from += tiles.tile_get_region(id).position
        var to = map.position + map.map_to_world(at) + tiles.tile_get_texture_offset(id)
        to.x -= map.cell_size.x / 2 if map.mode == TileMap.MODE_ISOMETRIC else 0
        cells.append({"image": tiles.tile_get_texture(id).resource_path, "to": [to.x, to.y],
                      "from": [from.x, from.y, from.x + size.x, from.y + size.y],
                      "name": tiles.tile_get_name(id), "mask": tiles.autotile_get_bitmask(id, cell),
                      "priority": tiles.autotile_get_subtile_priority(id, cell)})
    return cells
func _init():
    var file = File.new()
    file.open("res://scenes.json", File.READ)
    var found = {}
    for name in parse_json(file.get_as_text()):
        var scene = load("res://" + name + ".tscn").instance()
        found[name] = {"before": [], "after": []}
        for map in scene.get_children():
            found[name].before += list(map)
            map.update_bitmask_region()
            found[name].after += list(map)
        scene.free()
    file.open("res://found.json", File.WRITE)
    file.store_string(to_json(found))
    file.close()
    quit()
"""


def run_godot(script):
    Path("job.gd").write_text(script)
    return subprocess.run(["godot3-server", "--path", ".", "-s", "job.gd"], capture_output=True,
                          text=True, timeout=60,
                          env={**os.environ, "HOME": str(Path.cwd()), "LC_ALL": "C.UTF-8"})


class GodotAgrees(Case):
    def check(self, layout, mode, masks, columns):
        rows = every_neighbourhood()
        Path("project.godot").write_text("config_version=4\n")
        Path("job.json").write_text(
            json.dumps({"mode": mode, "masks": masks, "columns": columns, "rows": rows}))
        run_godot(SCRIPT)
        noise(columns * 4, len(masks) // columns * 4).save("sheet.png")
        self.tile(rows, "sheet.png", "--layout", layout, "--outside", "empty", "-o", "out.csv")
        self.assertEqual(sum(read_csv(), []), json.loads(Path("chosen.json").read_text()))

    def test_3x3_minimal(self):
        self.check("godot-blob-12x4", 1, TEMPLATE, 12)

    def test_full_3x3(self):
        self.check("full-256", 2, [mask & 15 | 16 | mask >> 4 << 5 for mask in range(256)], 16)


class GodotLoads(Case):
    def setUp(self):
        super().setUp()
        Path("project.godot").write_text(PROJECT)
        Path("pictures.gd").write_text(LOADER)
        noise(100, 100).save("sheet.png")

    def load(self, names):
        Path("scenes.json").write_text(json.dumps(list(names)))
        result = run_godot(LIST_SCENES)
        self.assertNotRegex(result.stderr, r"res://|tile_set|tile_map")
        return read_json("found.json")

    def write(self, name, rows, rules):
        return self.tile(rows, rules, "--outside", "empty", "-o", f"{name}.tscn", "-o",
                         f"{name}.png", "-o", f"{name}.json")

    def assert_draws(self, name, cells):
        left, top, *size = read_json(f"{name}.json")["grid"]["picture"]
        canvas = Image.new("RGBA", (size[0] + 32, size[1] + 32))
        images = {path: picture(path[6:]) for path in {cell["image"] for cell in cells}}
        for cell in cells:
            canvas.alpha_composite(images[cell["image"]].crop(cell["from"]),
                                   (cell["to"][0] - left + 16, cell["to"][1] - top + 16))
        self.assert_same_picture(canvas.crop((16, 16, size[0] + 16, size[1] + 16)), f"{name}.png")

    def test_every_family(self):
        turned = {"none": [0, 0], "T": [1, 0], "T B": [2, 0], "T R": [3, 0], "T R B": [4, 0],
                  "90": [5, 0]}
        spaced = {"sheets": {"sheet": {"image": "sheet.png", "margin": 3, "spacing": 1}}}
        cases = {
            "blob": ({"layout": "godot-blob-12x4", "origin": [2, 3]}, {}, spaced),
            "full": ({"layout": "full-256", "columns": 16}, {}, {}),
            "edge": ({"layout": "edge-4x4"}, {}, {}),
            "turned": ({"family": "edge", "symmetry": "rotate", "tiles": turned}, {}, {}),
            "quarters": ({"layout": "rpgmaker-a2"}, {}, {}),
            "ledge": ({"family": "horizontal",
                       "tiles": {"none": [0, 0], "L": [1, 0], "R": [2, 0], "L R": [0, 0]}}, {}, {}),
            "fill": ({"family": "fill", "tiles": [[1, 1]]}, {}, {}),
            "corner": ({"layout": "dual-grid-4x4"}, {"from_cells": "lowest"}, {}),
            "isometric": ({"layout": "edge-4x4"}, {}, {"grid": "isometric"})}
        rows = [row.replace("#", "a") for row in every_neighbourhood()]
        for name, (each, layer, keys) in cases.items():
            rules = self.ruleset(layers=[{"sets": [{"terrain": "a", **each}], **layer}], **keys)
            self.assertEqual(self.write(name, rows, rules).stderr, "")
        for name, found in self.load(cases).items():
            with self.subTest(name):
                self.assertEqual(found["before"], found["after"])
                self.assert_draws(name, found["after"])
                self.run_command("retile", f"{name}.tscn", "--check", "--strict")

    def test_the_dual_grid_agrees_unless_we_warn(self):
        rules = self.ruleset([{"terrain": "a", "layout": "dual-grid-4x4"}])
        self.assertEqual(self.write("wide", ["a..aa", "a..a."], rules).stderr, "")
        self.assertIn("gaps one corner wide at 2",
                      self.write("narrow", ["a.aa", "a.a."], rules).stderr)
        for name, found in self.load(["wide", "narrow"]).items():
            self.assert_draws(name, found["before"])
            self.assertEqual(found["before"] == found["after"], name == "wide")

    def test_we_choose_as_godot_does_from_its_tilesets(self):
        """Each mode, with ignored neighbours and with masks that no subtile has."""
        ignoring = [mask & 186 | 325 << 16 for mask in TEMPLATE[:4] + TEMPLATE[12:16]]
        corners = [n & 1 | n << 1 & 4 | n << 4 & 64 | n << 5 & 256 for n in range(1, 16)]
        tiles = {2: (1, TEMPLATE), 5: (1, TEMPLATE[:30]), 6: (0, corners), 7: (1, ignoring),
                 9: (2, [mask & 15 | 16 | mask >> 4 << 5 for mask in range(200)])}
        text = ('[gd_resource type="TileSet" format=2]\n'
                '[ext_resource path="res://sheet.png" type="Texture" id=1]\n[resource]\n')
        for n, (mode, masks) in tiles.items():
            flags = ", ".join(f"Vector2( {i % 16}, {i // 16} ), {mask}"
                              for i, mask in enumerate(masks) if mask)
            text += (f'{n}/name = "t{n}"\n{n}/texture = ExtResource( 1 )\n{n}/tile_mode = 1\n'
                     f"{n}/region = Rect2( {n}, 11, 80, 80 )\n{n}/autotile/spacing = 1\n"
                     f"{n}/autotile/bitmask_mode = {mode}\n"
                     f"{n}/autotile/bitmask_flags = [ {flags} ]\n"
                     f"{n}/autotile/icon_coordinate = Vector2( 3, 14 )\n"
                     f"{n}/autotile/tile_size = Vector2( 4, 4 )\n")
        Path("set.tres").write_text(text)
        for name, ids in ("complete", [2, 6]), ("lacking", [5, 7, 9]):
            data = [f"{(x - 9) & 0xFFFF | (y - 5) << 16}, {n}, 0" for i, n in enumerate(ids)
                    for y, row in enumerate(random_map(24, 24, ".###", n), i * 24)
                    for x, each in enumerate(row) if each == "#"]
            Path(f"{name}.tscn").write_text(
                '[gd_scene format=2]\n[ext_resource path="res://set.tres" type="TileSet" id=1]\n'
                '[node name="Root" type="Node2D"]\n[node name="Map" type="TileMap" parent="."]\n'
                "tile_set = ExtResource( 1 )\ncell_size = Vector2( 4, 4 )\nformat = 1\n"
                f"tile_data = PoolIntArray( {', '.join(data)} )\n")
            self.run_command("retile", f"{name}.tscn", "-o", f"{name}-mended.tscn")
        self.run_command("tile", "complete.tscn", "-o", "complete.png", "-o", "complete.json",
                         "--strict")
        found = self.load(["complete", "complete-mended", "lacking", "lacking-mended"])
        self.assert_draws("complete", found["complete"]["after"])
        for name in "complete", "lacking":
            self.assertNotEqual(found[name]["before"], found[name]["after"])
            self.assertEqual(found[f"{name}-mended"]["before"], found[name]["after"])

    def test_into_weights_and_names(self):
        name = 'a "b" \\ 草'
        Path("set.tres").write_text(
            '[gd_resource type="TileSet" load_steps=2 format=2]\n\n'
            '[ext_resource path="res://sheet.png" type="Texture" id=4]\n\n[resource]\n'
            '3/name = "tree"\n3/texture = ExtResource( 4 )\n3/tile_mode = 0\n'
            '7/name = "b"\n7/texture = ExtResource( 4 )\n7/z_index = 5\n')
        before = Path("set.tres").read_text().splitlines()
        rules = self.ruleset(
            [{"terrain": name, "layout": "edge-4x4"},
             {"terrain": "b", "family": "fill",
              "tiles": [[[5, 0], {"at": [6, 0], "weight": 0.75}]]}],
            terrains=[{"name": name, "symbol": "a"}, {"name": "b", "symbol": "b"}])
        self.run_command("convert", rules, "--into", "set.tres")
        after = Path("set.tres").read_text()
        self.assertEqual([line for line in after.splitlines() if line in before], before[:-1]
                         + ["7/z_index = 5"])
        self.assertIn('8/name = "a', after)
        self.run_command("convert", rules, "--into", "set.tres")
        self.assertEqual(Path("set.tres").read_text(), after)
        self.write("out", random_map(12, 12, "12."), "set.tres")
        found = self.load(["out"])["out"]
        self.assert_draws("out", found["before"])
        self.assertEqual([cell["mask"] for cell in found["before"]],
                         [cell["mask"] for cell in found["after"]])
        self.assertEqual({(cell["name"], cell["priority"]) for cell in found["before"]},
                         {(name, 1), ("b", 4), ("b", 3)})


if __name__ == "__main__":
    main(None if shutil.which("godot3-server") else "Godot 3")
