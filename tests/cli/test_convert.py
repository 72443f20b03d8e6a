"""The convert command, on sheets."""
import os
import subprocess
from pathlib import Path

from converting import ConvertCase, cell, joined
from PIL import Image
from support import BUILD, ROOT, main, noise, picture, random_map, read_json

RULES = "new.knit.json"
ANY_ALPHA = (0, 90, 255, 255)
COMPLETE = {
    "blob": ["blob-47", "godot-blob-12x4", "tilesetter-blob-11x5", "cr31-blob-7x7",
             "cr31-blob-8x6", "gamemaker-47-8x6", "gamemaker-47-12x4", "blob-48", "full-256"],
    "corner": ["corner-16", "dual-grid-4x4", "gamemaker-16-8x2"],
    "edge": ["edge-16", "edge-4x4"],
}
# Sizes in tiles, and the pixels that no tile reads.
SMALL = {"minitiles-5x1": (5, 1), "wolf-1x5": (1, 5), "rpgmaker-floor-2x3": (2, 3),
         "rpgmaker-xp-3x4": (3, 4), "box-5x3-quarters": (5, 3), "rpgmaker-wall-2x2": (2, 2),
         "rpgmaker-waterfall-2x1": (2, 1), "sub-blob-20": (2.5, 2), "micro-blob-13": (2.5, 1.5),
         "blob-15": (5, 3), "edge-6": (6, 1), "fill": (1, 1)}
UNREAD = {"rpgmaker-floor-2x3": [(0, 0, 4, 4)], "rpgmaker-xp-3x4": [(0, 0, 8, 4)],
          "micro-blob-13": [(6, 4, 10, 6)]}
WANG = {"".join("ab"[mask >> bit & 1] for bit in range(4)): [mask, 0] for mask in range(16)}


def sheet_of(columns, rows, seed=1, size=4, path="sheet.png", blank=()):
    sheet = noise(int(columns * size), int(rows * size), seed, ANY_ALPHA)
    for box in blank:
        sheet.paste((0, 0, 0, 0), box)
    sheet.save(path)
    return sheet


