"""Files at and past docs/limits.md, under a cap on memory and on processor time."""
import base64
import gzip
import itertools
import json
import os
import re
import resource
import zlib
from pathlib import Path

import ldtk
import png_files
import rpgmaker
import test_godot_files as godot
import tiled_files
from support import Case, main, noise, read_csv
from voxels import vox_chunk, vox_file, vox_model

MEGABYTE = 1 << 20
FILL = {"terrain": "a", "layout": "fill"}
BARE = "--rules sheet.png --layout fill --tile-size 4 -o out.csv"


def deflated_zeros(megabytes):
    """A full flush makes each block stand alone, so one serves for all."""
    packer = zlib.compressobj(9)
    first, block = (packer.compress(bytes(MEGABYTE)) + packer.flush(zlib.Z_FULL_FLUSH)
                    for _ in range(2))
    checksum = megabytes * MEGABYTE % 65521 << 16 | 1
    return first + block * (megabytes - 1) + b"\3\0" + checksum.to_bytes(4, "big")


def zstd_zeros(megabytes):
    """Blocks of one byte repeated, as in RFC 8878."""
    block, last = ((MEGABYTE // 8 << 3 | 2 | is_last).to_bytes(4, "little") for is_last in (0, 1))
    return b"\x28\xb5\x2f\xfd\0\x58" + block * (8 * megabytes - 1) + last


def write(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


class Capped(Case):
    def setUp(self):
        super().setUp()
        noise(4, 4).save("sheet.png")
        write("map.csv", "1,1\n1,0\n")

    def capped(self, *words, status=1, megabytes=200, seconds=3, **options):
        """Past either cap the command is killed, or says that it is out of memory."""
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * MEGABYTE,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)
        return self.run_command(*words, status=status, preexec_fn=cap, **options)

    def refused(self, line, *phrases, **options):
        with self.subTest(phrases):
            self.assert_says(self.capped(*line.split(), **options), *phrases)


class Files(Capped):
    def test_a_large_file_is_not_read(self):
        for kind in ("txt", "csv", "png", "tmx", "tscn", "knitmap", "tmj", "ldtk", "json"):
            most = 256 if kind in ("tmj", "ldtk", "json") else 1024
            os.truncate(write(f"in.{kind}", ""), most * MEGABYTE + 1)
            self.refused(f"tile in.{kind} {BARE}", f"in.{kind}", f"limit of {most} MB")

    def test_json(self):
        for text, phrase in [("[" * 10**6, "limit of 160"), ('{"a":' * 10**5, "limit of 160"),
                             ("[" + "{}," * 2**23 + "{}]", "8388608 objects"),
                             ("[" + "{}," * 2**19 + "{}]", "out of memory")]:
            self.refused(f"pack {write('in.json', text)} -o out.knit", "in.json", phrase)

    def test_typed_maps(self):
        for name, text, phrase in [("in.txt", "#\n" * (2**22 + 1), "4194304 rows"),
                                   ("in.txt", "#" * 10**5 + "\n#" * 10**5, "100000x100001"),
                                   ("in.csv", "1," * 10**5 + "\n1" * 10**5, "268435456 cells")]:
            self.refused(f"tile {write(name, text)} {BARE}", name, phrase, megabytes=400)

    def test_a_path_in_a_file_leads_to_no_file(self):
        tiled_files.write_tileset(tiled_files.wang_set("s", "edge", "a", [(1, 0) * 4]))
        tiled_files.write_map("in.tmx", [("g", {(0, 0): 1})], (1, 1))
        godot.tileset([godot.row_of([255])])
        godot.scene({(0, 0): (0, 0, 0, 0)})
        level = {**ldtk.level("L", [ldtk.instance(1, ["1"])]), "layerInstances": None}
        ldtk.save(ldtk.project([ldtk.layer(1, "G", [ldtk.group(2, [ldtk.rule(3)])])],
                               [{**level, "externalRelPath": "L.ldtkl"}]))
        write("in.theme.json", '{"tileknit_theme": 1, "rules": "lost.json"}')
        for named, line in [("land.png", "tile in.tmx"), ("land.tsx", "tile in.tmx"),
                            ("0.png", "tile in.tscn"), ("set.tres", "tile in.tscn"),
                            ("L.ldtkl", "tile world.ldtk"), ("lost.json", "world in.theme.json"),
                            ("sheet.png", f"tile map.csv --rules {self.ruleset([FILL])}")]:
            Path(named).unlink(missing_ok=True)
            for what, make in [("pipe", os.mkfifo), ("folder", os.mkdir),
                               ("device", lambda at: os.symlink("/dev/zero", at))]:
                make(named)
                self.assertIn(f"{named}: it is a {what}, not a file",
                              self.capped(*line.split(), "-o", "out.png").stderr)
                (os.rmdir if what == "folder" else os.unlink)(named)

    def test_only_a_typed_map_may_be_piped_in(self):
        self.capped("tile", "/dev/stdin", *BARE.split(), input="#.\n" * 40000, status=0)
        self.assertEqual(read_csv(), [[0, -1]] * 40000)
        self.refused(f"tile /dev/zero {BARE}", "/dev/zero", "device")


class Images(Capped):
    def test_sizes(self):
        zeros = deflated_zeros(33)
        for width, height, data, phrase in [(2**31 - 1, 2**31 - 1, zeros, "268435456 pixels"),
                                            (16385, 16384, zeros, "268435456 pixels"),
                                            (16384, 16384, zeros[:99], "cut short")]:
            write("in.png", png_files.of_stream(width, height, data, depth=1))
            self.refused(f"tile in.png {BARE}", "in.png", f"{width}x{height}", phrase)
        write("in.png", png_files.of_stream(16384, 16384, zeros, depth=1))
        self.refused("synth --fill in.png --layout dual -o out.png", "in.png", "2048")
        self.refused("template godot --tile-size 4096 -o out.png", "268435456 pixels", status=2)
        self.refused(f"tile {write('in.txt', '#' * 4097)} {BARE} -o out.png --scale 64", "1048576")

    def test_nothing_is_unpacked_but_the_pixels(self):
        bomb = deflated_zeros(1024)
        extra = b"".join(png_files.chunk(name, b"key\0" + flags + bomb) for name, flags in
                         [(b"iCCP", b"\0"), (b"zTXt", b"\0"), (b"iTXt", b"\1\0\0\0")])
        write("in.png", png_files.of_stream(2, 1, bomb, extra=extra))
        self.capped("tile", "in.png", *BARE.split(), status=0)
        self.assertEqual(read_csv(), [[-1, -1]])


class Rulesets(Capped):
    def test_each_count_can_be_reached_and_not_passed(self):
        def terrains(count):
            return [{"name": "a", "symbol": "a"}, *({"name": f"t{i}"} for i in range(1, count))]

        def patterns(count, **keys):
            return {"sets": [{"patterns": [{"name": f"p{i}", "match": "a", "draw": [0, 0], **keys}
                                           for i in range(count)]}]}
        pictures = ["".join((*marks[:4], "@", *marks[4:]))
                    for marks in itertools.product("#~.", repeat=8)]
        anywhere = [{"when": "????@????", "tiles": [0, 0]}]
        for what, most, keys in [
            ("terrains", 65534, lambda n: {"terrains": terrains(n)}),
            ("groups", 4096, lambda n: {"groups": {f"g{i}": ["a"] for i in range(n)}}),
            ("planes", 4096, lambda n: {"planes": [f"p{i}" for i in range(n)]}),
            ("sheets", 4096, lambda n: {"sheets": {f"s{i}": "sheet.png" for i in range(n)},
                                        "sets": [{**FILL, "sheet": "s0"}]}),
            ("variants", 65536, lambda n: {"sets": [{**FILL, "variants": [{"at": [0, 0]}] * n}]}),
            ("copies", 256, lambda n: {"sets": [{**FILL, "variants": [{"origin": [0, 0]}] * n}]}),
            ("frames", 1024, lambda n: {"sets": [{**FILL, "frames": [[0, 0]] * n}]}),
            ("tags", 256, lambda n: {"sets": [{**FILL, "tags": [f"t{i}" for i in range(n)]}]}),
            ("rules", 2048, lambda n: {"sets": [{"terrain": "a", "blends": "b", "rules": [
                {"when": when, "tiles": [0, 0]} for when in pictures[:n]]}]}),
            ("links", 16, lambda n: {"terrains": terrains(n + 2), "sets": [
                {"terrain": f"t{i}", "rules": anywhere, "blends": [f"t{i - 1}"] * (i > 1)}
                for i in range(1, n + 2)]}),
            ("Wang set", 255, lambda n: {"terrains": terrains(n + 1), "sets": [
                {"family": "wang-corner",
                 "tiles": {" ".join([f"t{i + 1}"] * 4): [0, 0] for i in range(n)}}]}),
            ("patterns", 4096, patterns),
            ("exclusive", 60, lambda n: patterns(n, exclusive=True)),
            ("derivations", 1024, lambda n: {"derived": [{"match": "a", "becomes": "b"}] * n}),
        ]:
            with self.subTest(what):
                for count in (most, most + 1):
                    rules = self.ruleset(**{"sets": [FILL], **keys(count)}, valid=False)
                    result = self.capped("pack", rules, "-o", "out.knit", status=count - most,
                                         megabytes=400, seconds=5)
                self.assert_says(result, rules, what, str(most))

    def test_long_lists_are_refused_before_they_are_read(self):
        for key, keys in [("imports", {"imports": {f"i{i}": "lost.tsx" for i in range(1025)}}),
                          ("layers", {"layers": [0] * 4097}), ("sets", {"sets": [0] * 4097})]:
            self.refused(f"pack {self.ruleset(valid=False, **keys)} -o out.knit",
                         f"{key}: there are", "limit")

    def test_nothing_that_names_a_ruleset_can_be_imported(self):
        write("in.theme.json", '{"tileknit_theme": 1, "rules": "rules.knit.json"}')
        for path, phrase in [("rules.knit.json", "pack it first"),
                             ("in.theme.json", "pack it first"), ("in.knitmap", "rules must be")]:
            self.ruleset([FILL], imports={"again": path})
            self.refused("world in.theme.json -o out.png", "imports.again", path, phrase)
        write("in.theme.json", '{"tileknit_theme": 1, "rules": "in.theme.json"}')
        self.refused("world in.theme.json -o out.png", "not a ruleset")


class Tiled(Capped):
    def setUp(self):
        super().setUp()
        self.ids = list(tiled_files.every_id("corner", (1, 2)))
        tiled_files.write_tileset(tiled_files.wang_set("s", "corner", "ab", self.ids), rows=1)
        self.plain = tiled_files.xml_layer("g", {(0, 0): 3}, (1, 1))

    def assert_reads(self, path):
        self.capped("tile", path, "-o", "out.csv", status=0)
        self.assertEqual(read_csv(), [[2]])

    def test_past_the_limits(self):
        def packed(side, compression, data):
            return (f'<layer name="g" width="{side}" height="{side}"><data encoding="base64" '
                    f'compression="{compression}">{base64.b64encode(data).decode()}</data></layer>')
        bomb = deflated_zeros(1024)
        chunk = f'<chunk width="8192" height="8192">{"A" * 9000}</chunk>'
        for body, phrase in [
            (packed(2, "zlib", bomb), "does not hold 4 cells"),
            (packed(2, "gzip", gzip.compress(b"")[:10] + bomb[2:]), "does not hold 4 cells"),
            (packed(2, "zstd", zstd_zeros(1024)), "does not hold 4 cells"),
            (packed(8192, "zlib", bomb[:99]), "too little data for 8192x8192"),
            (packed(8193, "zstd", zstd_zeros(257)), "limit is 67108864"),
            (packed(8192, "zstd", zstd_zeros(256)) * 9, "limit is 536870912"),
            (packed(1, "zlib", b"").replace("</data>", chunk * 9 + "</data>"), "536870912"),
            (self.plain * 4097, "4096 tile layers"),
            ('<tileset firstgid="99" source="land.tsx"/>' * 4096, "limit is 4096"),
            ("<group>" * 65 + self.plain + "</group>" * 65, "more than 64 deep"),
            ("<a>" * 10**5 + "</a>" * 10**5, "limit of 160"),
            ("<a" + "".join(f' a{i}=">"' for i in range(10**5)) + "/>", "256 attributes"),
        ]:
            self.refused(f"tile {tiled_files.write_map('in.tmx', [body], (1, 1))} -o out.csv",
                         "in.tmx", phrase)

    def test_a_layer_may_be_packed_as_tightly_as_zstd_can(self):
        """This also shows that the other tests' bombs are sound."""
        self.assertEqual(zlib.decompress(deflated_zeros(3)), bytes(3 * MEGABYTE))
        data = base64.b64encode(zstd_zeros(1)).decode()
        layer = ('<layer name="g" width="512" height="512">'
                 f'<data encoding="base64" compression="zstd">{data}</data></layer>')
        tiled_files.write_map("in.tmx", [layer], (1, 1))
        self.capped("tile", "in.tmx", *BARE.split(), status=0)
        self.assertEqual(read_csv(), [[-1] * 512] * 512)

    def test_entities_are_not_expanded(self):
        laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        write("in.tmx", f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]><map class="&e12;"/>')
        self.refused("tile in.tmx -o out.csv", "in.tmx:1:16", "entities")

    def test_groups_nest_as_deep_in_json_as_in_xml(self):
        self.assert_reads(tiled_files.write_map(
            "in.tmx", ["<group>" * 64 + self.plain + "</group>" * 64], (1, 1)))
        path = Path(tiled_files.write_map("in.tmj", [("g", {(0, 0): 3})], (1, 1)))
        content = json.loads(path.read_text())
        for _ in range(64):
            content["layers"] = [{"type": "group", "layers": content["layers"]}]
        self.assert_reads(write("in.tmj", json.dumps(content)))

    def test_cycles_are_not_followed(self):
        write("self.tsx", '<tileset source="self.tsx"/>')
        write("self.tx", '<template><object template="self.tx"/></template>')
        self.assert_reads(tiled_files.write_map(
            "in.tmx", [self.plain, '<objectgroup><object template="self.tx"/></objectgroup>'],
            (1, 1), [(1, "land.tsx"), (100, "self.tsx"), (200, "in.tmx")]))


class Godot(Capped):
    def setUp(self):
        super().setUp()
        Path("project.godot").write_text("config_version=5\n")
        godot.tileset([godot.row_of(godot.BLOB)])

    def test_the_space_between_far_tiles_costs_nothing(self):
        cells = [(0, 0), (1, 0), (16383, 16382), (16383, 16383)]
        godot.scene({at: (0, 0, 0, 0) for at in cells})
        self.capped("retile", "in.tscn", "-o", "out.tscn", status=0, megabytes=400)
        right = {at: godot.BLOB.index(godot.mask_at(cells, *at)) for at in cells}
        self.assertEqual({at: tile[1] for at, tile in godot.cells_in("out.tscn").items()}, right)
        self.capped("tile", "in.tscn", "--region", "0,0,3,1", "-o", "out.csv", status=0,
                    megabytes=700)
        self.assertEqual(read_csv(), [[right[0, 0], right[1, 0], -1]])

    def test_past_the_limits(self):
        good = {name: Path(name).read_text()
                for name in ("set.tres", godot.scene({(0, 0): (0, 0, 0, 0)}))}
        write("loop.tres", '[gd_resource format=3]\n[ext_resource path="res://loop.tres" id="1"]\n'
                           '[resource]\natlas = ExtResource("1")\n')
        layer = '[node name="{}" type="TileMapLayer" parent="."]\ntile_set = ExtResource("1")\n'

        def extended(name, line, count):
            return name, good[name] + "".join(line.format(i + 1) for i in range(count))
        for (name, text), phrase in [
            (("set.tres", good["set.tres"].replace("0.png", "loop.tres")), "in a cycle"),
            (("in.tscn", good["in.tscn"].replace("set.tres", "in.tscn")), "no layer has a TileSet"),
            (("in.tscn", good["in.tscn"] + "a = " + "[" * 10**6), "never closed"),
            (extended("in.tscn", layer, 4096), "4096 tile layers"),
            (extended("set.tres", 'terrain_set_0/terrain_{}/name = "t"\n', 255), "255 terrains"),
            (extended("set.tres", 'sources/{} = SubResource("none")\n', 4096), "4096 sources"),
        ]:
            write(name, text.replace("[resource]", '[sub_resource id="none"]\n[resource]'))
            self.assertIn(phrase, self.capped("tile", "in.tscn", "-o", "out.csv").stderr)
            write(name, good[name])

    def test_thousands_of_resources(self):
        """As a TileSet with a shape for each tile has."""
        count = 4000
        write("set.tres", Path("set.tres").read_text().replace("[resource]", "".join(
            f'[sub_resource id="s{i}"]\n' for i in range(count)) + "[resource]") + "".join(
            f'sources/{i + 1} = SubResource("s{i}")\n' for i in range(count)))
        self.capped("tile", godot.scene({(0, 0): (0, 5, 0, 0)}), "-o", "out.csv", status=0,
                    megabytes=100)
        self.assertEqual(read_csv(), [[godot.BLOB.index(0)]])


class Models(Capped):
    def setUp(self):
        super().setUp()
        self.run_command(*"template --grid cube --symmetry mirror -o cubes.gltf".split())

    def test_voxels(self):
        model = vox_model((2, 2, 2), [(0, 0, 0, 1)])
        doubling = [vox_chunk("nGRP", i, {}, 2, i + 1, i + 1) for i in range(60)]
        for chunks, phrase in [
            ([model, vox_chunk("nGRP", 0, {}, 1, 1), vox_chunk("nGRP", 1, {}, 1, 0)], "cycle"),
            ([model, *doubling, vox_chunk("nSHP", 60, {}, 1, 0, {})], "1048576 nodes"),
            ([vox_model((2000, 2000, 2000), [(0, 0, 0, 1)])], "268435456 cells"),
        ]:
            write("in.vox", vox_file(*chunks))
            self.refused("tile in.vox --rules cubes.knit.json -o out.glb", "in.vox", phrase)

    def test_gltf(self):
        good = Path("cubes.gltf").read_text()
        for change, phrase in [
            (lambda model: model["nodes"][0].update(children=[0]), "cycle"),
            (lambda model: model["accessors"][0].update(count=2**31 - 1), "has only"),
            (lambda model: model["buffers"][0].update(byteLength=2**31 - 1), "cut short"),
            (lambda model: model["buffers"][0].update(uri="/dev/zero"), "device"),
            (lambda model: model.update(extras=json.loads("[" * 65 + "]" * 65)), "limit of 64"),
        ]:
            model = json.loads(good)
            change(model)
            write("cubes.gltf", json.dumps(model))
            self.refused("pack cubes.knit.json -o out.knit", "cubes.gltf", phrase)
        write("cubes.gltf", b"glTF\2\0\0\0\x14\0\0\0\xf0\xff\xff\xffJSON")
        self.refused("pack cubes.knit.json -o out.knit", "cubes.gltf", "past the end")


class RpgMaker(Capped):
    def test_sizes_without_the_data(self):
        rpgmaker.write_project(names=["Outside"])
        for side, phrase in (4096, "6 numbers"), (4097, "from 1 to 4096"):
            path = rpgmaker.write_map("game/data/Map001.json", [[[0]]], width=side, height=side)
            self.refused(f"tile {path} -o out.csv", path, phrase)


class Ldtk(Capped):
    def test_sizes_without_the_data_and_cycles(self):
        layers = [ldtk.layer(1, "G", [ldtk.group(2, [ldtk.rule(3)])])]
        level = ldtk.level("L", [ldtk.instance(1, ["11"], **{"__cWid": 16000, "__cHei": 16000})])
        for changes, phrase in [({}, "it has 2 values"),
                                ({"layerInstances": None, "externalRelPath": "world.ldtk"},
                                 "not an LDtk level")]:
            ldtk.save(ldtk.project(layers, [{**level, **changes}]))
            self.refused("tile world.ldtk -o out.csv", "world.ldtk", phrase)

    def test_a_level_too_large_to_read_is_not_written(self):
        """Wide indents are the quickest way to such a size."""
        self.tile(["a" * 256] * 256, self.ruleset([FILL]), "-o", "in.ldtk")
        unbaked = re.sub(r'\s*{ "px".*', "", Path("in.ldtk").read_text())
        Path("in.ldtk").write_text(unbaked.replace("\t", " " * 800))
        result = self.capped("retile", "in.ldtk", "-o", "out.ldtk", seconds=20)
        self.assert_says(result, "out.ldtk", "256 MB", "read again")
        self.assertEqual([*Path().glob("out*"), *Path().glob(".*")], [])


if __name__ == "__main__":
    main()
