"""LDtk projects as rules and as maps, and retiled, against a plain model of the editor."""
import json
import random
from pathlib import Path

from ldtk import (ANYTHING, Model, draw, group, instance, layer, level, load, project, roll, rule,
                  save, tileset)
from support import Case, main, noise, random_map, read_csv, read_json

ROWS = ["111.2", "1...2", "11.33"]


def invent_rule(dice, uid):
    size = dice.choice([1, 3, 3, 3, 5, 9])
    pattern = [0] * size ** 2
    # The editor trims a pattern, so its outer ring asks for something.
    places = (dice.randrange(size), dice.randrange(size ** 2), size ** 2 // 2)
    for place in places[:dice.randint(1, 3)]:
        pattern[place] = dice.choice([1, -1]) * dice.choice([1, 2, 3, 3, 1000, 2000, ANYTHING])
    keys = {"breakOnMatch": dice.random() < 0.25, "flipX": dice.random() < 0.5,
            "flipY": dice.random() < 0.5, "chance": dice.choice([1, 1, 0.55, 0.28, 0.07, 0]),
            "outOfBoundsValue": dice.choice([None, 0, 1, 3, 3]), "active": dice.random() < 0.9}
    if dice.random() < 0.3:
        keys.update(xModulo=dice.randint(1, 4), yModulo=dice.randint(1, 3),
                    xOffset=dice.randint(0, 5), yOffset=dice.randint(0, 5),
                    checker=dice.choice(["None", "Horizontal", "Vertical"]))
    if dice.random() < 0.3:
        keys.update(tileXOffset=dice.randint(-3, 3), tileYOffset=dice.randint(-3, 3),
                    tileRandomXMin=-2, tileRandomXMax=dice.randint(-2, 3), tileRandomYMax=3)
    if dice.random() < 0.3:
        keys.update(tileMode="Stamp", pivotX=dice.choice([0, 0.5, 1]), pivotY=dice.random())
    if dice.random() < 0.2:
        keys.update(alpha=0.35000000000000003)
    tiles = [[dice.randrange(20) for _ in range(dice.randint(1, 2))]
             for _ in range(dice.randint(0, 3))]
    return rule(uid, pattern, tiles, **keys)


def invent_project(seed, version="1.5.3"):
    """With all that no real project here has: killed cells, size 9, padding, pivots, big tiles."""
    dice = random.Random(seed)
    uids = iter(range(100, 900))

    def groups(first):
        kinds = [{}, {"isOptional": True}, {"active": False}, {"requiredBiomeValues": ["A", "B"]},
                 {"requiredBiomeValues": ["A", "B"], "biomeRequirementMode": 1}, {}]
        return [group(first + i, [invent_rule(dice, next(uids)) for _ in range(3)], **kind)
                for i, kind in enumerate(kinds)]

    def invent_level(name, biome, **keys):
        rows = random_map(23, 12, "...111122" * 30 + "3", dice.random())
        by_hand = [{"d": [dice.randrange(23 * 12)]} for _ in range(30)]
        return level(name, [instance(3, rows, gridTiles=by_hand),
                            instance(2, rows, dice.randrange(10 ** 7), **keys),
                            instance(1, rows, dice.randrange(10 ** 7), optionalRules=[11])],
                     fieldInstances=[{"defUid": 7, "__value": biome}])

    layers = [layer(3, "Hand", [], **{"__type": "Tiles"}),
              layer(2, "Decor", groups(20), source=1, autoTilesKilledByOtherLayerUid=3,
                    tilePivotX=0.5, pxOffsetY=-3, displayOpacity=0.5, biomeFieldUid=7),
              layer(1, "Walls", groups(10), biomeFieldUid=7)]
    sheets = [tileset(pxWid=30, padding=1, spacing=2, cachedPixelData={"opaqueTiles": "10" * 7}),
              tileset(901, pxWid=30, tileGridSize=7, cachedPixelData={"opaqueTiles": "001" * 6})]
    levels = [invent_level("First", "B"),
              invent_level("Second", ["A", "B"], overrideTilesetUid=901, optionalRules=[21, 22],
                           pxOffsetX=-1)]
    return project(layers, levels, sheets, version)


def simple_project(**keys):
    rules = [rule(5, [1], [[1]]), rule(6, [2000], [[2]])]
    return project([layer(1, "Walls", [group(4, rules)])], [level("Cave", [instance(1, ROWS)])],
                   **keys)


class Rules(Case):
    def test_the_model_rolls_as_the_editor_does(self):
        self.assertEqual([roll(0, 1, 0, 100), roll(12345, 3, 7, 100), roll(9999999, 100, 200, 100)],
                         [0, 73, 42])

    def test_random_rules_of_each_version_give_the_models_tiles(self):
        count = 0
        for seed, version in enumerate(["1.5.3"] * 2 + ["1.4.2", "1.3.3", "1.2.5"]):
            self.run_command("retile", save(invent_project(seed, version)), "-o", "out.ldtk")
            content = load("out.ldtk")
            for place in content["all"]:
                for placed in place["layerInstances"][1:]:
                    baked = [{"a": 1, **tile} for tile in placed["autoLayerTiles"]]
                    self.assertTrue(baked == Model(content, place, placed).tiles(), (seed, version))
                    count += len(baked)
        self.assertGreater(count, 5000)

    def test_from_1_5_the_outside_counts_only_near_its_like(self):
        rows = ["." * 25] * 9 + ["." * 12 + "1" + "." * 12]
        above = rule(5, [0, 1, 0] + [0] * 6, outOfBoundsValue=1)
        for version, cells in (("1.4.1", range(25)), ("1.5.0", range(9, 21))):
            content = project([layer(1, "Walls", [group(4, [above])])],
                              [level("Cave", [instance(1, rows)])], version=version)
            self.run_command("retile", save(content), "-o", "out.ldtk")
            tiles = load("out.ldtk")["all"][0]["layerInstances"][0]["autoLayerTiles"]
            self.assertEqual([tile["d"][1] for tile in tiles], list(cells))
        self.assertIn("only by terrain beyond the map",
                      self.run_command("explain", "world.ldtk", "--at", "3,0").stdout)

    def test_a_level_is_drawn_as_its_baked_tiles_are_even_from_packed_rules(self):
        noise(30, 32, alphas=(0, 255, 255, 90)).save("sheet.png")
        for seed in range(2):
            self.run_command("retile", save(invent_project(seed)), "-o", "baked.ldtk")
            for index, name in enumerate(("First", "second")):
                self.run_command("tile", "world.ldtk", "--level", name, "-o", "out.png")
                self.assert_same_picture("out.png", draw("baked.ldtk", (92, 48), index), 3)
            self.run_command("pack", "world.ldtk", "-o", "world.knit")
            self.run_command("tile", "world.ldtk", "--rules", "world.knit", "-o", "out.png")
            self.assert_same_picture("out.png", draw("baked.ldtk", (92, 48)), 3)

    def test_layers_on_several_grids_are_drawn_together(self):
        noise(32, 32, alphas=(0, 255)).save("sheet.png")
        edge = rule(7, [0, 0, 0, 0, 1, 1, 0, 0, 0], [[1], [2]], flipX=True)
        layers = [layer(1, "Fine", [group(4, [rule(5, [2], [[1], [9]])])]),
                  layer(2, "Coarse", [group(6, [edge])], gridSize=8, tilesetDefUid=901)]
        place = level("Cave", [instance(1, ROWS), instance(2, ["11.", ".11"], 5)])
        save(project(layers, [place], [tileset(), tileset(901, tileGridSize=8)]))
        self.run_command("retile", "world.ldtk", "-o", "world.ldtk")
        self.run_command("tile", "world.ldtk", "-o", "out.png", "-o", "out.ldtk")
        coarse = load("world.ldtk")["all"][0]["layerInstances"][1]
        self.assertEqual(len(coarse["autoLayerTiles"]), 4)
        self.assert_same_picture("out.png", draw("world.ldtk", (20, 12)))
        self.assert_same_picture("out.png", draw("out.ldtk", (20, 12)))

    def test_typed_maps_take_values_and_names_and_need_no_image(self):
        save(simple_project())
        tiles = [[1, 1, 1, -1, 2], [1, -1, -1, -1, 2], [1, 1, -1, 2, 2]]
        self.tile(ROWS, "world.ldtk", "-o", "out.csv")
        self.assertEqual(read_csv(), tiles)
        Path("map.csv").write_text("wall,0,Lava\n")
        self.run_command("tile", "map.csv", "--rules", "world.ldtk", "-o", "out.csv")
        self.assertEqual(read_csv(), [[1, -1, 2]])
        self.assert_says(self.tile(ROWS, "world.ldtk", "-o", "out.png", status=1), "sheet.png")
        save(simple_project(tilesets=[tileset(relPath=None, embedAtlas="LdtkIcons")]))
        self.tile(ROWS, "world.ldtk", "-o", "icons.csv")
        self.assertEqual(read_csv("icons.csv"), tiles)

    def test_a_ruleset_imports_the_layers(self):
        noise(30, 32, alphas=(0, 255)).save("sheet.png")
        save({"tileknit": 1, "imports": {"world": {"from": "world.ldtk"}}}, "all.knit.json")
        self.run_command("retile", save(invent_project(3)), "-o", "baked.ldtk")
        self.run_command("tile", "world.ldtk", "--rules", "all.knit.json", "-o", "out.png")
        self.assert_same_picture("out.png", draw("baked.ldtk", (92, 48)), 3)

    def test_opacity_reaches_json_and_explain(self):
        content = simple_project()
        content["defs"]["layers"][0]["displayOpacity"] = 0.5
        content["defs"]["layers"][0]["autoRuleGroups"][0]["rules"][0]["alpha"] = 0.5
        self.run_command("tile", save(content), "-o", "out.json", "-o", "out.tmj")
        self.assertEqual([each["opacity"] for each in read_json("out.tmj")["layers"]], [0.5, 0.25])
        self.assertEqual([(each["opacity"], max(each["tiles"])) for each in read_json()["layers"]],
                         [(0.5, 2), (0.25, 1)])
        self.assertIn("at opacity 0.25",
                      self.run_command("explain", "world.ldtk", "--at", "0,0").stdout)

    def test_explain_and_check_know_switches_masks_and_opaque_tiles(self):
        groups = [group(4, [rule(5, [1])], name="Snow & \"ice\"", isOptional=True),
                  group(6, [rule(7, [1], [[1]], breakOnMatch=False), rule(8, [1]), rule(9, [1])])]
        layers = [layer(1, "Walls", groups, autoTilesKilledByOtherLayerUid=3),
                  layer(3, "Hand", [], **{"__type": "Tiles"})]
        place = level("Cave", [instance(1, ROWS), instance(3, ROWS, gridTiles=[{"d": [1]}])])
        save(project(layers, [place], [tileset(cachedPixelData={"opaqueTiles": "01"})]))
        said = self.run_command("explain", "world.ldtk", "--at", "0,0").stdout
        for words in ('the switch "Snow & "ice"" is off', "opaque, and closes", "#7", "took the"):
            self.assertIn(words, said)
        self.assertIn("masks this cell out",
                      self.run_command("explain", "world.ldtk", "--at", "1,0").stdout)
        found = self.run_command("check", "world.ldtk", status=1).stdout
        self.assertEqual(found.count("can never win"), 1, found)
        self.assertIn("#9", found)


class Maps(Case):
    def test_other_rules_take_values_by_name_and_else_by_number(self):
        noise(32, 32).save("sheet.png")
        rules = self.ruleset([{"terrain": name, "family": "fill", "tiles": {"0": [index, 0]}}
                              for index, name in enumerate("abcd")])
        save(project([layer(1, "Walls", [], values=["C", None, "lava"])],
                     [level("Cave", [instance(1, ["123."])])]))
        result = self.run_command("tile", "world.ldtk", "--rules", rules, "-o", "out.csv")
        self.assertEqual(read_csv(), [[2, 1, -1, -1]])
        self.assertIn("value 3 matches no terrain", result.stderr)

    def test_levels_and_layers_are_picked_by_name(self):
        content = simple_project()
        content["defs"]["layers"] += [layer(2, "Floor", [group(7, [rule(8, [1], [[5]])])]),
                                      layer(3, "Moss", [group(9, [rule(10, [0], [[6]])])], 1)]
        content["levels"] = []
        content["worlds"] = [
            {"identifier": name, "levels": [level("Cave", [
                instance(1, rows), instance(2, ["1."]), instance(3, rows)])]}
            for name, rows in (("Up", ["1."]), ("Down", [".2"]))]
        save(content)
        for words, tiles in ((["--level", "down/cave", "--set", "Walls"], [[-1, 2]]),
                             (["--level", "Up/Cave", "--layer", "floor"], [[5, -1]]),
                             (["--layer", "Moss"], [[6, 6]])):
            self.run_command("tile", "world.ldtk", *words, "-o", "out.csv")
            self.assertEqual(read_csv(), tiles)
        for words, says in ((["--level", "Cave"], "several levels are named"),
                            (["--level", "Cav"], "Up/Cave, Down/Cave"),
                            (["--layer", "Wall"], "Walls, Floor, Moss")):
            self.assert_says(self.run_command("tile", "world.ldtk", *words, "-o", "out.csv",
                                              status=1), "world.ldtk", says)

    def test_bad_files_name_the_place_and_write_nothing(self):
        def first_rule(content):
            return content["defs"]["layers"][0]["autoRuleGroups"][0]["rules"][0]

        def placed(content):
            return content["levels"][0]["layerInstances"][0]
        for find, key, value, says in (
                (first_rule, "size", 3, 'layer "Walls": autoRuleGroups[0].rules[0]'),
                (first_rule, "tileRectsIds", [[-1]], "rules[0].tileRectsIds[0][0]"),
                (first_rule, "xModulo", 0, "xModulo"),
                (placed, "intGridCsv", [1], "it has 1 values, and 5x3 cells need 15"),
                (placed, "__cWid", 10 ** 10, 'level "Cave", layer "Walls": __cWid'),
                (lambda content: content["defs"]["tilesets"][0], "tileGridSize", 0, "tilesets[0]"),
                (lambda content: content, "defs", None, "not an LDtk project")):
            content = simple_project()
            find(content)[key] = value
            for command in ("tile", "retile"):
                result = self.run_command(command, save(content), "-o", "out.ldtk", status=1)
                self.assert_says(result, "world.ldtk", says)
                self.assertFalse(Path("out.ldtk").exists())


class Retile(Case):
    def test_check_lists_the_stale_cells_and_retile_mends_them(self):
        self.run_command("retile", save(simple_project()), "-o", "world.ldtk")
        self.run_command("retile", "world.ldtk", "--check")
        content = read_json("world.ldtk")
        values = content["levels"][0]["layerInstances"][0]["intGridCsv"]
        values[0], values[7], values[9] = 0, 1, 3
        text = Path(save(content)).read_text()
        said = self.run_command("retile", "world.ldtk", "--check", status=1)
        self.assert_says(said, "2 cells are stale")
        self.assertEqual(said.stdout.splitlines(),
                         [f'world.ldtk: level "Cave", layer "Walls": the tile at {at} is stale'
                          for at in ("0,0", "2,1")])
        self.assertEqual(Path("world.ldtk").read_text(), text)
        self.assertIn("2 cells mended",
                      self.run_command("retile", "world.ldtk", "-o", "world.ldtk").stdout)
        content = read_json("world.ldtk")
        content["levels"][0]["layerInstances"][0]["autoLayerTiles"].reverse()
        self.run_command("retile", save(content), "--check", status=1)

    def test_all_else_keeps_its_text_however_the_file_is_laid_out(self):
        content = simple_project(notes={"é \"[\"": [1.50, "}"], "autoLayerTiles": "mine"})
        self.run_command("retile", save(content), "-o", "clean.ldtk")
        pretty = json.dumps(content, indent=2, ensure_ascii=False).replace("1.5,", "1.50,")
        for text in (json.dumps(content, separators=",:"), pretty,
                     "\ufeff" + pretty.replace("\n", "\r\n")):
            Path("world.ldtk").write_bytes(text.encode())
            self.run_command("retile", "world.ldtk", "-o", "world.ldtk")
            after = Path("world.ldtk").read_bytes().decode()
            cut = text.index("[]", text.index('"autoLayerTiles"'))
            self.assertTrue(after.startswith(text[:cut + 1]) and after.endswith(text[cut + 1:]))
            self.assertEqual([mark in after for mark in ("\n", "\t")], ["\n" in text, False])
            self.assertEqual(after.count("\r"), after.count("\n") * ("\r" in text))
            self.assertEqual(load("world.ldtk"), load("clean.ldtk"))
        del content["levels"][0]["layerInstances"][0]["autoLayerTiles"]
        self.run_command("retile", save(content), "-o", "world.ldtk")
        self.assertEqual(load("world.ldtk"), load("clean.ldtk"))

    def test_external_levels_are_mended_in_place_or_copied_with_their_paths(self):
        content = simple_project()
        place = content["levels"][0]
        place["fieldInstances"] = [{"__type": "FilePath", "__value": "music/a.ogg", "defUid": 2,
                                    "realEditorValues": [{"id": "V", "params": ["music/a.ogg"]}]},
                                   {"__type": "String", "__value": "music/a.ogg", "defUid": 3}]
        save(place, "game/world/Cave.ldtkl")
        content["levels"] = [{**place, "layerInstances": None,
                              "externalRelPath": "world\\Cave.ldtkl"}]
        before = Path(save(content, "game/world.ldtk")).read_text()
        Path("built").mkdir()
        self.run_command("retile", "game/world.ldtk", "-o", "built/new.ldtk")
        self.run_command("retile", "game/world.ldtk", "--check", status=1)
        self.run_command("retile", "built/new.ldtk", "--check")
        copy = load("built/new.ldtk")
        self.assertEqual(copy["levels"][0]["externalRelPath"], "new/Cave.ldtkl")
        self.assertEqual(copy["defs"]["tilesets"][0]["relPath"], "../game/sheet.png")
        path, text = copy["all"][0]["fieldInstances"]
        self.assertEqual([path["__value"], *path["realEditorValues"][0]["params"], text["__value"]],
                         ["../game/music/a.ogg", "../game/music/a.ogg", "music/a.ogg"])
        self.run_command("retile", "game/world.ldtk", "-o", "game/world.ldtk")
        self.run_command("retile", "game/world.ldtk", "--check")
        self.assertEqual(Path("game/world.ldtk").read_text(), before)
        Path("game/world/Cave.ldtkl").unlink()
        self.assert_says(self.run_command("retile", "game/world.ldtk", "--check", status=1),
                         'level "Cave"', "Cave.ldtkl")

    def test_only_what_is_named_is_retiled_and_a_reroll_is_stored(self):
        save(invent_project(1))
        self.run_command("retile", "world.ldtk", "--level", "Second", "--layer", "Decor",
                         "--reroll", "--seed", 5, "-o", "out.ldtk")
        before, after = ([each for place in load(path)["all"] for each in place["layerInstances"]]
                         for path in ("world.ldtk", "out.ldtk"))
        self.assertEqual([i for i in range(6) if before[i] != after[i]], [4])
        self.assertNotEqual(before[4]["seed"], after[4]["seed"])
        self.run_command("retile", "out.ldtk", "--level", "Second", "--layer", "Decor", "--check")


main()