class Layouts(ConvertCase):
    def test_whole_tiles_go_round_every_layout_of_their_family(self):
        for family, layouts in COMPLETE.items():
            first = sheet_of(*((8, 6) if family == "blob" else (4, 4)), path="new.png",
                             blank=[(28, 20, 32, 24)])
            wanted = self.drawn("new.png", "--layout", layouts[0])
            for start, end in zip(layouts, layouts[1:] + layouts[:1]):
                with self.subTest(start=start, end=end):
                    Path("new.png").rename("sheet.png")
                    last = self.convert("sheet.png", start, end)
                    self.assert_same_picture(self.drawn("new.png", "--layout", end), wanted)
            self.assert_same_bytes(last, first)

    def test_a_small_layout_grows_to_what_it_draws_and_comes_back(self):
        for layout, shape in SMALL.items():
            with self.subTest(layout=layout):
                sheet = sheet_of(*shape)
                wanted = self.drawn("sheet.png", "--layout", layout)
                self.convert("sheet.png", layout, "godot", name="large")
                self.assert_same_picture(self.drawn("large.png", "--layout", "godot"), wanted)
                back = self.convert("large.png", "godot", layout)
                self.assert_same_picture(self.drawn(RULES), wanted)
                for box in UNREAD.get(layout, []):
                    sheet.paste(back.crop(box), box)
                if layout != "box-5x3-quarters":
                    self.assert_same_picture(back, sheet)

    def test_an_rpg_maker_block_is_a_box_under_a_thumbnail_and_inner_corners(self):
        sheet_of(5, 1)
        large = self.convert("sheet.png", "minitiles", "godot")
        block = self.convert("sheet.png", "minitiles", "rpgmaker-a2")
        for ours, godots in {(0, 0): (0, 3), (1, 0): (2, 1), (0, 1): (8, 0), (1, 1): (11, 0),
                             (0, 2): (8, 3), (1, 2): (11, 3)}.items():
            self.assert_same_bytes(cell(block, *ours), cell(large, *godots))

    def test_art_that_cannot_be_shared_is_named(self):
        sheet_of(5, 1)
        large = self.convert("sheet.png", "minitiles", "godot")
        large.putpixel((3, 15), (1, 2, 3, 255))
        large.save("large.png")
        words = ["differs", "1 of the 47", "mask 0, whose bottom right quarter differs in 1 pixel "]
        for layout in ("minitiles", "rpgmaker", "sub-blob"):
            self.convert("large.png", "godot", layout, warns=words)
        self.assert_same_bytes(self.convert("large.png", "godot", "minitiles", warns=words),
                               "sheet.png")
        self.convert("sheet.png", "minitiles", "micro-blob", warns=["differs"])
        self.convert("sheet.png", "minitiles", "blob-15", warns=["differs", "turned"])
        self.run_command("convert", "large.png", "--from", "godot", "--to", "wolf", "--strict",
                         "-o", "no.png", status=1)
        self.assertFalse(Path("no.png").exists())

    def test_the_cut_moves(self):
        sheet = sheet_of(5, 1, size=8)
        large = self.convert("sheet.png", "minitiles", "godot", "--cut", "3,6", name="large")
        # Mask 208: outer, horizontal, vertical and full quarters.
        wanted = Image.new("RGBA", (8, 8))
        for index, box in ((0, (0, 0, 3, 6)), (2, (3, 0, 8, 6)), (1, (0, 6, 3, 8)),
                           (4, (3, 6, 8, 8))):
            wanted.paste(cell(sheet, index, 0, 8).crop(box), box)
        self.assert_same_bytes(cell(large, 8, 0, 8), wanted)
        self.assert_same_bytes(self.convert("large.png", "godot", "minitiles", "--cut", "3,6"),
                               sheet)

    def test_a_dual_grid_draws_the_same_map_at_any_size(self):
        for width, height in ((4, 4), (6, 4), (2, 2)):
            noise(5 * width, height, alphas=(90,)).save("sheet.png")
            size = ["--tile-size", f"{width}x{height}"]
            wanted = self.drawn("sheet.png", "--layout", "minitiles", *size)
            self.convert("sheet.png", "minitiles", "dual-grid", *size, name="dual")
            self.assert_same_picture(self.drawn("dual.knit.json"), wanted)
            self.assert_same_picture(self.convert("dual.knit.json", None, "minitiles"), "sheet.png")

    def test_a_background_fills_the_corner_tiles(self):
        noise(24, 4).save("sheet.png")
        words = ["--tile-size", 4, "--empty", "5,0"]
        self.convert("sheet.png", "minitiles", "dual-grid", *words)
        self.assert_same_picture(self.drawn(RULES),
                                 self.drawn("sheet.png", "--layout", "minitiles", *words))
        self.convert("sheet.png", "minitiles", "dual-grid", *words[:2], warns=["--empty"])

    def test_a_box_keeps_its_tiles_whole(self):
        sheet = sheet_of(5, 3, blank=[(12, 8, 20, 12)])
        large = self.convert("sheet.png", "box", "godot", name="large")
        self.assert_same_bytes(cell(large, 8, 0), cell(sheet, 0, 0))
        self.assert_same_bytes(cell(large, 9, 2), cell(sheet, 1, 1))
        self.assert_same_bytes(cell(large, 0, 3),
                               cell(self.convert("sheet.png", "box-5x3-quarters", "godot"), 0, 3))
        self.assert_same_bytes(self.convert("large.png", "godot", "box"), sheet)
        dual = self.convert("large.png", "godot", "dual-grid", "--corners", "box")
        self.assert_same_bytes(cell(dual, 1, 3), cell(sheet, 0, 0))
        self.convert("sheet.png", "box", "godot", "--corners", "dual", warns=["cut off"])

    def test_saddles_are_composed_and_told_apart(self):
        noise(20, 12).save("sheet.png")
        self.convert("sheet.png", "box", "corner-18", name="both")
        self.convert("sheet.png", "box", "dual-grid")
        self.assert_same_picture(self.drawn(RULES), self.drawn("sheet.png", "--layout", "box"))
        for look in ("joined", "apart"):
            wanted = self.drawn("sheet.png", "--layout", "box", "--saddles", look)
            self.assert_same_picture(
                self.drawn("both.png", "--layout", "corner-18", "--saddles", look), wanted)
            self.convert("both.png", "corner-18", "dual-grid", "--saddles", look)
            self.assert_same_picture(self.drawn(RULES), wanted)
        self.assert_same_picture(self.convert("both.png", "corner-18", "corner-18"), "both.png")
        self.convert("sheet.png", "box", "dual-grid", name="composed")
        self.convert("composed.png", "dual-grid", "box")
        self.convert("sheet.png", "tilesetter-wang", "box", warns=["saddles"])

    def test_edge_tiles_are_paths_or_an_area(self):
        sheet = sheet_of(12, 4)
        self.assert_same_bytes(self.convert("sheet.png", "godot", "edge-4x4"),
                               sheet.crop((0, 0, 16, 16)))
        filled = self.convert("sheet.png", "godot", "edge-4x4", "--filled")
        self.assert_same_bytes(cell(filled, 2, 1), cell(sheet, 9, 2))
        self.assert_same_bytes(cell(filled, 1, 0), cell(sheet, 8, 0))

    def test_terraria_blocks_keep_their_three_variants(self):
        noise(234, 90).save("sheet.png")
        wanted = self.drawn("sheet.png", "--layout", "terraria-block")
        self.assertEqual(self.convert("sheet.png", "terraria-block", "godot", name="blob").size,
                         (192, 192))
        self.assert_same_picture(self.drawn("blob.knit.json"), wanted)
        self.assertEqual(self.convert("blob.knit.json", None, "terraria-block").size, (234, 90))
        self.assert_same_picture(self.drawn(RULES), wanted)
        noise(288, 270).save("sheet.png")
        self.convert("sheet.png", "terraria-blend", "godot", warns=["blends"])
        noise(468, 180, alphas=(0, 255)).save("sheet.png")
        self.convert("sheet.png", "terraria-wall", "godot")
        self.assert_same_picture(self.drawn(RULES),
                                 self.drawn("sheet.png", "--layout", "terraria-wall"))

    def test_missing_tiles_are_made_from_quarters_or_named(self):
        sheet_of(5, 1)
        large = self.convert("sheet.png", "minitiles", "godot")
        holed = large.copy()
        holed.paste((0, 0, 0, 0), (0, 0, 4, 16))
        holed.save("sheet.png")
        self.assert_same_bytes(self.convert("sheet.png", "godot", "godot", "--to-variants", 1,
                                            warns=["quarters", ": 0 2 64 66"]), large)
        sheet_of(4, 4, blank=[(0, 0, 4, 4)])
        self.convert("sheet.png", "edge-4x4", "edge-16", warns=["stay blank: 64"])

    def test_every_layout_leads_to_every_kind_and_back(self):
        plain = "terraria-block terraria-wall".split()
        sheet_of(12, 4, size=16, path="blob.png")
        for name, layout in self.layouts().items():
            with self.subTest(layout=name):
                if layout["family"] == "rules" and name not in plain:
                    self.assert_says(self.run_command("convert", "blob.png", "--from", "godot",
                                                      "--to", name, "-o", "new.png", status=1),
                                     name, "needs art")
                    self.run_command("template", name, "--force", "-o", "new.png")
                else:
                    self.run_command("convert", "blob.png", "--from", "godot", "--to", name,
                                     "-o", RULES, "-o", "new.png")
                for end in ("dual-grid", "rpgmaker"):
                    self.run_command("convert", RULES, "--to", end, "-o", "end.knit.json")
                    self.assertIsNotNone(self.drawn("end.knit.json", rows=["##", "#."]).getbbox())


