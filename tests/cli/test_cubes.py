"""Cubes, checked on the geometry of the modules that are placed."""
import collections
import itertools
import math
from pathlib import Path

from modules import CORNERS, MARKER, corner_offset, cross, instances, write_marked_modules
from support import main, read_csv, read_json
from templates import RULES, TemplateCase, plant, random_voxels, slices
from voxels import determinant, is_closed, read_gltf, triangles, volume, vox_file, vox_model

SYMMETRIES = {"none": 1, "upright": 4, "upright-mirror": 8, "rotate": 24, "mirror": 48}
SIDE = 10
VOXELS = list(itertools.product(range(SIDE), repeat=3))


def voxels_around(vertex):
    return [tuple(int(axis + offset - .5) for axis, offset in zip(vertex, corner_offset(name)))
            for name in CORNERS]


def every_mask():
    groups = [(0, voxels_around(vertex)) for vertex in VOXELS if min(vertex) > 0]
    mixes = [(0, mix) for mix in itertools.product((0, 1), repeat=8)]
    values = plant(groups, mixes, 2)
    assert len({tuple(map(values.get, sites)) for _, sites in groups}) == 256
    return values


def enclosed(faces):
    """How often the surface winds round each voxel's middle, by a ray upwards from near it."""
    windings = collections.Counter()
    for face in faces:
        xs, ys, zs = zip(*face)
        for x, y in itertools.product(*(range(math.floor(min(axis)) - 1, math.ceil(max(axis)))
                                        for axis in (xs, ys))):
            flat = [(px - x - .5013, py - y - .5007) for px, py, _ in face]
            shares = [flat[i - 2][0] * flat[i - 1][1] - flat[i - 2][1] * flat[i - 1][0]
                      for i in range(3)]
            if min(shares) > 0 or max(shares) < 0:
                height = sum(share * z for share, z in zip(shares, zs)) / sum(shares)
                for z in range(math.ceil(height - .5)):
                    windings[x, y, z] += 1 if shares[0] > 0 else -1
    return {voxel: count for voxel, count in windings.items() if count}


