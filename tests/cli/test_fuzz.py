"""The fuzzer's seeds reach the solver, and what it has found does no more harm."""
import subprocess

from fuzz_seeds import make_seeds
from support import BUILD, ROOT, Case, main


class Replay(Case):
    def test_seeds_are_taken_and_findings_are_survived(self):
        seeds = make_seeds()
        findings = sorted(ROOT.glob("tests/fuzz/findings/*"))
        result = subprocess.run([BUILD / "tests/replay", *seeds, *findings], capture_output=True,
                                text=True, timeout=120)
        self.assertEqual(result.returncode, 0, result.stderr)
        lines = result.stdout.splitlines()
        self.assertEqual(lines[:len(seeds)], [f"taken {path}" for path in seeds])
        self.assertEqual(len(lines), len(seeds) + len(findings))


if __name__ == "__main__":
    main()
