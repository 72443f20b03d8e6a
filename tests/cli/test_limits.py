"""Files at and past docs/limits.md, under a cap on memory and on processor time."""
import re
import resource
from pathlib import Path

import test_godot_files as godot
from support import Case, main, noise, read_csv

MEGABYTE = 1 << 20


class Capped(Case):
    def capped(self, *words, status=1, megabytes=200, seconds=3, **options):
        """Past either cap the command is killed, or says that it is out of memory."""
        def cap():
            resource.setrlimit(resource.RLIMIT_AS, (megabytes * MEGABYTE,) * 2)
            resource.setrlimit(resource.RLIMIT_CPU, (seconds,) * 2)
        return self.run_command(*words, status=status, preexec_fn=cap, **options)


class Godot(Capped):
    def setUp(self):
        super().setUp()
        Path("project.godot").write_text("config_version=5\n")
        godot.tileset([godot.row_of(godot.BLOB)])

    def test_the_space_between_far_tiles_costs_nothing(self):
        cells = [(0, 0), (1, 0), (16383, 16382), (16383, 16383)]
        godot.scene({at: (0, 0, 0, 0) for at in cells})
        self.capped("retile", "in.tscn", "-o", "out.tscn", status=0, megabytes=400)
        right = {at: godot.BLOB.index(godot.mask_at(cells, *at)) for at in cells}
        self.assertEqual({at: tile[1] for at, tile in godot.cells_in("out.tscn").items()}, right)
        self.capped("tile", "in.tscn", "--region", "0,0,3,1", "-o", "out.csv", status=0,
                    megabytes=700)
        self.assertEqual(read_csv(), [[right[0, 0], right[1, 0], -1]])


class Ldtk(Capped):
    def test_a_level_too_large_to_read_is_not_written(self):
        """Wide indents are the quickest way to such a size."""
        noise(4, 4).save("sheet.png")
        self.tile(["a" * 256] * 256, self.ruleset([{"terrain": "a", "layout": "fill"}]),
                  "-o", "in.ldtk")
        unbaked = re.sub(r'\s*{ "px".*', "", Path("in.ldtk").read_text())
        Path("in.ldtk").write_text(unbaked.replace("\t", " " * 800))
        result = self.capped("retile", "in.ldtk", "-o", "out.ldtk", seconds=20)
        self.assert_says(result, "out.ldtk", "256 MB", "read again")
        self.assertEqual([*Path().glob("out*"), *Path().glob(".*")], [])


if __name__ == "__main__":
    main()
