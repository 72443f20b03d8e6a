"""What both bindings stand on. With --pin, it writes C's hashes to tests/bindings/pinned.txt."""
import shutil
import subprocess
import sys
from pathlib import Path

from bindings import FILES, LIBRARY, Case, main
from support import ROOT


class Hashes(Case):
    def test_c_gives_the_pinned_hashes(self):
        self.run_program("cc", "-std=c11", f"-I{ROOT}/include", FILES / "play.c", f"-L{LIBRARY}",
                         "-ltileknit", "-o", "play")
        if PINNING:
            (FILES / "pinned.txt").write_text(self.play("./play", LD_LIBRARY_PATH=LIBRARY))
        self.assert_plays_as_pinned("./play", LD_LIBRARY_PATH=LIBRARY)


class Declarations(Case):
    def test_they_match_the_headers(self):
        self.run_program(sys.executable, ROOT / "bindings/mirror.py", "--check")

    def test_a_changed_header_is_noticed_and_one_command_mends_them(self):
        for folder in ("include", "bindings"):
            shutil.copytree(ROOT / folder, folder)
        header = Path("include/tileknit/map.h")
        header.write_text(header.read_text().replace("} tkn_brush;", "int16_t size; } tkn_brush;"))
        mirror = sys.executable, "bindings/mirror.py"
        result = subprocess.run([*mirror, "--check"], capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assert_says(result, "Run bindings/mirror.py", "declarations.lua", "Declarations.cs")
        self.run_program(*mirror)
        self.run_program(*mirror, "--check")
        self.assertIn("public short Size;", Path("bindings/csharp/Declarations.cs").read_text())
        self.assertIn("    int16_t size;\n} tkn_brush;",
                      Path("bindings/lua/tileknit/declarations.lua").read_text())


PINNING = "--pin" in sys.argv

if __name__ == "__main__":
    if PINNING:
        sys.argv.remove("--pin")
    main("cc")
