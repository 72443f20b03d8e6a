"""Rulesets and sheets that are written loosely, or wrongly."""
import re
from pathlib import Path

from support import ROOT, SCHEMA, Case, main, noise, read_csv

GOOD = {"terrain": "a", "layout": "edge-16", "columns": 4}


class Rulesets(Case):
    def setUp(self):
        super().setUp()
        noise(32, 24).save("sheet.png")

    def test_comments_commas_letter_case_and_backslashes(self):
        Path("art").mkdir()
        Path("rules").mkdir()
        Path("sheet.png").rename("art/land.png")
        Path("rules/r.knit.json").write_bytes("""\ufeff// roads: {"x": 1, "x": 2}
            {"tileknit": 1.0, "tile_size": [4, 4], /* one sheet */
             "sheets": {"land": "..\\\\art\\\\land.png"},
             "terrains": [{"name": "Road", "symbol": "a"},],
             "layers": [{"sets": [{"terrain": "road", "layout": "Edge_16", "origin": [1, 0],}]}],
            } // the end""".replace("\n", "\r\n").encode())
        self.tile(["aa"], "rules/r.knit.json", "--outside", "EMPTY", "-o", "out.csv")
        self.assertEqual(read_csv(), [[5, 3]])

    def test_wrong_sets(self):
        for change, words, schema_sees_it in [
            ({"jions": []}, ['unknown key "jions"', 'did you mean "joins"'], True),
            ({"layout": "edge-61"}, [".layout", 'did you mean "edge-16"'], False),
            ({"joins": ["b", "bb"]}, [".joins[1]", 'did you mean "b"'], False),
            ({"sheet": "sheat"}, [".sheet", 'did you mean "sheet"'], False),
            ({"origin": [1]}, [".origin", "[column, row]"], True),
            ({"origin": [1.5, 0]}, [".origin[0]", "whole number"], True),
            ({"origin": [6, 0]}, ["sheet.png", "too small", "needs 10 and 4"], False),
            ({"weight": -1}, [".weight", "from 0"], True),
            ({"tiles": {"5": [0, 0]}}, [".tiles.5", "T=2 L=8 R=16 B=64"], False),
            ({"tiles": {"TL": [0, 0]}}, [".tiles.TL", "T L R B"], False),
            ({"tiles": {"2": [8, 0]}}, ["tile 8,0", "8 columns"], False),
            ({"frames": [[0, 0], [0, 3]]}, ["frame 1", "6 rows"], False),
            ({"variants": [{"weight": 2}]}, [".variants[0]", '"at" is missing'], True),
            ({"bits": "T R B"}, [".bits", "L has no bit"], False),
            ({"saddles": "joind"}, ['did you mean "joined"'], True),
            ({"invert": True}, ["corner sets"], False),
            ({"terrain": None}, [".terrain", "expected"], True),
        ]:
            with self.subTest(change=change):
                rules = self.ruleset([GOOD, {**GOOD, **change}], valid=not schema_sees_it)
                self.assert_says(self.tile(["a"], rules, "-o", "out.png", status=1),
                                 "rules.knit.json: layers[0].sets[1]", *words)
                if schema_sees_it:
                    self.assertRaises(Exception, self.ruleset, [{**GOOD, **change}])

    def test_wrong_top_levels(self):
        two = [{"name": "x", "sets": [GOOD]}] * 2
        for change, words in [
            ({"tileknit": 2}, ["format 2", "upgrade"]),
            ({"tileknit": None}, ["not a ruleset"]),
            ({"tilesize": 4}, ['did you mean "tile_size"']),
            ({"tile_size": "16"}, ["tile_size", 'not "16"']),
            ({"tile_size": 64}, ["sheets.sheet", "too small"]),
            ({"tile_size": 3, "quarter_tiles": True}, ["even"]),
            ({"sheets": {"s": "gone.png"}}, ["sheets.s", "gone.png", "No such file"]),
            ({"sheets": {"s": "art\new.png"}}, ["sheets.s", "backslash"]),
            ({"sheets": {"s": {"image": "sheet.png", "color_key": "first"}}}, ["no palette"]),
            ({"terrains": [{"name": "a"}, {"name": "a"}]}, ['two terrains are named "a"']),
            ({"terrains": [{"name": "a", "symbol": "ab"}]}, ["terrains[0].symbol", "one char"]),
            ({"terrains": [{"name": "a", "color": "red"}]}, ["terrains[0].color", "#976b4b"]),
            ({"terrains": [{"name": n, "symbol": "#"} for n in "ab"]}, ["already belongs to a"]),
            ({"groups": {"a": ["b"]}}, ["groups.a", "a terrain has this name"]),
            ({"outside": {"top": "sky"}}, ["outside.top", '"sky"']),
            ({"sites": "vertices"}, ["layers[0].sets[0]", "terrain on cells"]),
            ({"layers": two}, ['two layers are named "x"']),
            ({"layers": []}, ["layers", "one or more"]),
        ]:
            with self.subTest(change=change):
                rules = self.ruleset([GOOD], valid=False, **change)
                self.assert_says(self.tile(["a"], rules, "-o", "out.png", status=1),
                                 "rules.knit.json", *words)

    def test_wrong_json(self):
        for text, words in [
            ('{\n "a": 1\n "b": 2}', [":3:2", "not valid JSON"]),
            ('{"a": 1', [":1:8", "not valid JSON"]),
            ("{“a”: 1}", [":1:2", "straight quotes"]),
            ('{"a": 1}\n}', [":2:1", "after the end"]),
            ('{"a": {"b": 1, "c": {"b": 1},\n"b": 2}}', [":2:1", '"b" appears twice']),
            ("[" * 10000, ["limit of 160"]),
            ("// nothing\n", ["empty"]),
            ("[1]", ["not a ruleset"]),
        ]:
            with self.subTest(text=text[:40]):
                Path("r.json").write_text(text)
                self.assert_says(self.tile(["a"], "r.json", "-o", "out.png", status=1),
                                 "r.json", *words)

    def test_a_sheet_too_small_says_what_would_fit(self):
        noise(64, 64).save("sheet.png")
        result = self.tile(["#"], "sheet.png", "--layout", "godot", "--tile-size", 16,
                           "-o", "out.png", status=1)
        self.assert_says(result, "sheet.png", "64x64", "needs 12 and 4", "fit at tile size 5",
                         "dual-grid-4x4 at tile size 16", "full-256 at tile size 4")

    def test_forgotten_spacing_gets_a_warning(self):
        noise(84, 84).save("sheet.png")
        words = ["--layout", "dual", "--tile-size", 16, "-o", "out.png"]
        self.assert_says(self.tile(["#"], "sheet.png", *words), "84x84", "margin 0 and spacing 1")
        self.tile(["#"], "sheet.png", *words, "--spacing", 0, "--strict")

    def test_a_bare_sheet_without_its_options(self):
        self.assert_says(self.tile(["#"], "sheet.png", "-o", "out.png", status=2),
                         "--layout", "cr31-blob-8x6 at tile size 4")
        self.assert_says(self.tile(["#"], "sheet.png", "--layout", "dual", "-o", "o.png", status=2),
                         "--tile-size")
        result = self.tile(["#"], "sheet.png", "--layout", "blob-47", "-o", "out.png")
        self.assertIn("tile size as 4", result.stdout)

    def test_the_schema_has_exactly_the_keys_that_the_reader_knows(self):
        known = set()
        for source in (ROOT / "src/formats/ruleset").glob("*.[ch]"):
            for keys in re.findall(r"keys\[\] = \{[^}]*|#define \w+_KEYS .*", source.read_text()):
                known |= set(re.findall(r'"(.*?)"', keys))

        def described(node):
            if not isinstance(node, (dict, list)):
                return set()
            if isinstance(node, list):
                return set().union(*map(described, node))
            own = node.get("properties", {})
            rest = [value for key, value in node.items() if key != "properties"]
            return set(own) | described([*own.values(), *rest])
        SCHEMA.check_schema(SCHEMA.schema)
        self.assertEqual(described(SCHEMA.schema), known)


if __name__ == "__main__":
    main()
