"""Real maps and tilesets, with Tiled's own reading of them as the measure."""
import csv
import functools
import json
from pathlib import Path

import tiled
from support import SHARED, Case, main, picture, read_json
from tiled_files import SLOTS, consistent, ids_in, layers_of, read_layers

CORPUS = SHARED / "corpus/tiled"


@functools.cache
def understood(name):
    return tiled.reload(CORPUS / name, "map", "--embed-tilesets")


def find_set(content, name):
    for tileset in content["tilesets"]:
        for wang_set in tileset.get("wangsets", []):
            if wang_set["name"] == name:
                return tileset, wang_set


def ids_of(wang_set):
    slots = SLOTS[wang_set["type"]]
    return {tile["tileid"]: [color * (slot in slots) for slot, color in enumerate(tile["wangid"])]
            for tile in wang_set["wangtiles"]}


class RealMaps(Case):
    def tiled_again(self, row, tileset):
        """Only terrain passes from the map to the solver, so none of its tiles can come along."""
        self.run_command("tile", CORPUS / row["map"], "--layer", row["layer"], "--set",
                         row["wangset"] or tileset["name"], "-o", "out.json")
        layer, = read_json()["layers"]
        limit = read_json()["sheets"][0]["columns"] * read_json()["sheets"][0]["rows"]
        return {(layer["x"] + i % layer["width"], layer["y"] + i // layer["width"]):
                tile + 1 | transform << 29
                for i, (tile, transform) in enumerate(zip(layer["tiles"], layer["transforms"]))
                if 0 <= tile < limit}

    def test_consistent_cells_keep_their_ids(self):
        with open(CORPUS / "CONSISTENCY.tsv") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertEqual(len(rows), 35)
        for row in rows:
            with self.subTest(**row):
                content = understood(row["map"])
                tileset, wang_set = find_set(content, row["wangset"])
                ids = ids_of(wang_set)
                wanted = consistent(
                    ids_in(layers_of(content)[row["layer"]], ids, tileset["firstgid"]), content)
                self.assertEqual(len(wanted), int(row["consistent"]))
                found = ids_in(self.tiled_again(row, tileset), ids)
                self.assertEqual([at for at in wanted if found.get(at) != wanted[at]], [])

    def test_retile_changes_no_consistent_cell_and_then_nothing(self):
        for name, layer, set_name in [
            ("arduboy-rpg/world.tmx", "Tiles", "Overworld"),
            ("sktiled/roguelike-16x16.tmx", "Ground overlay", "Terrains"),
            ("tiled-iso/examples/isometric_staggered_grass_and_water.tmx", "Tile Layer 1",
             "Terrains"),
            ("tileson/test-maps/ultimate_test.json", "Main Layer", "FirstWang"),
        ]:
            with self.subTest(name):
                out = "out" + Path(name).suffix
                self.run_command("retile", CORPUS / name, "--check", status=1)
                self.run_command("retile", CORPUS / name, "-o", out)
                self.run_command("retile", out, "--check")
                before, after = understood(name), tiled.reload(out, "map", "--embed-tilesets")
                tileset, wang_set = find_set(before, set_name)
                cells = [layers_of(content)[layer] for content in (before, after)]
                good = [consistent(ids_in(each, ids_of(wang_set), tileset["firstgid"]), before)
                        for each in cells]
                self.assertGreater(len(good[1]), len(good[0]))
                self.assertEqual([at for at in good[0] if cells[0][at] != cells[1][at]], [])
                self.assertEqual(*([each for each in content["layers"] if "objects" in each]
                                   for content in (before, after)))

    def test_a_sound_map_looks_the_same_from_another_folder(self):
        original = CORPUS / "tiled-outside/orthogonal-outside.tmx"
        self.run_command("retile", original, "-o", "out.tmx")
        changed = set(Path("out.tmx").read_text().splitlines()) - set(
            original.read_text().splitlines())
        self.assertTrue(all("source=" in line or 'type="file"' in line for line in changed))
        for path, image in ((original, "before.png"), ("out.tmx", "after.png")):
            tiled.run("tmxrasterizer", Path(path).resolve(), image)
        self.assertIsNotNone(picture("after.png").getbbox())
        self.assert_same_picture("before.png", "after.png")

    def test_sets_animations_and_odds_survive_conversion(self):
        for name in ["punyworld/punyworld/punyworld-overworld-tiles.tsx",
                     "debroglie-grass/grass_biome.tsx", "dottiled-wangset/wangset-tileset.tsx"]:
            with self.subTest(name):
                self.run_command("convert", CORPUS / name, "-o", "out.tsj")
                before, after = (tiled.reload(path, "tileset")
                                 for path in (CORPUS / name, "out.tsj"))
                self.assertEqual(*([(each["name"], each["type"], ids_of(each))
                                    for each in tileset["wangsets"]]
                                   for tileset in (before, after)))
                self.assertEqual(before.get("transformations"), after.get("transformations"))
                marked = {tile for each in before["wangsets"] for tile in ids_of(each)}
                self.assertEqual(*({tile["id"]: tile["animation"]
                                    for tile in tileset.get("tiles", [])
                                    if "animation" in tile and tile["id"] in marked}
                                   for tileset in (before, after)))

    def test_an_isometric_map_is_drawn_where_tiled_draws_it(self):
        self.run_command("retile", CORPUS / "tiled-iso/examples/isometric_grass_and_water.tmx",
                         "--reroll", "-o", "out.tmx")
        self.run_command("tile", "out.tmx", "-o", "out.png")
        ours = picture("out.png")
        self.assert_same_picture(ours, tiled.draw("out.tmx", ours.size), tolerance=3)


class PunyWorld(Case):
    TILESET = CORPUS / "punyworld/punyworld/punyworld-overworld-tiles.tsx"
    ROWS = [",,,,,,,,,,,,,,,,,,,,,,:::---~~~WWWW",
            ",,^^^^^,,,,,r,,,,,,,,:::----~~~WWWW",
            ",^^^^^^^^,,,r,,,,,,,,::----~~~WWWWW",
            ",^^^^^^^^,,,rrr,,,,,:::----~~~WWWWW",
            ",,,^^^^,,,,,,,r,,,,,:::-----~~~WWWW",
            ",,,,,,,,,,,oooooo,,,::::----~~~~~~~",
            ",=====,,,,oooooooo,,,:::-----~~~~~~",
            ",,,,,=,,,,oooooooo,,,::::----------",
            ",,,,,=,,,,,,oooo,,,,,,::::---------",
            ",,,,,=====,,,,,,,,,,,,,::::::------",
            ",,,,,,,,,=============,,:::::::::::",
            ",,,,,,,,,=,,,,,,,,,,,,,,,,:::::::::"]
    SYMBOLS = {",": "grass", ":": "sand", "^": "cliff", "o": "river", "-": "seawater-light",
               "~": "seawater-medium", "W": "seawater-deep", "=": "dirt-paths", "r": "water-paths"}

    def test_a_typed_map_has_the_tiles_that_the_artist_marked(self):
        """The mouth is in neither set, so two patterns add it."""
        Path("rules.knit.json").write_text(json.dumps({
            "tileknit": 1, "imports": {"puny": str(self.TILESET)},
            "terrains": [{"name": name, "symbol": key} for key, name in self.SYMBOLS.items()],
            "layers": [{"import": "puny"}, {"name": "mouths", "sets": [{
                "frames": [[0, 4 * i] for i in range(4)], "frame_ms": 100,
                "patterns": [{"match": "?r?/?r?/?o?", "draw": [0, 11]},
                             {"match": "?r?/ooo/ooo", "draw": [5, 10]}]}]}]}))
        for time in (0, 250):
            self.tile(self.ROWS, "rules.knit.json", "--strict", "--time", time, "-o", f"{time}.png",
                      "-o", "out.tmx")
            ours = picture(f"{time}.png")
            self.assertEqual(ours.getchannel("A").getextrema(), (255, 255))
            self.assert_same_picture(ours, tiled.draw("out.tmx", ours.size, "--advance-animations",
                                                      str(time)))
        for x in (14, 26, 29, 33):
            self.assertNotEqual(*(picture(name).crop((x * 16, 0, x * 16 + 48, 96)).tobytes()
                                  for name in ("0.png", "250.png")))
        layers = read_layers("out.tmx")
        ground, paths = tiled.reload(self.TILESET, "tileset")["wangsets"]
        ids = ids_in(layers["overworld"], ids_of(ground))
        self.assertEqual(len(consistent(ids, {})), len(self.ROWS) * len(self.ROWS[0]))
        for (x, y), wangid in ids.items():
            name = self.SYMBOLS[self.ROWS[y][x]]
            highest = ground["colors"][max(wangid) - 1]["name"]
            if self.ROWS[y][x] in "=r,":
                self.assertEqual(highest, "grass")
            elif len(set(wangid)) == 2:
                self.assertEqual(highest, name)
        self.assertEqual(set(consistent(ids_in(layers["pathways"], ids_of(paths)), {})),
                         {(x, y) for x, y in ids if self.ROWS[y][x] in "=r"})
        self.assertEqual(layers["mouths"], {(14, 4): 11 * 27 + 1, (14, 5): 10 * 27 + 6})


if __name__ == "__main__":
    main("the corpus" if not CORPUS.is_dir() else None if tiled.INSTALLED else "Tiled")
