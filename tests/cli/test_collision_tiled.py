"""Tiled reads the shapes and properties that we write, and we read them as it saves them."""
from pathlib import Path

import tiled
from solids import VALUES, SolidsCase, draw_solids
from support import main


class TiledAgrees(SolidsCase):
    def test_objects_and_properties(self):
        tiles = draw_solids(4, 4)
        tiles[0].update(tags=["a", "b"], properties=VALUES, one_way=True)
        rules = self.solids([{"terrain": "a", "layout": "dual-grid-4x4"}], tiles)
        for path in ("a.tsx", "a.tsj"):
            self.run_command("convert", rules, "-o", path)
            seen = tiled.reload(path, "tileset")["tiles"]
            for given, tile in zip(tiles, seen, strict=True):
                (shape,) = tile["objectgroup"]["objects"]
                self.assertEqual([[shape["x"] + at["x"], shape["y"] + at["y"]]
                                  for at in shape["polygon"]], given["collision"])
            self.assertEqual(seen[0]["objectgroup"]["objects"][0]["properties"],
                             [{"name": "one_way", "type": "bool", "value": True}])
            self.assertEqual({each["name"]: (each["type"], each["value"])
                              for each in seen[0]["properties"]},
                             {"tags": ("string", "a,b"), "sound": ("string", VALUES["sound"]),
                              "damage": ("int", -3), "friction": ("float", 0.25),
                              "speed": ("float", 2), "wet": ("bool", True),
                              "tint": ("color", "#80ff0033")})
        rules = self.solids([{"terrain": "a", "layout": "dual-grid-4x4"}], draw_solids(4, 4))
        self.run_command("convert", rules, "-o", "b.tsx")
        tiled.reload("b.tsx", "tileset")
        self.assert_shapes_are_the_art(Path("reloaded.json").rename("saved.tsj"))


if __name__ == "__main__":
    main(None if tiled.INSTALLED else "Tiled")
