"""Plays the SDL example on a virtual screen."""
import os
import shutil
import subprocess
import time

from PIL import ImageChops, ImageGrab

from support import BUILD, Case, main

GAME = BUILD / "examples/digger/digger"


class Digger(Case):
    def start(self, *words, **options):
        process = subprocess.Popen(words, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def act(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.environment, check=True, timeout=60)

    def wait_for(self, wanted):
        """Gives the screen once it has been as wanted, and still, for a few looks."""
        same = []
        for _ in range(600):
            screen = ImageGrab.grab(xdisplay=self.environment["DISPLAY"])
            same = [*same, screen] if same and screen == same[0] else [screen]
            if len(same) > 3 and wanted(screen):
                return screen
            time.sleep(0.1)
        self.fail("the screen never became as expected")

    def test_digging_undoing_and_scrolling(self):
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x736x24",
                            "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        # SDL's own drivers leak at exit, which is not the game's doing.
        self.environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}",
                            "SDL_VIDEODRIVER": "x11", "SDL_RENDER_DRIVER": "software",
                            "SDL_FRAMEBUFFER_ACCELERATION": "0",
                            "ASAN_OPTIONS": "exitcode=99:detect_leaks=0"}
        game = self.start(GAME, env=self.environment)
        first = self.wait_for(lambda screen: len(screen.getcolors(1 << 20)) > 30)

        self.act("mousemove", 656, 496, "click", 1)
        dug = self.wait_for(lambda screen: screen != first)
        left, top, right, bottom = ImageChops.difference(first, dug).getbbox()
        self.assertTrue(656 - 112 <= left < 656 < right <= 656 + 112, (left, right))
        self.assertTrue(496 - 112 <= top < 496 < bottom <= 496 + 112, (top, bottom))

        self.act("key", "z")
        self.wait_for(lambda screen: screen == first)
        self.act("keydown", "Left", "sleep", 0.5, "keyup", "Left")
        self.wait_for(lambda screen: screen != first)
        self.act("key", "Escape")
        self.assertEqual(game.wait(60), 0)


if __name__ == "__main__":
    main(next((name for name in (GAME, "Xvfb", "xdotool") if not shutil.which(name)), None))
