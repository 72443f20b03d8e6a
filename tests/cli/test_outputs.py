"""What is written, and that nothing is ever half-written or lost."""
import os
import pty
import resource
import signal
import subprocess
from pathlib import Path

from PIL import Image
from support import BUILD, Case, main, noise, picture, random_map, read_csv, read_json


class Outputs(Case):
    def setUp(self):
        super().setUp()
        noise(64, 32, alphas=(0, 255, 255)).save("sheet.png")
        noise(24, 32, 2, alphas=(0, 255)).save("tall.png")
        self.rows = random_map(13, 9, ".abcd")
        self.rules = self.ruleset(
            sheets={"sheet": "sheet.png", "tall": {"image": "tall.png", "tile_size": [6, 8]}},
            layers=[{"name": "ground", "sets": [
                {"terrain": "a", "sheet": "sheet", "layout": "lpc"},
                {"terrain": "b", "sheet": "sheet", "layout": "dual", "origin": [3, 0]},
                {"terrain": "c", "sheet": "sheet", "layout": "wolf", "origin": [8, 0]}]},
                {"name": "top", "offset": [3, -5],
                 "sets": [{"terrain": "d", "sheet": "tall", "layout": "edge-4x4"}]}])

    def snapshot(self):
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    def test_the_json_holds_all_that_is_needed_to_draw(self):
        self.tile(self.rows, self.rules, "-o", "out.json", "-o", "out.png", "-o", "out.csv")
        data = read_json()
        self.assertEqual([(layer["name"], layer["width"], layer["offset"])
                          for layer in data["layers"]],
                         [("ground.a", 14, [-2, -2]), ("ground.b", 14, [-2, -2]),
                          ("ground.c", 13, [0, 0]), ("top", 13, [3, -5])])
        self.assertEqual([sheet["first_tile"] for sheet in data["sheets"]], [0, 128, 144])
        canvas = Image.new("RGBA", (data["width"] * 4, data["height"] * 4))
        for layer in data["layers"]:
            self.assertEqual(sum(read_csv(f"out.{layer['name']}.csv"), []), layer["tiles"])
            self.assertEqual(layer["transforms"], [0] * len(layer["tiles"]))
            for i, tile in enumerate(layer["tiles"]):
                if tile >= 0:
                    sheet = [s for s in data["sheets"] if s["first_tile"] <= tile][-1]
                    width, height = sheet["tile_size"]
                    row, column = divmod(tile - sheet["first_tile"], sheet["columns"])
                    art = picture(sheet["image"]).crop((column * width, row * height,
                                                        (column + 1) * width, (row + 1) * height))
                    y, x = divmod(i, layer["width"])
                    canvas.paste(art, (x * 4 + layer["offset"][0],
                                       (y + 1) * 4 - height + layer["offset"][1]), art)
        self.assert_same_picture(canvas, "out.png")

    def test_a_region_is_that_part_of_the_whole(self):
        self.tile(self.rows, self.rules, "-o", "all.png", "-o", "all.csv")
        for x, y, width, height in ((3, 2, 5, 4), (0, 0, 1, 1), (9, 5, 4, 4)):
            self.tile(self.rows, self.rules, "--region", f"{x},{y},{width},{height}",
                      "-o", "out.png", "-o", "out.csv")
            self.assert_same_picture("out.png", picture("all.png").crop(
                (x * 4, y * 4, (x + width) * 4, (y + height) * 4)))
            for layer in ("ground.a", "top"):
                self.assertEqual(read_csv(f"out.{layer}.csv"), [
                    row[x:x + width] for row in read_csv(f"all.{layer}.csv")[y:y + height]])
        self.assert_says(self.tile(self.rows, self.rules, "--region", "9,0,9,1", "-o", "out.png",
                                   status=1), "map.txt", "14x10")

    def test_scale_and_bands(self):
        rows = random_map(700, 120, ".abcd")
        self.tile(rows, self.rules, "-o", "all.png")
        self.tile(rows, self.rules, "--region", "5,80,30,30", "--scale", "03", "-o", "out.png")
        self.assert_same_picture("out.png", picture("all.png").crop((20, 320, 140, 440)).resize(
            (360, 360), Image.NEAREST))

    def test_a_refusal_changes_no_file(self):
        self.tile(self.rows, self.rules, "-o", "out.png", "-o", "out.tmx")
        Path("mine.tall.tsx").write_text("<tileset/>")
        Path("other.json").write_text(Path(self.rules).read_text())
        Path("folder.png").mkdir()
        os.symlink("sheet.png", "link.png")
        before = self.snapshot()
        for path, words in [("sheet.png", "overwrite the input"), ("link.png", "overwrite"),
                            ("./rules.knit.json", "overwrite"), ("./out.png", "two outputs"),
                            ("other.json", "overwrite a ruleset"),
                            ("nowhere/out.csv", "folder does not exist"),
                            ("folder.png", "not an ordinary file"), ("mine.tmx", "mine.tall.tsx")]:
            with self.subTest(path=path):
                self.assert_says(self.tile(self.rows, self.rules, "--seed", 5, "-o", "out.png",
                                           "-o", "out.tmx", "-o", path, status=1), words)
                self.assertEqual(self.snapshot(), before)

    def test_a_full_disk_changes_no_file(self):
        self.tile(random_map(90, 90, ".abcd"), self.rules, "-o", "out.png", "-o", "out.tmj")
        before = self.snapshot()
        for path in ("out.png", "out.tmj", "out.json", "out.csv"):
            result = self.run_command(
                "tile", "map.txt", "--rules", self.rules, "--seed", 5, "-o", path, status=1,
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
            self.assert_says(result, "out.", "too large")
            self.assertEqual(self.snapshot(), before)

    def test_writing_again_keeps_links_and_permissions(self):
        Path("real.png").write_text("old")
        Path("real.png").chmod(0o600)
        os.symlink("real.png", "out.png")
        self.tile(self.rows, self.rules, "-o", "out.png")
        self.assertEqual(picture("real.png").size, (52, 36))
        self.assertEqual(Path("real.png").stat().st_mode & 0o777, 0o600)

    def test_a_long_run_shows_progress_and_ctrl_c_leaves_nothing(self):
        Path("map.txt").write_text("\n".join(random_map(400, 400, "abc")))
        before = self.snapshot()
        if not Path("/dev/pts/ptmx").exists():
            self.skipTest("this system has no terminals to open")
        ours, theirs = pty.openpty()
        with subprocess.Popen([BUILD / "tileknit", "tile", "map.txt", "--rules", self.rules,
                               "--scale", "64", "-o", "out.png"], stderr=theirs) as process:
            os.close(theirs)
            shown = b""
            while b"% out.png" not in shown:
                shown += os.read(ours, 100)
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(60), -signal.SIGINT)
        os.close(ours)
        self.assertEqual(self.snapshot(), before)


