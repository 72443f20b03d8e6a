"""Every vector kernel equals the scalar one, here and on the processors that can be emulated."""
import platform
import shutil
import subprocess
from pathlib import Path

from support import BUILD, ROOT, Case, main

HERE = ROOT / "tests/kernels"
SOURCES = [HERE / "check_kernels.c", *sorted((ROOT / "src/solve").glob("kernels*.c"))]
COMPILE = ["clang", "-std=c11", "-O2", "-Wall", "-Wextra", "-Wconversion", "-Werror",
           f"-I{ROOT}/include", f"-I{ROOT}/src"]
ARM = Path("/usr/aarch64-linux-gnu")
FLAGS = Path("/proc/cpuinfo").read_text().split()


class Kernels(Case):
    def output_of(self, *words):
        result = subprocess.run(words, capture_output=True, text=True, timeout=300)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout.split()

    def need(self, *needs):
        for each in ("clang", *needs):
            if not (each.exists() if isinstance(each, Path) else shutil.which(each)):
                self.skipTest(f"{each} is not here")

    def test_this_processor(self):
        names = {"avx2": "avx2", "avx512bw": "avx512", "avx512vbmi": "avx512-vbmi", "asimd": "neon"}
        self.assertEqual(self.output_of(BUILD / "tests/check_kernels"),
                         [name for flag, name in names.items() if flag in FLAGS])

    def test_vbmi_with_its_shuffle_in_plain_c(self):
        self.need()
        if "avx512bw" not in FLAGS or "avx512vbmi" in FLAGS:
            self.skipTest("this is for a processor that has AVX-512 but not VBMI")
        self.output_of(*COMPILE, "-include", HERE / "emulated_vbmi.h", SOURCES[0],
                       ROOT / "src/solve/kernels_vbmi.c", BUILD / "libtileknit.a", "-o", "check")
        self.assertIn("avx512-vbmi", self.output_of("./check"))

    def test_neon(self):
        if platform.machine() == "aarch64":
            self.skipTest("this processor has NEON itself")
        self.need("ld.lld", "qemu-aarch64", ARM / "lib/crt1.o")
        # Without the compiler's own libraries, which would take a whole cross compiler.
        self.output_of(*COMPILE, "--target=aarch64-linux-gnu", "-fuse-ld=lld", "-nostdlib",
                       "-isystem", ARM / "include", *SOURCES, ARM / "lib/Scrt1.o",
                       ARM / "lib/libc.so.6", "-o", "check")
        self.assertEqual(self.output_of("qemu-aarch64", "-L", ARM, "check"), ["neon"])

    def test_webassembly(self):
        self.need("wasm-ld", "node", Path("/usr/include/wasm32-wasi"))
        self.output_of(*COMPILE, "--target=wasm32-wasi", "-msimd128", *SOURCES, "-o", "check.wasm")
        self.assertEqual(self.output_of("node", "--experimental-wasi-unstable-preview1",
                                        HERE / "run_wasi.js", "check.wasm"), ["wasm-simd"])


if __name__ == "__main__":
    main()
