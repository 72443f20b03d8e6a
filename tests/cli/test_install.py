"""Builds a program outside the checkout by each route of docs/installing.md, and runs it."""
import functools
import os
import pty
import re
import select
import shlex
import shutil
import subprocess
import tarfile
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from support import BUILD, ROOT, Case, every_neighbourhood, main, picture, reduce_blob

CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.M))
VERSION = re.search(r'TKN_VERSION "(.*)"', (ROOT / "include/tileknit/base.h").read_text())[1]
MAJOR = VERSION.split(".")[0]
GAME = ROOT / "tests/install/game.c"
EDITOR = ROOT / "examples/library/files.c"
ISLAND = ROOT / "examples/island"
MINGW = "x86_64-w64-mingw32"
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
GIT = ["git", "-c", "user.name=Test", "-c", "user.email=test@tileknit.invalid",
       "-c", "commit.gpgsign=false"]

# Whatever started the tests must not steer the builds that they make.
for variable in ("MAKEFLAGS", "MAKELEVEL", "DESTDIR", "GIT_DIR", "GIT_INDEX_FILE"):
    os.environ.pop(variable, None)


def setUpModule():
    global KEPT
    folder = tempfile.TemporaryDirectory(prefix="tileknit-routes-")
    unittest.addModuleCleanup(folder.cleanup)
    KEPT = Path(folder.name)


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not here")


def run(*words, fails=False, env=None, **options):
    """Gives what the program printed, on both streams."""
    result = subprocess.run(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, timeout=400, env={**os.environ, **(env or {})}, **options)
    if bool(result.returncode) != fails:
        raise AssertionError(f"{words} gave {result.returncode}:\n{result.stdout}")
    return result.stdout


@functools.cache
def prefix():
    """An installation that has since been moved."""
    run("cmake", "--install", BUILD, "--prefix", KEPT / "first", "--component", "tileknit")
    return (KEPT / "first").rename(KEPT / "moved prefix")


def libdir():
    return prefix() / CACHE["CMAKE_INSTALL_LIBDIR"]


@functools.cache
def repository():
    """The tree as it is now, committed, whether or not it is a checkout itself."""
    copy = KEPT / "repository"
    run(*GIT, "init", "--quiet", copy)
    run(*GIT, "--git-dir", copy / ".git", "--work-tree", ROOT, "add", "--all", cwd=ROOT)
    run(*GIT, "commit", "--quiet", "--no-verify", "--message", "Snapshot", cwd=copy)
    run(*GIT, "reset", "--quiet", "--hard", cwd=copy)
    return copy


@functools.cache
def dist():
    (repository() / "untracked.txt").write_text("not for release")
    run(repository() / "scripts/dist", BUILD, KEPT / "dist")
    return KEPT / "dist"


def defined_symbols(path, table="--extern-only"):
    return set(re.findall(r"^\w+ \w (\S+)$", run("nm", table, "--defined-only", path), re.M))


def dynamic_entries(path, kind):
    return re.findall(rf"\({kind}\).*\[(.*)\]", run("readelf", "--dynamic", path))


def our_libraries_in(path):
    return [name for name in dynamic_entries(path, "NEEDED") if "tileknit" in name]