class Cubes(TemplateCase):
    def scene(self, values, *words, terrains=2):
        self.tile_cleanly(slices(values, terrains), "--outside", "empty", "-o", "out.glb", *words)

    def assert_encloses(self, values):
        faces = [[tuple(round(axis, 4) for axis in point) for point in face]
                 for face in triangles("out.glb")]
        self.assertTrue(is_closed(faces))
        self.assertGreater(volume(faces), 0)
        self.assertGreater(min(math.hypot(*cross(*([q - p for p, q in zip(a, end)]
                                                   for end in (b, c)))) for a, b, c in faces), 1e-3)
        self.assertEqual(enclosed(faces), {voxel: 1 for voxel, value in values.items() if value})

    def test_the_template_encloses_exactly_the_voxels(self):
        values = every_mask()
        for symmetry in SYMMETRIES:
            with self.subTest(symmetry):
                self.template("cube", art="tiles.gltf", symmetry=symmetry)
                self.scene(values)
                self.assert_encloses(values)

    def test_three_terrains_are_closed_too(self):
        for seed, symmetry in enumerate(SYMMETRIES):
            with self.subTest(symmetry):
                values = random_voxels((6, 5, 4), 3, seed)
                self.template("cube", art="tiles.glb", symmetry=symmetry, terrains=3)
                self.scene(values, terrains=3)
                self.assert_encloses(values)

    def test_pipes_reach_exactly_their_neighbours(self):
        values = random_voxels((10, 10, 10), 2)
        steps = [step for step in itertools.product((-1, 0, 1), repeat=3) if math.hypot(*step) == 1]
        for symmetry in SYMMETRIES:
            self.template("cube", art="tiles.glb", family="edge", symmetry=symmetry)
            self.scene(values)
            masks = set()
            for name, meshes in instances("out.glb"):
                at = [int(axis) for axis in name.split()[0].split(",")]
                reached = tuple(any(sum(s * (p - a - .5) for s, p, a in zip(step, point, at)) > .499
                                    for point in meshes[0]) for step in steps)
                self.assertEqual(reached, tuple(
                    values.get(tuple(a + s for a, s in zip(at, step))) == 1 for step in steps))
                masks.add(reached)
            self.assertEqual(len(masks), 64)

    def marked_modules(self, symmetry):
        write_marked_modules(self.template("cube", art="tiles.glb", symmetry=symmetry))
        self.save({**read_json(RULES), "sheets": {"tiles": {"modules": "mine.gltf"}}})

    def test_nested_modules_land_on_their_corners(self):
        values = every_mask()
        for symmetry, most in SYMMETRIES.items():
            with self.subTest(symmetry):
                self.marked_modules(symmetry)
                self.scene(values, "-o", "out.json")
                scene = dict(instances("out.glb"))
                placements = read_json()["layers"][0]["placements"]
                self.assertEqual(len(placements), (SIDE + 1) ** 3)
                for placed in placements:
                    self.check_markers(placed, scene, values)
                matrices = {tuple(placed["matrix"]) for placed in placements}
                self.assertLessEqual(len(matrices), most)
                self.assertEqual(any(determinant(m[:3], m[3:6], m[6:]) < 0 for m in matrices),
                                 "mirror" in symmetry)
                self.assertEqual(all(m[8] == 1 for m in matrices), most < 24)

    def check_markers(self, placed, scene, values):
        at, matrix = placed["at"], placed["matrix"]
        markers = scene.get("%d,%d,%d " % tuple(at) + placed["module"], [])
        self.assertEqual(sorted(tuple(map(math.floor, points[0])) for points in markers),
                         sorted(filter(values.get, voxels_around(at))))
        x, y, z = MARKER[2]
        tip = [sum(m * v for m, v in zip(matrix[3 * row:], (-x / 2, -z / 2, y / 2)))
               for row in range(3)]
        for points in markers:
            self.assertEqual([abs(p - c) for p, c in zip(points[0], placed["center"])], [.25] * 3)
            self.assertEqual([b - a for a, b in zip(points[0], points[2])], tip)

    def test_a_scene_carries_its_texture_and_shares_its_mesh(self):
        self.marked_modules("mirror")
        self.scene(random_voxels((3, 3, 3), 2), "-o", "out.gltf")
        for path in ("out.glb", "out.gltf"):
            document, buffer = read_gltf(path)
            view = document["bufferViews"][document["images"][0]["bufferView"]]
            self.assertEqual(buffer[view.get("byteOffset", 0):][:view["byteLength"]],
                             Path("paint.png").read_bytes())
            self.assertEqual([len(document[key]) for key in ("meshes", "materials")], [1, 1])

    def test_slices_csv_and_vox_agree(self):
        self.template("cube", art="tiles.glb", symmetry="rotate", terrains=3)
        values = random_voxels((5, 4, 3), 3)
        rows = slices(values, 3)
        Path("map.csv").write_text("\n".join(",".join(row.replace(".", "0")) for row in rows))
        # MagicaVoxel's y runs north.
        Path("map.vox").write_bytes(vox_file(vox_model(
            (5, 4, 3), [(x, 3 - y, z, value) for (x, y, z), value in values.items() if value])))
        self.tile_cleanly(rows, "-o", "out.glb", "-o", "out.csv", "-o", "out.json")
        for path in ("map.csv", "map.vox"):
            self.run_command("tile", path, "--rules", RULES, "--strict", "-o", "again.glb")
            self.assertEqual(Path("again.glb").read_bytes(), Path("out.glb").read_bytes())
        written = Path("out.csv").read_text().split("\n\n")
        self.assertEqual([len(each.split()) for each in written], [5] * 4)
        Path("out.csv").write_text("\n".join(written))
        self.assertEqual([number % 2 ** 26 for row in read_csv() for number in row],
                         read_json()["layers"][0]["tiles"])

    def test_a_region_is_those_columns_of_the_whole(self):
        self.template("cube", art="tiles.glb", symmetry="upright")
        values = random_voxels((5, 4, 3), 2)
        self.scene(values, "-o", "out.json")
        self.scene(values, "-o", "part.json", "--region", "1,2,3,2")
        self.assertEqual(read_json("part.json")["layers"][0]["placements"],
                         [placed for placed in read_json()["layers"][0]["placements"]
                          if 1 <= placed["at"][0] < 4 and 2 <= placed["at"][1] < 4])

    def test_bad_maps_name_the_place(self):
        self.template("cube", art="tiles.glb", symmetry="mirror", terrains=3)
        model = vox_file(vox_model((2, 2, 2), [(0, 0, 0, 1)]))
        for name, data, phrases in [
            ("a.txt", b"11\n11\n\n11\n", ("a.txt:4", "1 row", "first has 2")),
            ("b.txt", b"11\n11\n\n11\n1?\n", ("b.txt:5", "?")),
            ("c.csv", b"1,1\n\n1,7\n", ("c.csv:3", "7")),
            ("d.vox", model[:-3], ("d.vox", "cut short")),
            ("e.vox", b"not voxels at all, but text", ("e.vox", "MagicaVoxel")),
            ("f.vox", vox_file(vox_model((2, 2, 2), [(0, 5, 0, 1)])), ("f.vox", "outside")),
            ("g.vox", vox_file(vox_model((2, 2, 2), [(1, 1, 1, 9)])),
             ("g.vox", "voxel 1,0,1", "entry 9")),
        ]:
            with self.subTest(name):
                Path(name).write_bytes(data)
                self.assert_says(self.run_command("tile", name, "--rules", RULES, "-o", "out.glb",
                                                  status=1), *phrases)

    def test_bad_modules_name_the_place(self):
        self.marked_modules("mirror")
        good = Path("mine.gltf").read_text()
        for old, new, phrases in [
            ("tile-10000000", "tile-1000000", (RULES, "DNW", "tile-10000000")),
            ("paint.png", "lost.png", ("mine.gltf", "lost.png")),
            ('"mesh": 0', '"mesh": 4', ("mine.gltf", "nodes[", "mesh")),
            ('"byteLength": 60', '"byteLength": 600', ("mine.gltf", "600")),
            ('"scene": 0', '"extensionsRequired": ["EXT_odd"]', ("mine.gltf", "EXT_odd")),
            ('"scene": 0', '"scene" 0', ("mine.gltf:1",)),
        ]:
            with self.subTest(new):
                Path("mine.gltf").write_text(good.replace(old, new))
                self.assert_says(self.tile(["#."], RULES, "-o", "out.glb", status=1), *phrases)

    def test_modules_are_never_written_over(self):
        self.marked_modules("mirror")
        before = Path("mine.gltf").read_bytes()
        self.assert_says(self.tile(["#."], RULES, "-o", "mine.gltf", status=1), "overwrite")
        self.assertEqual(Path("mine.gltf").read_bytes(), before)
        self.assert_says(self.tile(["#."], RULES, "-o", "out.png", status=2), "cube", ".glb")


if __name__ == "__main__":
    main()
