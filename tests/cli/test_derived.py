"""Derived terrain, slopes and sorting by y, as a ruleset has them."""
import json
import random
from pathlib import Path

from PIL import Image

from support import Case, main, noise, picture, random_map, read_csv, read_json

SHAPES = [f"{side}-{shape}" for side in ("floor", "ceiling") for shape in
          ("right", "left", "right-thin", "right-thick", "left-thick", "left-thin", "half")]
FACES = [{"name": "upper", "match": "a/./?", "becomes": "b"}, {"match": "b/./?", "becomes": "c"}]


def fills(names="abcd"):
    return [{"terrain": name, "family": "fill", "tiles": [[i, 0]]} for i, name in enumerate(names)]


class Sheet(Case):
    def setUp(self):
        super().setUp()
        noise(64, 32).save("sheet.png")

    def shown(self, rows, rules, path="out.csv", symbols="abcd"):
        """The map again, with the symbol of each tile's number."""
        self.tile(rows, rules, "-o", "out.csv")
        return ["".join(symbols[tile] if tile >= 0 else "." for tile in row)
                for row in read_csv(path)]


class Derived(Sheet):
    def test_steps_see_earlier_steps_and_never_their_own_work(self):
        rules = self.ruleset(fills(), derived=FACES)
        self.assertEqual(self.shown(["aa.", "..a", ".a.", "...", "..."], rules),
                         ["aa.", "bba", "cab", ".bc", ".c."])
        shore = {"match": "a", "nearby": "L?L", "becomes": "b"}
        for derived, wanted in (([shore], "dbaaab."), ([shore, shore], "dbbabb."),
                                ([[shore, {**shore, "becomes": "c"}]], "dbaaab.")):
            rules = self.ruleset(fills(), derived=derived, legend={"L": {"not": "a"}})
            self.assertEqual(self.shown(["daaaaa."], rules), [wanted])

    def test_what_lies_outside_is_derived_too(self):
        for outside, wanted in (("extend", "...a"), ("wrap", "bc.a"), ({"top": "a"}, "bc.a"),
                                ({"top": "b"}, "c..a")):
            rules = self.ruleset(fills(), derived=FACES, outside=outside)
            self.assertEqual(self.shown("...a", rules), list(wanted))

    def test_who_sees_what(self):
        shadow = [{"match": "a.?", "flip": "x", "becomes": "d"}]
        rules = self.ruleset(derived=FACES, layers=[
            {"name": "all", "sets": fills()},
            {"name": "own", "derived": shadow, "sets": fills()},
            {"name": "bare", "painted": True, "derived": shadow, "sets": fills()}])
        self.tile([".a.", "..."], rules, "-o", "out.json")
        self.assertEqual([layer["tiles"] for layer in read_json()["layers"]],
                         [[-1, 0, -1, -1, 1, -1], [3, 0, 3, -1, 1, -1], [3, 0, 3, -1, -1, -1]])

    def test_a_pattern_sees_another_plane_derived(self):
        Path("back.txt").write_text("a\n.\n.\n.\n")
        rules = self.ruleset([{"patterns": [{"on": {"back": "c"}, "draw": [3, 0]}]}],
                             planes=["front", "back"],
                             derived=[{**step, "plane": "back"} for step in FACES])
        self.tile("a...", rules, "--plane", "back=back.txt", "-o", "out.csv")
        self.assertEqual(read_csv(), [[-1], [-1], [3], [-1]])

    def test_it_is_packed_and_imported(self):
        sets = fills()
        sets[0] = {"terrain": "a", "layout": "edge-4x4",
                   "slopes": {"auto": "cut", "origin": [4, 0], "under": [0, 2]}}
        rules = self.ruleset(sets, derived=[{"match": "d/./?", "becomes": "b"}])
        rows = random_map(30, 20, "...aaaaad")
        self.tile(rows, rules, "-o", "wanted.png")
        self.run_command("pack", rules, "-o", "rules.knit")
        Path("outer.knit.json").write_text(json.dumps(
            {"tileknit": 1, "imports": {"inner": "rules.knit"},
             "terrains": [{"name": "first"}, {"name": "d", "symbol": "d"}]}))
        for other in ("rules.knit", "outer.knit.json"):
            self.tile(rows, other, "-o", "out.png")
            self.assert_same_picture("out.png", "wanted.png")

    def test_explain_names_the_derivation(self):
        rules = self.ruleset(fills(), derived=FACES)
        Path("map.txt").write_text("a\n.\n.\n")
        words = ("explain", "map.txt", "--rules", rules, "--at", "0,2")
        text = self.run_command(*words).stdout
        self.assertIn('lost  derivation 1 "upper": it wants a at +0,-1', text)
        self.assertIn("won   derivation 2: empty becomes c", text)
        layer, = json.loads(self.run_command(*words, "--json").stdout)
        self.assertEqual([each["outcome"] for each in layer["derived"]], ["misfit", "won"])

    def test_check(self):
        terrains = [{"name": "a", "symbol": "a"}, *({"name": name} for name in "bcd")]
        for derived, drawn, status, phrase in (
                (FACES, "ac", 0, "0 errors, 0 warnings"),
                (FACES, "ab", 1, "derivation 2 makes c, which no set draws"),
                (FACES[::-1], "abc", 1, "derivation 1 needs b, which no step before it makes"),
                ([[{"match": "*/./?", "becomes": "c"}, FACES[0]]], "abc", 1,
                 'error: derivation 2 "upper" can never apply')):
            rules = self.ruleset(fills(drawn), derived=derived, terrains=terrains,
                                 legend={"b": "b"})
            self.assertIn(phrase,
                          self.run_command("check", rules, "--strict", status=status).stdout)

    def test_mistakes(self):
        far = {"match": "a????????", "becomes": "b"}
        for keys, phrases in (
                ({"derived": [{"match": "a"}]}, ["derived[0]", "becomes"]),
                ({"derived": [{"becomes": "any"}]}, ["the one terrain"]),
                ({"derived": [[{"match": "a.", "becomes": "b"}]]}, ["derived[0][0].match", "odd"]),
                ({"derived": [far] * 3}, ["12 cells", "limit is 8"]),
                ({"derived": [{"becomes": "b"}], "sites": "vertices"}, ["only on the cells"]),
                ({"derived": [[far, {**far, "plane": "y"}]], "planes": ["x", "y"]}, ["one plane"])):
            rules = self.ruleset(fills(), valid=False, **keys)
            self.assert_says(self.run_command("check", rules, status=1), rules, *phrases)


