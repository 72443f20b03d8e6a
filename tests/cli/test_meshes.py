"""Meshes: OBJ files on the pixels of their pictures, and generated ones by their placements."""
import itertools
import math
import random
from pathlib import Path

from lattices import Lattice, middle, sides, towards
from scenes import HALF, Scene, opacities, paint_wedges
from support import main, picture, random_map, read_json
from templates import RULES, TemplateCase, plant, symbols

SHAPES = {3: "triangle", 4: "square", 6: "hex"}
QUAD = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"


def area(polygon):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in sides(polygon)) / 2


def shaken(faces, reach):
    dice = random.Random(1)
    moved = {}
    return [[moved.setdefault(point, tuple(axis + dice.uniform(-reach, reach) for axis in point))
             for point in face] for face in faces]


def lattice_faces(kind, count):
    return shaken(Lattice(kind, "odd", count).polygons.values(), 2)


def mixed_faces():
    """Hexes, of which some are cut into two quads and some into six triangles."""
    faces = []
    for i, face in enumerate(Lattice("hex", "odd", 20).polygons.values()):
        faces += ([face[:4], face[3:] + face[:1]] if i % 7 == 0 else
                  [[middle(face), a, b] for a, b in sides(face)] if i % 11 == 0 else [face])
    return shaken(faces, 1)


def concave_faces():
    """Squares, each cut into a dart and a kite."""
    faces = []
    for a, b, c, d in Lattice("square", "odd", 8).polygons.values():
        dent = towards(b, d, .4)
        faces += [[a, b, c, dent], [a, dent, c, d]]
    return faces


def write_obj(faces, plane="{0} {2} 0"):
    """Winds the faces both ways. Returns the vertices in the file's order."""
    numbers = {}
    lines = ["f " + " ".join(str(numbers.setdefault(point, len(numbers) + 1))
                             for point in (face if i % 3 else face[::-1]))
             for i, face in enumerate(faces)]
    Path("mesh.obj").write_text("\n".join(
        ["v " + plane.format(x, y, -y) for x, y in numbers] + lines) + "\n")
    return list(numbers)


def inside_corner(face, i):
    """A point near a corner, on the line that halves its angle."""
    before, corner, after = face[i - 1], face[i], face[(i + 1) % len(face)]
    ways = [towards(corner, end, 1 / math.dist(corner, end)) for end in (before, after)]
    outwards = area([before, corner, after]) * area(face) < 0
    reach = min(math.dist(corner, before), math.dist(corner, after)) * .15
    return towards(corner, middle(ways),
                   (-reach if outwards else reach) / math.dist(corner, middle(ways)))


