"""The world command: its files, its options and its themes. tests/core checks the worlds' rules."""
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
from PIL import Image
from support import BUILD, ROOT, SCHEMA, Case, main, picture, read_json

THEME_SCHEMA = jsonschema.Draft7Validator(read_json(ROOT / "schema/theme.schema.json"))
EXAMPLE = ROOT / "examples/world"
PAGE = (ROOT / "docs/worlds.md").read_text()
SMALL = ("--size", "36x28", "--seed", 3)


def draw_json(path):
    """Draws a map from its JSON and the sheets that this names."""
    solved = read_json(path)
    tiles = {}
    for sheet in solved["sheets"]:
        image = picture(Path(path).parent / sheet["image"])
        width, height = sheet["tile_size"]
        for i in range(sheet["columns"] * sheet["rows"]):
            x, y = i % sheet["columns"] * width, i // sheet["columns"] * height
            tiles[sheet["first_tile"] + i] = (image.crop((x, y, x + width, y + height)),
                                              sheet.get("offset", [0, 0]))
    size = solved["width"] * 16, solved["height"] * 16
    canvas = Image.new("RGBA", (size[0] + 128, size[1] + 128))
    for layer in solved["layers"]:
        for i, number in enumerate(layer.get("tiles", [])):
            if number >= 0:
                art, (dx, dy) = tiles[number]
                canvas.alpha_composite(art, (
                    64 + i % layer["width"] * 16 + layer["offset"][0] + dx,
                    80 + i // layer["width"] * 16 + layer["offset"][1] + dy - art.height))
        for sprite in layer.get("sprites", []):
            canvas.alpha_composite(tiles[sprite["tile"]][0], (64 + sprite["x"], 64 + sprite["y"]))
    return canvas.crop((64, 64, 64 + size[0], 64 + size[1]))


class Worlds(Case):
    def world(self, *words, status=0):
        return self.run_command("world", "-q", *words, status=status)

    def data(self, *words):
        self.world(*words, "-o", "out.json")
        return read_json()["world"]

    def theme(self, change=None, valid=True):
        """The theme in the docs, as changed, beside the built-in rules."""
        theme = json.loads(re.search("```jsonc\n(.*?)```", PAGE, re.S)[1])
        theme["rules"] = str(EXAMPLE / theme["rules"])
        if change:
            change(theme)
        self.assertEqual(THEME_SCHEMA.is_valid(theme), valid)
        Path("my.theme.json").write_text(json.dumps(theme, indent=1))
        return "my.theme.json"

    def test_the_commands_in_the_docs(self):
        os.symlink(BUILD, "build")
        for script in re.findall("```sh\n(.*?)```", PAGE, re.S):
            subprocess.run(["sh", "-ec", script], check=True, capture_output=True, timeout=120)
        self.assert_same_picture("world.png", ROOT / "docs/images/world.png")
        self.assertEqual({path.name: path.read_bytes() for path in Path("mine").iterdir()},
                         {path.name: path.read_bytes() for path in EXAMPLE.iterdir()})
        self.assert_says(self.world("--copy-theme", "mine", status=1), "already there")
        THEME_SCHEMA.validate(read_json("mine/overworld.theme.json"))
        SCHEMA.validate(read_json("mine/overworld.knit.json"))
        # Planks turn at a bend, and the upland's edge is speckled, as they are meant to be.
        self.run_command("check", "mine/overworld.knit.json", "--strict")

    def test_the_built_in_theme_writes_its_sheets_beside_the_map(self):
        Path("out").mkdir()
        self.world(*SMALL, "--clouds", 12, "--strict", "-o", "out/w.json", "-o", "built-in.png")
        self.assert_same_picture(draw_json("out/w.json"), "built-in.png", 2)
        self.world(EXAMPLE / "overworld.theme.json", *SMALL, "--clouds", 12, "-o", "file.png")
        self.assert_same_picture("file.png", "built-in.png")
        self.world(*SMALL, "-o", "out/w.knit")
        Path("map.csv").write_text("1,1\n")
        planes = [f"--plane={name}=none.csv" for name in ("rivers", "roads", "cover", "clouds")]
        Path("none.csv").write_text("0,0\n")
        self.run_command("tile", "map.csv", "--rules", "out/w.knit", *planes, "-o", "sea.png")
        self.assertEqual(picture("sea.png").getpixel((0, 0)), (0x23, 0x5a, 0x98, 255))

    def test_places_and_doodads_are_objects_the_size_of_their_footprints(self):
        world = self.data("--seed", 5, "-o", "out.tmx", "-o", "out.tmj", "-o", "out.csv")
        tmx = ElementTree.parse("out.tmx").getroot()
        tmj = {layer["name"]: layer for layer in read_json("out.tmj")["layers"]}
        self.assertEqual(list(tmj)[-3:], ["places", "doodads", "clouds"])
        sizes = {tileset["firstgid"]: tileset for tileset in read_json("out.tmj")["tilesets"]}
        keys = "type", "gid", "x", "y", "width", "height"
        for name in ("places", "doodads"):
            expected = [(each["kind"], each["tile"] + 1, each["x"] * 16,
                         (each["y"] + each["height"]) * 16, each["width"] * 16, each["height"] * 16)
                        for each in world[name]]
            self.assertGreater(len({each[4:] for each in expected}), 1)
            self.assertEqual([tuple(each[key] for key in keys) for each in tmj[name]["objects"]],
                             expected)
            self.assertEqual([tuple(each.get(key) for key in keys)
                              for each in tmx.find(f"objectgroup[@name='{name}']")],
                             [tuple(map(str, each)) for each in expected])
            self.assertEqual(len(Path(f"out.{name}.csv").read_text().split()), len(expected) + 1)
            for each in expected:
                tileset = sizes[max(first for first in sizes if first <= each[1])]
                self.assertEqual((tileset["tilewidth"], tileset["tileheight"]), each[4:])

    def test_the_json_agrees_with_itself_and_with_the_diagram_picture(self):
        world = self.data(*SMALL, "--diagram", "diagram.png")
        diagram = picture("diagram.png")
        self.assertEqual(diagram.size, (36 * 8, 28 * 8))
        ground = [world["terrains"][number] for number in world["planes"]["ground"]]
        self.assertEqual([name in ("sea", "shelf", "shallows") for name in ground],
                         [height < 0 for height in world["heights"]])
        for index, place in enumerate(world["places"]):
            self.assertEqual(world["owners"][place["y"] * 36 + place["x"]], place["region"])
            self.assertEqual(world["regions"][place["region"]]["place"], index)
        for link in world["links"]:
            ends = [world["places"][link[key]] for key in ("from", "to")]
            self.assertIn(link["path"][0], (ends[0]["gate"], ends[0].get("dock")))
            self.assertIn(link["path"][-1], (ends[1]["gate"], ends[1].get("dock")))
            middle = tuple(4 * (2 * ends[0][at] + ends[0][size])
                           for at, size in (("x", "width"), ("y", "height")))
            self.assertIn(diagram.getpixel(middle), ((255, 230, 60, 255), (255, 255, 255, 255)))
        for x in range(1, 36):
            self.assertEqual(diagram.getpixel((8 * x, 3)) != diagram.getpixel((8 * x + 1, 3)),
                             world["owners"][x] != world["owners"][x - 1])

    def test_a_region_is_a_part_of_the_whole(self):
        self.world(*SMALL, "-o", "whole.png")
        self.world(*SMALL, "--region", "9,7,15,13", "-o", "part.png")
        self.assert_same_picture("part.png", picture("whole.png").crop((144, 112, 384, 320)))

    def test_clouds_cover_all_but_what_is_discovered(self):
        self.assertFalse(any(self.data(*SMALL)["planes"]["clouds"]))
        world = self.data(*SMALL, "--discovered", "1, 5", "--clouds", 0)
        clear = 1, 5, world["places"][0]["region"]
        self.assertEqual([not each for each in world["planes"]["clouds"]],
                         [owner in clear for owner in world["owners"]])

    def test_the_share_of_land(self):
        for share in (30, 60):
            heights = self.data("--size", 64, "--land", share)["heights"]
            self.assertAlmostEqual(sum(each >= 0 for each in heights) / 64 ** 2 * 100, share,
                                   delta=2)

    def test_a_heightmap_however_it_is_saved(self):
        ramp = Image.frombytes("L", (32, 24), bytes(8 * x for _ in range(24) for x in range(32)))
        ramp.save("ramp.png")
        world = self.data("--heightmap", "ramp.png", "--sea-level", 25)
        self.assertEqual((world["width"], world["height"]), (32, 24))
        for i, height in enumerate(world["heights"]):
            grey = i % 32 * 8 / 255
            if not world["features"][i] & 4:
                self.assertAlmostEqual(height, (grey - 0.25) / (0.25 if grey < 0.25 else 0.75)
                                       * 10000, delta=2)
        deep = Image.frombytes("I;16", ramp.size, bytes(b for b in ramp.tobytes() for _ in "12"))
        theme = self.theme(lambda t: t["land"].update(heightmap="hé ights\\h.png", sea_level=25))
        Path("hé ights").mkdir()
        for saved in (ramp.convert("RGB"), ramp.convert("P"), ramp.convert("LA"), deep):
            saved.save("hé ights/h.png")
            self.assertEqual([each < 0 for each in self.data(theme)["heights"]],
                             [each < 0 for each in world["heights"]])
        wide = self.data("--heightmap", "ramp.png", "--size", "64x24")["heights"]
        self.assertEqual([each < 0 for each in wide[:64]], [x <= 32 for x in range(64)])
        self.assert_says(self.world("--heightmap", "ramp.png", "-o", "ramp.png", status=1),
                         "overwrite the input")

    def test_a_theme_however_it_is_saved(self):
        clean = self.data(self.theme(), *SMALL)
        text = Path("my.theme.json").read_text().replace('"beach"', '"Beach"')
        text = "// Mine\n" + text.replace('"cloud"\n', '"cloud",\n')
        Path("my.theme.json").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertEqual(self.data("my.theme.json", *SMALL), clean)

    def test_art_is_put_together_from_cells_and_names_stay_text(self):
        name = 'a "<b>" & é'
        theme = self.theme(lambda t: t["places"][0].update(
            name=name, size=[2, 1], art={"cells": [None, [12, 5]]}))
        self.assertEqual(self.data(theme, *SMALL, "-o", "out.tmx")["places"][0]["kind"], name)
        self.assertEqual(ElementTree.parse("out.tmx").find(".//object").get("type"), name)
        expected = Image.new("RGBA", (32, 16))
        expected.paste(picture(EXAMPLE / "figures.png").crop((192, 80, 208, 96)), (16, 0))
        self.assert_same_picture("out.figures-2x1.png", expected)

    def test_faults_in_a_theme(self):
        for change, valid, words in (
            (lambda t: t.update(doodad=[]), False, 'did you mean "doodads"'),
            (lambda t: t["places"][1].update(prot=True), False, 'places[1]: unknown key "prot"'),
            (lambda t: t.pop("tileknit_theme"), False, "this is not a theme"),
            (lambda t: t.pop("land"), False, '"land" is missing'),
            (lambda t: t["places"][0].pop("art"), False, '"art" is missing'),
            (lambda t: t["roads"].update(costs={"forest": 0}), False, "from 1 to 100"),
            (lambda t: t.update(rules="none.knit.json"), True, "rules: none.knit.json: cannot"),
            (lambda t: t["rivers"].update(terrain="rivr"), True, 'did you mean "river"'),
            (lambda t: t["doodads"][0].update(regions={"prt": 2}), True, 'did you mean "port"'),
            (lambda t: t["land"]["bands"][1].update(height=[90, 10]), True, "[low, high]"),
            (lambda t: t["land"]["bands"][0].update(terrain="sea"), True, "both water and land"),
            (lambda t: t["land"].update(cover_plane="ground"), True, "are on one plane"),
            (lambda t: t["places"][0].update(art=[14, 0]), True, 'run off the sheet "figures"'),
            (lambda t: t["places"][0].update(sheet="wilds"), True, "neither one cell nor"),
            (lambda t: t["places"][0].update(minimum=2), True, "places[0]: minimum is 2"),
            (lambda t: t["places"][1].update(name="Castle"), True, '"castle" is taken'),
        ):
            with self.subTest(words):
                result = self.world(self.theme(change, valid), "-o", "out.png", status=1)
                self.assert_says(result, "my.theme.json: ", words)
        theme = self.theme(lambda t: t["places"][0].update(coast=[40, None]))
        self.assert_says(self.world(theme, "-o", "out.png", status=1),
                         'needs 1 of "castle"', "40 or more cells from the coast")
        self.assertEqual(os.listdir(), [theme])

    def test_wrong_usage_writes_nothing(self):
        theme = self.theme()
        for words, status, message in (
            ([], 2, "world needs an output"),
            (["--shape", "blob", "-o", "a.png"], 2, "island or continent or archipelago"),
            (["--discovered", "x", "-o", "a.png"], 2, "numbers of regions"),
            (["--heightmap", "h.png", "--land", 5, "-o", "a.png"], 2, "takes the place of"),
            (["--size", 5, "-o", "a.png"], 1, "from 8 to"),
            ([*SMALL, "--discovered", 99, "-o", "a.png"], 2, "must be from 0 to 11"),
            ([*SMALL, "-o", "a.png", "--diagram", "a.png"], 1, "two outputs"),
            ([*SMALL, "-o", theme], 1, "a ruleset or a theme"),
        ):
            with self.subTest(message):
                self.assert_says(self.world(*words, status=status), message)
        self.assertEqual(os.listdir(), [theme])


if __name__ == "__main__":
    main()