class Slopes(Sheet):
    """Ground is tile 0, the floors are 1 to 7, and the ceilings lie below those."""
    SYMBOLS = "#/\\rRLl_".ljust(16) + " /\\rRLl_".ljust(16) + " " + "u" * 23

    def sloped(self, rows, **slopes):
        ground = {"terrain": "a", "family": "fill", "tiles": [[0, 0]],
                  "slopes": {"origin": [1, 0], **slopes}}
        rules = self.ruleset([ground], terrains=[{"name": "a", "symbol": "#"}])
        return self.shown(rows, rules, symbols=self.SYMBOLS)

    def test_steps_on_floors_and_ceilings(self):
        rows = ["........................#",
                "....####....##..#.#.....#",
                "#########################"]
        for auto, wanted in (("cut", "....rRLl..../\\.._._.....#"),
                             ("fill", "..rR####LlrR##\\/#_#Ll...#")):
            for order in (1, -1):
                self.assertEqual(self.sloped(rows[::order], auto=auto)[::order],
                                 [rows[0], wanted, rows[2]])
        self.assertEqual(self.sloped(rows), rows)

    def test_only_shapes_with_art_are_used(self):
        rows = [".........", "...######", "#########", "#########"]
        for shapes, wanted in ((["floor-right", "floor-right-thin"], ".../#####"),
                               (["floor-half"], "..._#####"), (["floor-left"], rows[1])):
            tiles = {shape: [SHAPES.index(shape), 0] for shape in shapes}
            self.assertEqual(self.sloped(rows, auto="cut", tiles=tiles)[1], wanted)
        self.assertEqual(self.sloped(rows, auto="fill", under=[0, 2])[1:3],
                         [".rR######", "#uu######"])

    def test_ramps_come_in_pairs_and_leave_no_step(self):
        heights = {".": (0, 0), "#": (2, 2), "/": (0, 2), "\\": (2, 0), "r": (0, 1), "R": (1, 2),
                   "L": (2, 1), "l": (1, 0)}
        dice = random.Random(4)
        ground = [3]
        for _ in range(120):
            ground += [min(max(ground[-1] + dice.choice((-1, 1)), 1), 6)] * dice.randint(2, 5)
        rows = ["".join("#" if 8 - y <= height else "." for height in [3] * 4 + ground)
                for y in range(8)]
        for auto in ("cut", "fill"):
            columns = [[sum(heights[cell][end] for cell in column) for end in (0, 1)]
                       for column in zip(*self.sloped(rows, auto=auto))]
            self.assertEqual([right for _, right in columns[:-1]],
                             [left for left, _ in columns[1:]])

    def test_the_ground_joins_only_a_painted_slopes_solid_sides(self):
        masks = [0, 2, 8, 10, 16, 18, 24, 26, 64, 66, 72, 74, 80, 82, 88, 90]
        ground = {"terrain": "a", "family": "edge",
                  "tiles": {str(mask): [i, 0] for i, mask in enumerate(masks)},
                  "slopes": {"origin": [0, 1]}}
        for shape, wanted in (("floor-right", [0, 0, 8, 2]), ("ceiling-left", [64, 16, 0, 0]),
                              ("floor-half", [0, 0, 0, 2]), ("floor-left-thick", [0, 16, 0, 2])):
            rules = self.ruleset([ground], outside="empty", terrains=[
                {"name": "a", "symbol": "a"}, {"name": f"a-{shape}", "symbol": "/"}])
            self.tile([".a.", "a/a", ".a."], rules, "-o", "out.csv")
            tiles = sum(read_csv(), [])
            self.assertEqual([masks[tile] for tile in tiles[1::2]], wanted)

    def test_mistakes(self):
        for layout, slopes, phrases in (
                ("dual-grid", {"origin": [4, 0]}, ["not the corner family"]),
                ("edge-4x4", {"auto": "cut"}, ["say where they are"]),
                ("edge-4x4", {"origin": [40, 0]}, ["no slope has any art"]),
                ("edge-4x4", {"tiles": {"floor-rigth": [0, 0]}}, ['"floor-right"']),
                ("edge-4x4", {"tiles": {}, "under": [4, 0]}, ["under floor-right"])):
            rules = self.ruleset([{"terrain": "a", "layout": layout, "slopes": slopes}],
                                 valid=False)
            self.assert_says(self.run_command("check", rules, status=1), "sets[0].slopes", *phrases)


