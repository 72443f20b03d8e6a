"""Each public header stands alone, in C and in C++, and beside the headers of Windows."""
import re
import shutil
from pathlib import Path

from release import run
from support import ROOT, Case, main

HEADERS = sorted((ROOT / "include/tileknit").glob("*.h"))
STRICT = ["-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Wundef",
          "-Werror", f"-I{ROOT}/include"]
MINGW = "x86_64-w64-mingw32"
# What MinGW lacks of Microsoft's, and the worst of Qt's, Xlib's and <complex.h>'s.
OTHER_MACROS = {"small", "hyper", "signals", "slots", "emit", "foreach", "None", "Status", "Bool",
                "complex", "I"}


def including(*paths):
    return "".join(f"#include <tileknit/{path.name}>\n" for path in paths)


class Headers(Case):
    def need(self, *programs):
        for each in programs:
            if not shutil.which(each):
                self.skipTest(f"{each} is not here")

    def check_each_alone(self, compiler, cpp):
        self.need(compiler)
        for path in HEADERS:
            Path(f"{path.stem}.c").write_text(including(path, path))
        sources = sorted(Path().glob("*.c"))
        for language, standard in (("c", "c99"), ("c++", cpp)):
            run(compiler, *STRICT, f"-std={standard}", "-x", language, *sources)

    def test_each_alone_with_gcc(self):
        self.check_each_alone("gcc", "c++11")

    def test_each_alone_with_clang(self):
        self.check_each_alone("clang", "c++20")

    def test_cpp_gives_every_function_its_c_name(self):
        code = "".join(map(self.code_of, HEADERS))
        names = set(re.findall(r"^(?!static|typedef)\w[^(\n]*\b(tkn_\w+)\(", code, re.M))
        self.assertIn("tkn_theme_load", names)
        Path("uses.cpp").write_text(including(*HEADERS) + "".join(
            f"auto use_{name} = {name};\n" for name in names))
        run("c++", "-std=c++11", f"-I{ROOT}/include", "-c", "uses.cpp")
        self.assertEqual(set(re.findall(r" U (\S*tkn_\S*)", run("nm", "uses.o"))), names)

    def code_of(self, path):
        return re.sub(r'/\*.*?\*/|"[^"\n]*"', "", path.read_text(), flags=re.S)

    def test_after_windows_h(self):
        self.need(f"{MINGW}-gcc", "clang")
        Path("windows.c").write_text("#include <windows.h>\n#include <windowsx.h>\n")
        macros = set(re.findall(r"^#define (\w+)", run(f"{MINGW}-gcc", "-dM", "-E", "windows.c"),
                                re.M))
        self.assertLessEqual({"near", "far", "min", "ERROR", "interface"}, macros)
        # A parameter called `near` would vanish without an error, so compare the words too.
        theirs = (macros | OTHER_MACROS) - {"NULL"}
        for path in HEADERS:
            self.assertEqual(set(re.findall(r"\w+", self.code_of(path))) & theirs, set(), path.name)
        Path("both.c").write_text("#include <windows.h>\n" + including(*HEADERS))
        run(f"{MINGW}-gcc", *STRICT, "both.c")
        run("clang", f"--target={MINGW}", *STRICT, "-x", "c++", "both.c")


if __name__ == "__main__":
    main()
