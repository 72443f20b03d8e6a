"""A ruleset around imported rules gives what the same rules would, written in place."""
import json
from pathlib import Path

from support import SCHEMA, Case, main, noise, random_map, read_json

SETS = [{"terrain": "a", "layout": "edge-4x4", "joins": "b"},
        {"family": "wang-corner", "terrain": ["c", "b"], "reads": {"d": "b"},
         "pairs": [{"terrain": "b", "over": "c", "layout": "dual-grid-4x4", "origin": [4, 0]}]},
        {"patterns": [{"name": "moss", "match": "a/b/?", "outside": "a", "chance": 0.5,
                       "draw": [1, 5]}]}]
FLOWERS = {"name": "flowers", "sets": [{"patterns": [{"match": "e", "draw": [2, 6]}]}]}


def terrains(names):
    return [{"name": name, "symbol": name} for name in names]


class Imports(Case):
    def setUp(self):
        super().setUp()
        noise(32, 32).save("sheet.png")
        self.run_command("pack", self.ruleset(SETS, outside="b"), "-o", "theirs.knit")

    def outer(self, valid=True, **keys):
        rules = {"tileknit": 1, "imports": {"it": "theirs.knit"}, **keys}
        if valid:
            SCHEMA.validate(rules)
        Path("outer.knit.json").write_text(json.dumps(rules))
        return "outer.knit.json"

    def layers(self, rules, symbols):
        self.tile(random_map(14, 12, symbols), rules, "-o", "out.json")
        return read_json()["layers"]

    def test_an_import_alone_is_the_same_rules(self):
        self.assertEqual(self.layers(self.outer(), ".abcd"),
                         self.layers("rules.knit.json", ".abcd"))

    def test_terrains_go_by_name_and_own_sets_use_the_sheet(self):
        outer = self.outer(terrains=terrains("edb"), layers=[{"import": "it"}, FLOWERS])
        whole = self.ruleset(terrains=terrains("edbac"), outside="b",
                             layers=[{"name": "ground", "sets": SETS}, FLOWERS])
        self.assertEqual(self.layers(outer, ".abcde"), self.layers(whole, ".abcde"))

    def test_renaming_gives_another_symbol(self):
        outer = self.outer(imports={"it": {"from": "theirs.knit", "rename": {"A": "road"}}},
                           terrains=[{"name": "road", "symbol": "="}])
        for ours, theirs in zip(self.layers(outer, ".=bcd"),
                                self.layers("rules.knit.json", ".abcd")):
            self.assertEqual({**ours, "name": ""}, {**theirs, "name": ""})

    def test_two_imports_share_a_sheet_and_take_their_own_planes(self):
        outer = self.outer(imports={"it": "theirs.knit", "again": "theirs.knit"},
                           planes=["low", "high"],
                           layers=[{"import": "it"},
                                   {"import": "again", "name": "top", "plane": "high"}])
        Path("high.txt").write_text("..\n..\n")
        self.tile(["aa", "aa"], outer, "--plane", "high=high.txt", "-o", "out.json")
        self.assertEqual(len(read_json()["sheets"]), 1)
        drawn = {layer["name"]: layer["tiles"]
                 for layer in read_json()["layers"] if "tiles" in layer}
        self.assertNotEqual(drawn["ground.a"], drawn["top.a"])

    def test_mistakes_name_their_place(self):
        for keys, *words in (
                ({"layers": [{"import": "ti"}]}, "layers[0].import", '"ti"'),
                ({"layers": [{"import": "it", "layer": "grund"}]}, "layers[0].layer", '"ground"'),
                ({"imports": {"it": "gone.tsx"}}, "imports.it", "gone.tsx"),
                ({"imports": {"it": "outer.knit.json"}}, "imports.it", "pack it first"),
                ({"imports": {"it": {"from": "theirs.knit", "rename": {"z": "y"}}}}, "rename.z")):
            with self.subTest(keys):
                self.assert_says(self.run_command("check", self.outer(**keys), status=1),
                                 "outer.knit.json", *words)

    def test_no_output_replaces_an_import(self):
        self.assert_says(self.run_command("pack", self.outer(), "-o", "theirs.knit", status=1),
                         "theirs.knit")


if __name__ == "__main__":
    main()
