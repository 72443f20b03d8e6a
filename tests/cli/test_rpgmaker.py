"""RPG Maker's sheets, tilesets and maps, against the model in rpgmaker.py."""
import json
import random
import shutil
from pathlib import Path

from rpgmaker import (autotile, draw, map_of, read_layers, shaped, write_map, write_project,
                      write_sheet)
from support import Case, every_neighbourhood, main, noise, picture, read_json

ALL_KINDS = [autotile(kind) for kind in range(128)]
WALLS = [autotile(kind) for kind in (48, 56, 56, 57, 80, 88, 88, 16)]
PLAIN = [1, 127, 128, 255, 256, 700, 1023, 1536, 1663]
MAP = "game/data/Map001.json"


def patches(tiles, width=24, height=18, seed=1):
    """Small rectangles over one another, with every one of the tiles among them."""
    dice = random.Random(seed)
    rows = [[0] * width for _ in range(height)]
    for _ in range(width * height // 3):
        x, y, tile = dice.randrange(-1, width), dice.randrange(-1, height), dice.choice(tiles)
        across, down = dice.randint(1, 4), dice.randint(1, 5)
        for row in rows[max(y, 0):y + down]:
            for column in range(max(x, 0), min(x + across, width)):
                row[column] = tile
    for tile, at in zip(tiles, dice.sample(range(width * height), len(tiles))):
        rows[at // width][at % width] = tile
    return rows


def write_terrain(rows, first_kind=0):
    Path("map.csv").write_text("\n".join(
        ",".join(str(tile and (tile - 2048) // 48 - first_kind + 1) for tile in row)
        for row in rows))
    return "map.csv"


class Sheets(Case):
    def test_each_whole_sheet_draws_as_the_game_would(self):
        for slot, first, end in (("A1", 0, 16), ("A2", 16, 48), ("A3", 48, 80), ("A4", 80, 128)):
            sheets = {slot: write_sheet("art.png", slot)}
            rows = patches(ALL_KINDS[first:end])
            for frame in (0, 1, 2, 3, 7) if slot == "A1" else (0,):
                self.run_command("tile", write_terrain(rows, first), "--rules", "art.png",
                                 "--layout", f"RPGMaker-{slot}", "-o", "out.png", "-o",
                                 "Map001.json", "--time", frame * 500 + 499, "--strict")
                self.assert_same_picture("out.png", draw([shaped(rows)], sheets, frame=frame))
            self.assertEqual(read_layers("Map001.json")[0], shaped(rows))

    def test_the_name_gives_the_layout(self):
        for name in ("Outside_A2.png", "TileA2.png", "a2.PNG"):
            write_sheet(name, "A2")
            result = self.tile(["12", ".w"], name, "-o", "Map001.json")
            self.assertIn("taking the layout as rpgmaker-a2, from its name", result.stdout)
            self.assertEqual(read_layers("Map001.json")[0],
                             shaped([[autotile(16), autotile(17)], [0, autotile(47)]]))

    def test_layouts_offers_the_whole_sheet_that_the_name_gives(self):
        for number, rows in ((1, 12), (2, 12), (3, 8), (4, 15)):
            noise(16 * 8, rows * 8).save(f"Town_A{number}.png")
            self.assertEqual(self.run_command("layouts", f"Town_A{number}.png").stdout.split()[-2:],
                             ["--layout", f"rpgmaker-a{number}"])

    def test_one_block_stays_one_block(self):
        noise(8, 12).save("Grass_A2.png")
        self.tile(["##", "#."], "Grass_A2.png", "--layout", "rpgmaker-a2", "-o", "out.png")
        self.assert_same_picture("out.png", draw([shaped([[2816, 2816], [2816, 0]])],
                                                 {"A2": picture("Grass_A2.png")}))

    def test_set_picks_blocks_by_number_or_name(self):
        write_sheet("Inside_A2.png", "A2")
        Path("Inside_A2.txt").write_bytes(
            '\ufeffFloor|床\r\nRug, red |x\r\n\r\nFloor|y\r\n"A" & B\r\n'.encode())
        for word, kind in (("10", 25), ("Ground-10", 25), ("floor", 16), ("Rug, red", 17),
                           ("ground-3", 18), ("Floor (ground-4)", 19), ('"A" & B', 20)):
            self.tile(["#"], "Inside_A2.png", "--set", word, "-o", "Map001.json")
            self.assertEqual(read_layers("Map001.json")[0], [[autotile(kind)]])
        self.tile(["1.2"], "Inside_A2.png", "--set", "9, floor", "-o", "Map001.json")
        self.assertEqual(read_layers("Map001.json")[0], shaped([[autotile(24), 0, autotile(16)]]))
        self.assert_says(self.tile(["#"], "Inside_A2.png", "--set", "33", "-o", "out.png", "-q",
                                   status=1), "Inside_A2.png", '"33"', "1 to 32")

    def test_a_sheet_of_the_wrong_shape(self):
        noise(64, 24).save("half.png")
        words = ["--layout", "rpgmaker-a4", "-o", "out.png"]
        self.assert_says(self.tile(["1"], "half.png", *words, status=1), "64x24", "16x15")
        self.assertIn("64x60", self.tile(["1"], "half.png", *words, "--tile-size", 4).stderr)
        self.assert_same_picture("out.png", draw([[[autotile(80)]]], {"A4": picture("half.png")}))
        self.assert_says(self.tile(["1"], "half.png", *words, "--margin", 1, status=2), "--set")


class Projects(Case):
    def setUp(self):
        super().setUp()
        self.tilesets = write_project()
        self.layers = [patches(ALL_KINDS + PLAIN), patches(WALLS + [0], seed=2), patches([0]),
                       patches([0, 0, 0, 0, 0, 0, 5, 300])]
        write_map(MAP, self.layers, tilesetId=2)

    def test_a_map_finds_its_sheets(self):
        self.run_command("tile", MAP, "-o", "out.png", "-o", "Map002.json", "--strict")
        layers = [shaped(rows) for rows in self.layers]
        self.assert_same_picture("out.png", draw(layers, self.tilesets[1]))
        self.assertEqual(read_layers("Map002.json")[:4], layers)
        self.assertEqual(read_json("Map002.json")["tilesetId"], 2)
        self.run_command("tile", "Map001.json", "-o", "../../out.png", "--set", "outside",
                         "--layer", 2, cwd="game/data")
        self.assert_same_picture("out.png", draw(layers[1:2], self.tilesets[0]))

    def test_a_tileset_and_its_packed_form_tile_a_typed_map(self):
        rules = "game/data/Tilesets.json"
        self.assert_says(self.run_command("check", rules, status=1), '1 "Outside", 2 "Inside"')
        self.assert_says(self.run_command("check", rules, "--set", 3, status=1), "no tileset 3")
        self.run_command("check", rules, "--set", "Inside", "--strict", "--no-seams")
        self.run_command("pack", MAP, "-o", "rules.knit")
        rows = patches(ALL_KINDS + WALLS * 20)
        for words in ([rules, "--set", 2], ["rules.knit"]):
            self.run_command("tile", write_terrain(rows), "--rules", *words, "-o", "out.json",
                             "--format", "rpgmaker", "-o", "out.png")
            self.assertEqual(read_layers("out.json")[0], shaped(rows))
            self.assert_same_picture("out.png", draw([shaped(rows)], self.tilesets[1]))

    def test_missing_art_stops_only_pictures(self):
        for gone in ("game/img/tilesets/Inside_A3.png", "game/data/Tilesets.json"):
            Path(gone).unlink()
            self.assert_says(self.run_command("tile", MAP, "-o", "out.png", status=1),
                             Path(gone).name)
            self.run_command("tile", MAP, "-o", "Map002.json")
            self.assertEqual(read_layers("Map002.json")[1], shaped(self.layers[1]))

    def test_explain_names_the_block_and_the_reason(self):
        write_map(MAP, [[[autotile(88), 0], [autotile(88)] * 2]])
        said = self.run_command("explain", MAP, "--at", "1,1").stdout
        self.assertIn("wall-side-1", said)
        self.assertIn("starts and ends with its own", said)

    def test_other_rules_go_by_name_or_else_by_number(self):
        noise(8, 4).save("sheet.png")
        Path("game/img/tilesets/Outside_A2.txt").write_text("Meadow|Prairie\n")
        write_map(MAP, [[[autotile(kind) for kind in (0, 1, 16, 17)]]])
        for names, wanted in ((["ground-2", "meadow"], "-1,-1,1,0"), ("ab", "0,1,-1,-1")):
            rules = self.ruleset([{"terrain": name, "layout": "fill", "origin": [i, 0]}
                                  for i, name in enumerate(names)],
                                 terrains=[{"name": name} for name in names])
            result = self.run_command("tile", MAP, "--rules", rules, "-o", "out.csv")
            self.assertIn("no terrain for 2 cells", result.stderr)
            self.assertEqual(Path("out.csv").read_text().strip(), wanted)

    def test_writing_over_a_map_keeps_the_rest_of_it(self):
        write_map(MAP, [[[z + 1] * 2] * 2 for z in range(6)], tilesetId=2)
        before = read_json(MAP)
        self.tile(["111", "111"], "game/img/tilesets/Inside_A2.png", "-o", MAP, "--strict")
        self.assertEqual(read_layers(MAP),
                         [[[2816] * 3] * 2] + [[[z + 1, z + 1, 0]] * 2 for z in range(1, 6)])
        self.assertEqual({**read_json(MAP), "data": 0}, {**before, "data": 0, "width": 3})
        self.assertIn("shrinks", self.tile(["1"], "game/img/tilesets/Inside_A2.png", "-o",
                                           MAP).stderr)
        Path("Map009.json").write_text('{"notes": 1}')
        self.tile(["1"], "game/img/tilesets/Inside_A2.png", "-o", "Map009.json", status=1)
        self.assertEqual(read_json("Map009.json"), {"notes": 1})

    def test_other_tiles_are_not_written_as_a_map(self):
        noise(48, 16).save("blob.png")
        words = ["--layout", "godot", "-o", "Map002.json", "-q"]
        self.assert_says(self.tile(["#"], "blob.png", *words, status=1), "Map002.json", "no id")
        self.tile(["#"], "blob.png", *words, "--format", "json")
        self.assertIn("layers", read_json("Map002.json"))


class Retile(Case):
    def test_every_layer_gets_the_editors_shapes(self):
        layers = [patches(tiles, 90, 80, seed) for seed, tiles in enumerate(
            (ALL_KINDS + PLAIN, WALLS, ALL_KINDS[:16], [0, 1100, 9000, autotile(20, 47)]))]
        rest = [patches([5, 2816], 90, 80), patches([255, 2816], 90, 80)]
        write_map("Map001.json", layers + rest)
        self.run_command("retile", "Map001.json", "--layer", 2, "-o", "one.json")
        self.assertEqual(read_layers("one.json"),
                         [layers[0], shaped(layers[1]), *layers[2:], *rest])
        self.run_command("retile", "Map001.json", "-o", "Map001.json")
        self.assertEqual(read_layers("Map001.json"), [shaped(rows) for rows in layers] + rest)
        self.run_command("retile", "Map001.json", "--check")

    def test_only_the_stale_numbers_change(self):
        rows = patches(WALLS, 6, 5)
        for save in (lambda m: json.dumps(m, separators=(",", ":")),
                     lambda m: json.dumps(m, indent="\t", sort_keys=True).replace("\n", "\r\n"),
                     lambda m: "\ufeff" + json.dumps(m, ensure_ascii=False) + "\n"):
            Path("Map001.json").write_bytes(save(map_of([rows])).encode())
            self.run_command("retile", "Map001.json", "-o", "Map001.json")
            self.assertEqual(Path("Map001.json").read_bytes(),
                             save(map_of([shaped(rows)])).encode())

    def test_check_names_stale_cells(self):
        layers = [[[0, 0]], [[0, autotile(16, 9)]]]
        write_map("Map001.json", layers)
        result = self.run_command("retile", "Map001.json", "--check", status=1)
        self.assertIn("layer 2: the tile at 1,0 is stale", result.stdout)
        self.assertEqual(read_layers("Map001.json")[:2], layers)

    def test_outside_and_rules_change_the_joins(self):
        write_map("Map001.json", [[[0, 0]], [[autotile(16), autotile(17)]]])
        self.run_command("retile", "Map001.json", "--outside", "empty", "-o", "out.json")
        self.assertEqual(read_layers("out.json")[1], [[autotile(16, 46), autotile(17, 46)]])
        write_sheet("Outside_A2.png", "A2")
        rules = self.ruleset([{"terrain": "a", "layout": "rpgmaker", "mutual": "b"},
                              {"terrain": "b", "layout": "rpgmaker", "origin": [2, 0]}],
                             sheets={"land": "Outside_A2.png"})
        self.run_command("retile", "out.json", "--rules", rules, "-o", "out.json")
        self.assertEqual(read_layers("out.json")[1], [[autotile(16), autotile(17)]])

    def test_a_map_without_autotiles_is_copied(self):
        shutil.copy(write_map("Map001.json", [[[0, 5]]]), "before.json")
        self.run_command("retile", "Map001.json", "-o", "out.json")
        self.assertEqual(Path("out.json").read_bytes(), Path("before.json").read_bytes())

    def test_bad_maps_are_named(self):
        for keys, phrases in (({"width": 2}, ["data", "6 numbers", "2x1 has 12"]),
                              ({"height": 10 ** 9}, ["height"]), ({"width": None}, ["width"]),
                              ({"data": [0, 0, "x", 0, 0, 0]}, ["data[2]"]),
                              ({"data": [0, -1, 0, 0, 0, 0]}, ["data[1]"]),
                              ({"data": "AAAA"}, ["data", "a list"])):
            write_map("Map001.json", [[[2816]]], **keys)
            for verb in ("retile", "tile"):
                self.assert_says(self.run_command(verb, "Map001.json", "-o", "out.json", status=1),
                                 "Map001.json", *phrases)
        write_map("Map001.json", [[[2816]]])
        self.assert_says(self.run_command("retile", "Map001.json", "--layer", 5, "--check",
                                          status=1), "1, 2, 3 and 4")
        self.assertFalse(Path("out.json").exists())


class Blocks(Case):
    def convert(self, *words, status=0):
        return self.run_command("convert", *words, "-o", "New_A2.png", "--format", "rpgmaker",
                                status=status)

    def test_quarter_art_comes_through_exactly(self):
        noise(20, 8, alphas=(0, 128, 255)).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "layout": "minitiles"},
                              {"terrain": "b", "layout": "minitiles", "origin": [0, 1]},
                              {"terrain": "c", "layout": "rpgmaker-wall", "origin": [1, 0]},
                              {"terrain": "d", "layout": "fill", "origin": [4, 1]}])
        self.assertIn('"b" is ground-2', self.convert(rules, "--strict").stdout)
        rows = [row.replace("#", digit) for digit in "1234" for row in every_neighbourhood()]
        self.tile(rows, "New_A2.png", "-o", "new.png")
        self.tile([row.translate(str.maketrans("1234", "abcd")) for row in rows], rules, "-o",
                  "old.png")
        self.assert_same_picture("old.png", "new.png")

    def test_what_a_block_cannot_hold_is_named(self):
        noise(48, 32).save("sheet.png")
        rules = self.ruleset([
            {"terrain": "a", "layout": "godot", "variants": [{"origin": [0, 4]}]},
            {"terrain": "b", "layout": "minitiles", "frames": [[0, 0], [0, 1]]},
            {"terrain": "c", "layout": "dual-grid"}])
        said = self.convert(rules).stderr
        # Noise survives only in the inside tile, which alone gives all four of its quarters.
        for phrase in ('"a" loses the look of 46 of its 47', '"a" loses its variants',
                       '"b" loses its animation', '"c" loses all its tiles'):
            self.assertIn(phrase, said)
        self.assertNotIn('"b" loses the look', said)
        self.assertIn("no set that a block can hold", self.convert(
            "sheet.png", "--layout", "dual-grid", "--tile-size", 4, status=1).stderr)


if __name__ == "__main__":
    main()
