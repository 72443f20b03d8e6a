"""Real sheets, and the reference tables that go with them."""
import json
import re

import tiled
from PIL import Image
from support import (SHARED, Case, every_neighbourhood, main, noise, picture, random_map, read_csv,
                     reduce_blob)

SHEETS = SHARED / "corpus/sheets"

REAL_SHEETS = [
    ("kenney-shmup/godot3_3x3_minimal.png", "godot-blob-12x4", "16"),
    ("kenney-shmup/godot3_2x2.png", "dual-grid-4x4", "16"),
    ("kenney-shmup/godot3_3x3_16_tiles.png", "edge-4x4", "16"),
    ("kenney-shmup/tilesetter_blob.png", "tilesetter-blob-11x5", "16 --origin 1,0"),
    ("kenney-shmup/tilesetter_wang.png", "tilesetter-wang-5x3", "16 --origin 1,0"),
    ("kenney-shmup/simple_9_and_4.png", "box-5x3", "16 --empty 5,0"),
    ("kenney-map-pack/mapPack_tilesheet.png", "box-5x3", "64 --origin 5,0"),
    ("webtyler/minitiles-grass.png", "minitiles-5x1", "16"),
    ("webtyler/mountainsrpgmaker.png", "rpgmaker-floor-2x3", "16"),
    ("webtyler/gms.png", "gamemaker-47-12x4", "16"),
    ("wolf-blob/example_input.png", "wolf-1x5", "48"),
    ("wolf-blob/example_output.png", "cr31-blob-8x6", "48"),
    ("cr31-blob/wangblob.png", "cr31-blob-7x7", "32"),
    ("itsjavi/demo.png", "box-5x3-quarters", "16"),
    ("easyrpg-chipsets/World.png", "rpgmaker-xp-3x4", "16 --origin 0,12 --color-key first"),
    ("puny-world/punyworld-overworld-tileset.png", "box-5x3-outward", "16 --origin 10,0"),
    ("lpc-revised/derived-grass-3x6.png", "lpc-3x6", "32"),
]


class Corpus(Case):
    def test_every_reference_layout_draws_its_quarters(self):
        layouts = json.loads((SHARED / "reference/layouts.json").read_text())["layouts"]
        self.assertEqual(len(layouts), 20)
        for layout in layouts:
            with self.subTest(layout=layout["id"]):
                self.check_layout(layout)

    def check_layout(self, layout):
        sheet = noise(layout["cols"] * 4, layout["rows"] * 4)
        sheet.save("sheet.png")
        wanted = {}
        for tile in layout["tiles"]:
            if not tile.get("palette_only"):
                drawn = Image.new("RGBA", (4, 4))
                for i, (x, y) in enumerate(tile["quarters"]):
                    drawn.paste(sheet.crop((x * 2, y * 2, x * 2 + 2, y * 2 + 2)),
                                (i % 2 * 2, i // 2 * 2))
                wanted.setdefault(tile["mask"], []).append(drawn.tobytes())
        corner = layout["family"] == "corner"
        self.tile(every_neighbourhood(), "sheet.png", "--layout", layout["id"], "--strict",
                  "--tile-size", 4, "--sites", "vertices" if corner else "cells", "-o", "out.png")
        result, rows, seen = picture("out.png"), every_neighbourhood(), set()
        for y in range(63):
            for x in range(63):
                around = x // 4 + y // 4 * 16
                if corner:
                    mask = sum((rows[y + i // 2][x + i % 2] == "#") << i for i in range(4))
                elif x % 4 == y % 4 == 1:
                    mask = {"blob": reduce_blob(around), "edge": around & 90,
                            "horizontal": around & 24}[layout["family"]]
                else:
                    continue
                if mask in wanted:
                    seen.add(mask)
                    self.assertIn(result.crop((x * 4, y * 4, x * 4 + 4, y * 4 + 4)).tobytes(),
                                  wanted[mask], mask)
        self.assertEqual(seen, set(wanted))

    def test_small_sheets_draw_what_other_tools_expanded_them_to(self):
        for pair in [(("webtyler/mini.png", "minitiles"), ("webtyler/miniout.png", "godot")),
                     (("wolf-blob/example_input.png", "wolf"),
                      ("wolf-blob/example_output.png", "cr31-blob-8x6"))]:
            for i, (sheet, layout) in enumerate(pair):
                self.tile(every_neighbourhood(), SHEETS / sheet, "--layout", layout, "--keep-blank",
                          "-o", f"{i}.png")
            self.assert_same_picture("0.png", "1.png")

    def test_a_scene_that_godot_tiled(self):
        scene = (SHEETS / "godot3-generated/painted.tscn").read_text()
        data = [int(n) for n in re.search(r"PoolIntArray\((.*?)\)", scene)[1].split(",")]
        cells = {}
        for at, tile in zip(data[::3], data[2::3]):
            cells[(at + 32768) % 65536 - 32768, at >> 16] = tile % 65536 + ((tile >> 16) + 4) * 13
        xs, ys = (range(min(c[i] for c in cells), max(c[i] for c in cells) + 1) for i in (0, 1))
        self.tile(["".join(".#"[(x, y) in cells] for x in xs) for y in ys],
                  SHEETS / "godot3-generated/sheet.png", "--layout", "godot", "--tile-size", 16,
                  "--origin", "0,4", "--outside", "empty", "-o", "out.csv")
        self.assertEqual(read_csv(), [[cells.get((x, y), -1) for x in xs] for y in ys])

    def test_spacing_and_colour_keys_change_nothing(self):
        for pair in [("kenney-urban/tilemap.png --spacing 1", "kenney-urban/tilemap_packed.png"),
                     ("kenney-roguelike/roguelikeSheet_magenta.png --spacing 1 --color-key ff00ff",
                      "kenney-roguelike/roguelikeSheet_transparent.png --spacing 1")]:
            for i, words in enumerate(pair):
                sheet, *options = words.split()
                self.tile(random_map(20, 20), SHEETS / sheet, *options, "--layout", "box-5x3",
                          "--tile-size", 16, "--origin", "2,6", "-o", f"{i}.png")
            self.assert_same_picture("0.png", "1.png")

    def test_tiled_draws_every_real_sheet_alike(self):
        if not tiled.INSTALLED:
            self.skipTest("Tiled is not installed")
        for sheet, layout, options in REAL_SHEETS:
            with self.subTest(sheet=sheet):
                self.tile(random_map(12, 9), SHEETS / sheet, "--layout", layout, "--strict",
                          "--tile-size", *options.split(), "-o", "out.png", "-o", "out.tmx")
                ours = picture("out.png")
                soft = set(ours.getchannel("A").getdata()) - {0, 255}
                self.assert_same_picture(ours, tiled.draw("out.tmx", ours.size), 2 if soft else 0)


if __name__ == "__main__":
    main(None if SHEETS.is_dir() else "the corpus of real files")
