"""Conversions of real sheets, against what other tools made of them."""
import json

from converting import ConvertCase, cell
from PIL import Image
from support import SHARED, main, noise

SHEETS = SHARED / "corpus/sheets"


def reference():
    return {each["id"]: each
            for each in json.loads((SHARED / "reference/layouts.json").read_text())["layouts"]}


class Corpus(ConvertCase):
    def test_the_exact_pairs_both_ways(self):
        for small, start, large, end, size in (
                ("webtyler/mini", "minitiles-5x1", "webtyler/miniout", "godot-blob-12x4", 16),
                ("wolf-blob/example_input", "wolf-1x5", "wolf-blob/example_output",
                 "cr31-blob-8x6", 48)):
            small, large = SHEETS / f"{small}.png", SHEETS / f"{large}.png"
            ours = self.convert(small, start, end)
            for tile in reference()[end]["tiles"]:
                self.assert_same_picture(cell(ours, *tile["cell"], size),
                                         cell(large, *tile["cell"], size))
            self.assert_same_picture(self.convert(large, end, start), small)

    def test_real_small_sheets_come_back(self):
        for path, layout, unread in (("itsjavi/demo.png", "box-5x3-quarters", (0, 0, 0, 0)),
                                     ("webtyler/grassrpgmaker.png", "rpgmaker", (0, 0, 16, 16)),
                                     ("easyrpg-chipsets/derived-forest-3x4.png", "rpgmaker-xp",
                                      (0, 0, 32, 16))):
            with self.subTest(path=path):
                self.convert(SHEETS / path, layout, "tilesetter", name="large")
                back = self.convert("large.png", "tilesetter", layout)
                back.paste(Image.open(SHEETS / path).convert("RGBA").crop(unread), unread)
                self.assert_same_picture(back, SHEETS / path)

    def test_every_reference_blob_gives_its_quarters(self):
        layouts = reference()
        for name, layout in layouts.items():
            if layout["family"] != "blob":
                continue
            sheet = noise(layout["cols"] * 4, layout["rows"] * 4)
            sheet.save("sheet.png")
            self.run_command("convert", "sheet.png", "--from", name, "--to", "gamemaker-47-8x6",
                             "-o", "new.png")
            first = {tile["mask"]: tile for tile in reversed(layout["tiles"])
                     if not tile.get("palette_only")}
            ours = Image.open("new.png")
            for tile in layouts["gamemaker-47-8x6"]["tiles"]:
                for to, source in zip(tile["quarters"], first[tile["mask"]]["quarters"]):
                    self.assert_same_bytes(cell(ours, *to, 2), cell(sheet, *source, 2))


if __name__ == "__main__":
    main(None if SHEETS.is_dir() else "the corpus")
