"""Rules, Wang sets, patterns and symmetry as a ruleset writes them; check and explain."""
import itertools
import json
from pathlib import Path

from PIL import Image
from shapes import BOX, COLORS, RED, blob_tile, corner_tile, enlarged
from support import (Case, every_neighbourhood, main, noise, picture, random_map, read_csv,
                     read_json)


def cell(name, columns):
    return (ord(name[0]) - ord("A")) * columns + int(name[1:]) - 1


def cactus_cell(rows, x, y):
    """The template's own procedure, step by step."""
    def at(u, v):
        return 0 <= v < len(rows) and 0 <= u < len(rows[0]) and rows[v][u] == "#"
    trunk, row = x, y + 1
    while True:
        if not at(trunk, row):
            if trunk >= x and at(trunk - 1, row) and at(trunk - 1, row - 1):
                trunk -= 1
            elif trunk <= x and at(trunk + 1, row) and at(trunk + 1, row - 1):
                trunk += 1
            else:
                break
        row += 1
    above, below = at(x, y - 1), at(x, y + 1)
    if trunk == x:
        branches = (at(x + 1, y) and not at(x + 1, y + 1)) + 2 * (at(x - 1, y)
                                                                  and not at(x - 1, y + 1))
        return (["C1" if below else "B1", "C2", "C5", "C6"] if above
                else ["A1", "A2", "A5", "A6"])[branches]
    elbow = at(trunk, y) and not below
    return [["A4", "B4"], ["C7", "C4"], ["A3", "B3"], ["B7", "C3"]][2 * (trunk < x) + elbow][above]


class Templates(Case):
    def test_cactus(self):
        noise(126, 54).save("sheet.png")
        rows = random_map(90, 30)
        self.tile(rows, "sheet.png", "--layout", "terraria-cactus", "--outside", "empty",
                  "-o", "out.csv")
        self.assertEqual(read_csv(), [[cell(cactus_cell(rows, x, y), 7) if symbol == "#" else -1
                                       for x, symbol in enumerate(row)]
                                      for y, row in enumerate(rows)])

    def test_platform(self):
        noise(32, 4).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "layout": "terraria-platform"}])
        self.tile([w + "a" + e for w in "a.b" for e in "a.b"], rules, "-o", "out.csv")
        self.assertEqual([row[1] + 1 for row in read_csv()], [1, 2, 5, 3, 6, 8, 4, 7, 1])

    def test_walls_are_centred_on_a_plane_of_their_own(self):
        Image.new("RGBA", (117, 45), RED).save("sheet.png")
        rules = self.ruleset(planes=["blocks", "walls"], layers=[
            {"plane": "walls", "sets": [{"terrain": "a", "layout": "terraria-wall"}]}])
        Path("walls.txt").write_text("...\n.a.\n...\n")
        self.tile(["aaa"] * 3, rules, "--plane", "walls=walls.txt", "-o", "out.png")
        self.assertEqual(picture("out.png").getbbox(), (2, 2, 10, 10))
        self.assert_says(self.tile(["aaa"], rules, "-o", "out.png", status=2), "--plane walls=FILE")
        self.assert_says(self.tile(["aaa"], rules, "--plane", "walls=walls.txt", "-o", "out.png",
                                   status=1), "walls.txt", "3x3", "map.txt", "3x1")

    def test_a_cycle_is_refused_by_name(self):
        noise(64, 60).save("sheet.png")
        rules = self.ruleset([{"terrain": t, "layout": "terraria-blend", "blends": host}
                              for t, host in ("da", "ab", "bc", "ca")])
        self.assert_says(self.tile(["a"], rules, "-o", "out.png", status=1), "cycle",
                         "b is the host of a", "c is the host of b", "a is the host of c")


