"""Includes point down the layers that docs/architecture.md lists."""
import re

from support import ROOT, Case, main


def layers():
    """Each folder's rank, from the rows of the manual's tables; the highest comes first."""
    text = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| ((?:`(?:src|formats)/\w*`(?:, )?)+) \|", text, re.M)
    rows.sort(key=lambda row: not row.startswith("`formats/"))
    return {name.removeprefix("src/").rstrip("/"): rank
            for rank, row in enumerate(rows) for name in re.findall("`(.*?)`", row)
            if name != "src/formats"}


def folder_of(path):
    folders = path.split("/")[:-1]
    return "/".join(folders[:2 if folders[0] == "formats" else 1])


def includes(path):
    return re.findall(r'^#include "(\w+/[^"]+)"', path.read_text(), re.M)


class Layers(Case):
    def test_a_folder_includes_only_those_below_it(self):
        rank = layers()
        sources = sorted(ROOT.glob("src/**/*.[ch]"))
        folders = {path: folder_of(path.relative_to(ROOT / "src").as_posix()) for path in sources}
        self.assertEqual(set(folders.values()), set(rank))
        upward = [(path.name, header) for path, own in folders.items() for header in includes(path)
                  if folder_of(header) not in (own, "tileknit")
                  and rank[folder_of(header)] <= rank[own]]
        self.assertEqual(upward, [])

    def test_programs_use_only_the_public_headers(self):
        private = [(path.name, header) for folder in ("cli", "bench", "examples", "web/wasm")
                   for path in ROOT.glob(f"{folder}/**/*.[ch]") for header in includes(path)
                   if (ROOT / "src" / header).exists()]
        self.assertEqual(private, [])


if __name__ == "__main__":
    main()