class Usage(Case):
    def test_wrong_usage_is_status_2(self):
        noise(16, 16).save("sheet.png")
        rules = self.ruleset([{"terrain": "a", "layout": "fill"}])
        Path("m.txt").write_text("a")
        good = ["tile", "m.txt", "--rules", rules, "-o", "o.png"]
        for words, phrase in [
            (["tiles"], "unknown command"), (["tile"], "needs a map"), (good[:2], "--rules"),
            (good[:4], "-o"), (good + ["-o", "o.gif"], ".tmx"), (good + ["more.txt"], "one map"),
            (good + ["--sed", "1"], "--sed"), (good + ["--seed", "-1"], "--seed"),
            (good + ["--seed"], "missing"), (good + ["--scale", "0"], "--scale"),
            (good + ["--region", "1,2,3"], "X,Y,W,H"), (good + ["--sites", "x"], "vertices"),
            (good + ["--tile-size", "16px"], "N|WxH"), (good + ["--layout", "dual"], "bare PNG"),
        ]:
            with self.subTest(words=words):
                self.assert_says(self.run_command(*words, status=2), phrase)

    def test_help_has_examples(self):
        for words in (["--help"], ["tile", "--help"], ["help", "layouts"]):
            self.assertIn("Examples:\n  tileknit ", self.run_command(*words).stdout)

    def test_layouts(self):
        self.assertIn("godot-blob-12x4", self.run_command("layouts").stdout)
        self.assertIn("\n    4   10   13   12\n  ...  ..#  #..  ...\n",
                      self.run_command("layouts", "dual").stdout)
        noise(71, 71).save("sheet.png")
        self.assertRegex(self.run_command("layouts", "sheet.png", "--spacing", 1).stdout,
                         "dual-grid-4x4 +--tile-size 17")
        Path("out.json").write_text(self.run_command("layouts", "--json").stdout)
        self.assertEqual({each["name"]: len(each["tiles"]) for each in read_json()}["blob-48"], 48)


if __name__ == "__main__":
    main()
