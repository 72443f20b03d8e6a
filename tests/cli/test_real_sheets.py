"""Identification and the seam check, on artists' sheets."""
import csv
import json
import random

from drawn_sheets import layouts, savings, swapped
from support import SHARED, Case, main, picture

SHEETS = SHARED / "corpus/sheets"

# Where the manifest's notes put the sets of a sheet, if not just one at 0,0.
ORIGINS = {
    "tilesetter_blob.png": [[1, 0]],
    "tilesetter_wang.png": [[1, 0]],
    "godot3_3x3_minimal.png": [[0, 0], [0, 4], [0, 8]],
    "sheet.png": [[0, 0], [0, 4], [0, 8]],
    "tilesetter_wang_3_terrain.png": [[1, 0], [1, 3], [1, 6]],
    "buch_floating_islands_corners.png": [[1, 0], [1, 3]],
    "buch_floating_islands_sides.png": [[1, 0], [1, 4]],
    "buch_floating_islands_corners_and_sides.png": [[0, 0], [0, 4]],
}


class RealSheets(Case):
    def sure_of(self, path):
        found = json.loads(self.run_command("layouts", path, "--json").stdout)["sets"]
        return [(each["layout"], each["tile_size"][0], each["margin"], each["spacing"],
                 each["origin"]) for each in found if not each["doubtful"]]

    def seams(self, *words):
        findings = json.loads(self.run_command("check", *words, "--json").stdout)["findings"]
        return {each["tile"] for each in findings if each["kind"] == "seam"}

    def test_nine_in_ten_are_identified_and_none_wrongly(self):
        with open(SHEETS / "MANIFEST.tsv", newline="") as manifest:
            rows = [row for row in csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
                    if row["file"].endswith(".png") and row["layout"] in layouts()]
        singles = []
        for row in rows:
            path = SHEETS / row["file"]
            wanted = [(row["layout"], int(row["tile size"]), 0, 0, origin)
                      for origin in ORIGINS.get(path.name, [[0, 0]])]
            found = self.sure_of(path)
            self.assertIn(found, [wanted, []] if len(wanted) == 1 else [wanted], path)
            singles += [found == wanted] * (len(wanted) == 1)
        print(f"identified {sum(singles)} of {len(singles)} single-set sheets")
        self.assertGreater(len(singles), 30)
        self.assertGreaterEqual(sum(singles), 0.9 * len(singles))

    def test_however_they_are_saved(self):
        for file, name in (("webtyler/gms.png", "gamemaker-47-12x4"),
                           ("webtyler/mountainsrpgmaker.png", "rpgmaker-floor-2x3"),
                           ("dual-grid-jess/Assets/DemoSandTiles.png", "dual-grid-4x4")):
            for how, (image, *wanted) in savings(picture(SHEETS / file), 16).items():
                image.save("sheet.png", compress_level=1)
                self.assertEqual(self.sure_of("sheet.png"), [(name, *wanted)], (file, how))

    def test_the_sets_in_atlases(self):
        found = self.sure_of(SHEETS / "puny-world/punyworld-overworld-tileset.png")
        for name, origins in (("edge-4x4", [[3, 0], [15, 0], [0, 10]]),
                              ("box-5x3-outward", [[10, 0], [22, 0]])):
            for origin in origins:
                self.assertIn((name, 16, 0, 0, origin), found)
        found = self.sure_of(SHEETS / "kenney-map-pack/mapPack_tilesheet.png")
        self.assertEqual([(name[:7], size, origin) for name, size, _, _, origin in found],
                         [("box-5x3", 64, [x, y]) for y in (0, 4) for x in (0, 5, 10)])

    def test_swapped_tiles_are_found_and_untouched_sheets_pass(self):
        dice = random.Random(1)
        for file, name in (("kenney-shmup/godot3_2x2.png", "dual-grid-4x4"),
                           ("dual-grid-jess/Assets/DemoGrassTiles.png", "dual-grid-4x4"),
                           ("itsjavi/demo-output.png", "tilesetter-blob-11x5"),
                           ("tilemapdual/assets/tileset_jess.png", "dual-grid-4x4")):
            self.run_command("check", SHEETS / file, "--strict")
            layout = layouts()[name]
            for _ in range(5):
                pair = [tile["quarters"][0] for tile in dice.sample(layout["tiles"], 2)]
                swapped(picture(SHEETS / file), *pair).save("sheet.png")
                blamed = self.seams("sheet.png", "--layout", name, "--keep-blank")
                self.assertTrue(blamed, (file, pair))
                self.assertLessEqual(blamed, {x + y * layout["columns"] for x, y in pair})


if __name__ == "__main__":
    main(None if SHEETS.is_dir() else "the corpus of real files")