class Gaps(ConvertCase):
    def test_gaps_are_added_and_stripped_with_every_cell_kept(self):
        sheet = sheet_of(2, 3)
        spaced = self.convert("sheet.png", "rpgmaker", "rpgmaker", "--to-margin", 3,
                              "--to-spacing", 1, name="spaced")
        wanted = Image.new("RGBA", (15, 20))
        for column, row in ((column, row) for column in range(2) for row in range(3)):
            wanted.paste(cell(sheet, column, row), (3 + column * 5, 3 + row * 5))
        self.assert_same_bytes(spaced, wanted)
        self.assert_same_bytes(self.convert("spaced.knit.json", None, "rpgmaker"), sheet)
        self.assert_same_bytes(
            self.convert("spaced.png", "rpgmaker", "rpgmaker", "--margin", 3, "--spacing", 1),
            sheet)

    def test_extrusion_repeats_the_edges(self):
        sheet_of(5, 1)
        plain = self.convert("sheet.png", "minitiles", "wolf")
        extruded = self.convert("sheet.png", "minitiles", "wolf", "--extrude", 2)
        self.assertEqual(extruded.size, (8, 40))
        for x, y in ((x, y) for x in range(8) for y in range(40)):
            nearest = min(max(x - 2, 0), 3), y // 8 * 4 + min(max(y % 8 - 2, 0), 3)
            self.assertEqual(extruded.getpixel((x, y)), plain.getpixel(nearest))
        self.assertEqual(read_json(RULES)["sheets"]["tiles"],
                         {"image": "new.png", "margin": 2, "spacing": 4})

    def test_a_layout_in_mask_order_takes_bits_and_columns(self):
        sheet = sheet_of(4, 4)
        words = ["--to-bits", "N E S W", "--to-columns", 16]
        row = self.convert("sheet.png", "edge-4x4", "edge-16", *words)
        self.assertEqual(row.size, (64, 4))
        self.assert_same_bytes(cell(row, 1 + 2, 0), cell(sheet, 1, 2))
        self.assert_same_picture(self.drawn(RULES), self.drawn("sheet.png", "--layout", "edge-4x4"))


