"""tests/portable/hashes.c gives the pinned hashes however the core is built, and wherever it runs.

`make test` runs the class Quick. `make platforms` sets TILEKNIT_PLATFORMS=all, to run Slow too.
"""
import functools
import os
import platform
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import release
from support import BUILD, ROOT, Case, main, random_map, read_json

PROGRAM = [f"-I{ROOT}/include", *sorted((ROOT / "tests/portable").glob("*.c"))]
MINGW = "x86_64-w64-mingw32-gcc"
ARM = Path("/usr/aarch64-linux-gnu")
ALL = os.environ.get("TILEKNIT_PLATFORMS") == "all"
on_x86 = unittest.skipUnless(platform.machine() == "x86_64", "this is for x86")


def setUpModule():
    global KEPT
    folder = tempfile.TemporaryDirectory(prefix="tileknit-platforms-")
    unittest.addModuleCleanup(folder.cleanup)
    KEPT = Path(folder.name)


def needs(*things):
    absent = [str(each) for each in things
              if not (each.exists() if isinstance(each, Path) else shutil.which(each))]
    return unittest.skipIf(absent, f"{' and '.join(absent)} must be here")


def run(*words, **variables):
    return release.run(*words, env={**os.environ, "MAKEFLAGS": "", **variables})


def at_fixed_addresses():
    """An older ThreadSanitizer finds no room among the random addresses of a newer kernel."""
    allowed = subprocess.run(["setarch", "-R", "true"], capture_output=True).returncode == 0
    return ["setarch", "-R"] if allowed else []


@functools.cache
def two_files():
    """Its own copy, since other tests write the build's anew."""
    sources = [path for path in sorted(ROOT.glob("src/**/*.c"))
               if path.relative_to(ROOT).parts[1] not in ("art", "formats")]
    run("cmake", f"-DSOURCES={';'.join(map(str, sources))}", f"-DROOT={ROOT}", f"-DOUTPUT={KEPT}",
        f"-DGENERATED={BUILD}/generated", "-P", ROOT / "cmake/amalgamate.cmake")
    return KEPT / "tileknit.c"


@functools.cache
def program_for(*compiler):
    """Gives its objects. Only the core gets the flags that are being tried."""
    folder = Path(tempfile.mkdtemp(dir=KEPT))
    release.run(*compiler, "-std=c11", "-O1", "-c", *PROGRAM, cwd=folder)
    return sorted(folder.glob("*.o"))


@functools.cache
def hashes_of_this_build():
    return release.hashes(run(BUILD / "tests/hashes"))


class Platform(Case):
    maxDiff = None

    def assert_pinned(self, *words, **variables):
        """Hashes that are newer than the last release must at least be those of this build."""
        found = release.hashes(run(*words, **variables))
        for folder in release.folders():
            self.assertEqual(release.lost(release.read_list(folder / "hashes.txt"), found), [])
        self.assertEqual(found, hashes_of_this_build())

    def build(self, compiler, flags, link=()):
        """As a user compiles the two files: in the compiler's own dialect, without our flags."""
        run(*compiler, *flags.split(), "-Wall", "-Werror", "-c", two_files())
        run(*compiler, "tileknit.o", *program_for(*compiler), *link, "-o", "hashes")

    def check_here(self, compiler, flags):
        self.build([compiler], flags, ["-pthread"])
        self.assert_pinned("./hashes")


class Quick(Platform):
    def test_this_build_with_any_number_of_threads(self):
        for threads in ([], [1], [3]):
            self.assert_pinned(BUILD / "tests/hashes", *threads)

    @needs("gcc", "setarch")
    def test_gcc_unoptimised_under_thread_sanitizer(self):
        self.build(["gcc", "-fsanitize=thread"], "-O0", ["-pthread"])
        self.assert_pinned(*at_fixed_addresses(), "./hashes", 2)

    @needs("gcc")
    @on_x86
    def test_gcc_with_fast_math_and_fused_multiply_add(self):
        # The pass that fuses, without the cost of the rest of -O2.
        self.check_here("gcc", "-O1 -fexpensive-optimizations -march=native -ffast-math")

    @needs("clang")
    def test_clang_refuses_fast_math(self):
        result = subprocess.run(["clang", "-ffast-math", "-E", two_files(), "-o", "text"],
                                capture_output=True, text=True)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("Compile tileknit.c with -fno-fast-math", result.stderr)

    @needs("clang", "ld.lld", "qemu-aarch64", ARM / "lib/crt1.o")
    def test_clang_unoptimised_on_aarch64(self):
        # Without the compiler's own libraries, which would take a whole cross compiler.
        self.build(["clang", "--target=aarch64-linux-gnu", f"-isystem{ARM}/include"], "-O0",
                   ["-fuse-ld=lld", "-nostdlib", ARM / "lib/Scrt1.o", ARM / "lib/libc.so.6"])
        self.assert_pinned("qemu-aarch64", "-L", ARM, "hashes")

    @needs("clang", "node", BUILD / "web/simd.wasm")
    def test_the_webassembly_of_the_package_with_and_without_simd(self):
        compiler = "clang", "--target=wasm32-wasi"
        for variant in ("plain", "simd"):
            run(*compiler, "-Wl,-z,stack-size=1048576", *program_for(*compiler),
                *(BUILD / f"web/{variant}.objects").read_text().splitlines(), "-o", "hashes.wasm")
            self.assert_pinned("node", "--experimental-wasi-unstable-preview1",
                               ROOT / "tests/kernels/run_wasi.js", "hashes.wasm")


