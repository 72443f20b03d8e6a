"""Godot 4's files, typed here or written by us, against a model of how the engine draws them."""
import itertools
import shutil
from pathlib import Path

import godot_files as gd
from support import (NEIGHBOURS, ROOT, Case, every_neighbourhood, main, noise, picture, random_map,
                     read_csv, read_json, reduce_blob)

BLOB = sorted({reduce_blob(mask) for mask in range(256)})
SIDES = [mask for mask in BLOB if not mask & 165]


def tile(name, centre, peering, terrain_set=0, **keys):
    lines = {"terrain_set": terrain_set, "terrain": centre, **keys,
             **{f"terrains_peering_bit/{key}": value for key, value in peering.items()}}
    return f"{name} = {name.split('/')[1]}\n" + "".join(
        f"{name}/{key} = {value}\n" for key, value in lines.items() if value != -1)


def masked(mask, own=0, other=-1, among=255):
    return {name: own if mask >> bit & 1 else other
            for bit, name in enumerate(gd.PEERING) if among >> bit & 1}


def row_of(masks, row=0, own=0, other=-1, among=255):
    return "".join(tile(f"{i}:{row}/0", own, masked(mask, own, other, among))
                   for i, mask in enumerate(masks))


def tileset(atlases, mode=0, names=("land",), keys="tile_size = Vector2i(4, 4)\n"):
    """Writes set.tres, whose source 3 * n is n.png."""
    text = '[gd_resource type="TileSet" load_steps=3 format=3 uid="uid://b1"]\n\n'
    for n in range(len(atlases)):
        noise(200, 60, n).save(f"{n}.png")
        text += f'[ext_resource type="Texture2D" path="res://{n}.png" id="{n + 1}_a"]\n'
    for n, atlas in enumerate(atlases):
        size = "" if "region_size" in atlas else "texture_region_size = Vector2i(4, 4)\n"
        text += (f'\n[sub_resource type="TileSetAtlasSource" id="atlas{n}"]\n'
                 f'texture = ExtResource("{n + 1}_a")\n{size}{atlas}')
    text += f"\n[resource]\n{keys}terrain_set_0/mode = {mode}\n"
    text += "".join(f'terrain_set_0/terrain_{i}/name = "{name}"\n' for i, name in enumerate(names))
    text += "".join(f'sources/{3 * n} = SubResource("atlas{n}")\n' for n in range(len(atlases)))
    Path("set.tres").write_text(text)
    return "set.tres"


def scene(cells, form="base64", path="in.tscn"):
    data = ('type="TileMap" parent="."]\nformat = 2\nlayer_0/tile_data' if form == "ints" else
            'type="TileMapLayer" parent="."]\ntile_map_data')
    Path(path).write_text(
        '[gd_scene format=4]\n\n[ext_resource type="TileSet" path="res://set.tres" id="1"]\n\n'
        '; a comment\n[node name="Root" type="Node2D" groups=["a]", "b"]]\n'
        'editor_description = "two\n[lines] \\" here"\nmetadata/list = [{\n"a": 1\n}]\n\n'
        f'[node name="Ground" {data} = {gd.encode(cells, form)}\ntile_set = ExtResource("1")\n')
    return path


def cells_in(path):
    lines = Path(path).read_text().splitlines()
    return gd.decode(next(line for line in lines if "_data = " in line).split(" = ")[1])


def painted(rows, symbol="1"):
    return {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each in symbol}


def mask_at(cells, x, y):
    return reduce_blob(sum(1 << bit for bit, (dx, dy) in enumerate(NEIGHBOURS)
                           if (x + dx, y + dy) in cells))


class InProject(Case):
    def setUp(self):
        super().setUp()
        Path("project.godot").write_text("config_version=5\n")

    def assert_drawn_alike(self, rows, rules, *words, seconds=0, root="."):
        """The scene, as Godot would draw it, is our picture."""
        result = self.tile(rows, rules, "-o", "out.tscn", "-o", "out.png", "-o", "out.json",
                           "--time", int(seconds * 1000), *words)
        self.assert_same_picture(gd.draw("out.tscn", read_json()["grid"]["picture"], root, seconds),
                                 "out.png")
        return result