class Symmetry(Case):
    def test_fifteen_tiles_make_a_blob_and_six_a_corner_set(self):
        for layout, count in (("blob-15", 15), ("corner-6", 6)):
            listed, = json.loads(self.run_command("layouts", layout, "--json").stdout)
            self.assertEqual(len(listed["tiles"]), count)
        for small, full, draw, size in (("blob-15", "blob-47", blob_tile, 4),
                                        ("corner-6", "corner-16",
                                         lambda mask: corner_tile(mask, RED, 8, 1), 8)):
            for layout in (small, full):
                listed, = json.loads(self.run_command("layouts", layout, "--json").stdout)
                sheet = Image.new("RGBA", (listed["columns"] * size, listed["rows"] * size))
                for tile in listed["tiles"]:
                    sheet.paste(draw(tile["mask"]), tuple(n * size for n in tile["quarters"][0]))
                sheet.save(f"{layout}.png")
            self.tile(every_neighbourhood(), f"{full}.png", "--layout", full, "-o", "full.png")
            for split in ([], ["--quarter-tiles"]):
                self.tile(every_neighbourhood(), f"{small}.png", "--layout", small, *split,
                          "--strict", "-o", "out.png")
                self.assert_same_picture("out.png", "full.png")

    def test_saddles_are_composed_from_turned_corners(self):
        masks = (1, 3, 7, 15)
        sheet = Image.new("RGBA", (32, 8))
        for i, mask in enumerate(masks):
            sheet.paste(corner_tile(mask, RED), (i * 8, 0))
        sheet.save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "family": "corner", "symmetry": "rotate",
                               "tiles": {mask: i for i, mask in enumerate(map(str, masks))}}],
                             tile_size=8)
        rows = random_map(12, 12, ".a")
        for split in ([], ["--quarter-tiles"]):
            self.tile(rows, rules, *split, "--strict", "-o", "out.png")
            self.assert_same_picture("out.png", enlarged(rows, 8))

    def test_a_rule_turns_with_its_tile(self):
        noise(8, 4).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "rules": [
            {"when": "??? ?@? ???", "tiles": 0},
            {"when": ["?.?", "#@#", "?#?"], "tiles": 1, "symmetry": "rotate"}]}])
        self.tile(["aaa", "aa.", "aaa"], rules, "-o", "out.png")
        self.assert_same_picture(picture("out.png").crop((4, 4, 8, 8)),
                                 picture("sheet.png").crop((4, 0, 8, 4)).rotate(-90))


