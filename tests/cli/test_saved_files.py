"""Images, editors' files and paths as other programs and systems save them."""
import itertools
import json
import os
import random
import re
import shutil
import struct
from pathlib import Path

import png_files as png
from PIL import Image
from support import Case, main, noise, picture, read_csv

DEPTHS = {png.GRAY: (1, 2, 4, 8, 16), png.RGB: (8, 16), png.INDEXED: (1, 2, 4, 8),
          png.GRAY_ALPHA: (8, 16), png.RGBA: (8, 16)}
CHANNELS = {png.GRAY: 1, png.RGB: 3, png.INDEXED: 1, png.GRAY_ALPHA: 2, png.RGBA: 4}


def every_png(side=9):
    """Each kind's name, its bytes, and the pixels that they stand for, of four colours at most."""
    dice = random.Random(1)
    for kind, interlaced, keyed in itertools.product(DEPTHS, (False, True), (False, True)):
        for depth in DEPTHS[kind] if not keyed or kind < png.GRAY_ALPHA else ():
            top = 2**depth - 1
            # An even spread, so that each channel holds other values.
            inks = [tuple(top * ((i + c) % 4) // 3 for c in range(CHANNELS[kind]))
                    for i in range(4)]
            extra = png.chunk(b"gAMA", struct.pack(">I", 100000))
            colors = {}
            for ink in inks:
                values = [each * 255 // top for each in ink]
                alpha = values.pop() if kind >= png.GRAY_ALPHA else 255
                colors[ink] = (*(values * 3)[:3], 0 if keyed and ink == inks[0] else alpha)
            if kind == png.INDEXED:
                palette = [(40 + i * 53 % 200, 90, 255 - i) for i in range(top + 1)]
                colors = {ink: (*palette[ink[0]], colors[ink][3]) for ink in inks}
                extra += png.chunk(b"PLTE", b"".join(map(bytes, palette)))
            if keyed:
                extra += png.chunk(b"tRNS", b"\0" if kind == png.INDEXED else
                                   struct.pack(f">{len(inks[0])}H", *inks[0]))
            rows = [dice.choices(inks, k=side) for _ in range(side)]
            yield ((kind, depth, interlaced, keyed),
                   png.of_samples(rows, depth, kind, interlaced, extra),
                   [colors[ink] for row in rows for ink in row])


def a_little_off(color):
    """Black and white would be nearer to empty."""
    step = 12 * (set(color) not in ({0}, {255}))
    return "#" + bytes(each + (step if each < 128 else -step) for each in color).hex()


class Images(Case):
    def test_every_kind_of_png_as_a_sheet(self):
        kinds = list(every_png())
        self.assertEqual(len(kinds), 52)
        expected = Image.new("RGBA", (9 * len(kinds), 9))
        for i, (_, data, pixels) in enumerate(kinds):
            Path(f"{i}.png").write_bytes(data)
            tile = Image.frombytes("RGBA", (9, 9), b"".join(map(bytes, pixels)))
            expected.paste(tile, (9 * i, 0))
        names = [f"t{i}" for i in range(len(kinds))]
        self.ruleset([{"terrain": name, "sheet": name, "layout": "fill"} for name in names],
                     tile_size=9, terrains=[{"name": name} for name in names],
                     sheets={name: f"{i}.png" for i, name in enumerate(names)})
        Path("map.csv").write_text(",".join(names))
        self.run_command("tile", "map.csv", "--rules", "rules.knit.json", "-o", "out.png")
        self.assert_same_picture("out.png", expected)

    def test_every_kind_of_png_as_a_map_whose_colours_are_a_little_off(self):
        noise(16, 4).save("sheet.png")
        for name, data, pixels in every_png():
            with self.subTest(name):
                colors = sorted({pixel[:3] for pixel in pixels if pixel[3] >= 128})
                self.ruleset([{"terrain": f"t{i}", "layout": "fill", "origin": [i, 0]}
                              for i in range(len(colors))], valid=False, terrains=[
                    {"name": f"t{i}", "color": a_little_off(color)}
                    for i, color in enumerate(colors)])
                Path("map.png").write_bytes(data)
                self.run_command("tile", "map.png", "--rules", "rules.knit.json", "-o", "out.csv")
                self.assertEqual(sum(read_csv(), []), [
                    colors.index(pixel[:3]) if pixel[3] >= 128 else -1 for pixel in pixels])


FOR_ALL = {"a byte-order mark and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
           "blanks at the ends": lambda text: text.replace("\n", " \n") + "\n\n"}
FOR_JSON = {"sorted and minified": lambda text: json.dumps(json.loads(text), sort_keys=True,
                                                           separators=(",", ":")),
            "numbers with a point": lambda text: json.dumps(json.loads(text, parse_int=float))}


class Editors(Case):
    KINDS = ("tmx", "tmj", "ldtk", "tscn")

    def write_maps(self, art=".", maps="."):
        """Gives the picture that each editor's map should make."""
        for folder in (art, maps):
            Path(folder).mkdir(parents=True, exist_ok=True)
        Path("project.godot").write_text("config_version=5\n")
        noise(48, 16).save(f"{art}/sheet.png")
        rules = shutil.move(self.ruleset([{"terrain": "a", "layout": "godot"}]), f"{art}/r.json")
        rows = [".......", ".aaaa..", ".aa.aa.", ".aaaaa.", "..aa...", "......."]
        self.tile(rows, rules, "-o", "clean.png",
                  *(f"--output={maps}/in.{kind}" for kind in self.KINDS))
        return picture("clean.png")

    def assert_draws(self, path, clean):
        self.run_command("tile", path, "-o", "out.png", "--strict")
        self.assert_same_picture("out.png", clean)

    def test_saved_again_by_other_programs(self):
        clean = self.write_maps()
        for kind in self.KINDS:
            text = Path(f"in.{kind}").read_text()
            for name, change in {**FOR_ALL, **(FOR_JSON if text[0] == "{" else {})}.items():
                with self.subTest(f"{kind}: {name}"):
                    path = Path(f"again.{kind.upper()}")
                    path.write_bytes(change(text).encode())
                    self.assert_draws(path, clean)
                    self.run_command("retile", path, "-o", path)
                    self.assertEqual(path.read_bytes(), change(text).encode())

    def test_what_cannot_be_read_is_named(self):
        self.write_maps()
        for kind, change, phrases in [
            *((kind, lambda text: text.encode("utf-16"), ["UTF-8"]) for kind in self.KINDS),
            ("tmj", lambda text: f"```json\n{text}```".encode(), ["in.tmj:1:1", "backticks"]),
            ("tmj", lambda text: re.sub(r'("data": *\[\s*0)', r"\1.05", text).encode(),
             ["a tile's number"]),
            ("ldtk", lambda text: text.replace('"IntGrid"', '"Int Grid"').encode(),
             ["__type", '"IntGrid"']),
        ]:
            with self.subTest(f"{kind}: {phrases}"):
                path = Path(f"in.{kind}")
                good = path.read_text()
                path.write_bytes(change(good))
                result = self.run_command("tile", path, "-o", "out.png", status=1)
                path.write_text(good)
                self.assert_says(result, path.name, *phrases)

    def test_backslashes_in_paths(self):
        clean = self.write_maps("art/land", "maps")
        changed = 0
        for path in Path("maps").iterdir():
            slash = "\\" if path.suffix == ".tsx" else "\\\\"
            text = path.read_text()
            path.write_text(text.replace("art/land/", f"art{slash}land{slash}")
                            .replace("../", f"..{slash}"))
            changed += path.read_text() != text
        self.assertEqual(changed, len(self.KINDS))
        Path("built").mkdir()
        for kind in self.KINDS:
            with self.subTest(kind):
                self.assert_draws(f"maps/in.{kind}", clean)
                self.run_command("retile", f"maps/in.{kind}", "-o", f"built/in.{kind}")
                self.assert_draws(f"built/in.{kind}", clean)

    def test_spaces_accents_and_signs_in_folders(self):
        art, maps = "mon décor/l'été & <100%20> \"草\"", "e\u0301tape #1; [a]=b"
        clean = self.write_maps(art, maps)
        for kind in self.KINDS:
            with self.subTest(kind):
                self.assert_draws(f"{maps}/in.{kind}", clean)
        for kind in ("tsx", "tsj", "tres", "ldtk", "knit"):
            with self.subTest(kind):
                rules = f"{maps}/règles 2.{kind}"
                self.run_command("pack" if kind == "knit" else "convert", f"{art}/r.json",
                                 "-o", rules)
                Path("map.csv").write_text("\n".join(
                    map(",".join, Path("map.txt").read_text().replace("a", "1").split())))
                self.run_command("tile", "map.csv", "--rules", rules, "-o", "out.png",
                                 "-o", f"{maps}/à b.json", "-o", f"{maps}/à b.csv")
                self.assert_same_picture("out.png", clean)
                image = json.loads(Path(maps, "à b.json").read_text())["sheets"][0]["image"]
                self.assertTrue(Path(maps, image).samefile(f"{art}/sheet.png"))

    def test_what_is_made_in_such_a_folder_finds_its_parts(self):
        os.mkdir("mes tuiles é")
        Path("map.txt").write_text("#.\n##\n")
        noise(8, 8).save("fill.png")
        for words, art, output in [
            ("template dual --tile-size 8", "a é%20.png", "b é.tmx"),
            ("template --grid cube --symmetry mirror", "c é%20.gltf", "d é%20.gltf"),
            ("synth --fill fill.png --tile-size 8 --layout dual", "e é.png", "f é.png"),
        ]:
            with self.subTest(words):
                art = Path("mes tuiles é", art)
                rules = art.with_suffix(".knit.json")
                self.run_command(*words.split(), "-o", art, *["-o", rules] * ("synth" in words))
                self.run_command("tile", "map.txt", "--rules", rules, "-o", art.parent / output,
                                 "--strict")


if __name__ == "__main__":
    main()
