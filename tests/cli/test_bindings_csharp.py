"""The C# binding and its example, under Mono."""
from bindings import FILES, LIBRARY, VERSION, Case, main
from support import NEIGHBOURS, ROOT, reduce_blob


class CSharp(Case):
    def command_for(self, source):
        self.run_program("mcs", "-unsafe", "-warn:4", "-warnaserror", "-langversion:7.2",
                         "-out:program.exe", source, *ROOT.glob("bindings/csharp/*.cs"))
        return "env", f"LD_LIBRARY_PATH={LIBRARY}", "mono", "program.exe"

    def test_it_gives_the_pinned_hashes(self):
        self.assert_plays_as_pinned(*self.command_for(FILES / "Play.cs"))

    def test_names_guards_lifetimes_and_no_garbage(self):
        self.run_program(*self.command_for(FILES / "Contracts.cs"), VERSION)

    def test_the_example_digs_a_cell(self):
        """blob-47 is by definition the reduced masks in rising order."""
        masks = sorted({reduce_blob(mask) for mask in range(256)})
        around = [f"{5 - dx},{4 - dy}: {masks.index(reduce_blob(255 & ~(1 << bit)))}"
                  for bit, (dx, dy) in enumerate(NEIGHBOURS)]
        printed = self.run_program(*self.command_for(ROOT / "examples/csharp/Dig.cs"))
        self.assertCountEqual(printed.splitlines(), ["5,4: -1", *around])


if __name__ == "__main__":
    main("mcs", "mono")
