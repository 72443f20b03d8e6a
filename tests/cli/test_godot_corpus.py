"""Scenes and TileSets that Godot saved."""
import re
import shutil
from pathlib import Path

import godot_files as gd
from support import NEIGHBOURS, SHARED, Case, main, random_map, read_json

CORPUS = SHARED / "corpus/sheets"
TOPDOWN = "godot4-terrains/terrain_modes/topdown_example/topdown_example.tscn"
ALTERNATIVES, ANIMATION, PROBABILITY = (
    f"godot4-terrains/special_cases/{name}_example/{name}_example.tscn"
    for name in ("alternative_tiles", "animation", "probability"))


def all_marks(path, root):
    """For each layer, each cell's set, centre and peering terrains."""
    found = []
    for node, _, cells in gd.layers(path):
        tileset = gd.follow(node, "tile_set", root)
        marks = {tile: gd.marks(tileset, tile) for tile in set(cells.values())}
        found.append({at: marks[tile] for at, tile in cells.items()})
    return found


def outline(path):
    """The kinds of section and of key that a file has, with the kind of each value."""
    def kind(text):
        return re.sub(r"\d+", "N", text)
    return {(section.tag, section.attributes.get("type"), kind(key),
             re.match(r"[A-Za-z]\w*\(|\"|", value)[0])
            for section in gd.read(path)
            for key, value in [*section.items(), *((key, "") for key in section.attributes)]}


class Corpus(Case):
    def test_scenes_are_right_but_for_one_slip(self):
        for name in (ALTERNATIVES, ANIMATION, PROBABILITY, "godot3-generated/painted.tscn",
                     "tilemapdual/examples/Jess.tscn"):
            self.run_command("retile", CORPUS / name, "-o", "out.tscn")
            self.assertEqual(Path("out.tscn").read_bytes(), (CORPUS / name).read_bytes())
        result = self.run_command("retile", CORPUS / TOPDOWN, "--check", status=1)
        self.assertIn("1 cell is stale", result.stderr)

    def test_cells_come_back_from_their_centres_alone(self):
        root = CORPUS / "godot4-terrains"
        for name, wrong in [(ALTERNATIVES, [0]), (ANIMATION, [0, 0]), (PROBABILITY, [0]),
                            (TOPDOWN, [0, 0, 1])]:
            text = (CORPUS / name).read_text()
            before = all_marks(CORPUS / name, root)
            for (node, key, cells), marks in zip(gd.layers(CORPUS / name), before):
                plainest = {marks[at][:2]: cells[at] for at in sorted(
                    cells, key=lambda at: list(marks[at][2].values()).count(marks[at][1]))}
                text = text.replace(node[key], gd.encode({at: plainest[marks[at][:2]]
                                                          for at in cells}, "ints"))
            Path("in.tscn").write_text(text)
            self.run_command("retile", "in.tscn", "-o", "in.tscn")
            # At the edge of this one map, a centre does not say whether its terrain goes on.
            kept = [[(x, y) for x, y in old if name != PROBABILITY
                     or all((x + dx, y + dy) in old for dx, dy in NEIGHBOURS)] for old in before]
            self.assertEqual([sum(old[at] != new[at] for at in cells)
                              for cells, old, new in zip(kept, before, all_marks("in.tscn", root))],
                             wrong, name)

    def test_pictures_are_as_godot_draws_them(self):
        for name, node in [(ALTERNATIVES, "TileMap"), (ANIMATION, "TileMap"),
                           (TOPDOWN, "CornersTileMap"), (TOPDOWN, "SidesTileMap")]:
            self.run_command("tile", CORPUS / name, "--layer", node, "--time", 1500, "-o",
                             "out.png", "-o", "out.json")
            self.assert_same_picture("out.png", gd.draw(
                CORPUS / name, read_json()["grid"]["picture"], CORPUS / "godot4-terrains", 1.5,
                node))

    def test_a_written_tileset_has_the_same_marks(self):
        for node, _, cells in gd.layers(CORPUS / TOPDOWN):
            self.run_command("convert", CORPUS / TOPDOWN, "--set", node.attributes["name"], "-o",
                             "out.tres", "--strict")
            saved, written = gd.follow(node, "tile_set"), gd.read("out.tres")[-1]
            for tile in set(cells.values()):
                self.assertEqual(gd.marks(written, tile), gd.marks(saved, tile))

    def test_terrains_over_each_other_are_one_set_in_tiled(self):
        node, _, cells = gd.layers(CORPUS / TOPDOWN)[2]
        self.run_command("convert", CORPUS / TOPDOWN, "--set", node.attributes["name"], "-o",
                         "out.tsj")
        wang_set, = read_json("out.tsj")["wangsets"]
        self.assertEqual([each["name"] for each in wang_set["colors"]], ["Water", "Grass", "Dirt"])
        written = {each["tileid"]: each["wangid"] for each in wang_set["wangtiles"]}
        for tile in set(cells.values()):
            _, centre, peering = gd.marks(gd.follow(node, "tile_set"), tile)
            colors = [peering[gd.PEERING[bit]] + 1 for bit in (1, 2, 4, 7, 6, 5, 3, 0)]
            self.assertEqual(written.get(tile[1] + 12 * tile[2]),
                             colors if centre + 1 in colors else None)

    def test_godot_3s_tiles_come_back(self):
        shutil.copytree(CORPUS / "godot3-generated", ".", dirs_exist_ok=True,
                        copy_function=shutil.copyfile)
        Path(".").chmod(0o700)
        text = Path("painted.tscn").read_text()
        Path("in.tscn").write_text(re.sub(r"(-?\d+, 0), \d+", r"\1, 0", text))
        self.run_command("retile", "in.tscn", "--check", status=1)
        self.run_command("retile", "in.tscn", "-o", "in.tscn")
        self.assertEqual(Path("in.tscn").read_text(), text)

    def test_what_is_written_has_their_structure(self):
        saved = set().union(*(outline(path) for path in CORPUS.glob("godot4-*/**/*.t[rs][ec][sn]")))
        saved |= {("resource", None, *each[2:]) for each in saved if each[1] == "TileSet"}
        saved |= outline(CORPUS / "tilemapdual/examples/Jess.tscn")
        for rules, words in ((ANIMATION, []), (TOPDOWN, ["--set", "CornersAndSidesTileMap"]),
                             ("godot4-skeleton/level/tileset/tileset.tres", []),
                             ("godot3-generated/blob.tres", []),
                             ("godot4-open-rpg/assets/terrain/tilesets/kenney_terrain.tres", [])):
            self.tile(random_map(9, 9, "1."), CORPUS / rules, *words, "-o", "out.tscn", "-o",
                      "out.png", "-o", "out.json")
            self.assert_same_picture(gd.draw("out.tscn", read_json()["grid"]["picture"]), "out.png")
            # Every resource can have a name, and every node metadata.
            self.assertEqual({each[2]
                              for each in (outline("out.tscn") | outline("out.tileset.tres"))
                              - saved},
                             {"resource_name", "metadata/tileknit_extends"})


if __name__ == "__main__":
    main(None if CORPUS.is_dir() else "the corpus")
