"""What works on squares works on the other grids: checks, explanations, rules and patterns."""
import itertools
import json
import re
from pathlib import Path

from lattices import DIAMONDS, EVERY_GRID, HEXES, Lattice, middle
from PIL import Image
from scenes import GUIDE_COLORS, Scene
from support import main, noise, picture, random_map, read_json
from templates import RULES, TemplateCase, random_voxels, slices


def tiles_of(layer):
    return {(layer["x"] + i % layer["width"], layer["y"] + i // layer["width"]): pair
            for i, pair in enumerate(zip(layer["tiles"], layer["transforms"]))}


def cells_of(rows):
    return {(x, y): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}


class Features(TemplateCase):
    def grid_template(self, grid, **options):
        return self.template(grid.kind, coordinates=grid.coordinates,
                             tile_size="%dx%d" % grid.size, **options)

    def layer(self, rows, *words):
        self.tile_cleanly(rows, "-o", "out.json", *words)
        return tiles_of(read_json()["layers"][0])

    def test_explain_names_what_is_there(self):
        for (kind, coordinates), (family, sites) in itertools.product(
                EVERY_GRID[1::2], (("corner", "cells"), ("corner", "vertices"), ("edge", "cells"))):
            with self.subTest(grid=kind, family=family, sites=sites):
                grid = Lattice(kind, coordinates, 6)
                scene = Scene(grid, family, sites, 2)
                self.grid_template(grid, family=family, sites=sites, symmetry="mirror")
                placed = self.layer(scene.rows)
                for tile, probes in list(zip(scene.drawn, scene.probes))[-2:]:
                    told, = json.loads(self.explain("%d,%d" % tile.at, "--json"))
                    self.assertEqual([(t["tile"], t["transform"]) for t in told["tiles"]],
                                     [placed[tile.at]])
                    self.assertEqual(set(re.findall("[A-Z]+", told["seen"]["words"])),
                                     {grid.direction((0, 0), way) for _, on, way in probes if on})
                    text = self.explain("%d,%d" % tile.at)
                    self.assertIn(told["seen"]["words"], text)
                    self.assertIn(f"tile  {placed[tile.at][0]}:", text)

    def test_explain_on_cubes_and_meshes(self):
        self.template("cube", art="tiles.glb", symmetry="upright")
        self.tile_cleanly(["#.", "..", "", "..", ".#"], "-o", "out.json")
        placed, = (p for p in read_json()["layers"][0]["placements"] if p["at"] == [1, 1, 1])
        self.assertRegex(self.explain("1,1,1"),
                         rf"(?s)^Vertex 1,1,1.*\(DNW USE\).*module {placed['module']}")
        told, = json.loads(self.explain("1,1,1", "--json"))
        self.assertEqual(told["tiles"][0]["module"], placed["module"])
        self.template("mesh")
        Path("mesh.obj").write_text("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 2 0 0\nv 2 1 0\n"
                                    "f 1 2 3 4\nf 2 5 6 3\n")
        Path("map.txt").write_text(".....#\n")
        self.assertRegex(self.explain("2", "--mesh", "mesh.obj"), r"(?s)^Face 2.*\(TR\)")
        for at, status, phrase in (("0", 1, "1 to 2"), ("3", 1, "1 to 2"), ("1,1", 2, "number")):
            self.assertIn(phrase, self.run_command("explain", "map.txt", "--rules", RULES, "--mesh",
                                                   "mesh.obj", "--at", at, status=status).stderr)

    def test_explain_tells_only_of_layers_that_have_that_tile(self):
        self.template("hex", sites="cells")
        rules = read_json(RULES)
        rules["layers"].append({"name": "trees", "sets": [{"patterns": [{"draw": [0, 0]}]}]})
        self.save(rules)
        self.tile_cleanly(["##", "##"], "-o", "out.json")
        for at, names in (("1,1", ["tiles", "trees"]), ("4,1", ["tiles"])):
            self.assertEqual([told["name"] for told in json.loads(self.explain(at, "--json"))],
                             names)
        self.assertNotIn("Cell", self.explain("4,1"))
        result = self.run_command("explain", "map.txt", "--rules", RULES, "--at", "9,9", status=1)
        self.assert_says(result, "last vertex is 5,2")

    def test_missing_art_gives_one_warning_that_explain_confirms(self):
        for grid in ("isometric", "staggered", "hex", "hex-flat", "triangle", "triangle-sideways",
                     "voronoi", "townscaper", "cube"):
            with self.subTest(grid):
                cubes = grid == "cube"
                self.template(grid, art="tiles.glb" if cubes else "tiles.png")
                rules, tile_set = self.the_set()
                lost = list(tile_set["tiles"])[5]
                del tile_set["tiles"][lost]
                self.save(rules)
                finding, = json.loads(self.run_command("check", RULES, "--json",
                                                       status=1).stdout)["findings"]
                self.assertEqual(finding["kind"], "missing")
                self.assertIn(f"({lost})", finding["wanted"]["words"])
                rows = slices(random_voxels((10,) * 3, 2), 2) if cubes else random_map(40, 20, ".#")
                result = self.tile(rows, RULES, "--quiet", "-o", "out.json")
                self.assert_says(result, f"({lost})")
                at = re.search(r"(?:at|face|cell|vertex) (\d+(,\d+)*)", result.stderr)[1]
                self.assertIn(f"({lost}), which has no art", self.explain(at))

    def test_outside(self):
        for kind, coordinates in EVERY_GRID[1:]:
            with self.subTest(grid=kind, coordinates=coordinates):
                self.grid_template(Lattice(kind, coordinates, 0), family="edge")
                rows = random_map(6, 4)
                for mode, beyond in (("wrap", lambda x, y: rows[y % 4][x % 6]),
                                     ("empty", lambda x, y: "."), ("terrain", lambda x, y: "#")):
                    cells = cells_of(rows)
                    padded = self.layer(["".join(cells.get((x, y)) or beyond(x, y)
                                                 for x in range(-2, 8)) for y in range(-2, 6)])
                    self.assertEqual(self.layer(rows, "--outside", mode),
                                     {(x, y): padded[x + 2, y + 2] for x, y in cells}, mode)

    def test_transitions_are_fixed_between_cells_that_meet(self):
        for kind, coordinates in EVERY_GRID[1::2]:
            with self.subTest(grid=kind):
                grid = Lattice(kind, coordinates, 10)
                self.grid_template(grid, sites="cells", terrains=4, symmetry="mirror")
                rules, tile_set = self.the_set()
                tile_set["tiles"] = {key: tile for key, tile in tile_set["tiles"].items()
                                     if "0" not in key and not {"1", "3"} <= set(key)}
                self.save(rules)
                rows = random_map(10, 10, "1" + "3" * 9)
                cells = cells_of(rows)
                for around in grid.cells_at.values():
                    if any(cells[cell] == "1" for cell in around):
                        cells.update({cell: "2" for cell in around if cells[cell] == "3"})
                wanted = self.layer(["".join(cells[x, y] for x in range(10)) for y in range(10)],
                                    "--outside", "terrain-2")
                self.assertEqual(self.layer(rows, "--fix-transitions", "--outside", "terrain-2"),
                                 wanted)

    def test_corner_sets_stack_over_a_fill(self):
        for kind, coordinates in EVERY_GRID[1::2]:
            with self.subTest(grid=kind):
                grid = Lattice(kind, coordinates, 8)
                scene = Scene(grid, "corner", "cells", 3)
                self.grid_template(grid, sites="cells")
                self.save_stacked_rules()
                self.tile_cleanly([row.replace(".", "0") for row in scene.rows],
                                  "-o", "out.png", "-o", "out.json")
                image, (left, top) = picture("out.png"), read_json()["grid"]["picture"][:2]
                for probes in scene.probes:
                    self.assertEqual([image.getpixel((x - left, y - top)) for (x, y), *_ in probes],
                                     [(terrain, 0, 0, 255) for _, terrain, _ in probes])

    def save_stacked_rules(self):
        """Terrain n is drawn in a red of n: 0 by a fill, and the others by corner sets."""
        rules, tile_set = self.the_set()
        guide = picture("tiles.png")
        filled = guide.getchannel("B").point(lambda blue: 255 * (0 < blue <= GUIDE_COLORS[1][2]))
        for n in range(3):
            art = Image.new("RGB", guide.size, (n, 0, 0))
            art.putalpha(filled)
            art.save(f"t{n}.png")
        tiles = list(tile_set["tiles"].values())
        fill = {"family": "fill", "tiles": [tiles[-1]]}
        if "triangle" in tile_set["shape"]:
            poses = [key for key in tile_set["tiles"] if key.endswith("none")]
            fill.update(shape=tile_set["shape"], tiles=dict(zip(poses, tiles[7::8])))
        self.save({**rules, "terrains": [{"name": f"t{n}", "symbol": str(n)} for n in range(3)],
                   "sheets": {f"t{n}": {**rules["sheets"]["tiles"], "image": f"t{n}.png"}
                              for n in range(3)},
                   "layers": [{"sets": [{"terrain": "t0", "sheet": "t0", **fill}] + [
                       {**tile_set, "terrain": f"t{n}", "sheet": f"t{n}"} for n in (1, 2)]}]})

    def lattice_rules(self, grid, tile_set):
        noise(grid.size[0] * 2, grid.size[1]).save("sheet.png")
        keys = {"coordinates": grid.coordinates} if grid.kind != "isometric" else {}
        self.ruleset([tile_set], grid={"kind": grid.kind, **keys}, tile_size=list(grid.size))
        Path("rules.knit.json").replace(RULES)

    def test_match_rules_look_where_they_say(self):
        rows = random_map(8, 8, ".a")
        cells = cells_of(rows)
        for kind, coordinates in EVERY_GRID:
            if kind not in DIAMONDS + HEXES:
                continue
            with self.subTest(grid=kind, coordinates=coordinates):
                grid = Lattice(kind, coordinates, 8)
                when, on, off = {"hex": ("??# .@? ???", "TR", "L"),
                                 "hex-flat": ("?#? ?@? ??.", "T", "BR")
                                 }.get(kind, ("?#? .@? ???", "T", "L"))
                self.lattice_rules(grid, {"terrain": "a", "rules": [
                    {"when": "??? ?@? ???", "tiles": [0, 0]}, {"when": when, "tiles": [1, 0]}]})
                placed = self.layer(rows, "--outside", "empty")
                for cell, polygon in grid.polygons.items():
                    seen = {grid.direction(middle(polygon), middle(grid.polygons[other]))
                            for other in grid.neighbours(cell) if cells.get(other) == "a"}
                    self.assertEqual(placed[cell][0],
                                     -1 if cells[cell] == "." else on in seen and off not in seen)

    def test_patterns_keep_their_shape_on_the_screen(self):
        rows = random_map(8, 8, ".a")
        cells = cells_of(rows)
        for kind, coordinates in EVERY_GRID:
            if kind not in DIAMONDS + HEXES:
                continue
            with self.subTest(grid=kind, coordinates=coordinates):
                grid = Lattice(kind, coordinates, 8)
                self.lattice_rules(grid, {"patterns": [{"match": "??a/???/?.?", "draw": [1, 0]}]})
                placed = self.layer(rows, "--outside", "empty")
                under = {middle(polygon): cells[cell] for cell, polygon in grid.polygons.items()}
                origin, *ends = (middle(grid.polygon(cell)) for cell in ((0, 0), (1, -1), (0, 1)))
                for cell, polygon in grid.polygons.items():
                    x, y = middle(polygon)
                    seen = [under.get((x + u - origin[0], y + v - origin[1]), ".") for u, v in ends]
                    self.assertEqual(placed[cell][0], 1 if seen == ["a", "."] else -1, cell)


if __name__ == "__main__":
    main()
