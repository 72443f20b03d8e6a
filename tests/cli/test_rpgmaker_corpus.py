"""Maps that RPG Maker MZ's editor saved, and real art."""
import json
import re
from pathlib import Path

from rpgmaker import kind_of, read_layers, unshaped, write_sheet
from support import SHARED, Case, every_neighbourhood, main, read_json

SHEETS = SHARED / "corpus/sheets"


def tiles_of(path):
    return [tile for rows in read_layers(path)[:4] for row in rows for tile in row]


class Corpus(Case):
    def test_each_map_reaches_its_count_from_zeroed_shapes(self):
        counts = re.findall(r"^(rpgmaker-mz-maps/Map\d+\.json).*reproduces (\d+)/(\d+)",
                            (SHEETS / "MANIFEST.tsv").read_text(), re.M)
        self.assertEqual(len(counts), 11)
        for name, right, total in counts:
            with self.subTest(name):
                saved, old = read_json(SHEETS / name), tiles_of(SHEETS / name)
                saved["data"][:len(old)] = map(unshaped, old)
                Path("zeroed.json").write_text(json.dumps(saved))
                self.run_command("retile", "zeroed.json", "-o", "out.json")
                same = [a == b for a, b in zip(old, tiles_of("out.json")) if kind_of(a) >= 0]
                self.assertEqual((sum(same), len(same)), (int(right), int(total)))
                self.run_command("retile", SHEETS / name, "-o", "kept.json")
                self.assertEqual(read_json("kept.json"), read_json("out.json"))
                if right == total:
                    self.assertEqual(Path("kept.json").read_bytes(), (SHEETS / name).read_bytes())

    def test_a_new_map_has_the_editors_keys(self):
        write_sheet("A2.png", "A2")
        self.tile(["1"], "A2.png", "-o", "Map001.json")
        ours, theirs = (read_json(folder / "Map001.json")
                        for folder in (Path(), SHEETS / "rpgmaker-mz-maps"))
        self.assertEqual([(key, type(value)) for key, value in ours.items()],
                         [(key, type(value)) for key, value in theirs.items()])

    def test_a_blob_sheet_becomes_a_block(self):
        blob = [SHEETS / "webtyler/miniout.png", "--layout", "godot", "--tile-size", 16]
        self.run_command("convert", *blob, "-o", "A2.png", "--format", "rpgmaker", "--strict")
        self.tile(every_neighbourhood(), *blob, "-o", "old.png")
        self.tile(every_neighbourhood(), "A2.png", "--set", 1, "-o", "new.png")
        self.assert_same_picture("old.png", "new.png")


if __name__ == "__main__":
    main(None if SHEETS.is_dir() else SHEETS)
