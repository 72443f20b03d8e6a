"""Godot 3's own physics finds the shapes where the art is, and we read them as it saves them."""
import shutil
from pathlib import Path

from solids import ROWS, SolidsCase, draw_solids
from support import main, picture, read_json
from test_godot import LOADER, PROJECT, run_godot

# A ray down each column of pixels meets the first of the art.
RAYS = """extends SceneTree
var frames = 0
func _initialize():
    var scene = load("res://map.tscn").instance()
    root.add_child(scene)
    ResourceSaver.save("res://saved.tres", scene.get_child(0).tile_set)
func _iteration(delta):
    frames += 1
    if frames < 4:
        return false
    var space = root.world_2d.direct_space_state
    var found = []
    for x in 9 * 32:
        var hit = space.intersect_ray(Vector2(x + 0.5, -5), Vector2(x + 0.5, 300))
        found.append(hit.position.y if hit else null)
    var file = File.new()
    file.open("res://found.json", File.WRITE)
    file.store_string(to_json(found))
    file.close()
    quit()
"""


class GodotAgrees(SolidsCase):
    def test_rays_hit_the_art(self):
        Path("project.godot").write_text(PROJECT)
        Path("pictures.gd").write_text(LOADER)
        rules = self.solids([{"terrain": "a", "layout": "blob-15"}], draw_solids(5, 3))
        self.tile(ROWS, rules, "--outside", "empty", "-o", "map.tscn", "-o", "out.png")
        run_godot(RAYS)
        art = picture("out.png").getchannel("A")
        hits = [(x, round(y)) for x, y in enumerate(read_json("found.json")) if y is not None]
        self.assertGreater(len(hits), 250)
        for x, y in hits:
            self.assertIsNotNone(art.crop((x - 2, y - 2, x + 3, y + 3)).getbbox(), (x, y))
            self.assertIsNone(art.crop((x, -20, x + 1, y - 8)).getbbox(), (x, y))
        self.assert_shapes_are_the_art("saved.tres")


if __name__ == "__main__":
    main(None if shutil.which("godot3-server") else "godot3-server")
