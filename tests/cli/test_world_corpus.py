"""Worlds on a real tileset: Puny World, whose shores have no saddles and no grass beside water."""
import json
import subprocess
from pathlib import Path

import jsonschema
from support import BUILD, ROOT, SHARED, Case, main, picture, read_json

THEME = ROOT / "tests/themes/puny.theme.json"
SHEET = SHARED / "corpus/sheets/puny-world/punyworld-overworld-tileset.png"


class PunyWorld(Case):
    def test_five_hundred_seeds_keep_the_rules(self):
        result = subprocess.run([BUILD / "tests/test_world", THEME], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertIn("510 worlds", result.stdout)

    def test_a_castle_is_drawn_as_the_sheet_has_it(self):
        jsonschema.validate(read_json(THEME), read_json(ROOT / "schema/theme.schema.json"))
        self.run_command("world", THEME, "--seed", 1, "--strict", "-o", "out.png", "-o", "out.json")
        castle = read_json()["world"]["places"][0]
        left, top = castle["x"] * 16, castle["y"] * 16
        drawn = picture("out.png").crop((left, top, left + 32, top + 32)).getdata()
        matches = 0
        for x, y in read_json(THEME)["places"][0]["art"]:
            art = picture(SHEET).crop((x * 16, y * 16, x * 16 + 32, y * 16 + 32)).getdata()
            matches += all(ours == theirs for ours, theirs in zip(drawn, art) if theirs[3] == 255)
        self.assertEqual(matches, 1)

    def test_a_tiled_tileset_serves_as_the_rules(self):
        tileset = SHARED / "corpus/tiled/punyworld/punyworld/punyworld-overworld-tiles.tsx"
        Path("t.json").write_text(json.dumps({
            "tileknit_theme": 1, "rules": str(tileset), "set": "overworld",
            "land": {"water": [{"terrain": "seawater-light", "depth": [0, 25]},
                               {"terrain": "seawater-deep"}],
                     "bands": [{"terrain": "dirt", "moisture": [0, 20]}, {"terrain": "grass"}]},
            "rivers": {"terrain": "river"},
            "places": [{"name": "castle", "size": 2, "art": [12, 26], "on": "grass"}]}))
        self.run_command("world", "t.json", "--strict", "-o", "out.json", "-o", "out.tmx",
                         "-o", "out.png")
        world = read_json()["world"]
        (ground,) = world["planes"].values()
        self.assertLessEqual({"sand", "seawater-medium"}, {world["terrains"][n] for n in ground})
        self.assertEqual(picture("out.png").getchannel("A").getextrema(), (255, 255))


if __name__ == "__main__":
    main(None if SHEET.is_file() else "the corpus of real files")
