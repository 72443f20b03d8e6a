"""The LuaJIT binding, and its example where LÖVE is installed."""
import shutil
import unittest
from pathlib import Path

from bindings import FILES, LIBRARY, VERSION, Case, main
from support import ROOT

PATHS = {"LUA_PATH": f"{ROOT}/bindings/lua/?.lua"}

# Added to the example: it digs a cell, builds one and takes that back, and saves the screen.
PLAYER = """
local draw = love.draw
function love.errorhandler(message) print(message) os.exit(1) end
function love.draw()
    love.mousepressed(20 * 16 + 3, 15 * 16 + 9, 1)
    love.mousepressed(40, 40, 2)
    love.keypressed("z")
    draw()
    love.graphics.captureScreenshot(function(image)
        io.open("screen.png", "wb"):write(image:encode("png"):getString())
        os.exit(0)
    end)
end
"""


class Lua(Case):
    def test_it_gives_the_pinned_hashes(self):
        self.assert_plays_as_pinned("luajit", FILES / "play.lua", LIBRARY, **PATHS)

    def test_names_guards_and_lifetimes(self):
        self.run_program("luajit", FILES / "contracts.lua", LIBRARY, VERSION, **PATHS)

    @unittest.skipUnless(shutil.which("love") and shutil.which("xvfb-run"), "love is not here")
    def test_the_example_draws_what_the_command_does(self):
        for folder in ("examples/cavern", "examples/love", "bindings/lua"):
            shutil.copytree(ROOT / folder, "game", dirs_exist_ok=True)
        shutil.copy(LIBRARY / "libtileknit.so", "game")
        self.run_command("pack", "game/cavern.knit.json", "-o", "game/cavern.knit")
        with open("game/main.lua", "a") as script:
            script.write(PLAYER)
        self.run_program("xvfb-run", "--auto-servernum", "love", "game", HOME=Path.cwd())

        rows = Path("game/blocks.txt").read_text().split()
        self.assertNotEqual(rows[15][20], ".")
        rows[15] = f"{rows[15][:20]}.{rows[15][21:]}"
        self.tile(rows, "game/cavern.knit.json", "--plane", "walls=game/walls.txt", "-o", "out.png")
        self.assert_same_picture("screen.png", "out.png", tolerance=2)


if __name__ == "__main__":
    main("luajit")