class Wang(Case):
    def setUp(self):
        super().setUp()
        sheet = Image.new("RGBA", (48, 48))
        for i, (lower, upper) in enumerate(("ab", "bc")):
            for y, row in enumerate(BOX):
                for x, mask in enumerate(row):
                    sheet.paste(corner_tile(mask, COLORS[upper], background=COLORS[lower]),
                                (x * 8, i * 24 + y * 8))
        sheet.paste(COLORS["a"], (40, 0, 48, 8))
        sheet.save("sheet.png")
        self.rules = self.ruleset([{
            "family": "wang-corner", "reads": {"d": "c"}, "tiles": {"aa/aa": [5, 0]},
            "pairs": [{"terrain": "b", "over": "a", "layout": "box-5x3"},
                      {"terrain": "c", "over": "b", "layout": "box-5x3", "origin": [0, 3]}]}],
            tile_size=8)

    def test_in_between_terrain_is_inserted(self):
        rows = ["aaccc", "caccd", "cccdd", "ccccc"]
        self.assertIn("TL a, TR a, BL c, BR a, first needed at cell 1,1",
                      self.tile(rows, self.rules, "-o", "out.png").stderr)
        self.tile(rows, self.rules, "--fix-transitions", "--strict", "-o", "out.png")
        self.assert_same_picture("out.png", enlarged(["aabcc", "babcc", "bbbcc", "ccccc"], 8))

    def test_a_fixed_terrain_outside_gets_its_transition_too(self):
        self.tile(["ccc"] * 3, self.rules, "--outside", "a", "--fix-transitions", "--strict",
                  "-o", "out.png")
        self.assert_same_picture("out.png", enlarged(["bbb", "bcb", "bbb"], 8))

    def test_terrain_that_is_only_read_as_a_colour_is_never_repainted(self):
        Path("map.txt").write_text("adc\n")
        self.assertIn("Cell 1,0 is d\n", self.run_command(
            "explain", "map.txt", "--rules", self.rules, "--fix-transitions", "--at", "1,0").stdout)

    def test_a_junction_rule_goes_on_top_of_a_layout(self):
        noise(64, 64).save("sheet.png")
        rows = ["." * 30] + [f".{row}." for row in random_map(28, 28, ".aab")] + ["." * 30]
        for layout in ("edge-4x4", "godot", "blob-15", "rpgmaker"):
            river = {"terrain": "a", "layout": layout, "frames": [[0, 0], [0, 8]]}
            self.tile(rows, self.ruleset([river]), "-o", "plain.csv")
            self.tile(rows, self.ruleset([{**river, "touches": "b", "rules": [
                {"when": "?#? .@. ?~?", "tiles": [15, 0]}]}]), "--strict", "-o", "out.csv")
            self.run_command("check", "rules.knit.json", "--strict")
            expected = read_csv("plain.csv")
            mouths = [(x, y) for y in range(1, 29) for x in range(1, 29)
                      if rows[y - 1][x] + rows[y][x - 1:x + 2] + rows[y + 1][x] == "a.a.b"]
            self.assertTrue(mouths)
            for x, y in mouths:
                expected[y][x] = 15
            self.assertEqual(read_csv(), expected)

    def test_saddles_between_any_pair(self):
        rows = random_map(14, 14, "bc")
        self.tile(rows, self.rules, "--strict", "-o", "out.png")
        self.assert_same_picture("out.png", enlarged(rows, 8))

    def test_check_names_the_missing_transition(self):
        self.assertIn("a and c share no tile; --fix-transitions puts b between them",
                      self.run_command("check", self.rules).stdout)
        self.run_command("check", self.rules, "--strict", status=1)

    def test_check_lists_mixes_of_three_and_terrain_that_is_no_colour(self):
        noise(16, 16).save("sheet.png")
        rules = self.ruleset([{"family": "wang-corner", "pairs": [
            {"terrain": upper, "over": lower, "layout": "corner-16"}
            for lower, upper in ("ab", "bc", "ac")]}])
        found = json.loads(self.run_command("check", rules, "--json", "--strict", status=1).stdout)
        self.assertIn("reads d as empty", found["findings"][0]["message"])
        self.assertEqual(len({tuple(f["wanted"]["picture"]) for f in found["findings"][1:]}), 36)

    def test_terrain_on_edges(self):
        rules = self.ruleset([{"family": "wang-edge", "tiles": {"?a? .?b ?.?": 1, ". b . a": 2}}],
                             sites="edges")
        self.tile([".a...", "..b..", "...a."], rules, "--strict", "-o", "out.csv")
        self.assertEqual(read_csv(), [[1, 2]])
        self.assert_says(self.tile(["....", "...."], rules, "-o", "out.csv", status=1), "odd size")

    def test_a_river_shares_the_grid_and_has_a_mouth(self):
        noise(32, 32).save("sheet.png")
        mouth = {"match": "b", "on": {"ground": ["a.", "a."]}, "flip": "x", "draw": [7, 7]}
        rules = self.ruleset(planes={"ground": {"sites": "vertices"}, "water": {}}, layers=[
            {"name": "land", "sets": [{"terrain": "a", "layout": "dual"}]},
            {"name": "river", "plane": "water", "sets": [
                {"terrain": "b", "layout": "edge-4x4", "origin": [4, 0]}, {"patterns": [mouth]}]}])
        Path("river.txt").write_text("bbbb\n")
        self.tile([".aaa.", ".aaa."], rules, "--plane", "water=river.txt", "-o", "out.json")
        layers = read_json()["layers"]
        self.assertEqual({(layer["width"], *layer["offset"]) for layer in layers}, {(4, 0, 0)})
        self.assertEqual((layers[2]["tiles"], layers[2]["transforms"]),
                         ([63, -1, -1, 63], [4, 0, 0, 0]))