@unittest.skipUnless(ALL, "`make platforms` runs these")
class Slow(Platform):
    @needs("gcc")
    def test_gcc_optimised_for_this_processor(self):
        self.check_here("gcc", "-O3 -march=native")

    @needs("gcc")
    @on_x86
    def test_gcc_with_x87(self):
        self.check_here("gcc", "-O0 -mfpmath=387")

    @needs("clang")
    def test_clang_unoptimised(self):
        self.check_here("clang", "-O0")

    @needs("clang")
    def test_clang_optimised(self):
        self.check_here("clang", "-O3")

    @needs("clang")
    @on_x86
    def test_clang_told_to_fuse(self):
        self.check_here("clang", "-O3 -march=native -ffp-contract=fast")

    def check_emulated(self, triple, emulator, flags):
        self.build([f"{triple}-gcc"], flags, ["-static", "-pthread"])
        self.assert_pinned(emulator, "hashes", 2)

    @needs("aarch64-linux-gnu-gcc", "qemu-aarch64")
    def test_gcc_on_aarch64_which_fuses_by_default(self):
        self.check_emulated("aarch64-linux-gnu", "qemu-aarch64", "-O3")

    @needs("i686-linux-gnu-gcc", "qemu-i386")
    def test_32_bit_x86(self):
        self.check_emulated("i686-linux-gnu", "qemu-i386", "-O2")

    @needs("s390x-linux-gnu-gcc", "qemu-s390x")
    def test_highest_byte_first(self):
        self.check_emulated("s390x-linux-gnu", "qemu-s390x", "-O2")

    @needs(MINGW, "wine")
    def test_the_dll_under_wine(self):
        shutil.copy(two_files(), ".")
        shutil.copy(KEPT / "tileknit.h", ".")
        run(ROOT / "scripts/dll", ".")
        run(MINGW, *program_for(MINGW), "-L.", "-ltileknit", "-l:libwinpthread.a", "-o", "hashes")
        wine = {"WINEPREFIX": str(KEPT / "wine"), "WINEDEBUG": "-all",
                "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe="}
        # Its server writes to the prefix for a moment after the last program ends.
        self.addCleanup(run, "wineserver", "--wait", **wine)
        self.assert_pinned("wine", "hashes.exe", 2, **wine)

    def build_with_cmake(self, compiler, flags, target, *options):
        run("cmake", "-S", ROOT, "-B", ".", "-DCMAKE_BUILD_TYPE=None", "-DTILEKNIT_INSTALL=OFF",
            f"-DCMAKE_C_COMPILER={compiler}", f"-DCMAKE_C_FLAGS={flags}", *options)
        run("cmake", "--build", ".", "-j", 2, "--target", target)

    @needs("clang")
    def test_cmake_overrides_fast_math(self):
        self.build_with_cmake("clang", "-O1 -march=native -ffast-math", "tileknit",
                              "-DTILEKNIT_TOOLS=OFF")
        run("clang", *program_for("clang"), "libtileknit.a", "-pthread", "-o", "hashes")
        self.assert_pinned("./hashes")

    @needs("i686-linux-gnu-gcc", "qemu-i386")
    def test_cmake_avoids_x87(self):
        compiler = "i686-linux-gnu-gcc"
        self.build_with_cmake(compiler, "-O1", "tileknit", "-DTILEKNIT_TOOLS=OFF")
        run(compiler, *program_for(compiler), "libtileknit.a", "-static", "-pthread",
            "-o", "hashes")
        self.assert_pinned("qemu-i386", "hashes")

    @needs("gcc", "setarch")
    def test_the_command_under_thread_sanitizer(self):
        self.build_with_cmake("gcc", "-fsanitize=thread", "tileknit-cli", "-DTILEKNIT_WEB=OFF")
        Path("map.txt").write_text("\n".join(random_map(300, 240, "~:.T+")))
        rules = ROOT / "examples/island/island.knit.json"
        for job in (["tile", "map.txt", "--rules", rules], ["world", "--size", "300x240"]):
            self.run_command(*job, "--threads", 1, "-o", "one.json")
            run(*at_fixed_addresses(), "./tileknit", *job, "--threads", 3, "-o", "three.json")
            self.assertEqual(read_json("one.json")["layers"], read_json("three.json")["layers"])


if __name__ == "__main__":
    main()