def sorted_layers():
    """Walls raised by a cell and a half, and trees three cells high."""
    tree = {"match": "b", "exclusive": False,
            "draw": {"at": [1, 0], "size": [1, 3], "anchor": [0, 2]}}
    return [{"name": "trees", "y_sort": True, "sets": [{"patterns": [tree]}]},
            {"name": "walls", "y_sort": True, "offset": [1, -6], "sets": fills("a")}]


class SortingByY(Sheet):
    def test_the_picture_is_painted_from_the_back(self):
        rows = random_map(9, 9, ".ab")
        sheet = picture("sheet.png")
        wanted = Image.new("RGBA", (36, 36))
        for y, row in enumerate(rows):
            for symbol, art, dx, dy in (("b", (4, 0, 8, 12), 0, -8), ("a", (0, 0, 4, 4), 1, -6)):
                for x in (x for x in range(9) if row[x] == symbol):
                    wanted.paste(sheet.crop(art), (x * 4 + dx, y * 4 + dy))
        for quarter_tiles in (False, True):
            rules = self.ruleset(layers=sorted_layers(), quarter_tiles=quarter_tiles)
            self.tile(rows, rules, "-o", "out.png")
            self.assert_same_picture("out.png", wanted)
            self.tile(rows, rules, "--region", "2,3,4,2", "-o", "out.png")
            self.assert_same_picture("out.png", wanted.crop((8, 12, 24, 20)))

    def test_json_gives_each_sprite_its_foot(self):
        self.tile("..ab", self.ruleset(layers=sorted_layers()), "-o", "out.json")
        layers = read_json()["layers"]
        self.assertTrue(all(layer["y_sort"] for layer in layers))
        self.assertEqual([(sprite["y"], sprite["foot"]) for layer in layers
                          for sprite in layer.get("sprites", [])], [(4, 16), (8, 16), (12, 16)])


if __name__ == "__main__":
    main()
