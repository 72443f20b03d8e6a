"""Tiled draws layers that are sorted by y as tileknit does."""
import tiled
from support import Case, main, noise, picture, random_map
from test_derived import sorted_layers


class TiledAgrees(Case):
    def test_walls_and_trees_interleave(self):
        noise(64, 32).save("sheet.png")
        # An empty border keeps every object within the picture.
        rows = ["." * 9] * 2 + [row + "." for row in random_map(8, 7, ".ab")]
        self.tile(rows, self.ruleset(layers=sorted_layers()),
                  "-o", "out.png", "-o", "out.tmx", "-o", "out.tmj")
        for path in ("out.tmx", "out.tmj"):
            self.assert_same_picture("out.png", tiled.draw(path, picture("out.png").size))

    def test_tall_diamonds(self):
        noise(64, 32, alphas=(0, 255)).save("sheet.png")
        rows = ["." * 8] * 2 + [".." + row + "." for row in random_map(5, 5, ".ab")] + ["." * 8]
        layers = [{"name": name, "y_sort": True,
                   "sets": [{"terrain": name, "family": "fill", "tiles": [[i, 0]]}]}
                  for i, name in enumerate("ab")]
        rules = self.ruleset(layers=layers, grid="isometric", tile_size=[8, 4],
                             sheets={"tall": {"image": "sheet.png", "tile_size": 8}})
        self.tile(rows, rules, "-o", "out.png", "-o", "out.tmx")
        ours = picture("out.png")
        theirs = tiled.draw("out.tmx", (80, 80))
        self.assert_same_picture(ours.crop(ours.getbbox()), theirs.crop(theirs.getbbox()))


if __name__ == "__main__":
    main(None if tiled.INSTALLED else "Tiled")
