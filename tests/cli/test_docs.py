"""Every code block of the manual is run, and its links and names lead to something.

A page's blocks run in order, in a folder that looks like a checkout after `make`.
"""
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

import jsonschema
from manual import PAGES, anchors_of, blocks_of, links_of, prose_of
from rpgmaker import write_sheet
from support import BUILD, ROOT, SCHEMA, Case, main, noise, read_json

THEME_SCHEMA = read_json(ROOT / "schema/theme.schema.json")

# By a block's page and first words: the file and the text of the test that does what it says.
RUN_ELSEWHERE = {
    ("installing", "make install"): ("tests/cli/test_install.py", '"make", "install"'),
    ("installing", "include(FetchContent)"): ("tests/cli/test_install.py", "FetchContent_Declare"),
    ("installing", "x86_64-w64-mingw32-gcc"): ("tests/cli/test_install.py", '"-ltileknit"'),
    ("javascript", "make "): ("web/tests/package.test.js", 'run("npm", "pack"'),
    ("javascript", "import "): ("web/tests/package.test.js", "docs/javascript.md"),
    ("javascript", "cd examples/phaser"): ("web/tests/package.test.js", "the Phaser example digs"),
    ("schemes", "mix(v)"): ("tests/cli/test_schemes.py", "the_choice_is_the_documented_function"),
}
NOT_RUN = {
    ("README", "make demo"): "it installs system packages, and starts these tests",
    ("architecture", "tiles = f("): "a formula",
    ("rules", ".#."): "a diagram",
}

# What the fragments of C take as given: solid ground, from which one cell was just dug.
C_PROGRAM = """
#include <stdio.h>
#include <tileknit/themes.h>
#include <tileknit/tileknit.h>

#include "cavern.h"

void rebuild(uint32_t tile_layer, tkn_point chunk) { puts("rebuilt"); }
void replace_body(tkn_point chunk, const tkn_edge *edges, size_t count) { puts("replaced"); }

int main(void)
{
    enum { count = 4 };
    tkn_error error = {0};
    tkn_tile tiles[count];
    tkn_plane plane = {.values = (uint8_t[count]){1}, .width = 2, .height = 2};
    tkn_point cell = {5, 5};
    tkn_set ground = {.layout = "godot", .data.collision = TKN_COLLISION_FULL};
    tkn_set snow = {.patterns = &(tkn_pattern){.switch_number = 1}, .pattern_count = 1,
                    .switches = &(tkn_switch){"snow"}, .switch_count = 1};
    tkn_layer layer = {.name = "Walls", .sets = (tkn_set[]){ground, snow}, .set_count = 2};
    tkn_rules *rules =
        tkn_rules_compile(&(tkn_description){.layers = &layer, .layer_count = 1}, NULL, &error);
    tkn_map_options solid = {.backgrounds = &(tkn_terrain_id){1}};
    tkn_map *map = tkn_map_new(rules, &solid, &error);
    tkn_map_set(map, 0, (tkn_point){9, 9}, TKN_EMPTY, &error);
    {
        FRAGMENT
    }
    fputs(error.message, stderr);
    return error.status;
}
"""


def listing_of(page, block):
    return next((key for key in (*RUN_ELSEWHERE, *NOT_RUN)
                 if key[0] == page.stem and block.text.lstrip().startswith(key[1])), None)


def without_comments(text):
    return re.sub(r"^ *//.*", "", text, flags=re.M)


