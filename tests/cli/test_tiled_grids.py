"""Tiled draws isometric, staggered and hex maps as our pictures show them.

Even turned hexes must agree exactly: without smoothing, both take the art's pixel that lies under
the middle of each of the picture's.
"""
import itertools
import json
from pathlib import Path

import tiled
from lattices import DIAMONDS, EVERY_GRID, HEXES, Lattice
from support import SHARED, main, noise, picture, random_map, read_json
from templates import RULES, TemplateCase

GRIDS = [grid for grid in EVERY_GRID if grid[0] in DIAMONDS + HEXES]
SOME_GRIDS = [("isometric", "odd"), ("staggered", "even"), ("staggered-columns", "odd"),
              ("hex", "axial"), ("hex-flat", "even")]
FLIP_X, FLIP_Y, TURN_60, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
ROWS = random_map(9, 7, ".#", seed=4)


class TiledCase(TemplateCase):
    def compare(self, rows, *words, formats=("tmx", "tmj"), tolerance=0, time=0):
        """Returns the flags that occur."""
        self.tile_cleanly(rows, "-o", "out.png", "-o", "out.tmx", "-o", "out.tmj", "--time", time,
                          *words)
        ours = picture("out.png")
        self.assertIsNotNone(ours.getbbox())
        layers = read_json("out.tmj")["layers"]
        # The rasterizer grows its canvas to hold shifted layers.
        left, top = (max(0, *(-layer.get(key, 0) for layer in layers))
                     for key in ("offsetx", "offsety"))
        for extension in formats:
            tiled.run("tmxrasterizer", "--no-smoothing", "--advance-animations", str(time),
                      Path(f"out.{extension}").resolve(), "theirs.png")
            theirs = picture("theirs.png").crop((left, top, left + ours.width, top + ours.height))
            self.assert_same_picture(ours, theirs, tolerance)
        return {gid & flag for layer in layers
                for gid in layer.get("data", []) for flag in (FLIP_X, FLIP_Y, TURN_60, TURN_120)}

    def noisy_template(self, kind, coordinates, size=None, **options):
        size = size or Lattice(kind, coordinates, 0).size
        self.template(kind, coordinates=coordinates, tile_size="%dx%d" % size, **options)
        self.scramble()
        return size


class Tiled(TiledCase):
    def setUp(self):
        super().setUp()
        self.formats = itertools.cycle((["tmx"], ["tmj"]))

    def test_turned_diamonds_and_triangles_on_the_dual_grid(self):
        for kind, coordinates in GRIDS:
            with self.subTest(grid=kind, coordinates=coordinates):
                self.noisy_template(kind, coordinates, sites="cells", symmetry="mirror")
                self.compare(ROWS)
                self.assertIn("turned-tiles", read_json("out.tmj")["tilesets"][-1]["name"])

    def test_flipped_tiles_on_the_cells(self):
        for kind, coordinates in GRIDS:
            with self.subTest(grid=kind, coordinates=coordinates):
                self.noisy_template(kind, coordinates, family="edge", symmetry="flip-xy")
                flags = self.compare(ROWS, formats=next(self.formats))
                self.assertEqual(flags, {0, FLIP_X, FLIP_Y})

    def test_regular_hexes_turn_by_their_flags(self):
        for kind, coordinates in GRIDS:
            if kind in HEXES:
                with self.subTest(grid=kind, coordinates=coordinates):
                    self.noisy_template(kind, coordinates, symmetry="mirror")
                    flags = self.compare(random_map(20, 20, ".#"))
                    self.assertEqual(flags, {0, FLIP_X, FLIP_Y, TURN_60, TURN_120})
                    self.assertEqual(len(read_json("out.tmj")["tilesets"]), 1)

    def test_squashed_hexes_and_square_diamonds(self):
        for kind, size, side in (("hex", (32, 24), 12), ("hex-flat", (40, 20), 20),
                                 ("hex", (14, 12), 6), ("hex-flat", (30, 22), 10),
                                 ("isometric", (18, 18), 0), ("staggered", (30, 14), 0)):
            with self.subTest(grid=kind, size=size):
                self.noisy_template(kind, "odd", size, family="edge", symmetry="mirror")
                if side:
                    self.save({**read_json(RULES), "grid": {"kind": kind, "side": side}})
                self.compare(random_map(12, 9), formats=next(self.formats))

    def test_a_wrong_turn_would_be_seen(self):
        self.noisy_template("hex", "odd", symmetry="rotate")
        self.tile_cleanly(ROWS, "-o", "out.png", "-o", "out.tmj")
        written = read_json("out.tmj")
        written["layers"][0]["data"][4] ^= TURN_60
        Path("out.tmj").write_text(json.dumps(written))
        ours = picture("out.png")
        with self.assertRaises(AssertionError):
            self.assert_same_picture(ours, tiled.draw("out.tmj", ours.size))

    def layered_rules(self, kind, coordinates):
        """Dual tiles, then tall tiles that overlap, then patterns on and off the grid."""
        width, height = self.noisy_template(kind, coordinates, sites="cells", symmetry="rotate")
        rules = read_json(RULES)
        noise(4 * (width + 6), 2 * height, seed=2, alphas=(0, 255)).save("tall.png")
        noise(14, 9, seed=3).save("small.png")
        rules["sheets"].update(
            tall={"image": "tall.png", "tile_size": [width + 6, 2 * height], "offset": [-3, 5]},
            small={"image": "small.png", "tile_size": [7, 9], "offset": [2, -1]})
        rules["layers"] += [
            {"name": "tall", "offset": [3, -2], "sets": [{"sheet": "tall", "patterns": [
                {"match": "#", "chance": .5, "draw": [[0, 0], [1, 0]]}]}]},
            {"name": "loose", "offset": [-5, 4], "sets": [{"sheet": "small", "patterns": [
                {"match": ".", "jitter": [5, 3], "draw": [[0, 0], [1, 0]]}]}]}]
        return rules

    def test_layers_of_tall_tiles_and_objects(self):
        for kind, coordinates in GRIDS:
            with self.subTest(grid=kind, coordinates=coordinates):
                self.save(self.layered_rules(kind, coordinates))
                self.compare(ROWS, formats=next(self.formats))
                self.assertTrue(read_json("out.tmj")["layers"][-1]["objects"])

    def test_regions(self):
        for kind, coordinates in SOME_GRIDS:
            rules = self.layered_rules(kind, coordinates)
            for order, region in ((1, "1,1,4,3"), (-1, "3,3,6,4"), (1, "2,3,1,1")):
                with self.subTest(grid=kind, region=region):
                    self.save({**rules, "layers": rules["layers"][::order]})
                    self.compare(ROWS, "--region", region, formats=next(self.formats))

    def test_turned_tiles_are_animated(self):
        for kind, coordinates in SOME_GRIDS:
            with self.subTest(grid=kind):
                self.noisy_template(kind, coordinates, sites="cells", symmetry="mirror")
                rules, tile_set = self.the_set()
                still = picture("tiles.png")
                frames = noise(still.width, still.height * 2, seed=5)
                frames.paste(still)
                frames.save("tiles.png")
                rows = max(row for _, row in tile_set["tiles"].values()) + 1
                tile_set.update(frames=[[0, 0], [0, rows]], frame_ms=100)
                self.save(rules)
                self.compare(ROWS, formats=next(self.formats))
                first = picture("out.png")
                self.compare(ROWS, time=150)
                self.assertNotEqual(first.tobytes(), picture("out.png").tobytes())