class Repeats(ConvertCase):
    def test_frames_and_variants_of_a_bare_sheet_travel(self):
        parts = [[noise(8, 12, seed=3 * row + column) for column in range(3)] for row in range(2)]
        grown = []
        for row in parts:
            for part in row:
                part.save("part.png")
                grown.append(self.convert("part.png", "rpgmaker", "blob-47"))
        wanted = joined([joined(grown[:3]), joined(grown[3:])], across=False)
        joined([joined(row) for row in parts], across=False).save("sheet.png")
        words = ["--frames", 3, "--variants", 2, "--frame-ms", 500]
        self.assert_same_bytes(self.convert("sheet.png", "rpgmaker", "blob-47", *words, name="all"),
                               wanted)
        self.assertEqual(read_json("all.knit.json")["layers"][0]["sets"], [
            {"terrain": "terrain", "layout": "blob-47", "columns": 8, "frame_ms": 500,
             "frames": [[0, 0], [8, 0], [16, 0]], "variants": [{"origin": [0, 6]}]}])
        for start in (["all.png", "blob-47", "rpgmaker", *words],
                      ["all.knit.json", None, "rpgmaker"]):
            self.assert_same_bytes(cell(self.convert(*start), 5, 5), cell("sheet.png", 5, 5))
        joined([joined(column, across=False) for column in parts]).save("sheet.png")
        self.assert_same_bytes(self.convert("sheet.png", "rpgmaker", "blob-47", *words,
                                            "--frame-step", "0,3", "--variant-step", "2,0"), wanted)

    def assert_tiles_alike(self, rules):
        rows = random_map(24, 24, ".aaaaa")
        self.assert_same_picture(self.drawn(RULES, rows=rows), self.drawn(rules, rows=rows))

    def test_weights_and_animations_of_a_ruleset_travel(self):
        sheet_of(36, 9)
        sway = [[0, 0], [12, 0], [24, 0], [12, 0]]
        rules = self.ruleset([{"terrain": "a", "layout": "godot", "frames": sway, "weight": 4,
                               "variants": [{"origin": [0, 4]}]}])
        for layout, step in (("cr31-blob-8x6", 8), ("godot", 12), ("gamemaker-47", 8)):
            self.assertEqual(self.convert(rules, None, layout).width, step * 3 * 4)
            self.assertEqual(read_json(RULES)["layers"][0]["sets"][0]["frames"],
                             [[0, 0], [step, 0], [2 * step, 0], [step, 0]])
            self.assert_tiles_alike(rules)
        self.assertEqual(read_json(RULES)["layers"][0]["sets"][0]["variants"],
                         [{"origin": [0, 6], "weight": 0.25}])

    def test_one_tile_may_have_its_own_variants_and_frames(self):
        sheet = sheet_of(12, 5)
        blink = [{"offset": [0, 0], "ms": 900}, {"offset": [1, 0], "ms": 50}]
        rules = self.ruleset([{"terrain": "a", "layout": "godot", "variants": [
            {"at": [0, 4], "weight": 0.5}, {"at": [1, 4], "weight": 2, "frames": blink}]}])
        new = self.convert(rules, None, "gamemaker-47")
        self.assert_tiles_alike(rules)
        self.assert_same_bytes(cell(new, 8, 12), cell(sheet, 2, 4))
        self.assertEqual(read_json(RULES)["layers"][0]["sets"][0]["tiles"], {"255": [
            [0, 0], {"at": [0, 6], "weight": 0.5},
            {"at": [0, 12], "weight": 2, "frames": [blink[0], {"offset": [8, 0], "ms": 50}]}]})
        self.assertEqual(self.convert(rules, None, "blob-47", "--to-variants", 1,
                                      warns=["--to-variants 3"]).size, (32, 24))

    def test_a_layouts_own_repeats_are_kept_on_request(self):
        noise(12, 24).save("sheet.png")
        self.assertEqual(self.convert("sheet.png", "lpc", "box", warns=["--to-variants 4"]).size,
                         (20, 12))
        self.convert("sheet.png", "lpc", "box", "--to-variants", 4)
        rows = random_map(24, 24, ".#####")
        self.assert_same_picture(self.drawn(RULES, rows=rows),
                                 self.drawn("sheet.png", "--layout", "lpc", rows=rows))


