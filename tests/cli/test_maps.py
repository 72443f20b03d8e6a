"""Maps as people really type and save them."""
import re
from pathlib import Path

from PIL import Image
from support import Case, main, noise, read_csv

CLEAN = [[0, 1, 2], [2, 0, 1], [0, 3, 0]]
TERRAINS = [{"name": "deep water", "symbol": "~", "color": "#2040c0"},
            {"name": "grass", "symbol": "é", "color": "#4a0"}, {"name": "hill", "symbol": "⛰"}]


class Maps(Case):
    def setUp(self):
        super().setUp()
        noise(16, 4).save("sheet.png")
        self.ruleset([{"terrain": terrain["name"], "layout": "fill", "origin": [i, 0]}
                      for i, terrain in enumerate(TERRAINS)], terrains=TERRAINS)

    def read(self, name, content, bare=False, status=0):
        if isinstance(content, Image.Image):
            content.save(name)
        else:
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        rules = ["sheet.png", "--layout", "fill", "--tile-size", 4] if bare else ["rules.knit.json"]
        self.result = self.run_command("tile", name, "--rules", *rules, "-o", "out.csv",
                                       status=status)
        return None if status else [[tile + 1 for tile in row] for row in read_csv()]

    def assert_reads(self, name, contents, expected, bare=False):
        for content in contents:
            with self.subTest(content=content):
                self.assertEqual(self.read(name, content, bare), expected)
                self.assertEqual(self.result.stderr, "")

    def test_text(self):
        self.assert_reads("map.TXT", [
            ".~é\né.~\n.⛰.\n", ".~é\né.~\n.⛰.", "\ufeff.~é\r\né.~\r\n.⛰.\r\n", ".~é\ré.~\r.⛰.\r",
            "\n\n.~é\né.~\n.⛰.\n\n \n", ".~é  \né.~\t\n.⛰. \n", "  .~é\n  é.~\n  .⛰.\n",
            " ~é\né ~\n ⛰\n", "\xa0~é\né0~\n.⛰\ufe0f.\n"], CLEAN)

    def test_a_map_drawn_with_spaces_keeps_its_blank_rows(self):
        self.assert_reads("map.txt", ["   \n# #\n\n #\n"],
                          [[0, 0, 0], [1, 0, 1], [0, 0, 0], [0, 1, 0]], bare=True)

    def test_a_bare_sheet_takes_any_symbol(self):
        self.assert_reads("map.txt", ["#.0 x1草e\u0301\n"], [[1, 0, 0, 0, 1, 1, 1, 1]], bare=True)

    def test_doubtful_text_gets_a_warning(self):
        for text, expected, words in [
            ("#..\n#\n..#\n", [[1, 0, 0], [1, 0, 0], [0, 0, 1]], ["map.txt:2", "padded"]),
            ("#.\n\n.#\n", [[1, 0], [0, 1]], ["map.txt:2", "blank line"]),
            ("1,0,1\n", [[1, 1, 0, 1, 1]], ["map.txt:1", ".csv"]),
            ("# . #\n", [[1, 0, 0, 0, 1]], ["map.txt:1", ".csv"]),
            ("[0,1]\n", [[1, 0, 1, 1, 1]], ["map.txt:1", "brackets"]),
            ("~#~\n", [[1, 1, 1]], ["map.txt:1", "every cell is terrain"]),
            ("Cave\n#..#\n", [[1, 1, 1, 1], [1, 0, 0, 1]], ["map.txt:1", "title"]),
        ]:
            self.assertEqual(self.read("map.txt", text, bare=True), expected)
            self.assert_says(self.result, "warning", *words)

    def test_csv(self):
        self.assert_reads("map.csv", [
            "0,1,2\n2,0,1\n0,3,0\n", "\ufeff0;1;2\r\n2;0;1\r\n0;3;0", "0\t1\t2\n2\t0\t1\n0\t3\t0\n",
            "sep=;\n0;1,0;2\n2;0;1\n0;3;0\n", '"0", 1 ,2.0\n2,-1,1\n0,3,0\n\n,,\n',
            "0,1,2,\n2,0,1,\n0,3,0\n", ",,,\n,0,1,2\n,2,0,1\n,0,3,0\n", "0 1 2\n2 0 1\n0 3 0\n",
            ",Deep Water,GRASS\ngrass,,deep water\n,hill,\n", "empty,~,é\né,.,~\n.,⛰,.\n"], CLEAN)
        self.assert_reads("map.csv", ["0,7,#,-1,.\n"], [[0, 1, 1, 0, 0]], bare=True)
        self.assert_reads("map.csv", ["deep water\ngrass\n"], [[1], [2]])

    def test_doubtful_csv(self):
        self.assert_reads("map.csv", ["0.000e+00,1.000e+00\n"], [[0, 1]])
        for text, phrase in ((",0,1\n0,1,1\n1,0,1\n", "headings"), ("010\n111\n", ".txt")):
            self.read("map.csv", text, bare=True)
            self.assert_says(self.result, "warning", "map.csv:1", phrase)
        for text in ("A,B\n0,1\n", "０,1\n"):
            self.read("map.csv", text, bare=True, status=1)
            self.assert_says(self.result, "map.csv:1", "headings")

    def test_png_by_colour(self):
        image = Image.new("RGBA", (5, 1))
        image.putdata([(32, 64, 192, 255), (70, 168, 3, 255), (32, 64, 192, 0), (0, 0, 0, 255),
                       (255, 255, 255, 255)])
        self.assert_reads("map.png", [image, image.quantize()], [[1, 2, 0, 0, 0]])

    def test_png_with_a_bare_sheet(self):
        grey = Image.frombytes("L", (3, 1), bytes([255, 0, 255]))
        inked = Image.new("RGBA", (3, 1), "black")
        inked.putpixel((1, 0), (9, 9, 9, 0))
        on_white = Image.new("RGB", (3, 1), "green")
        on_white.putpixel((1, 0), (255, 255, 255))
        deep = Image.frombytes("I;16", (3, 1), bytes([255, 255, 0, 0, 255, 255]))
        self.assert_reads("map.png", [grey.convert(mode) for mode in ("1", "L", "LA", "P", "RGB")]
                          + [inked, on_white, deep, grey.point(lambda level: level // 255)],
                          [[1, 0, 1]], bare=True)

    def test_wrong_maps_name_the_place_and_the_cause(self):
        Image.new("RGB", (1, 1)).save("photo.jpg")
        for name, content, words in [
            ("map.txt", "é~\néx\n", ["map.txt:2:2", '"x"', '"~" for deep water']),
            ("map.txt", "~e\u0301\n", ["map.txt:1:2", "(U+0065 U+0301)"]),
            ("map.txt", "~\u200b🌲\n", ["map.txt:1:2", "(U+200B)"]),
            ("map.txt", "~🌲\n", ["map.txt:1:2", '"🌲" (U+1F332)']),
            ("map.txt", "~\t~\n", ["map.txt:1:2", "tab"]),
            ("map.txt", "~\n~é\n".encode("latin-1"), ["map.txt:2:2", "UTF-8"]),
            ("map.txt", "~~\n".encode("utf-16"), ["map.txt:1:1", "UTF-8"]),
            ("map.txt", "\n\n", ["map.txt", "no cells"]),
            ("map.csv", "1,2\n\n1,gras\n", ["map.csv:3: column 2", 'did you mean "grass"']),
            ("map.csv", "My island\n1,2\n", ["map.csv:1", "title"]),
            ("map.csv", "1,4\n", ["map.csv:1: column 2", "is 3"]),
            ("map.csv", "1,99999999999999999999\n", ["column 2", "is 3"]),
            ("map.csv", '1,"2\n', ["map.csv:1", "quote"]),
            ("map.png", Image.new("RGB", (2, 2), "#3080c0"), ["pixel 0,0", "#3080c0", "water"]),
            ("map.png", Path("photo.jpg").read_bytes(), ["map.png", "not a PNG"]),
            ("map.png", Path("sheet.png").read_bytes()[:90], ["map.png", "cut short"]),
            ("map.xlsx", "", ["map.xlsx", ".txt, .csv, .png, .vox, .knitmap or"]),
        ]:
            with self.subTest(content=content):
                self.read(name, content, status=1)
                self.assert_says(self.result, *words)
                self.assertFalse(Path("out.csv").exists())

    def test_an_unknown_symbol_lists_whole_entries_and_counts_the_rest(self):
        noise(4, 4).save("sheet.png")
        rules = self.ruleset([{"layout": "fill", "terrain": "any"}], terrains=[
            {"name": f"ground-{each}", "symbol": each} for each in ".abcdefghijklmnopqrstuvw"])
        said = self.tile(["#"], rules, "-o", "out.csv", status=1).stderr
        listed = re.findall(r'"(.)" for ground-\1', said)
        self.assertIn('has "." for ground-., "a" for ground-a', said)
        self.assertIn(f"ground-{listed[-1]} and {24 - len(listed)} more. The file", said)

    def test_more_than_255_terrains(self):
        self.ruleset([{"terrain": "t300", "layout": "fill"}],
                     terrains=[{"name": f"t{i + 1}"} for i in range(300)])
        self.assertEqual(self.read("map.csv", "300,44,t300\n"), [[1, 0, 1]])


if __name__ == "__main__":
    main()