class TiledsOwnArt(TiledCase):
    def setUp(self):
        super().setUp()
        self.corpus = SHARED / "corpus/tiled"
        if not self.corpus.is_dir():
            self.skipTest("the corpus is not here")

    def test_grass_and_water(self):
        image = self.corpus / "tiled-iso/examples/isometric_grass_and_water.png"
        # The water at each tile's top, right, left and bottom, from the example's Wang set.
        masks = [0, 0, 0, 0, 8, 4, 1, 2, 14, 13, 7, 11, 12, 5, 3, 10, 12, 5, 3, 10, 6, 9, 15, 15]
        tiles = {str(mask): [{"at": [i % 4, i // 4]} for i in range(24) if masks[i] == mask]
                 for mask in masks}
        for kind, sites in itertools.product(DIAMONDS, ("cells", "vertices")):
            with self.subTest(grid=kind, sites=sites):
                self.save({"tileknit": 1, "grid": kind, "tile_size": [64, 32], "sites": sites,
                           "sheets": {"land": {"image": str(image), "tile_size": 64,
                                               "offset": [0, 16]}},
                           "terrains": [{"name": "water", "symbol": "#"}],
                           "layers": [{"sets": [{"terrain": "water", "family": "corner",
                                                 "tiles": tiles}]}]})
                # Tiled premultiplies the soft edges of this art.
                self.compare(ROWS, formats=["tmx"], tolerance=2)

    def test_hex_mini(self):
        image = self.corpus / "tiled-hex/hexmini.png"
        for coordinates in ("odd", "even", "axial"):
            with self.subTest(coordinates):
                self.save({"tileknit": 1, "tile_size": [14, 12],
                           "grid": {"kind": "hex", "side": 6, "coordinates": coordinates},
                           "sheets": {"land": {"image": str(image), "tile_size": 18,
                                               "offset": [0, 1]}},
                           "terrains": [{"name": "forest", "symbol": "#"}],
                           "layers": [{"sets": [{"patterns": [
                               {"match": "#", "draw": [[2, 0], [3, 0], [4, 0]]},
                               {"draw": [[1, 0], [1, 1]]}]}]}]})
                self.compare(random_map(14, 12, ".#"), formats=["tmx"])


if __name__ == "__main__":
    main(None if tiled.INSTALLED else "Tiled")
