"""Godot 3's own autotiler picks the same tile for all 256 neighbourhoods."""
import json
import os
import shutil
import subprocess
from pathlib import Path

from support import Case, every_neighbourhood, main, noise, read_csv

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


class GodotAgrees(Case):
    def check(self, layout, mode, masks, columns):
        rows = every_neighbourhood()
        Path("project.godot").write_text("config_version=4\n")
        Path("tile.gd").write_text(SCRIPT)
        Path("job.json").write_text(
            json.dumps({"mode": mode, "masks": masks, "columns": columns, "rows": rows}))
        subprocess.run(["godot3-server", "--path", ".", "-s", "tile.gd"], capture_output=True,
                       timeout=60, env={**os.environ, "HOME": str(Path.cwd()), "LC_ALL": "C.UTF-8"})
        noise(columns * 4, len(masks) // columns * 4).save("sheet.png")
        self.tile(rows, "sheet.png", "--layout", layout, "--outside", "empty", "-o", "out.csv")
        self.assertEqual(sum(read_csv(), []), json.loads(Path("chosen.json").read_text()))

    def test_3x3_minimal(self):
        self.check("godot-blob-12x4", 1, TEMPLATE, 12)

    def test_full_3x3(self):
        self.check("full-256", 2, [mask & 15 | 16 | mask >> 4 << 5 for mask in range(256)], 16)


if __name__ == "__main__":
    main(None if shutil.which("godot3-server") else "Godot 3")