class Files(ConvertCase):
    def test_a_terrain_is_chosen_from_several(self):
        sheet = sheet_of(8, 4)
        rules = self.ruleset([{"terrain": "a", "layout": "edge-4x4"},
                              {"terrain": "b", "layout": "edge-4x4", "origin": [4, 0]}],
                             quarter_tiles=True)
        for words in ([], ["--set", "ground"], ["--terrain", "c"]):
            self.assert_says(self.run_command("convert", rules, "--to", "edge-16", "-o", "new.png",
                                              *words, status=2), '"a" in "ground", "b" in "ground"')
        for option in ("--set", "--terrain"):
            self.assert_same_bytes(self.convert(rules, None, "edge-4x4", option, "B"),
                                   sheet.crop((16, 0, 32, 16)))
            self.assertEqual(read_json(RULES)["terrains"], [{"name": "b", "symbol": "b"}])

    def test_a_wang_colour_is_taken_against_the_one_it_meets(self):
        sheet = sheet_of(16, 1)
        rules = self.ruleset([{"terrain": ["a", "b"], "family": "wang-corner", "tiles": WANG}])
        self.assert_same_bytes(
            self.convert(rules, None, "corner-16", "--terrain", "b", "--to-columns", 16), sheet)
        other = self.convert(rules, None, "corner-16", "--terrain", "a", "--to-columns", 16)
        self.assert_same_bytes(cell(other, 1, 0), cell(sheet, 14, 0))

    def test_a_wang_tile_without_the_colour_is_its_background(self):
        sheet = sheet_of(16, 1)
        rules = self.ruleset([{"terrain": ["a", "b"], "family": "wang-edge", "tiles": WANG}])
        new = self.convert(rules, None, "edge-16", "--terrain", "b", "--to-columns", 17,
                           warns=["stay blank: 0"])
        self.assert_same_bytes(new.crop((4, 0, 68, 4)),
                               joined([cell(sheet, mask % 16, 0) for mask in range(1, 17)]))

    def test_diamonds_are_rearranged_but_not_cut(self):
        noise(32, 16).save("sheet.png")
        words = ["--grid", "isometric", "--tile-size", "8x4"]
        self.convert("sheet.png", "dual-grid", "corner-16", *words)
        self.assert_same_picture(self.drawn(RULES),
                                 self.drawn("sheet.png", "--layout", "dual-grid", *words))
        self.assert_says(self.run_command("convert", RULES, "--to", "godot", "-o", "no.png",
                                          status=1), "diamonds")

    def test_rules_in_another_folder_lead_to_the_image(self):
        sheet_of(5, 1)
        for folder in ('the "art"', "règles"):
            Path(folder).mkdir()
        wanted = self.drawn("sheet.png", "--layout", "minitiles")
        self.run_command("convert", "sheet.png", "--from", "minitiles", "--to", "godot",
                         "-o", "règles/a.knit.json", "-o", "règles/a.knit", "-o", 'the "art"/a.png')
        for rules in ("règles/a.knit.json", "règles/a.knit"):
            self.assert_same_picture(self.drawn(rules), wanted)
            self.assert_same_picture(self.convert(rules, None, "minitiles"), "sheet.png")

    def test_a_failure_writes_nothing(self):
        before = sheet_of(5, 1)
        Path("mine.png").write_text("mine")
        for words, status, phrase in (
                ("--to godto", 1, "unknown layout"),
                ("--to godot -o new.txt", 2, "extension"),
                ("--to godot -o sheet.png", 1, "overwrite the input"),
                ("--to godot -o no/folder.knit.json", 1, "no/folder"),
                ("--to godot --cut 4", 2, "not inside"),
                ("--to godot --extrude 2 --to-spacing 3", 2, "spacing of 4"),
                ("--to godot --to-columns 3", 2, "fixed places"),
                ("--to godot --frames 3", 2, "--tile-size"),
                ("--to godot --frames 3 --tile-size 4", 1, "need 15 columns"),
                ("--to blob-15 --tile-size 4x2", 2, "square"),
                ("--to sub-blob --tile-size 3", 2, "even"),
                ("--extrude 1", 2, "needs --to"),
                ("", 2, "needs --to")):
            with self.subTest(words=words):
                result = self.run_command("convert", "sheet.png", "--from", "minitiles",
                                          "-o", "new.png", *words.split(), status=status)
                self.assert_says(result, phrase)
        self.assert_says(self.run_command("convert", "sheet.png", "--from", "minitiles", "--to",
                                          "godot", "-o", "mine.knit.json", status=1), "mine.png")
        self.assertEqual(sorted(map(str, Path().iterdir())), ["mine.png", "sheet.png"])
        self.assert_same_bytes(picture("sheet.png"), before)

    def test_the_commands_in_the_docs(self):
        os.symlink(BUILD, "build")
        os.symlink(ROOT / "examples", "examples")
        script = (ROOT / "docs/convert.md").read_text().split("```sh\n")[1].split("```")[0]
        subprocess.run(["sh", "-ec", script], check=True, capture_output=True)
        self.assertEqual(picture("block.png").size, (32, 48))
        self.assert_same_picture(self.drawn("block.png", "--layout", "rpgmaker"),
                                 self.drawn("mini.knit.json"))


if __name__ == "__main__":
    main()
