"""Holds this tree against the fixtures of each release: additions pass, and nothing else does."""
import json
import shutil
import struct
import subprocess
import sys
import unittest
from pathlib import Path

import jsonschema

import abi
import release
from support import BUILD, ROOT, Case, main, read_json
from test_edit import Served

needs_clang = unittest.skipUnless(shutil.which("clang") and struct.calcsize("P") == 8,
                                  "this takes Clang and 64-bit pointers")
needs_web = unittest.skipUnless((BUILD / "web/package/index.js").exists(),
                                "the JavaScript package is not built")


def differences(old, new, place=""):
    """Between two JSON values, of which the later may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from (differences(value, new[key], f"{place}.{key}") if key in new
                        else [f"{place}.{key} is gone"])
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new)):
            yield from differences(*pair, f"{place}[{index}]")
    elif old != new:
        yield f"{place} was {old!r:.60}, and is now {new!r:.60}"


def assert_kept(path, faults):
    if faults := list(faults):
        raise AssertionError("\n  ".join([
            f"This breaks {path.relative_to(ROOT)} (see docs/compatibility.md):", *faults[:30],
            f"{len(faults)} in all"]))


class Kept(Case):
    def assert_list_is_kept(self, name, judge=release.lost):
        for folder in release.folders():
            old = release.read_list(folder / name)
            self.assertTrue(old)
            assert_kept(folder / name, judge(old, release.LISTS[name](folder)))

    @needs_clang
    def test_the_abi(self):
        self.assert_list_is_kept("abi.txt", abi.faults)

    def test_the_flags(self):
        self.assert_list_is_kept("flags.txt")

    def test_the_keys_of_rulesets_and_themes(self):
        self.assert_list_is_kept("keys.txt")

    def test_the_names_of_layouts(self):
        self.assert_list_is_kept("layouts.txt")

    @needs_web
    def test_the_exports_of_the_package(self):
        self.assert_list_is_kept("exports.txt")

    def test_the_core_loads_what_was_packed_and_saved(self):
        self.assert_list_is_kept("loaded.txt")

    def test_the_command_gives_the_same_tiles(self):
        for folder in release.folders():
            work = shutil.copytree(folder, Path(folder.name))
            for words in release.commands(folder):
                if words[0] != "pack":
                    with self.subTest(" ".join(words)):
                        (work / words[-1]).unlink(missing_ok=True)
                        self.run_command(*words, cwd=work)
                        assert_kept(folder / words[-1], differences(read_json(folder / words[-1]),
                                                                    read_json(work / words[-1])))

    def test_the_schemas_take_the_files(self):
        for kind, pattern in (("ruleset", "*/*.knit.json"), ("theme", "*/*.theme.json")):
            validator = jsonschema.Draft7Validator(read_json(ROOT / f"schema/{kind}.schema.json"))
            for path in release.RELEASES.glob(pattern):
                assert_kept(path, (each.message for each in validator.iter_errors(read_json(path))))


class Routes(Served):
    def test_the_editor_answers_each(self):
        lacks = subprocess.run([BUILD / "tileknit", "edit", "--port", "x"], capture_output=True)
        if b"without the editor" in lacks.stderr:
            self.skipTest("the editor is not built")
        shutil.copytree(release.folders()[0], "project")
        self.serve("project/level.knitmap")

        def answers(route):
            method, path = route.split()
            body = b"{}\0" if method == "POST" else None
            return self.request(method, self.url.path + path[1:], body)[0] == 200

        self.assertFalse(answers("POST /unheard-of"))
        for folder in release.folders():
            path = folder / "routes.txt"
            assert_kept(path, (f"{route} is gone" for route in release.read_list(path)
                               if not answers(route)))


def replace(path, old, new):
    text = Path(path).read_text()
    if old not in text:
        raise AssertionError(f"{path} no longer has {old}")
    Path(path).write_text(text.replace(old, new))


@needs_clang
class ChangedHeaders(Case):
    """Each change is a header, some of its text, and what takes the place of that."""

    @classmethod
    def setUpClass(cls):
        cls.before = abi.describe(ROOT / "include", release.LIBRARIES)

    def faults_of(self, changes):
        shutil.copytree(ROOT / "include", "include")
        for header, old, new in changes:
            replace(f"include/tileknit/{header}", old, new)
        return list(abi.faults(self.before, abi.describe("include", release.LIBRARIES)))

    def test_additions_pass(self):
        self.assertEqual(self.faults_of([
            ("base.h", "#endif\n\n#endif", "#endif\n#define TKN_NEW 5\nint tkn_new(void);\n#endif"),
            ("base.h", 'TKN_VERSION "', 'TKN_VERSION "1'),
            ("solve.h", "TKN_ISA_COUNT", "TKN_ISA_NEW, TKN_ISA_COUNT"),
            ("map.h", "void tkn_map_free(tkn_map *map)", "void tkn_map_free(tkn_map *renamed)"),
            ("map.h", "} tkn_brush;", "int32_t more; } tkn_brush;"),
            ("map.h", "} tkn_map_info;", "bool more; } tkn_map_info;"),
            ("description.h", "} tkn_set;", "int32_t more; } tkn_set;"),
            ("description.h", "} tkn_description;", "int32_t more; } tkn_description;"),
            ("world.h", "} tkn_world_theme;", "int32_t more; } tkn_world_theme;")]), [])

    def test_each_kind_of_break_is_named(self):
        breaks = {
            "function tkn_map_redo is gone": ("map.h", "tkn_map_redo(", "tkn_map_again("),
            "function tkn_map_set_seed was void (tkn_map *, uint64_t)":
                ("map.h", "*map, uint64_t seed)", "*map, uint32_t seed)"),
            "typedef tkn_task was void (void *, size_t)": ("solve.h", "size_t index);", "int i);"),
            "constant TKN_GRID_MESH was 9, and is now 10": ("grid.h", "MESH = 9", "MESH = 10"),
            "constant TKN_FLIP_X was 2147483648, and is now 1": ("base.h", "0x80000000U", "1U"),
            "constant TKN_WHOLE is gone": ("world.h", "#define TKN_WHOLE", "#define TKN_ALL"),
            "field tkn_cell.row was int32_t at 4, and is now int32_t at 0":
                ("base.h", "column, row;", "row, column;"),
            "field tkn_vertex.u was float at 8, and is now int32_t at 8":
                ("draw.h", "float u, v", "int32_t u; float v"),
            "field tkn_edge.cut is gone": ("collision.h", "bool cut;", "bool closing;"),
            "struct tkn_sprite cannot change, but has 36 bytes for 32":
                ("solve.h", "} tkn_sprite;", "float more; } tkn_sprite;"),
            "struct tkn_outline cannot change, but has 12 bytes for 12, and a new field":
                ("collision.h", "} tkn_outline;", "bool more; } tkn_outline;"),
            "struct tkn_switch cannot change":
                ("description.h", "} tkn_switch;", "double more; } tkn_switch;"),
            "field tkn_brush.more is at 11, within the first 12 bytes":
                ("map.h", "} tkn_brush;", "bool more; } tkn_brush;"),
            "struct tkn_set has grown, so tkn_description must too":
                ("description.h", "} tkn_set;", "int32_t more; } tkn_set;")}
        faults = "\n".join(self.faults_of(breaks.values()))
        for message in breaks:
            self.assertIn(message, faults)


class OtherChanges(Case):
    def test_a_flag(self):
        def after(old, new):
            return release.lost(release.flags(), release.flags(
                lambda *words: self.run_command(*words, "--help").stdout.replace(old, new)))

        self.assertEqual(after("Options:", "Options:\n  -z, --zoom N   more"), [])
        self.assertIn("tile --seed is gone", after("--seed", "--salt"))
        self.assertIn("pack -o is gone", after("-o, --output", "    --output"))
        self.assertIn("tile --strict was plain, and is now followed by a value",
                      after("--strict ", "--strict N"))

    def test_a_key(self):
        folder = shutil.copytree(ROOT / "schema", Path("schema"))
        path = folder / "ruleset.schema.json"
        replace(path, "definitions", "parts")
        replace(path, '"axial"', '"axial", "doubled"')
        self.assertEqual(release.lost(release.keys(), release.keys(folder)), [])
        replace(path, '"y_sort"', '"sorted"')
        replace(path, '"highest"', '"top"')
        self.assertEqual(release.lost(release.keys(), release.keys(folder)),
                         ["ruleset.layers[].from_cells = highest is gone",
                          "ruleset.layers[].y_sort is gone"])

    @needs_web
    def test_an_export(self):
        folder = shutil.copytree(BUILD / "web/package", Path("package"))
        replace(folder / "map.d.ts", " undo(", " takeBack(")
        replace(folder / "index.js", "  tileNumber", "  tileNumber as numberOf")
        lost = release.lost(release.read_list(release.folders()[0] / "exports.txt"),
                            release.exports(folder))
        self.assertEqual(lost, ["LiveMap.undo is gone", "tileNumber is gone"])

    def test_a_tile(self):
        old = read_json(release.folders()[0] / "hex.out.json")
        new = json.loads(json.dumps(old))
        new["layers"][0]["more"] = 1
        self.assertEqual(list(differences(old, new)), [])
        new["layers"][0]["tiles"][0] = 9
        del new["seed"]
        self.assertEqual(list(differences(old, new)),
                         [".seed is gone", ".layers[0].tiles[0] was -1, and is now 9"])

    def test_the_fixtures_are_not_replaced_by_accident(self):
        with self.assertRaisesRegex(AssertionError, "already written.*--force"):
            release.run(sys.executable, "-B", release.__file__, release.folders()[0].name)


if __name__ == "__main__":
    main()
