"""Ramps from SunnyLand, and walls two cells high from EasyRPG's dungeon, as their artists drew
them."""
import json
import shutil
from pathlib import Path

from support import SCHEMA, SHARED, Case, main, picture

SUNNY_LAND = SHARED / "corpus/ldtk/ldtk-samples/atlas/SunnyLand_by_Ansimuz-extended.png"
DUNGEON = SHARED / "corpus/sheets/easyrpg-chipsets/Dungeon.png"


def cells(image, column, row, columns, rows):
    return image.crop((column * 16, row * 16, (column + columns) * 16, (row + rows) * 16))


class RealSheets(Case):
    def draw(self, name, sheet, rows):
        rules = shutil.copy(Path(__file__).parent / "rulesets" / f"{name}.knit.json", ".")
        SCHEMA.validate(json.loads(Path(rules).read_text()))
        shutil.copy(sheet, "sheet.png")
        self.tile(rows, rules, "--strict", "-o", "out.png")
        return picture("out.png"), picture(sheet)

    def test_steps_get_sunny_lands_ramps_and_what_lies_under_them(self):
        out, sheet = self.draw("sunnyland", SUNNY_LAND, ["..................",
                                                         "........##........",
                                                         ".......####.......",
                                                         "##################",
                                                         "##################"])
        for ours, theirs, width in (((5, 2), (18, 0), 2), ((11, 2), (21, 0), 2),
                                    ((7, 1), (19, 3), 1), ((10, 1), (21, 3), 1)):
            self.assert_same_picture(cells(out, *ours, width, 2), cells(sheet, *theirs, width, 2))
        # The art's own outline never jumps.
        alpha = out.getchannel("A")
        tops = [alpha.crop((x, 0, x + 1, out.height)).getbbox()[1] for x in range(out.width)]
        self.assertLessEqual(max(abs(a - b) for a, b in zip(tops, tops[1:])), 2)

    def test_one_symbol_gives_the_dungeons_walls_their_faces(self):
        out, sheet = self.draw("dungeon", DUNGEON, [".......",
                                                    ".###...",
                                                    ".###.#.",
                                                    ".......",
                                                    ".......",
                                                    "......."])
        self.assert_same_picture(cells(out, 1, 2, 3, 1), cells(sheet, 9, 11, 3, 1))
        self.assert_same_picture(cells(out, 1, 3, 3, 2), cells(sheet, 15, 7, 3, 2))
        self.assert_same_picture(cells(out, 5, 3, 1, 2), cells(sheet, 14, 5, 1, 2))
        self.assert_same_picture(cells(out, 2, 5, 1, 1), cells(sheet, 1, 14, 1, 1))


if __name__ == "__main__":
    main(next((path for path in (SUNNY_LAND, DUNGEON) if not path.exists()), None))