class Patterns(Case):
    def setUp(self):
        super().setUp()
        noise(32, 32, alphas=(0, 255, 255)).save("sheet.png")

    def test_symbols_legend_and_negation(self):
        rules = self.ruleset([{"legend": {"G": "two", "N": {"not": ["a", "empty"]}}, "patterns": [
            {"match": "a * !G", "draw": 1}, {"match": "N . ?", "draw": None},
            {"match": ".", "draw": 2}]}], groups={"two": ["b", "c"]})
        self.tile(["adb.adaa.."], rules, "--outside", "empty", "-o", "out.csv")
        self.assertEqual(read_csv(), [[-1, -1, -1, -1, -1, 1, -1, 1, 2, 2]])

    def test_a_picture_may_be_written_as_a_rule_is(self):
        for match in ("?a? b@c ???", "? a ? / b ? c / ???", ["?a?", "b ? c", "???"]):
            self.tile([".a.", "bdc", "..."], self.ruleset([{"patterns": [
                {"match": match, "draw": 1}]}]), "-o", "out.csv")
            self.assertEqual(sum(read_csv(), []), [-1] * 4 + [1] + [-1] * 4)

    def test_regions_stitch_and_nothing_is_lost_in_csv(self):
        rules = self.ruleset([{"patterns": [
            {"match": "a", "chance": 0.1, "draw": {"at": 0, "size": [3, 3], "anchor": [1, 2]}},
            {"match": "b", "jitter": [5, 5], "draw": [[4, 4], [5, 5]]}]}])
        rows = random_map(24, 24, "aaab")
        self.tile(rows, rules, "-o", "all.png", "-o", "all.csv")
        heading, *objects = Path("all.ground-objects.csv").read_text().splitlines()
        self.assertEqual((heading, len(objects)), ("tile,x,y", "".join(rows).count("b")))
        for x, y in itertools.product((0, 12), repeat=2):
            self.tile(rows, rules, "--region", f"{x},{y},12,12", "-o", "out.png", "-o", "out.json")
            self.assert_same_picture("out.png", picture("all.png").crop(
                (x * 4, y * 4, x * 4 + 48, y * 4 + 48)))
            for layer in read_json()["layers"]:
                if "tiles" in layer:
                    whole = read_csv(f"all.{layer['name']}.csv")
                    self.assertEqual(layer["tiles"],
                                     sum((row[x:x + 12] for row in whole[y:y + 12]), []))

    def test_layers_follow_the_rules_and_not_the_size_of_the_map(self):
        rules = self.ruleset(layers=[{"name": "l", "sets": [{"patterns": [
            {"keep_going": True, "draw": {"stack": [0, 1]}},
            {"keep_going": True, "draw": {"stack": [2, {"at": 3, "offset": [1, 1]}]}},
            {"draw": {"stack": [4, 5]}}]}]},
            {"name": "l-2", "sets": [{"terrain": "a", "layout": "fill"}]}])
        self.tile(["a" * 30] * 30, rules, "-o", "out.json")
        self.assertEqual([layer["name"] for layer in read_json()["layers"]],
                         ["l", "l-2_", "l-objects", "l-part2", "l-part2-2", "l-2"])

    def test_unnamed_patterns_roll_apart(self):
        self.tile(["a" * 100] * 100, self.ruleset([{"patterns": [
            {"match": match, "chance": 0.5, "draw": None} for match in "a*"] + [{"draw": 0}]}]),
            "-o", "out.csv")
        self.assertAlmostEqual(sum(read_csv(), []).count(0), 2500, delta=220)

    def test_vertices_wrap_with_their_cells(self):
        rules = self.ruleset(planes=["ground", "things"], outside="wrap", layers=[
            {"plane": "things", "sets": [{"patterns": [
                {"on": {"ground": ["a???", "????"]}, "draw": 0}]}]}])
        Path("things.txt").write_text("..\n")
        self.tile(["bab", "bab"], rules, "--plane", "things=things.txt", "--sites", "vertices",
                  "-o", "out.csv")
        self.assertEqual(read_csv(), [[0, -1]])

    def test_wrong_rules_and_patterns(self):
        for described, words in [
            ({"patterns": [{"match": "aa", "draw": 0}]}, ["patterns[0].match", "odd"]),
            ({"patterns": [{"match": ["a", "aaa", "a"], "draw": 0}]}, ["one length"]),
            ({"patterns": [{"match": "x", "draw": 0}]}, ['"x" is not', "legend"]),
            ({"patterns": [{"on": {"sky": "a"}, "draw": 0}]}, ['no plane "sky"']),
            ({"patterns": [{"draw": [9, 0]}]}, ["patterns[0]", "off sheet"]),
            ({"patterns": [{"draw": {"at": 0, "size": [2, 2], "anchor": [30, 0]}}]}, ["8 cells"]),
            ({"terrain": "a", "rules": [{"when": "### ###", "tiles": 0}]}, ["when", "6 marks"]),
            ({"terrain": "a", "rules": [{"when": "?x? ?@? ???", "tiles": 0}]}, ["mark 2"]),
            ({"terrain": "a", "layout": "edge-4x4", "blends": "b"}, ['"blends" is for']),
            ({"family": "wang-corner", "tiles": {"aaa": 0}}, ["tiles.aaa", "TL TR BL BR"]),
            ({"family": "wang-corner", "tiles": {"abbb": 0}, "reads": {"a": "b"}}, ["set itself"]),
            ({"family": "wang-corner", "tiles": {"a...": 0}, "reads": {"empty": "a"}}, ["itself"]),
            ({"family": "wang-mixed", "pairs": [{"terrain": "a", "layout": "sub-blob"}]},
             ["subtiles"]),
            ({"patterns": [{"phase": [1, 1], "draw": 0}]}, ["modulo"]),
            ({"patterns": [{"draw": {"stack": [{"at": 0, "weight": 2}]}}]}, ["whole drawing"]),
            ({"fields": [{"mask": "edge"}], "weight": 0}, ['"weight" is for']),
            ({"fields": [{"random": 1, "of": "a"}]}, ['"mask"']),
            ({"fields": [{"mask": "full"}, {"mask": "edge"}]}, ["fields[0]", "8 bits"]),
        ]:
            with self.subTest(described=described):
                self.assert_says(self.tile(["a"], self.ruleset([described]), "-o", "out.png",
                                           status=1), "layers[0].sets[0]", *words)


