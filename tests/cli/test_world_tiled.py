"""Tiled draws a world as we do."""
import tiled
from support import Case, main, picture


class WorldsInTiled(Case):
    def test_tiled_draws_the_same_world(self):
        self.run_command("world", "--seed", 3, "--size", "36x28", "--clouds", 14,
                         "-o", "out.png", "-o", "out.tmx", "-o", "out.tmj")
        ours = picture("out.png")
        for path in ("out.tmx", "out.tmj"):
            self.assert_same_picture(ours, tiled.draw(path, ours.size), 3)


if __name__ == "__main__":
    main(None if tiled.INSTALLED else "Tiled")