def configure(lines, *options, **keywords):
    """A user's CMake project, with a program on the core and, if it can, one on the tools."""
    shutil.copy(GAME, "game.c")
    shutil.copy(EDITOR, "editor.c")
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.21)
        project(game C)
        {lines}
        add_executable(game game.c)
        target_link_libraries(game PRIVATE tileknit::tileknit)
        if(TARGET tileknit::tools)
            add_executable(editor editor.c)
            target_link_libraries(editor PRIVATE tileknit::tools)
        endif()
        """)
    return run("cmake", "-S", ".", "-B", "out", *options, **keywords)


def build(lines, *options, **keywords):
    configure(lines, *options, **keywords)
    run("cmake", "--build", "out", "-j", 2)


class Route(Case):
    def assert_tiles(self, program, **options):
        """blob-47 is by definition the reduced masks in rising order."""
        isa, *tiles = run(Path(program).resolve(), input="".join(every_neighbourhood()),
                          **options).split()
        masks = sorted({reduce_blob(mask) for mask in range(256)})
        self.assertEqual([int(tiles[(mask // 16 * 4 + 1) * 64 + mask % 16 * 4 + 1])
                          for mask in range(256)],
                         [masks.index(reduce_blob(mask)) for mask in range(256)])
        flags = Path("/proc/cpuinfo").read_text().split()
        best_first = {"avx512vbmi": "avx512-vbmi", "avx512bw": "avx512", "avx2": "avx2",
                      "asimd": "neon"}
        self.assertEqual(isa, next((best_first[f] for f in best_first if f in flags), "scalar"))

    def assert_draws_island(self, program, **options):
        run(Path(program).resolve(), ISLAND / "island.txt", ISLAND / "island.knit.json",
            "island.png", **options)
        self.assert_is_island("island.png")

    def assert_command_works(self, command):
        run(Path(command).resolve(), "tile", ISLAND / "island.txt",
            "--rules", ISLAND / "island.knit.json", "-o", "island.png")
        self.assert_is_island("island.png")

    def assert_is_island(self, path):
        """The picture in the docs is twice the size."""
        drawn = picture(path)
        self.assert_same_picture(drawn.resize((drawn.width * 2, drawn.height * 2), Image.NEAREST),
                                 ROOT / "docs/images/island.png")


class Libraries(Route):
    def test_each_defines_the_functions_of_its_headers_and_nothing_else(self):
        headers = "".join(path.read_text() for path in prefix().glob("include/tileknit/*.h"))
        declared = set(re.findall(r"\b(tkn_\w+)\(", headers))
        exported = {}
        for name in ("libtileknit", "libtileknit-tools"):
            exported[name] = defined_symbols(libdir() / f"{name}.so", "--dynamic")
            self.assertEqual(exported[name] - declared, set())
            self.assertEqual(defined_symbols(libdir() / f"{name}.a"), exported[name])
            self.assertEqual(exported[name], {symbol for symbol in defined_symbols(
                BUILD / f"{name}.a") if symbol.startswith("tkn_")})
            self.assertEqual(dynamic_entries(libdir() / f"{name}.so", "SONAME"),
                             [f"{name}.so.{MAJOR}"])
        self.assertIn("tkn_solve", exported["libtileknit"])
        self.assertIn("tkn_ruleset_load", exported["libtileknit-tools"])
        self.assertEqual(exported["libtileknit"] & exported["libtileknit-tools"], set())

    def test_the_core_needs_only_the_c_library(self):
        for name in dynamic_entries(libdir() / "libtileknit.so", "NEEDED"):
            self.assertRegex(name, r"^(libc\.so|ld-)")

    def test_the_command_runs_from_a_moved_prefix(self):
        self.assert_command_works(prefix() / "bin/tileknit")


class CMakePackage(Route):
    def without_dependencies(self):
        return f"-DCMAKE_PREFIX_PATH={prefix()}", "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"

    def test_static(self):
        build(f"find_package(tileknit {VERSION} REQUIRED)\n"
              "find_package(tileknit REQUIRED COMPONENTS tools)", f"-DCMAKE_PREFIX_PATH={prefix()}")
        self.assert_tiles("out/game")
        self.assert_draws_island("out/editor")
        self.assertEqual(our_libraries_in("out/game") + our_libraries_in("out/editor"), [])

    def test_shared_needs_no_development_files(self):
        build("set(tileknit_SHARED ON)\nfind_package(tileknit REQUIRED COMPONENTS tools)",
              *self.without_dependencies())
        self.assert_tiles("out/game")
        self.assert_draws_island("out/editor")
        self.assertEqual(our_libraries_in("out/game"), [f"libtileknit.so.{MAJOR}"])
        self.assertIn(f"libtileknit-tools.so.{MAJOR}", our_libraries_in("out/editor"))

    def test_the_core_without_what_the_tools_need(self):
        build("find_package(tileknit REQUIRED)", *self.without_dependencies())
        self.assert_tiles("out/game")
        self.assertFalse(Path("out/editor").exists())
        said = configure("find_package(tileknit REQUIRED COMPONENTS tools)", fails=True)
        self.assertRegex(said, r"tileknit::tools needs .*spng")


class PkgConfig(Route):
    def compile(self, source, *query):
        flags = run("pkg-config", "--cflags", "--libs", *query,
                    env={"PKG_CONFIG_PATH": str(libdir() / "pkgconfig")})
        flags = shlex.split(flags)
        if "--static" in query:
            flags = [re.sub(r"^-l(tileknit.*)", r"-l:lib\1.a", flag) for flag in flags]
        run("cc", "-std=c11", *STRICT, source, *flags, "-o", source.stem)
        return source.stem

    def test_shared(self):
        found = {"LD_LIBRARY_PATH": str(libdir())}
        self.assert_tiles(self.compile(GAME, f"tileknit = {VERSION}"), env=found)
        self.assert_draws_island(self.compile(EDITOR, "tileknit-tools"), env=found)

    def test_static(self):
        self.assert_tiles(self.compile(GAME, "--static", "tileknit"))
        self.assert_draws_island(self.compile(EDITOR, "--static", "tileknit-tools"))


class FetchContent(Route):
    def test_a_git_url_gives_the_core_alone(self):
        build(f"""include(FetchContent)
              FetchContent_Declare(tileknit GIT_REPOSITORY "{repository().as_uri()}" GIT_TAG HEAD)
              FetchContent_MakeAvailable(tileknit)""", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.assert_tiles("out/game")
        self.assertEqual([path.name for path in Path("out").rglob("lib*.*")], ["libtileknit.a"])

        cache = Path("out/CMakeCache.txt").read_text()
        self.assertNotIn("PKG_CONFIG", cache)
        self.assertIn("CMAKE_BUILD_TYPE:STRING=\n", cache)
        command, = re.findall(r'"command": .*/game\.c\.o.*',
                              Path("out/compile_commands.json").read_text())
        self.assertEqual(set(re.findall(r" -(\w)", command)), {"I", "o", "c"})
        run("cmake", "--install", "out", "--prefix", "installed")
        self.assertFalse(Path("installed").exists())


class TwoFiles(Route):
    def check_with(self, c, cpp):
        for path in (dist() / "tileknit.c", dist() / "tileknit.h", GAME):
            shutil.copy(path, ".")
        self.assertEqual(run(c, "-std=c11", *STRICT, "-c", "tileknit.c"), "")
        self.assertEqual({name for name in defined_symbols("tileknit.o")
                          if not name.startswith("tkn_internal_")},
                         defined_symbols(libdir() / "libtileknit.a"))
        run(c, "-std=c11", *STRICT, "-DTWO_FILES", "game.c", "tileknit.o", "-o", "game")
        self.assert_tiles("game")
        run(cpp, "-std=c++11", *STRICT, "-DTWO_FILES", "tileknit.o", "-x", "c++", "game.c",
            "-o", "game++")
        self.assert_tiles("game++")

    def test_the_system_compiler(self):
        self.check_with("cc", "c++")

    @needs("clang++")
    def test_clang(self):
        self.check_with("clang", "clang++")

    @needs(f"{MINGW}-gcc")
    def test_the_dll_exports_the_core_and_needs_only_windows(self):
        for path in (dist() / "tileknit.c", dist() / "tileknit.h", GAME):
            shutil.copy(path, ".")
        # Unoptimised, to be quick.
        self.assertEqual(run(ROOT / "scripts/dll", ".", env={"DLL_CFLAGS": " ".join(STRICT)}),
                         "wrote ./tileknit.dll and libtileknit.dll.a\n")
        tables = run(f"{MINGW}-objdump", "--private-headers", "tileknit.dll")
        self.assertEqual(re.findall(r"DLL Name: (.*)", tables), ["KERNEL32.dll", "msvcrt.dll"])
        names = tables.split("[Ordinal/Name Pointer] Table")[1]
        self.assertCountEqual(re.findall(r"^\t\[ *\d+\].* (\w+)$", names, re.M),
                              defined_symbols(libdir() / "libtileknit.so", "--dynamic"))
        run(f"{MINGW}-gcc", "-DTWO_FILES", "game.c", "-L.", "-ltileknit", "-o", "game.exe")

    def test_every_string_of_the_core_is_kept(self):
        generated = (dist() / "tileknit.c").read_text()
        for path in re.findall(r"^/\* ==== (.*) ==== \*/$", generated, re.M):
            source = re.sub(r"^#include .*", "", (ROOT / path).read_text(), flags=re.M)
            for literal in re.findall(r'"(?:[^"\\\n]|\\.)*"', re.sub(r"'\\?\"'", "", source)):
                self.assertTrue(literal in generated, f"{path}: {literal}")

    def test_sources_may_share_every_kind_of_name(self):
        source = (ROOT / "tests/install/same_names.c.in").read_text()
        Path("include/tileknit").mkdir(parents=True)
        Path("src").mkdir()
        Path("LICENSE").touch()
        Path("include/tileknit/tileknit.h").write_text(
            "#ifndef BOX_H\n#define BOX_H\ntypedef struct { int fill; } tkn_box;\n#endif\n")
        sources = [Path(f"src/part{number}.c").resolve() for number in (1, 2)]
        for number, path in enumerate(sources, 1):
            path.write_text(source.replace("@", str(number)))
        run("cmake", f"-DSOURCES={sources[0]};{sources[1]}", f"-DROOT={Path.cwd()}", "-DOUTPUT=.",
            "-P", ROOT / "cmake/amalgamate.cmake")
        Path("main.c").write_text("void tkn_part1(void), tkn_part2(void);\n"
                                  "int main(void) { tkn_part1(); tkn_part2(); }\n")
        run("cc", "-std=c11", *STRICT, "-Iinclude", "main.c", *sources, "-o", "apart")
        run("cc", "-std=c11", *STRICT, "main.c", "tileknit.c", "-o", "joined")
        self.assertEqual(run("./joined"), run("./apart"))


class Archives(Route):
    def test_the_source_archive_builds_and_installs_without_git(self):
        with tarfile.open(dist() / f"tileknit-{VERSION}.tar.gz") as archive:
            names = archive.getnames()
        tracked = run("git", "ls-files", "-z", cwd=repository()).split("\0")[:-1]
        self.assertEqual(names, [f"tileknit-{VERSION}/{name}" for name in tracked])

        run("tar", "xf", dist() / f"tileknit-{VERSION}.tar.gz", "--directory", KEPT)
        source = KEPT / f"tileknit-{VERSION}"
        # Unoptimised, to be quick.
        run("make", "install", "PREFIX=/opt/knit", f"DESTDIR={Path.cwd()}", "JOBS=2", cwd=source,
            env={"CMAKE_BUILD_TYPE": "None", "TILEKNIT_NO_INSTALL": "1"})
        self.assert_command_works("opt/knit/bin/tileknit")
        # The editor's tools are not in the archive, and the rest was built without them.
        self.assertIn("built without the editor", run("opt/knit/bin/tileknit", "edit", fails=True))
        build("find_package(tileknit REQUIRED)", f"-DCMAKE_PREFIX_PATH={Path.cwd()}/opt/knit")
        self.assert_tiles("out/game")

    @needs("dpkg-deb")
    def test_the_deb(self):
        package, = dist().glob(f"tileknit_{VERSION}_*.deb")
        run("dpkg-deb", "--extract", package, ".")
        self.assert_command_works("usr/bin/tileknit")
        build("find_package(tileknit REQUIRED)", f"-DCMAKE_PREFIX_PATH={Path.cwd()}/usr",
              "-DBUILD_SHARED_LIBS=ON")
        self.assert_tiles("out/game")
        self.assertEqual(our_libraries_in("out/game"), [f"libtileknit.so.{MAJOR}"])
        for path in ("man/man1/tileknit.1.gz", "doc/tileknit/copyright",
                     "zsh/vendor-completions/_tileknit", "tileknit/bindings/lua/tileknit.lua",
                     "tileknit/bindings/csharp/Map.cs"):
            self.assertTrue(Path("usr/share", path).is_file(), path)
        depends = run("dpkg-deb", "--field", package, "Depends")
        for name in ("libc6", "libspng", "libjson-c", "libxml2", "libcsv", "libpopt"):
            self.assertIn(name, depends)
        self.assertNotIn("tileknit", depends)


class Manual(Case):
    # What is typed before Tab, and what the line becomes.
    COMPLETIONS = [("expl", "explain"),
                   ("help lay", "help layouts"),
                   ("tile --tile-s", "tile --tile-size"),
                   ("check --js", "check --json"),
                   ("tile --js", "tile --js"),
                   ("tile --layout godot-b", "tile --layout godot-blob-12x4"),
                   ("tile --layout=godot-b", "tile --layout=godot-blob-12x4"),
                   ("layouts dual-g", "layouts dual-grid-4x4"),
                   ("tile mead", "tile meadow.txt"),
                   ("tile -r mead", "tile -r meadow.txt"),
                   ("tile --seed mead", "tile --seed mead")]

    def setUp(self):
        super().setUp()
        Path("meadow.txt").touch()
        self.share = prefix() / "share"

    @needs("groff")
    def test_the_man_page_has_all_of_the_help(self):
        page = self.share / "man/man1/tileknit.1"
        self.assertEqual(run("groff", "-man", "-ww", "-z", page), "")
        shown = " ".join(run("groff", "-man", "-Tutf8", "-P-cbou", "-rLL=300n", page).split())
        overview = self.run_command("--help").stdout
        commands = re.findall(r"^  (\S+)", overview.split("Commands:")[1].split("\n\n")[0], re.M)
        self.assertIn("tile", commands)
        for command in commands:
            for line in self.run_command(command, "--help").stdout.splitlines():
                self.assertIn(" ".join(line.removeprefix("Usage:").rstrip(":").split()), shown)

    def check_in_terminal(self, shell, start):
        """Types each line with a Tab, for a stand-in command that prints its arguments."""
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        process = subprocess.Popen(shell, stdin=theirs, stdout=theirs, stderr=theirs,
                                   start_new_session=True,
                                   env={**os.environ, "HOME": os.getcwd(), "TERM": "vt100"})
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        os.close(theirs)

        def enter(line):
            os.write(ours, line.encode() + b"\n")
            screen = b""
            while not (found := re.search(rb"got<(.*)>.*ready%", screen, re.S)):
                self.assertTrue(select.select([ours], [], [], 60)[0], screen)
                screen += os.read(ours, 4096)
            return found[1].decode().rstrip("=")

        enter(f"{start}; tileknit() {{ printf 'got%s%s>' '<' \"$*\"; }}; tileknit")
        for typed, completed in self.COMPLETIONS:
            self.assertEqual(enter(f"tileknit {typed}\t"), completed)

    @needs("bash")
    def test_bash(self):
        script = self.share / "bash-completion/completions/tileknit"
        self.check_in_terminal(["bash", "--norc", "-i"], f"PS1=ready%; source '{script}'")

    @needs("zsh")
    def test_zsh(self):
        folder = self.share / "zsh/site-functions"
        self.check_in_terminal(["zsh", "-f", "-i"], f"PS1=ready%%; fpath=('{folder}' $fpath); "
                               "autoload compinit; compinit -uD")

    @needs("fish")
    def test_fish(self):
        script = self.share / "fish/vendor_completions.d/tileknit.fish"
        for typed, completed in self.COMPLETIONS:
            offers = run("fish", "--no-config", "-c",
                         f"source '{script}'; complete -C 'tileknit {typed}'",
                         env={"HOME": os.getcwd()})
            self.assertEqual([line.split("\t")[0] for line in offers.splitlines()],
                             [] if typed == completed else completed.split()[-1:], typed)


if __name__ == "__main__":
    installs = CACHE["TILEKNIT_SANITIZE"] == "OFF" and (BUILD / "lib/libtileknit.so").exists()
    main(None if installs else "a build with shared libraries to install, and no sanitizers,")
