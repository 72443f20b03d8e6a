"""Real tilesets keep their polygons and properties."""
import re
import shutil
from pathlib import Path

import godot_files
from support import SHARED, Case, main, picture

SKELETON = SHARED / "corpus/sheets/godot4-skeleton"


def polygons_by_art(path):
    """Each polygon of a TileSet, with the pixels of its tile as Godot shows them."""
    found = []
    for atlas in godot_files.read(path):
        for key, value in atlas.items():
            if match := re.fullmatch(r"(\d+):(\d+)/(\d+)/physics_layer_0/polygon_\d+/points", key):
                image = picture(godot_files.follow(atlas, "texture"))
                art, _ = godot_files.art(atlas, (0, *map(int, match.groups())), image, 0)
                numbers = godot_files.numbers(value)
                points = list(zip(numbers[::2], numbers[1::2]))
                sides = [sorted(side) for side in zip(points, points[1:] + points[:1])]
                found.append((art.convert("RGBa").tobytes(), sorted(sides)))
    return sorted(found)


class Skeleton(Case):
    def test_it_goes_to_tiled_and_back(self):
        shutil.copytree(SKELETON / "level", "level", copy_function=shutil.copyfile)
        Path("project.godot").write_text("config_version=5\n")
        wanted = polygons_by_art("level/tileset/tileset.tres")
        self.assertEqual(len(wanted), 25)
        for path in ("there.tsx", "there.tsj"):
            self.run_command("convert", "level/tileset/tileset.tres", "-o", path, "--strict")
            self.run_command("convert", path, "-o", "back.tres", "--strict")
            self.assertEqual(polygons_by_art("back.tres"), wanted)

        self.run_command("convert", "level/tileset/tileset.tres", "-o", "direct.tres")
        self.assertEqual(polygons_by_art("direct.tres"), wanted)
        tileset = godot_files.read("direct.tres")[-1]
        self.assertEqual(tileset["physics_layer_0/collision_layer"], "16")


if __name__ == "__main__":
    main(None if SKELETON.exists() else "the corpus")