class Meshes(TemplateCase):
    def wedge_rules(self, counts, family, symmetry, terrains=2):
        """One layer with a set for each shape. Returns what the colours of each mean."""
        sheets, sets, meanings = {}, [], {}
        for count in counts:
            shape = SHAPES[count]
            grid = Lattice(shape, "odd", 4, {3: (64, 56), 4: (48, 48), 6: (56, 64)}[count])
            listing = self.template("mesh", shape=shape, family=family, symmetry=symmetry,
                                    terrains=terrains, tile_size="%dx%d" % grid.size)
            meanings[count] = paint_wedges(Scene(grid, family, "vertices", 2), listing)
            rules, tile_set = self.the_set()
            Path("tiles.png").replace(f"{shape}.png")
            sheets[shape] = {**rules["sheets"]["tiles"], "image": f"{shape}.png"}
            sets.append({**tile_set, "sheet": shape})
        self.save({**rules, "sheets": sheets, "layers": [{"sets": sets}]})
        return meanings

    def draw(self, faces, values, terrains):
        """Returns the picture, and the faces in its pixels."""
        self.tile_cleanly(["".join(symbols(terrains)[value] for value in values)],
                          "--mesh", "mesh.obj", "-o", "out.png")
        image = picture("out.png")
        xs, ys = zip(*itertools.chain(*faces))
        left, top, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        return image, [[((x - left) * image.width / width, (y - top) * image.height / height)
                        for x, y in face] for face in faces]

    def assert_shows(self, image, probes, meanings, wanted, symmetry):
        _, shown, in_art = zip(*(meanings[image.getpixel(tuple(map(int, probe)))[:3]]
                                 for probe in probes))
        self.assertEqual(list(shown), wanted)
        self.assertEqual(len(set(in_art)), len(probes))
        if symmetry != "mirror":
            self.assertGreater(area(list(in_art)) * area(probes), 0, "mirrored")

    def check_corners(self, faces, symmetry, terrains=2, **options):
        counts = sorted({len(face) for face in faces})
        meanings = self.wedge_rules(counts, "corner", symmetry, terrains)
        mixes = {(n, mix) for n in counts for mix in itertools.product(range(terrains), repeat=n)}
        values = plant([(len(face), face) for face in faces], sorted(mixes), terrains)
        self.assertEqual({(len(face), tuple(map(values.get, face))) for face in faces}, mixes)
        image, drawn = self.draw(faces, map(values.get, write_obj(faces, **options)), terrains)
        for face, polygon in zip(faces, drawn):
            self.assert_shows(image, [inside_corner(polygon, i) for i in range(len(face))],
                              meanings[len(face)], [values[point] for point in face], symmetry)
        self.assertEqual(opacities(image, drawn), (HALF, HALF))

    def test_corner_tiles(self):
        meshes = {"triangles": lattice_faces("triangle", 7), "quads": lattice_faces("square", 9),
                  "hexes": lattice_faces("hex", 12), "mixed": mixed_faces(),
                  "concave": concave_faces()}
        for (name, faces), symmetry in itertools.product(meshes.items(),
                                                         ("none", "rotate", "mirror")):
            with self.subTest(name, symmetry=symmetry):
                self.check_corners(faces, symmetry)

    def test_three_terrains_on_a_floor(self):
        self.check_corners(lattice_faces("triangle", 12), "rotate", 3, plane="{0} 2.5 {1}")

    def test_edge_tiles(self):
        faces = mixed_faces()
        write_obj(faces)
        dice = random.Random(1)
        values = [int(dice.random() < .6) for _ in faces]
        beyond = {(b, a): value for face, value in zip(faces, values) for a, b in sides(face)}
        for symmetry in ("none", "rotate", "mirror"):
            meanings = self.wedge_rules(SHAPES, "edge", symmetry)
            image, drawn = self.draw(faces, values, 2)
            for face, polygon, value in zip(faces, drawn, values):
                centre = middle(polygon)
                if not value:
                    self.assertEqual(image.getpixel(tuple(map(int, centre)))[3], 0)
                elif all(side in beyond for side in sides(face)):
                    self.assert_shows(
                        image, [towards(centre, middle(side), .7) for side in sides(polygon)],
                        meanings[len(face)], [beyond[side] for side in sides(face)], symmetry)

    def test_placements_on_generated_meshes(self):
        rows = random_map(14, 12, ".#")
        for (grid, count), symmetry in itertools.product((("voronoi", 3), ("townscaper", 4)),
                                                         ("none", "rotate", "mirror")):
            with self.subTest(grid, symmetry=symmetry):
                meanings = self.wedge_rules([count], "corner", symmetry)[count]
                self.save({**read_json(RULES), "grid": grid,
                           "sites": "cells" if grid == "voronoi" else "vertices"})
                self.tile_cleanly(rows, "-o", "out.json", "-o", "out.png")
                self.check_placements(rows, meanings, 2 ** count)

    def check_placements(self, rows, meanings, mask_count):
        written, image = read_json(), picture("out.png")
        sheet, scale = written["sheets"][0], written["grid"]["scale"]
        art = picture(sheet["image"])
        masks, polygons = set(), []
        for placed in written["layers"][0]["placements"]:
            origin = [sheet["margin"] + n * (size + sheet["spacing"]) for n, size in
                      zip(divmod(placed["tile"], sheet["columns"])[::-1], sheet["tile_size"])]
            wanted = tuple(".#".index(rows[min(max(int(y), 0), len(rows) - 1)]
                                      [min(max(int(x), 0), len(rows[0]) - 1)])
                           for x, y in placed["corners"])
            masks.add(wanted)
            polygon = [(x * scale, y * scale) for x, y in placed["corners"]]
            polygons.append(polygon)
            for terrain, point, corner in zip(wanted, placed["art"], polygon):
                x, y = towards(point, middle(placed["art"]), .35)
                color = art.getpixel((int(origin[0] + x), int(origin[1] + y)))
                self.assertEqual(meanings[color[:3]][1], terrain)
                x, y = towards(corner, middle(polygon), .35)
                if 0 <= x < image.width and 0 <= y < image.height:
                    self.assertEqual(image.getpixel((int(x), int(y))), color)
        self.assertEqual(len(masks), mask_count)
        self.assertEqual(opacities(image, polygons), (HALF, HALF))
        self.assertEqual(image.getchannel("A").getextrema()[0], HALF, "the tiles fill the picture")

    def test_bad_meshes_name_the_face(self):
        self.template("mesh", symmetry="rotate")
        more = "v 2 0 0\nv 2 1 0\nv 3 0 0\nv 3 1 0\nv 2 2 0\nv 1 2 0\nf 1 2 3 4\n"
        for text, phrases in [
            ("f 2 5 6 3\nf 2 7 8 3", ("mesh.obj:13", "face 3", "edge")),
            ("f 3 6 9 10", ("mesh.obj:12", "face 2", "vertex 3")),
            ("f 1 2 6 10", ("mesh.obj:12", "face 2")),
            ("f 2 5 3", ("mesh.obj", "face 2 has 3 corners", "triangle")),
            ("f 2 5 8 6 3", ("mesh.obj", "face 2 has 5 corners")),
            ("f 2 5 6 33", ("mesh.obj:12", "face 2", "33")),
            ("f 2 5", ("mesh.obj:12", "face 2")),
            ("f 2 5 3 6", ("mesh.obj:12", "face 2")),
            ("v 2 1 1\nf 2 5 11 3", ("mesh.obj:12", "vertex 11", "flat")),
        ]:
            with self.subTest(text):
                Path("mesh.obj").write_text(QUAD + more + text + "\n")
                self.assert_says(self.tile(["#.", ".#"], RULES, "--mesh", "mesh.obj",
                                           "-o", "out.png", status=1), *phrases)
                self.assertFalse(Path("out.png").exists())

    def test_a_list_must_fit_the_mesh(self):
        self.template("mesh")
        Path("mesh.obj").write_text(QUAD + "f 1 2 3 4\n")
        self.assert_says(self.tile(["#.#"], RULES, "--mesh", "mesh.obj", "-o", "out.png", status=1),
                         "map.txt", "3 values", "4 vertices")

    def test_the_mesh_is_never_written_over(self):
        self.template("mesh")
        Path("mesh.csv").write_text(QUAD + "f 1 2 3 4\n")
        self.assert_says(self.tile(["#..#"], RULES, "--mesh", "mesh.csv", "-o", "./mesh.csv",
                                   status=1), "mesh.csv", "overwrite")
        self.assertEqual(Path("mesh.csv").read_text(), QUAD + "f 1 2 3 4\n")


if __name__ == "__main__":
    main()