class Blocks(Case):
    def follow(self, page):
        self.lay_out_checkout()
        getattr(self, f"prepare_{page.stem}", lambda: None)()
        blocks = [block for block in blocks_of(page) if not listing_of(page, block)]
        for block in blocks:
            with self.subTest(block.text):
                if name := block.file_name():
                    Path(name).write_text(block.text)
                    self.assertTrue(any(name in each.text for each in blocks
                                        if each.language == "sh"), "no command uses it")
                else:
                    self.assertTrue(hasattr(self, f"run_{block.language}_block"),
                                    "give it a language that is run here, or list it above")
                    getattr(self, f"run_{block.language}_block")(block)
        for target, _ in links_of(page):
            if target.parent.name == "images" and Path(target.name).exists():
                self.assert_same_picture(target.name, target)

    def lay_out_checkout(self):
        shutil.copytree(ROOT / "examples", "examples",
                        ignore=shutil.ignore_patterns("art", "node_modules"))
        for name in ("include", "bindings"):
            os.symlink(ROOT / name, name)
        Path("build").mkdir()
        for name in ("tileknit", "libtileknit.a", "lib"):
            os.symlink(BUILD / name, f"build/{name}")

    def run_program(self, *words, **variables):
        result = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=400,
                                env={**os.environ, **variables})
        self.assertEqual((result.returncode, result.stderr), (0, ""), result.stdout)
        return result.stdout

    def need(self, *programs):
        for program in programs:
            if not shutil.which(program):
                self.skipTest(f"{program} is not here")

    # The files that a page speaks of as the reader's own.

    def prepare_rpgmaker(self):
        Path("game").mkdir()
        Path("game/project.godot").write_text("config_version=5\n")
        write_sheet("game/Outside_A2.png", "A2")
        noise(480, 256).convert("RGB").quantize().save("World.png")

    def prepare_rulesets(self):
        noise(256, 256).save("tiles.png")
        names = ("Terrain 0", "grass", "lake", "river")
        colors = "".join(f'<wangcolor name="{name}" color="#000000"/>' for name in names)
        tiles = "".join(f'<wangtile tileid="{n}" wangid="0,{n},0,{n},0,{n},0,{n}"/>'
                        for n in range(1, len(names) + 1))
        Path("land.tsx").write_text(f"""
            <tileset name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">
              <image source="tiles.png" width="256" height="256"/>
              <wangsets><wangset name="ground" type="corner">{colors}{tiles}</wangset></wangsets>
            </tileset>""")

    prepare_tiled = prepare_rulesets

    def prepare_cubes(self):
        nodes = json.dumps({"asset": {"version": "2.0"},
                            "nodes": [{"name": name} for name in ("peak", "floor", "cracked")]})
        Path("rock.glb").write_bytes(
            struct.pack("<4sIII4s", b"glTF", 2, 220, 200, b"JSON") + nodes.ljust(200).encode())

    def prepare_synth(self):
        noise(16, 16, seed=1).save("grass.png")
        noise(16, 16, seed=2).save("dirt.png")

    def prepare_worlds(self):
        shutil.copytree("examples/world", ".", dirs_exist_ok=True)

    def prepare_bindings(self):
        self.run_command("pack", "examples/cavern/cavern.knit.json", "-o", "cavern.knit")

    def prepare_installing(self):
        self.run_program("cmake", "--install", BUILD, "--prefix", Path(".local").resolve(),
                         "--component", "tileknit")

    # One for each language.

    def run_sh_block(self, block):
        if "mono " in block.text:
            self.need("mcs", "mono")
        # HOME is relative, since the shell would split pkg-config's paths at the folder's spaces.
        printed = self.run_program("sh", "-ec", block.text, HOME=".")
        if block.output:
            lines = (r"(.*\n)+" if line.strip() == "..." else re.escape(line) + r"\n"
                     for line in block.output.splitlines())
            self.assertRegex(printed, rf"\A{''.join(lines)}\Z")

    def run_json_block(self, block):
        """It is a theme, a ruleset, or one set."""
        sample = json.loads(without_comments(block.text))
        if "tileknit_theme" in sample:
            jsonschema.validate(sample, THEME_SCHEMA)
            Path("my.theme.json").write_text(block.text)
            self.run_command("world", "my.theme.json", "--strict", "-o", "mine.json")
            return
        if "tileknit" in sample:
            SCHEMA.validate(sample)
            noise(256, 128).save("land.png")
            Path("rules.knit.json").write_text(block.text)
        else:
            noise(128, 128).save("sheet.png")
            symbols = {"water": "~", "river": "r", "grass": "g"}
            self.ruleset([sample], planes={"cells": {}, "ground": {"sites": "vertices"}}, terrains=[
                {"name": name, **({"symbol": symbols[name]} if name in symbols else {})}
                for name in "water sand grass river sea pipe land moss stone ore dirt".split()])
        self.assertEqual(self.run_command("pack", "rules.knit.json", "-o", "rules.knit").stderr, "")

    run_jsonc_block = run_json_block

    def run_c_block(self, block):
        self.run_command("pack", "examples/cavern/cavern.knit.json", "-o", "cavern.h")
        Path("fragment.c").write_text(C_PROGRAM.replace("FRAGMENT", block.text))
        library = BUILD / "lib"
        self.run_program("cc", "-std=c11", "-Wall", "-Wno-unused", "-Werror", "-Iinclude",
                         "fragment.c", f"-L{library}", "-ltileknit-tools", "-ltileknit",
                         "-o", "fragment")
        printed = self.run_program("./fragment", LD_LIBRARY_PATH=str(library))
        self.assertEqual("rebuilt" in printed, "rebuild(" in block.text)
        self.assertEqual("replaced" in printed, "replace_body(" in block.text)

    def run_cmake_block(self, block):
        Path("CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
            "add_executable(game examples/library/three_calls.c)\n" + block.text)
        prefix = Path(".local").resolve()
        self.run_program("cmake", "-S", ".", "-B", "out", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.run_program("cmake", "--build", "out", MAKEFLAGS="")
        self.assertTrue(self.run_program("out/game"))

    def run_lua_block(self, block):
        self.need("luajit")
        self.assertTrue(self.run_program("luajit", "-e", block.text, LUA_PATH="bindings/lua/?.lua"))

    def run_csharp_block(self, block):
        self.need("mcs", "mono")
        usings, statements = block.text.split("\n\n", 1)
        Path("Block.cs").write_text(
            f"{usings}\nclass Block {{ static void Main() {{\n{statements}}} }}\n")
        self.run_program("mcs", "-unsafe", "-langversion:7.2", "-warn:0", "Block.cs",
                         *ROOT.glob("bindings/csharp/*.cs"))
        self.assertTrue(self.run_program("mono", "Block.exe", LD_LIBRARY_PATH="build/lib"))

    def run_js_block(self, block):
        """It is part of the page that test_tiled_phaser.py opens."""
        self.assertIn(" ".join(block.text.split()),
                      " ".join((ROOT / "tests/cli/phaser.html").read_text().split()))


for each_page in filter(blocks_of, PAGES):
    setattr(Blocks, f"test_{each_page.stem.replace('-', '_')}",
            lambda self, page=each_page: self.follow(page))


def keys_in(schema):
    if isinstance(schema, dict):
        keys = schema.get("properties", {})
        yield from keys
        schema = [*keys.values(), *(part for name, part in schema.items() if name != "properties")]
    for part in schema if isinstance(schema, list) else ():
        yield from keys_in(part)


class Pages(Case):
    TEXT = "".join(page.read_text() for page in PAGES)

    def test_each_listed_block_and_its_test_are_still_there(self):
        self.assertEqual({listing_of(page, block) for page in PAGES for block in blocks_of(page)},
                         {None, *RUN_ELSEWHERE, *NOT_RUN})
        for path, words in RUN_ELSEWHERE.values():
            self.assertTrue(words in (ROOT / path).read_text(), f"{path}: {words}")

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for target, anchor in links_of(page):
                with self.subTest(page=page.name, target=target, anchor=anchor):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))

    def test_the_readme_leads_to_every_page_and_every_picture_is_shown(self):
        self.assertEqual(set(PAGES[1:]) - {target for target, _ in links_of(PAGES[0])}, set())
        linked = {target for page in PAGES for target, _ in links_of(page)}
        self.assertEqual(set((ROOT / "docs/images").iterdir()) - linked, set())

    def test_the_pictures_of_the_schemes_are_what_their_script_draws(self):
        subprocess.run([sys.executable, "-B", ROOT / "examples/art/draw_schemes.py",
                        BUILD / "tileknit", "."], check=True, timeout=120)
        for path in (ROOT / "docs/images").glob("scheme-*.png"):
            self.assert_same_picture(path.name, path)

    def test_every_layout_is_listed(self):
        names = [each["name"] for each in json.loads(self.run_command("layouts", "--json").stdout)]
        self.assertEqual(re.findall(r"^\| `([a-z0-9-]+)` \| [a-z]+ \| \d",
                                    (ROOT / "docs/layouts.md").read_text(), re.M), names)
        self.assertIn(f"{len(names)} built-in layouts", PAGES[0].read_text())

    def test_the_flags_are_the_commands(self):
        def flags_in(text):
            return set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))

        overview = self.run_command("--help").stdout
        commands = re.findall(r"^  (\w+)  ", overview, re.M)
        flags = {name: flags_in(self.run_command(name, "--help").stdout) for name in commands}
        known = flags_in(overview).union(*flags.values())
        self.assertEqual(known - flags_in(self.TEXT), set())
        for page in PAGES:
            for span in re.findall(r"`([^`]+)`", prose_of(page)):
                first = span.removeprefix("tileknit ").split()[0]
                of_other_programs = {"--static"} if page.stem == "installing" else set()
                if first in flags or (first.startswith("--") and page.stem != "performance"):
                    self.assertEqual(flags_in(span) - flags.get(first, known) - of_other_programs,
                                     set(), page)

    def test_every_key_of_the_schemas_is_described(self):
        quoted = set(re.findall(r'[`"]([$\w]+)(?=[`"])', self.TEXT))
        self.assertEqual({*keys_in(SCHEMA.schema), *keys_in(THEME_SCHEMA)} - quoted, set())

    def test_the_c_names_are_in_the_headers(self):
        def names_in(text):
            return set(re.findall(r"\b(?:tkn|TKN)_\w+", text))

        headers = "".join(path.read_text() for path in ROOT.glob("include/tileknit/*.h"))
        self.assertEqual(names_in(self.TEXT) - names_in(headers), set())


if __name__ == "__main__":
    built = (BUILD / "lib/libtileknit-tools.so").exists()
    main(None if built else "a shared library, which a sanitized build lacks,")
