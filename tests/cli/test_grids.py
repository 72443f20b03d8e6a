"""The flat grids, checked on the pixels of their pictures."""
import itertools
import math

from lattices import DIAMONDS, EVERY_GRID, HEXES, TRIANGLES, Lattice, transformed
from scenes import GUIDE_COLORS, HALF, Scene, opacities, paint_wedges
from support import main, picture, read_json
from templates import RULES, TemplateCase


class Grids(TemplateCase):
    def draw(self, scene):
        self.tile_cleanly(scene.rows, "-o", "out.png", "-o", "out.json")
        written = read_json()
        return picture("out.png"), written["grid"]["picture"][:2], written["layers"][0]

    def check_guide(self, scene):
        image, (left, top), _ = self.draw(scene)
        pixels = image.load()
        # A guide darkens the rim of each terrain.
        terrain_of = {tuple(c * shade // 100 for c in color): terrain
                      for terrain, color in enumerate(GUIDE_COLORS) for shade in (70, 100)}
        wrong = [(x, y) for probes in scene.probes for (x, y), terrain, _ in probes
                 if terrain_of.get(pixels[x - left, y - top][:3]) != terrain]
        self.assertEqual(wrong[:5], [])

    def check_wedges(self, scene, listing, symmetry, overlapping):
        meanings = paint_wedges(scene, listing)
        image, (left, top), layer = self.draw(scene)
        pixels, grid = image.load(), scene.grid
        six_fold = grid.kind in HEXES + TRIANGLES
        allowed = {"none": {0}, "flip-x": {0, 4}, "flip-y": {0, 2}, "flip-xy": {0, 2, 4, 6},
                   "rotate": {0, 1, 8, 9, 6, 7, 14} if six_fold else {0, 3, 5, 6}}.get(symmetry)
        for tile, probes in zip(scene.drawn, scene.probes):
            index = (tile.at[1] - layer["y"]) * layer["width"] + tile.at[0] - layer["x"]
            transform = layer["transforms"][index]
            self.assertTrue(not allowed or transform in allowed, transform)
            for (x, y), terrain, offset in probes:
                number, shown, in_art = meanings[pixels[x - left, y - top][:3]]
                self.assertEqual((number, shown), (layer["tiles"][index], terrain), tile)
                if grid.kind in DIAMONDS:
                    in_art, offset = ((u / grid.size[0], v / grid.size[1])
                                      for u, v in (in_art, offset))
                else:
                    in_art, offset = grid.regular(in_art), grid.regular(offset)
                self.assertLess(math.dist(transformed(in_art, transform, six_fold), offset), .05)
        least, most = opacities(image, ([(x - left, y - top) for x, y in tile.polygon]
                                        for tile in scene.drawn))
        self.assertEqual(least, HALF, "a hole")
        # The art of a hex that turns runs past its outline on purpose.
        if not overlapping and "offset" not in read_json(RULES)["sheets"]["tiles"]:
            self.assertEqual(most, HALF, "drawn twice")

    def check(self, grid, family, sites, symmetries, terrains=2, overlapping=False):
        scene = Scene(grid, family, sites, terrains)
        for symmetry in symmetries:
            with self.subTest(grid=grid.kind, coordinates=grid.coordinates, family=family,
                              sites=sites, symmetry=symmetry):
                self.assertEqual(scene.missing, set())
                listing = self.template(grid.kind, coordinates=grid.coordinates, family=family,
                                        sites=sites, symmetry=symmetry, terrains=terrains,
                                        tile_size="%dx%d" % grid.size)
                if symmetry == "mirror" or grid.coordinates == "odd":
                    self.check_guide(scene)
                self.check_wedges(scene, listing, symmetry, overlapping)

    def check_every_grid(self, family, sites, counts):
        flips = itertools.cycle(("flip-x", "flip-y", "flip-xy"))
        for kind, coordinates in EVERY_GRID:
            self.check(Lattice(kind, coordinates, counts.get(kind.split("-")[0], 9)), family,
                       sites, ("none", "rotate", "mirror", next(flips)))

    def test_corner_tiles_on_the_dual_grid(self):
        self.check_every_grid("corner", "cells", {"triangle": 18})

    def test_corner_tiles_on_the_cells(self):
        self.check_every_grid("corner", "vertices", {"hex": 12})

    def test_edge_tiles(self):
        self.check_every_grid("edge", "cells", {"hex": 24, "staggered": 14, "isometric": 12,
                                                "square": 12, "triangle": 13})

    def test_blobs_on_diamonds(self):
        for kind, coordinates in EVERY_GRID[1:6]:
            self.check(Lattice(kind, coordinates, 46), "blob", "cells", ["mirror"])

    def test_three_terrains(self):
        for kind, family, sites, count in [
            ("isometric", "corner", "cells", 16), ("staggered", "edge", "cells", 28),
            ("hex", "corner", "cells", 11), ("hex-flat", "corner", "vertices", 40),
            ("triangle", "corner", "vertices", 16), ("triangle-sideways", "edge", "cells", 22),
        ]:
            self.check(Lattice(kind, "odd", count), family, sites, ["mirror"], terrains=3)

    def test_flips_leave_no_hole_where_an_outline_halves_pixels(self):
        for kind, size in (("isometric", (24, 24)), ("staggered", (48, 16)), ("hex", (24, 48)),
                           ("hex-flat", (40, 20))):
            self.check(Lattice(kind, "odd", 12, size), "corner", "vertices", ["flip-xy", "mirror"],
                       overlapping=True)

    def test_squashed_hexes(self):
        for kind, size in (("hex", (32, 24)), ("hex-flat", (40, 20))):
            self.check(Lattice(kind, "even", 12, size), "corner", "vertices", ["mirror"])


if __name__ == "__main__":
    main()
