"""Rules written for LDtk: a model of the editor runs them, and must draw what tileknit draws."""
import itertools
from pathlib import Path

from ldtk import Model, by, draw, group, instance, layer, level, load, project, rule, save
from support import Case, main, noise, picture, random_map, read_csv

BLOB = {"layout": "godot-blob-12x4"}
CORNERS = {"layout": "corner-4x4"}


def wang_tiles(marks, places):
    return {" ".join(mix): [index % 12, index // 12]
            for index, mix in enumerate(itertools.product(marks, repeat=places))}


class Writing(Case):
    def setUp(self):
        super().setUp()
        noise(48, 96, alphas=(0, 255, 255)).save("sheet.png")

    def assert_editor_agrees(self, path):
        content = load(path)
        for place in content["all"]:
            self.assertEqual([each["layerDefUid"] for each in place["layerInstances"]],
                             [each["uid"] for each in content["defs"]["layers"]])
            for placed in place["layerInstances"]:
                self.assertTrue(placed["autoLayerTiles"] == Model(content, place, placed).tiles())
        uids = [each["uid"] for each in content["defs"]["tilesets"] + content["defs"]["layers"]]
        uids += [each["uid"] for definition in content["defs"]["layers"]
                 for rules in definition["autoRuleGroups"] for each in (rules, *rules["rules"])]
        self.assertEqual(len(uids), len(set(uids)))
        self.assertLess(max(uids), content["nextUid"])

    def assert_carried(self, sets, symbols=".abc", words=(), **keys):
        rows = random_map(13, 11, symbols + symbols[1] * 2)
        self.tile(rows, self.ruleset(sets, **keys), "-o", "out.png", "-o", "out.ldtk", *words)
        self.assert_editor_agrees("out.ldtk")
        self.assert_same_picture("out.png", draw("out.ldtk", picture("out.png").size))

    def test_a_blob_sheet_becomes_one_layer_of_47_rules_on_the_artists_image(self):
        rows = random_map(16, 12)
        self.tile(rows, "sheet.png", "--layout", BLOB["layout"], "--tile-size", 4, "--strict",
                  "-o", "out.ldtk", "-o", "out.csv")
        self.assert_editor_agrees("out.ldtk")
        content = load("out.ldtk")
        (placed,) = content["all"][0]["layerInstances"]
        self.assertEqual(placed["intGridCsv"], [int(mark == "#") for mark in "".join(rows)])
        self.assertEqual({tile["d"][1]: tile["t"] for tile in placed["autoLayerTiles"]},
                         {i: tile for i, tile in enumerate(sum(read_csv(), [])) if tile >= 0})
        self.assertEqual(placed["__tilesetRelPath"], "sheet.png")
        self.assertEqual(len(content["defs"]["layers"][0]["autoRuleGroups"][0]["rules"]), 47)
        self.run_command("tile", "out.ldtk", "-o", "again.csv")
        self.assertEqual(read_csv("again.csv"), read_csv())

    def test_masks_keep_their_joins_and_their_outside(self):
        edge = {"layout": "edge-4x4", "origin": [0, 4]}
        sets = [{"terrain": "a", **BLOB, "joins": "b"}, {"terrain": "b", **edge, "joins": "c"},
                {"terrain": ["c", "d"], "family": "fill", "tiles": {"0": [5, 5]}}]
        for outside in ("extend", "empty"):
            self.assert_carried(sets, ".abcd", ["--strict"], outside=outside)
        self.assert_carried([{"terrain": "a", **edge, "empty": [9, 9]}], words=["--strict"])

    def test_turned_assembled_and_missing_tiles_are_drawn_into_an_image(self):
        for described in ({"layout": "rpgmaker-floor-2x3"},
                          {"family": "edge", "symmetry": "rotate",
                           "tiles": {"0": [0, 0], "T": [1, 0], "T L": [2, 0], "T B": [3, 0]}}):
            self.assert_carried([{"terrain": "a", **described}])
            self.assertEqual(load("out.ldtk")["defs"]["tilesets"][0]["relPath"],
                             "out.ground-tileset.png")

    def test_corner_sets_stack_and_reach_every_edge(self):
        stack = [{"terrain": "a", "family": "fill", "tiles": {"0": [5, 5]}},
                 {"terrain": "b", **CORNERS}, {"terrain": "c", **CORNERS, "origin": [4, 0]}]
        for sets in (stack, stack[1:2]):
            for keys in ({}, {"outside": "empty"}, {"sites": "vertices"}):
                self.assert_carried(sets, words=["--strict"], **keys)

    def test_sets_that_join_many_terrains_keep_the_mixes_that_the_map_has(self):
        names = "abcdefghij"
        terrains = [{"name": name, "symbol": name} for name in names]
        for sets in ([{"terrain": "a", **BLOB, "joins": list("bcdefg")},
                      {"terrain": "b", **BLOB, "joins": list("ghc"), "origin": [0, 4]}],
                     [{"terrain": "a", **CORNERS, "joins": list("bcdefg")}],
                     [{"terrain": list(own), **CORNERS, "origin": [0, 4 * index]}
                      for index, own in enumerate(["ab", "c", "def", "gh"])]):
            self.assert_carried(sets, "." + names, terrains=terrains)

    def test_rules_alone_keep_every_mix_that_fits(self):
        edge = {"layout": "edge-4x4"}
        rules = self.ruleset([{"terrain": "a", **edge, "joins": "b"},
                              {"terrain": "b", **edge, "joins": "c", "origin": [4, 0]}])
        self.run_command("convert", rules, "--strict", "-o", "out.ldtk")
        rows = random_map(30, 30, ".1234")
        self.tile(rows, "out.ldtk", "-o", "again.csv")
        self.tile([row.translate(str.maketrans("1234", "abcd")) for row in rows], rules,
                  "-o", "out.csv")
        self.assertEqual(read_csv("again.csv"), read_csv())

    def test_wang_sets_keep_their_colours(self):
        for family, marks, places, from_cells in (
                ("corner", ".ab", 4, {}), ("corner", ".ab", 4, {"from_cells": "lowest"}),
                ("edge", ".ab", 4, {}), ("edge", ".ab", 4, {"from_cells": "highest"}),
                ("mixed", ".a", 8, {})):
            wang = {"family": f"wang-{family}", "terrain": list(marks[1:]), "reads": {"c": "a"},
                    "tiles": wang_tiles(marks, places)}
            with self.subTest(family=family, **from_cells):
                self.assert_carried(None, layers=[{"name": "ground", "sets": [wang], **from_cells}])

    def test_patterns_keep_their_stamps_mirrors_and_opacity(self):
        patterns = [
            {"match": "?.?/?a?/???", "outside": "fail", "flip": "y", "exclusive": False,
             "draw": {"at": [1, 1], "size": [3, 2], "anchor": [1, 1]}, "modulo": [2, 2],
             "stagger": "rows"},
            {"match": "b", "modulo": [2, 1], "phase": [1, 0], "draw": None},
            {"match": "?XX", "outside": "empty", "flip": "x", "opacity": 0.5, "keep_going": True,
             "draw": {"at": [2, 0], "offset": [1, -2]}},
            {"match": "!.", "draw": {"stack": [[0, 0], [7, 7]]}}]
        rows = random_map(13, 11, ".abc")
        rules = self.ruleset([{"legend": {"X": ["b", "c"]}, "patterns": patterns}])
        self.tile(rows, rules, "--strict", "-o", "out.png", "-o", "out.ldtk")
        self.assert_editor_agrees("out.ldtk")
        self.assert_same_picture("out.png", draw("out.ldtk", (52, 44)), 2)

    def test_weights_become_repeats_and_each_loss_is_named(self):
        tiles = {"0": [{"at": [0, 0], "weight": 3}, [1, 0]]}
        patterns = [{"name": "tree", "draw": {"at": [0, 0], "size": [2, 2]}, "noise": {}},
                    {"name": "vine", "on": {"back": "a"}, "draw": [0, 0]}]
        rules = self.ruleset([{"terrain": "a", "family": "fill", "tiles": tiles},
                              {"terrain": "b", **BLOB, "frames": [[0, 0], [0, 4]]},
                              {"patterns": patterns}], outside="wrap", planes=["front", "back"])
        said = self.run_command("convert", rules, "-o", "out.ldtk").stderr
        for words in ("no animations", "beyond the map's edge", '"tree" in layer', "its noise",
                      "its exclusiveness", "reads one IntGrid layer"):
            self.assertIn(words, said)
        ground = by("identifier", "front", load("out.ldtk")["defs"]["layers"])
        self.assertEqual(ground["autoRuleGroups"][0]["rules"][0]["tileRectsIds"],
                         [[0], [0], [0], [1]])

    def test_into_adds_rules_to_the_users_layer_and_keeps_all_else(self):
        own = layer(1, "Walls", [group(4, [rule(5, [1], [[1]])])], values=["lava", "B", "a"])
        for value in own["intGridValues"]:
            value["groupUid"] = 0
        rows = random_map(9, 7, ".12333")
        before = project([own], [level("Cave", [instance(1, rows, entityInstances=[{"x": 1.5}])])],
                         mine={"kept": True})
        self.run_command("retile", save(before), "-o", "world.ldtk")
        before = Path("world.ldtk").read_text()
        rules = self.ruleset([{"terrain": "a", **BLOB, "joins": "b"}])
        self.run_command("convert", rules, "--into", "world.ldtk", "--strict")
        once = Path("world.ldtk").read_text()
        self.assert_editor_agrees("world.ldtk")
        lines = iter(line.rstrip(",") for line in once.splitlines())
        self.assertEqual([line for line in before.splitlines()
                          if "nextUid" not in line and line.rstrip(",") not in lines], [])
        self.run_command("convert", rules, "--into", "world.ldtk")
        self.assertEqual(Path("world.ldtk").read_text(), once)
        self.tile([row.translate(str.maketrans("123", "dba")) for row in rows], rules,
                  "-o", "out.csv")
        added = load("world.ldtk")["all"][0]["layerInstances"][0]
        self.assertEqual({tile["d"][1]: tile["t"] for tile in added["autoLayerTiles"]},
                         {i: tile for i, tile in enumerate(sum(read_csv(), [])) if tile >= 0})

        self.run_command("convert", self.ruleset([{"terrain": "a", **BLOB, "joins": "b",
                                                   "origin": [0, 4]}]), "--into", "world.ldtk")
        moved = load("world.ldtk")["all"][0]["layerInstances"][0]
        self.assertEqual([(tile["d"], tile["t"] - 48) for tile in moved["autoLayerTiles"]],
                         [(tile["d"], tile["t"]) for tile in added["autoLayerTiles"]])

    def test_names_stay_text(self):
        name = "l'eau \"bleue\" & 水"
        rules = self.ruleset([{"terrain": name, **BLOB}], terrains=[{"name": name}])
        self.run_command("convert", rules, "-o", "out.ldtk")
        (definition,) = load("out.ldtk")["defs"]["layers"]
        self.assertEqual(definition["intGridValues"][0]["identifier"], name)
        once = Path("out.ldtk").read_text()
        self.run_command("convert", rules, "--into", "out.ldtk")
        self.assertEqual(Path("out.ldtk").read_text(), once)


main()