class AsRules(InProject):
    def test_corners_and_sides(self):
        rows = [row.replace("#", "1") for row in every_neighbourhood()]
        self.tile(rows, tileset([row_of(BLOB)]), "-o", "out.csv", "--strict")
        cells, out = painted(rows), read_csv()
        for x, y in itertools.product(range(64), repeat=2):
            if x < 63 and y < 63 and x and y:
                self.assertEqual(out[y][x], BLOB.index(mask_at(cells, x, y)) if (x, y) in cells else
                                 -1)

    def test_corners_go_on_the_dual_grid(self):
        corners = [gd.PEERING[bit] for bit in (0, 2, 5, 7)]
        atlas = "".join(tile(f"{n}:0/0", int(n > 0),
                             {name: n >> i & 1 for i, name in enumerate(corners)})
                        for n in range(16))
        rows = random_map(9, 7, "12")
        self.assert_drawn_alike(rows, tileset([atlas], 1, ["sea", "land"]), "-o", "out.csv",
                                "--strict")
        land = painted(rows, "2")
        self.assertEqual([row[1:-1] for row in read_csv()[1:-1]], [
            [sum(1 << i for i in range(4) if (x + i % 2, y + i // 2) in land) for x in range(8)]
            for y in range(6)])
        self.run_command("tile", "out.tscn", "-o", "back.csv", "--strict")
        self.assertEqual(read_csv("back.csv"), read_csv())

    def test_a_terrain_joins_those_drawn_over_it(self):
        atlas = row_of(BLOB, 0, 0, 2) + row_of(BLOB, 1, 2, 1) + row_of([255], 2, 1)
        rows = random_map(12, 12, "1123")
        self.tile(rows, tileset([atlas], 0, ["dirt", "sea", "grass"]), "--outside", "sea", "-o",
                  "out.csv", "--strict")
        self.assertEqual(read_csv(), [
            [BLOB.index(mask_at(painted(rows), x, y)) if each == "1" else 100 if each == "2" else
             50 + BLOB.index(mask_at(painted(rows, "13"), x, y)) for x, each in enumerate(row)]
            for y, row in enumerate(rows)])

    def test_a_terrain_with_tiles_for_two_others(self):
        atlas = (row_of(SIDES, 0, 2, 0, 90) + row_of(SIDES, 1, 2, 1, 90)
                 + row_of([90], 2, 0, among=90)
                 + row_of([90], 3, 1, among=90))
        rules = tileset([atlas], 2, ["sea", "sand", "road"])
        rows = ["1111111", "1331311", "1111111"]
        for other, first in ("1", 0), ("2", 1):
            self.assert_drawn_alike([row.replace("1", other) for row in rows], rules, "--strict")
            top = {at: each for _, _, cells in gd.layers("out.tscn") for at, each in cells.items()}
            self.assertEqual([top[x, 1][1:3] for x in (1, 2, 4)],
                             [(SIDES.index(mask), first) for mask in (16, 8, 0)])

    def test_flips_sources_gaps_sizes_and_frames(self):
        first = ("margins = Vector2i(9, 2)\nseparation = Vector2i(1, 3)\n"
                 "0:0/animation_columns = 2\n0:0/animation_separation = Vector2i(1, 0)\n"
                 "0:0/animation_speed = 2.0\n"
                 + "".join(f"0:0/animation_frame_{i}/duration = 1.0\n" for i in range(3))
                 + tile("0:0/0", 0, masked(8)) + tile("0:0/4", 0, masked(16), flip_h="true")
                 + tile("0:0/5", 0, masked(2), transpose="true")
                 + tile("0:0/6", 0, masked(64), transpose="true", flip_v="true"))
        second = ("1:1/size_in_atlas = Vector2i(1, 2)\n"
                  + tile("1:1/0", 0, masked(0), texture_origin="Vector2i(-1, 2)")
                  + tile("3:0/0", 0, masked(24)) + tile("3:0/1", 0, masked(66)))
        rows = ["........", ".111..1.", "......1.", "..1...1.", "........"]
        for seconds in 0, 0.6, 1.1:
            self.assert_drawn_alike(rows, tileset([first, second], 2), "--strict", seconds=seconds)
        self.assertEqual(cells_in("out.tscn"), {
            (1, 1): (0, 0, 0, 4), (2, 1): (3, 3, 0, 0), (3, 1): (0, 0, 0, 0), (6, 1): (0, 0, 0, 6),
            (6, 2): (3, 3, 0, 1), (6, 3): (0, 0, 0, 5), (2, 3): (3, 1, 1, 0)})
        self.assertEqual(gd.read("out.tscn")[1].attributes["path"], "res://set.tres")
        self.run_command("pack", "set.tres", "-o", "set.knit")
        self.tile(rows, "set.knit", "-o", "packed.png", "--time", 1100)
        self.assert_same_picture("packed.png", "out.png")
        self.assert_drawn_alike(rows, "set.knit", seconds=1.1)
        noise(4, 4).save("sheet.png")
        rules = self.ruleset(imports={"set": "set.tres"}, layers=[{"import": "set"}],
                             terrains=[{"name": "land", "symbol": "1"}])
        self.tile(rows, rules, "-o", "imported.png", "--time", 1100)
        self.assert_same_picture("imported.png", "out.png")

    def test_probabilities(self):
        atlas = "".join(tile(f"{i}:0/0", 0, masked(255), probability=weight)
                        for i, weight in enumerate([0.5, 1.5, 0.0]))
        self.tile(["1" * 100] * 100, tileset([atlas]), "-o", "out.csv")
        chosen = sum(read_csv(), [])
        self.assertEqual(set(chosen), {0, 1})
        self.assertAlmostEqual(chosen.count(0), 2500, delta=200)

    def test_every_shape_and_layout(self):
        """Each side is marked just where the cell that is drawn beyond it is painted."""
        for shape, layout, vertical in itertools.product((1, 2, 3), range(6), (0, 1)):
            ways = {"top_left": (-1, -1), "top_right": (1, -1), "bottom_left": (-1, 1),
                    "bottom_right": (1, 1)}
            ways = {name: (x * (4 if shape == 1 or not vertical else {2: 8, 3: 6}[shape]),
                           y * (4 if shape == 1 or vertical else {2: 8, 3: 6}[shape]))
                    for name, (x, y) in ways.items()}
            if shape > 1:
                ways.update({"top": (0, -8), "bottom": (0, 8)} if vertical else
                            {"left": (-8, 0), "right": (8, 0)})
            atlas = "texture_region_size = Vector2i(8, 8)\n" + "".join(
                tile(f"{n % 16}:{n // 16}/0", 0,
                     {f"{name}_side": 0 for i, name in enumerate(ways) if n >> i & 1})
                for n in range(1 << len(ways)))
            tileset([atlas], 2, keys=f"tile_shape = {shape}\ntile_layout = {layout}\n"
                    f"tile_offset_axis = {vertical}\ntile_size = Vector2i(8, 8)\n")
            cells = {(x - 3, y - 3): (0, 0, 0, 0) for x, y in painted(random_map(7, 7, "11."))}
            with self.subTest(shape=shape, layout=layout, vertical=vertical):
                self.run_command("retile", scene(cells), "-o", "mended.tscn", "--strict")
                centres = {at: gd.centre(gd.read("set.tres")[-1], *at) for at in cells}
                self.assertEqual(
                    {at: each[1] + 16 * each[2] for at, each in cells_in("mended.tscn").items()},
                    {at: sum(1 << i for i, (dx, dy) in enumerate(ways.values())
                             if (x + dx, y + dy) in centres.values())
                     for at, (x, y) in centres.items()})
                self.run_command("tile", "in.tscn", "-o", "out.tscn", "-o", "out.png", "-o",
                                 "out.json")
                self.assertEqual(cells_in("out.tscn"), cells_in("mended.tscn"))
                self.assert_same_picture(gd.draw("out.tscn", read_json()["grid"]["picture"]),
                                         "out.png")

    def test_a_missing_image_stops_only_pictures(self):
        rules = tileset([row_of(BLOB)])
        Path("0.png").unlink()
        self.tile(["11"], rules, "-o", "out.tscn", "-o", "out.csv")
        self.run_command("retile", "out.tscn", "--check")
        self.assert_says(self.tile(["11"], rules, "-o", "out.png", status=1), "0.png")

    def test_sets_by_number_or_terrain(self):
        atlas = tile("0:0/0", 0, masked(255)) + tile("1:0/0", 0, masked(90), 1)
        rules = tileset([atlas], keys='tile_size = Vector2i(4, 4)\nterrain_set_1/mode = 2\n'
                        'terrain_set_1/terrain_0/name = "Path"\n')
        for rows, words, tiles in (["12"], [], [0, 1]), (["1"], ["--set", 1],
                                                         [1]), (["1"], ["--set", "path"], [1]):
            self.tile(rows, rules, "-o", "out.csv", *words)
            self.assertEqual(read_csv(), [tiles])
        self.assert_says(self.tile(["1"], rules, "-o", "out.csv", "--set", "x", status=1),
                         "0: land; 1: Path")

    def test_bad_files(self):
        tileset([row_of(SIDES)], 2)
        good = {name: Path(name).read_text()
                for name in ("set.tres", scene({(0, 0): (0, 0, 0, 0)}))}
        for name, old, new, phrase in [
                ("set.tres", "0:0/0/terrain = 0", "0:0/0/terrain = 7",
                 "set.tres:10: 0:0/0/terrain"),
                ("set.tres", "size = Vector2i(4, 4)", "size = Vector2i(0, 4)", "from 1 to 4096"),
                ("set.tres", "Vector2i(4, 4)", "Vector2i(4, 4", "never closed"),
                ("set.tres", 'SubResource("atlas0")', 'SubResource("x")', "declares no"),
                ("set.tres", "[resource]", "<<<<<<< HEAD\n[resource]", "conflict"),
                ("set.tres", "[gd_resource", "RSRC[", "saved as text"),
                ("in.tscn", "res://set.tres", "res://gone.tres", "needs res://gone.tres"),
                ("in.tscn", 'Array("AAAA', 'Array("', "middle of a cell"),
                ("in.tscn", 'Array("AAAA', 'Array("AQAA', "format 1"),
                ("in.tscn", 'Array("AAAA', 'Array("A?AA', "base64")]:
            Path(name).write_text(good[name].replace(old, new, 1))
            self.assert_says(self.run_command("retile", "in.tscn", "-o", "out.tscn", status=1),
                             phrase)
            self.assertFalse(Path("out.tscn").exists())
            Path(name).write_text(good[name])
        scene({(-32768, -32768): (0, 0, 0, 0), (32767, 32767): (0, 0, 0, 0)})
        self.assert_says(self.run_command("tile", "in.tscn", "-o", "out.csv", status=1),
                         "65536x65536")


class Retile(InProject):
    def setUp(self):
        super().setUp()
        tileset([row_of(BLOB) + tile("0:1/0", 0, masked(255)) + "1:1/0 = 0\n"])
        self.cells = {(x - 5, y - 4) for x, y in painted(random_map(14, 12, "111111."))}
        self.right = {at: (0, BLOB.index(mask_at(self.cells, *at)), 0, 0)
                      for at in sorted(self.cells)}
        self.right[40, 2] = (0, 1, 1, 0x5000)

    def test_only_the_cells_change(self):
        for form, mask in itertools.product(["base64", "bytes", "ints"], [0, 255]):
            scene(self.right, form, "right.tscn")
            wrong = {at: (0, BLOB.index(mask), 0, 0) if at in self.cells else each
                     for at, each in self.right.items()}
            count = sum(wrong[at] != self.right[at] for at in wrong)
            result = self.run_command("retile", scene(wrong, form), "--check", status=1)
            self.assertIn(f"{count} cells are stale", result.stderr)
            self.assertIn("Ground: the tile at -4,-4 is stale", result.stdout)
            self.run_command("retile", "in.tscn", "-o", "in.tscn")
            inside = {at: (0, 46, 0, 0) if each == (0, 0, 1, 0) else each
                      for at, each in cells_in("in.tscn").items()}
            self.assertEqual(inside, self.right)
            self.assertEqual(Path("in.tscn").read_text(),
                             Path(scene(cells_in("in.tscn"), form, "typed.tscn")).read_text())

    def test_a_file_that_is_right_comes_back_as_it_was(self):
        text = Path(scene(self.right)).read_bytes()
        for saved in (text, b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"),
                      text.replace(b" = ", b"=").strip()):
            Path("in.tscn").write_bytes(saved)
            self.run_command("retile", "in.tscn", "-o", "out.tscn", "--seed", 9)
            self.assertEqual(Path("out.tscn").read_bytes(), saved)

    def test_reroll_changes_only_variants(self):
        self.run_command("retile", scene(self.right), "-o", "out.tscn", "--reroll")
        changed = {(self.right[at], each)
                   for at, each in cells_in("out.tscn").items() if each != self.right[at]}
        self.assertEqual(changed, {((0, 46, 0, 0), (0, 0, 1, 0))})

    def test_paths_side_by_side_and_flipped_cells_stay(self):
        cells = {(x, y): (0, BLOB.index(mask), 0, 0) for y in (0, 1)
                 for x, mask in enumerate([16, 24, 8])}
        cells[2, 0] = (0, BLOB.index(16), 0, 0x1000)
        self.run_command("retile", scene(cells), "--check")
        cells[1, 1] = (0, 0, 0, 0)
        self.run_command("retile", scene(cells), "-o", "out.tscn")
        self.assertEqual(cells_in("out.tscn"),
                         {at: (0, BLOB.index(mask_at(cells, *at)), 0, 0) for at in cells})

    def test_a_relative_path_follows_the_scene(self):
        Path("in.tscn").write_text(Path(scene(self.right)).read_text().replace("res://", ""))
        Path("a b").mkdir()
        self.run_command("retile", "in.tscn", "-o", "a b/out.tscn")
        self.assertIn('path="../set.tres"', Path("a b/out.tscn").read_text())

    def test_explain_counts_as_the_scene_does(self):
        said = self.run_command("explain", scene(self.right), "--at", "-4,-4").stdout
        self.assertIn("Cell -4,-4 is land", said)
        self.assertIn(f"mask {mask_at(self.cells, -4, -4)} ", said)

    def test_other_rules_on_a_scene(self):
        noise(32, 24).save("sheet.png")
        self.run_command("tile", scene(self.right), "--rules", "sheet.png", "--layout", "full-256",
                         "--tile-size", 1,
                         "--columns", 16, "--outside", "empty", "-o", "out.csv")
        self.assertEqual({(x - 5, y - 4) for y, row in enumerate(read_csv())
                          for x, n in enumerate(row) if n >= 0}, self.cells)
        self.assert_says(self.run_command("retile", "in.tscn", "--check", "--rules", "sheet.png",
                                          status=1), "--into")


class Written(InProject):
    def setUp(self):
        super().setUp()
        noise(64, 64).save("sheet.png")

    def test_the_examples(self):
        for name, words in ("island", ["island/island.txt"]), ("hex", ["hex/hex.txt"]), (
                "cavern", ["cavern/blocks.txt", "--plane", "walls=cavern/walls.txt"]):
            shutil.copytree(ROOT / "examples" / name, name)
            self.run_command("tile", *words, "--rules", f"{name}/{name}.knit.json", "--time", 450,
                             "-o", "out.tscn", "-o", "out.png", "-o", "out.json")
            self.assert_same_picture(gd.draw("out.tscn", read_json()["grid"]["picture"],
                                             seconds=0.45), "out.png")

    def test_sets_read_back(self):
        turned = {"none": [0, 0], "T": [1, 0], "T B": [2, 0], "T R": [3, 0], "T R B": [4, 0],
                  "90": [5, 0]}
        rows = random_map(12, 9, "aa.")
        for grid, each in [
                ("square", {"layout": "godot-blob-12x4", "origin": [1, 2]}),
                ("square", {"layout": "rpgmaker-a2", "frames": [[0, 0], [2, 0]]}),
                ("square", {"layout": "edge-4x4", "frames": [[0, 0], [4, 0], [0, 5], [4, 5]]}),
                ("square", {"layout": "edge-4x4", "frames": [[0, 0], [4, 0], [8, 0], [4, 0]]}),
                ("square", {"layout": "edge-4x4", "frames": [[0, 0], [1, 0]]}),
                ("square", {"family": "edge", "symmetry": "rotate", "tiles": turned}),
                ("square", {"family": "horizontal",
                            "tiles": {"none": [0, 0], "L": [1, 0], "R": [0, 0], "L R": [1, 0]}}),
                ("isometric", {"family": "edge", "symmetry": "rotate", "tiles": turned}),
                ("staggered-columns", {"layout": "godot-blob-12x4"})]:
            with self.subTest(grid=grid, set=each):
                rules = self.ruleset([{"terrain": "a", **each}], grid=grid)
                self.assert_drawn_alike(rows, rules, "--strict", seconds=0.7)
                self.run_command("retile", "out.tscn", "--check", "--strict")
                self.tile([row.replace("a", "1") for row in rows], "out.tileset.tres", "--time",
                          700,
                          "-o", "back.png", "--strict")
                self.assert_same_picture("back.png", "out.png")

    def test_corner_scenes_read_back(self):
        for grid, outside in itertools.product(["square", "isometric", "staggered"],
                                               ["extend", "empty", "top=empty"]):
            with self.subTest(grid=grid, outside=outside):
                rules = self.ruleset([{"terrain": "a", "layout": "dual-grid-4x4"}], grid=grid)
                self.assert_drawn_alike(random_map(9, 8, "a."), rules, "--outside", outside)
                if grid != "staggered" or outside == "empty":
                    self.run_command("retile", "out.tscn", "--check", "--strict")

    def test_hex_corners_read_back(self):
        for grid, coordinates in itertools.product(["hex", "hex-flat"], ["odd", "even", "axial"]):
            with self.subTest(grid=grid, coordinates=coordinates):
                sets = [{"terrain": "a", "family": "corner", "columns": 8,
                         "tiles": [None, *range(1, 64)]}]
                keys = {"grid": {"kind": grid, "coordinates": coordinates}, "tile_size": 8}
                rules = self.ruleset(layers=[{"from_cells": "highest", "sets": sets}], **keys)
                self.assert_drawn_alike(random_map(9, 8, "a.."), rules, "--strict")
                self.run_command("retile", "out.tscn", "--check", "--strict")
                self.run_command("tile", "out.tscn", "-o", "back.png", "--strict")
                self.assert_same_picture("back.png", "out.png")
        result = self.tile(["a"], self.ruleset([{**sets[0], "tiles": list(range(16))}], **keys),
                           "-o", "out.tscn", status=1)
        self.assert_says(result, "triangles", "from_cells")

    def test_marks_are_those_of_the_masks(self):
        noise(64, 64).save("sheet.png")
        result = self.run_command("convert", "sheet.png", "--layout", "full-256", "-o", "out.tres")
        self.assertIn("across a corner alone", result.stderr)
        written = gd.read("out.tres")[-1]
        for mask in range(256):
            peering = {name: 0 for name, value in masked(mask).items() if value == 0}
            self.assertEqual(gd.marks(written, (0, mask % 16, mask // 16, 0)),
                             (0, 0, peering) if mask in BLOB else (-1, -1, {}))

    def test_paths_start_from_the_project(self):
        Path("game/art \"é\"").mkdir(parents=True)
        Path("game/levels").mkdir()
        Path("project.godot").rename("game/project.godot")
        shutil.copy("sheet.png", "game/art \"é\"/sheet.png")
        for sheet, path in ("game/art \"é\"/sheet.png",
                            "art \"é\"/sheet.png"), ("sheet.png", "levels/out.tileset.sheet.png"):
            result = self.tile(["##"], sheet, "--layout", "edge-4x4", "-o", "game/levels/out.tscn",
                               "-o", "out.png")
            self.assertNotIn("project.godot", result.stdout)
            self.assertEqual(gd.read("game/levels/out.tileset.tres")[1].attributes["path"], "res://"
                             + path)
            self.assert_same_picture(gd.draw("game/levels/out.tscn", (0, 0, 32, 16), "game"),
                                     "out.png")
        result = self.tile(["##"], "sheet.png", "--layout", "edge-4x4", "-o", "out.tscn", "-o",
                           "named.tres")
        self.assertIn("no project.godot", result.stdout)
        self.assertEqual(gd.read("out.tscn")[1].attributes["path"], "res://named.tres")

    def test_a_colour_key_and_quarter_tiles(self):
        key = "#%02x%02x%02x" % picture("sheet.png").getpixel((1, 1))[:3]
        rules = self.ruleset([{"terrain": "a", "layout": "edge-4x4"}],
                             sheets={"sheet": {"image": "sheet.png", "color_key": key}})
        self.assert_drawn_alike(random_map(9, 9, "a."), rules)
        self.assert_drawn_alike(random_map(9, 9, "a."),
                                self.ruleset([{"terrain": "a", "layout": "rpgmaker-a2"}],
                                             quarter_tiles=True))

    def test_patterns_off_the_grid_and_translucent(self):
        patterns = [{"match": ["???", "?a.", "???"], "flip": "x", "draw": [1, 0], "jitter": [1, 1],
                     "opacity": 0.5},
                    {"match": "a", "draw": [2, 0], "opacity": 0.25}]
        self.tile(random_map(9, 9, "a."), self.ruleset([{"patterns": patterns}]), "-o", "out.tscn",
                  "-o", "out.png")
        self.assertIn("flip_h", Path("out.tscn").read_text())
        self.assert_same_picture(gd.draw("out.tscn", (0, 0, 36, 36)), "out.png", tolerance=2)

    def test_names_stay_text(self):
        name = 'a "b" \\ [é] ; 草'
        rules = self.ruleset(terrains=[{"name": name, "symbol": "a"}],
                             layers=[{"name": name + "/.",
                                      "sets": [{"terrain": name, "layout": "edge-4x4"}]}])
        self.assert_drawn_alike(["aa"], rules)
        self.assertEqual(gd.text(gd.read("out.tileset.tres")[-1]["terrain_set_0/terrain_0/name"]),
                         name)
        self.run_command("tile", "out.tscn", "--set", name, "-o", "back.png")
        self.assert_same_picture("back.png", "out.png")

    def test_into_keeps_ids_and_other_work(self):
        physics = "1:0/0/physics_layer_0/polygon_0/points = PackedVector2Array(0, 0, 1, 1, 0, 1)\n"
        atlas = ("1:0/0 = 0\n" + physics + "1:0/3 = 3\n1:0/3/modulate = Color(1, 0, 0, 1)\n"
                 + tile("9:9/0", 0, masked(90)) + tile("0:0/0", 1, masked(90, 1))
                 + "2:0/size_in_atlas = Vector2i(2, 1)\n2:0/0 = 0\n")
        before = Path(tileset(["0:0/0 = 0\n", atlas], 2, ["old", "b"])).read_text()
        rules = self.ruleset([{"terrain": "a", "layout": "godot-blob-12x4", "origin": [0, 5]},
                              {"terrain": "b", "layout": "edge-4x4"}],
                             sheets={"sheet": {"image": "1.png"}})
        self.run_command("convert", rules, "--into", "set.tres")
        after = Path("set.tres").read_text()
        lost = [line for line in before.splitlines() if line not in after.splitlines()]
        self.assertTrue(all(line.startswith(("0:0/0/terrains_peering_bit", "[gd_resource"))
                            for line in lost), lost)
        written = gd.read("set.tres")[-1]
        self.assertEqual([gd.marks(written, (3, *at, 0))[:2]
                          for at in [(0, 0), (1, 0), (2, 0), (0, 5)]],
                         [(0, 1), (0, 1), (-1, -1), (1, 0)])
        self.assertEqual([key for key in written if key.startswith("sources")],
                         ["sources/0", "sources/3", "sources/4"])
        self.run_command("convert", rules, "--into", "set.tres")
        self.assertEqual(Path("set.tres").read_text(), after)
        rows = random_map(12, 12, "ab.")
        self.tile(rows, rules, "-o", "ours.png")
        self.assert_drawn_alike([row.replace("a", "3").replace("b", "2") for row in rows],
                                "set.tres", "--strict")
        self.assert_same_picture("out.png", "ours.png")
        result = self.run_command("convert", "sheet.png", "--layout", "edge-4x4", "--into",
                                  "set.tres", status=1)
        self.assert_says(result, "4x4", "16x16")

    def test_a_tileset_that_godot_has_saved_is_not_replaced(self):
        Path("out.tileset.tres").write_text('[gd_resource type="TileSet" format=3]\n')
        self.assertIn("did not write", self.tile(["#"], "sheet.png", "--layout", "edge-4x4", "-o",
                                                 "out.tscn", status=1).stderr)


if __name__ == "__main__":
    main()