class Inspecting(Case):
    RULES = [{"when": "?.? ?@? ???", "tiles": 0, "name": "top"},
             {"when": "??? .@? ???", "tiles": 1, "name": "left"},
             {"when": "?.? .@. ???", "tiles": [{"at": 2}, {"at": 3, "weight": 3}], "name": "tip"},
             {"when": "?.? ?@? ???", "tiles": 4, "name": "again"}]

    def setUp(self):
        super().setUp()
        noise(64, 88).save("sheet.png")

    def findings(self, *words, status):
        result = json.loads(self.run_command("check", *words, "--json", status=status).stdout)
        self.assertEqual(result["ok"], status == 0)
        return result["findings"]

    def test_check_finds_the_grass_rule_that_can_never_win(self):
        finding, = self.findings("sheet.png", "--layout", "terraria-grass", "--tile-size", 4,
                                 "--strict", status=0)
        self.assertEqual((finding["kind"], finding["rule"]["zone"], finding["rule"]["number"]),
                         ("unreachable", "grass", 54))

    def test_check_shows_a_missing_mask_beside_its_substitute(self):
        rules = self.ruleset([{"terrain": "a", "layout": "godot", "tiles": {"T L TL": None}}])
        self.assertIn("    missing       substitute\n    # # ?         . # ?\n"
                      "    # @ .         # @ .\n    ? . ?         ? . ?\n",
                      self.run_command("check", rules, status=1).stdout)
        finding, = self.findings(rules, status=1)
        self.assertEqual((finding["wanted"]["mask"], finding["substitute"]["mask"]), (11, 10))

    def test_check_finds_ties_holes_and_dead_rules(self):
        rules = self.ruleset([{"terrain": "a", "rules": self.RULES}, {"patterns": [
            {"match": "*", "draw": 0}, {"match": "ab?", "draw": 1}, {"match": ".", "draw": 2}]}])
        found = self.findings(rules, status=1)
        self.assertEqual([(f["kind"], f["rule"]["number"], f["rival"] and f["rival"]["number"])
                          for f in found],
                         [("missing", 1, None), ("tie", 1, 2), ("unreachable", 4, 1),
                          ("unreachable", 2, 1)])
        self.assertIn("64 such", found[0]["message"])
        self.assertIn("32 neighbourhoods", found[1]["message"])

    def test_check_names_the_terrains_that_no_set_draws(self):
        noise(64, 64).save("sheet.png")
        fill = {"terrain": "a", "layout": "fill"}
        for sets, keys, undrawn in (
                ([{**fill, "terrain": "any"}], {}, ""),
                ([{"terrain": "a", "layout": "edge-16", "joins": "b"}], {}, "bcd"),
                ([fill], {"groups": {"both": ["a", "b"]}}, "bcd"),
                ([fill], {"derived": [{"match": "c", "becomes": "a"}]}, "bd"),
                ([{"patterns": [{"match": "*/b/?", "draw": [0, 0]}]}], {}, "acd"),
                ([{"patterns": [{"match": "*", "draw": [0, 0]}]}], {}, ""),
                ([{"patterns": [{"match": "!.", "draw": [0, 0]}]}], {}, ""),
                ([{"fields": [{"environment": ["b", "d"]}]}], {}, "ac"),
                ([{"family": "wang-corner", "terrain": "a", "reads": {"c": "a"},
                   "pairs": [{"terrain": "a", "layout": "corner-16"}]}], {}, "bd")):
            with self.subTest(sets=sets, keys=keys):
                words = "check", self.ruleset(sets, **keys), "--no-seams"
                self.assertEqual(json.loads(self.run_command(*words, "--json").stdout)["undrawn"],
                                 list(undrawn))
                self.assertEqual(self.run_command(*words).stdout.count(
                    f"note: no set draws {', '.join(undrawn)}\n"), bool(undrawn))
        many = self.ruleset([fill], terrains=[{"name": name} for name in "abcdefghijkl"])
        self.assertIn("no set draws b, c, d, e, f, g, h, i or 3 more",
                      self.run_command("check", many, "--strict", "--no-seams").stdout)
        self.assertEqual(self.run_command("check", many, "--quiet", "--no-seams").stdout, "")

    def test_explain(self):
        rules = self.ruleset([{"terrain": "a", "rules": self.RULES}])
        self.tile(["...", ".a.", ".aa"], rules, "--seed", 9, "-o", "out.csv")
        words = ["explain", "map.txt", "--rules", rules, "--seed", 9, "--at"]
        layer, = json.loads(self.run_command(*words, "1,1", "--json").stdout)
        self.assertEqual(layer["seen"]["picture"], ["...", ".@.", ".##"])
        self.assertEqual([rule["outcome"] for rule in layer["rules"]],
                         ["lost", "lost", "won", "lost"])
        self.assertEqual(layer["tiles"][0]["tile"], read_csv()[1][1])
        self.assertEqual((layer["variant"], layer["variant_count"]), (read_csv()[1][1] - 1, 2))
        self.assertIn('lost  rule 1 "top": it fits, but rule 3 "tip" is more specific',
                      self.run_command(*words, "1,1").stdout)
        self.assertIn('rule 2 "left": it wants neither at L',
                      self.run_command(*words, "2,2").stdout)
        self.assertIn("No set draws it", self.run_command(*words, "0,0").stdout)
        self.assert_says(self.run_command(*words, "3,0", status=1), "off the map", "2,2")

    def test_explain_names_the_terrain_after_a_plane_of_vertices(self):
        rules = self.ruleset(planes={"ground": {"sites": "vertices"}, "water": {}}, layers=[
            {"name": "river", "plane": "water", "sets": [{"terrain": "b", "layout": "edge-4x4"}]}])
        Path("map.txt").write_text("aaa\naaa\n")
        Path("river.txt").write_text("bb\n")
        self.assertIn("Cell 1,0 is b in water\n", self.run_command(
            "explain", "map.txt", "--plane", "water=river.txt", "--rules", rules,
            "--at", "1,0").stdout)

    def test_explain_a_turn_and_a_closed_guest(self):
        rules = self.ruleset([{"terrain": "a", "layout": "edge-6"},
                              {"terrain": "b", "blends": "a", "rules": [
                                  {"when": "??? ?@? ???", "tiles": 9}]}])
        Path("map.txt").write_text("....\n.aab\n....\n")
        said = self.run_command("explain", "map.txt", "--rules", rules, "--at", "2,1").stdout
        for phrase in ("mask 8 (L)", "turned 90 degrees anticlockwise", "the guest at R"):
            self.assertIn(phrase, said)


if __name__ == "__main__":
    main()
