"""Every command that writes, when the disk fills, a stream closes or a signal comes."""
import fcntl
import os
import resource
import signal
import subprocess
from pathlib import Path

import ldtk
import rpgmaker
from support import BUILD, Case, main, noise, random_map

RULES = "../rules.knit.json"
TILE = f"tile ../map.txt --rules {RULES}"
# Each runs in the folder "out".
COMMANDS = [
    *(f"{TILE} -o a.{kind}" for kind in ("png", "csv", "json", "tmx", "tmj", "ldtk", "tscn")),
    "tile ../cube.txt --rules ../cubes.knit.json -o a.gltf -o a.glb",
    "retile ../in.tmx -o a.tmx", "retile ../in.tscn -o a.tscn", "retile ../split.ldtk -o a.ldtk",
    "retile ../game/data/Map001.json -o Map002.json",
    f"convert {RULES} --to dual -o a.png -o a.knit.json", f"convert {RULES} -o a.tsx -o a.tres",
    "template godot --tile-size 8 -o a.png", "template --grid hex -o a.png",
    "template --grid cube --symmetry mirror -o a.gltf",
    "synth --fill ../sheet.png --tile-size 8 --layout dual -o a.png -o a.knit.json",
    f"pack {RULES} -o a.knit -o a.h", f"check {RULES} --no-seams --preview a.png",
    "layouts ../guide.png -o a.knit.json",
    "world --size 24 -o a.tmx --diagram a.png", "world --copy-theme mine",
]


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def limit_files():
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


def signal_on_creating(number):
    """The kernel sends it to this process as soon as anything is made in the current folder."""
    folder = os.open(".", os.O_RDONLY)
    os.set_inheritable(folder, True)
    signal.signal(number, signal.SIG_DFL)
    fcntl.fcntl(folder, fcntl.F_SETSIG, number)
    fcntl.fcntl(folder, fcntl.F_NOTIFY, fcntl.DN_CREATE)


class Stopping(Case):
    def setUp(self):
        super().setUp()
        noise(48, 16).save("sheet.png")
        Path("project.godot").write_text("config_version=5\n")
        self.tile(random_map(9, 9, ".aa"), self.ruleset([{"terrain": "a", "layout": "godot"}]),
                  "-o", "in.tmx", "-o", "in.tscn", "-o", "in.ldtk")
        Path("out").mkdir()
        os.chdir("out")

    def prepare_every_command(self):
        os.chdir("..")
        self.run_command(*"template --grid cube --symmetry mirror -o cubes.gltf".split())
        Path("cube.txt").write_text("#")
        self.run_command(*"template dual --tile-size 8 -o guide.png".split())
        rpgmaker.write_project()
        rpgmaker.write_map("game/data/Map001.json", [[[rpgmaker.autotile(16)] * 3] * 3])
        project = ldtk.load("in.ldtk")
        level = project.pop("all")[0]
        ldtk.save(level, "split/Level.ldtkl")
        project["levels"] = [{**level, "layerInstances": None,
                              "externalRelPath": "split/Level.ldtkl"}]
        ldtk.save(project, "split.ldtk")
        os.chdir("out")

    def test_a_full_disk_leaves_nothing(self):
        self.prepare_every_command()
        for line in COMMANDS:
            with self.subTest(line):
                result = self.run_command(*line.split(), status=1, preexec_fn=limit_files)
                self.assertRegex(result.stderr, r": \S+: cannot write it: File too large\n$")
                self.assertEqual(contents(), {})

    def test_a_signal_leaves_nothing(self):
        try:
            subprocess.run("true", preexec_fn=lambda: signal_on_creating(signal.SIGINT))
        except subprocess.SubprocessError:
            self.skipTest("this system cannot signal when a file is made")
        self.prepare_every_command()
        for i, line in enumerate(COMMANDS):
            number = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)[i % 3]
            with self.subTest(line):
                result = self.run_command(*line.split(), status=-number, close_fds=False,
                                          preexec_fn=lambda: signal_on_creating(number))
                self.assertRegex(result.stderr, "stopped; nothing was written\n$")
                self.assertEqual(contents(), {})

    def test_a_file_mended_in_place_survives_a_full_disk(self):
        os.chdir("..")
        before = contents()
        for name in ("in.tmx", "in.tscn", "in.ldtk"):
            self.run_command("retile", name, "-o", name, status=1, preexec_fn=limit_files)
        self.assertEqual(contents(), before)

    def test_ctrl_c_ends_the_wait_for_a_map(self):
        os.mkfifo("../piped.txt")
        with subprocess.Popen([BUILD / "tileknit", "tile", "../piped.txt", "--rules", RULES,
                               "-o", "a.png"], stderr=subprocess.PIPE, text=True) as process:
            with open("../piped.txt", "w"):
                process.send_signal(signal.SIGINT)
                self.assertIn("nothing was written", process.communicate(timeout=60)[1])
        self.assertEqual((process.returncode, contents()), (-signal.SIGINT, {}))

    def test_files_are_whole_whatever_becomes_of_the_messages(self):
        def lose_reader(*streams):
            reading, writing = os.pipe()
            os.close(reading)
            for stream in streams:
                os.dup2(writing, stream)

        # Corner tiles get a note while the LDtk file is written.
        os.chdir("..")
        self.ruleset([{"terrain": "a", "layout": "dual"}])
        os.chdir("out")
        words = f"{TILE} -o a.tmx -o a.ldtk -o a.png".split()
        self.run_command(*words)
        whole = contents()
        for spoil, reason in [(lambda: lose_reader(1), "Broken pipe"),
                              (lambda: lose_reader(1, 2), ""),
                              (lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 1), "No space"),
                              (lambda: os.close(1), "Bad file descriptor"),
                              (lambda: os.closerange(0, 3), "")]:
            with self.subTest(reason):
                for path in whole:
                    path.unlink()
                result = self.run_command(*words, status=1, preexec_fn=spoil)
                self.assertIn(reason and f"write to standard output: {reason}", result.stderr)
                self.assertEqual(contents(), whole)


if __name__ == "__main__":
    main()
