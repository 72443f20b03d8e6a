"""Plays the SDL example on a virtual screen."""
import math
import os
import re
import shutil
import subprocess
import time

from PIL import ImageChops, ImageGrab

from support import BUILD, Case, main

GAME = BUILD / "examples/digger/digger"


def top_of_ground(column):
    """The row at which land.c starts the ground."""
    return math.ceil(10 + 2.5 * math.sin(column / 7)
                     + 1.5 * math.sin(column / 2.9 + math.sin(column / 17)))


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

    def place(self, wanted):
        """Gives the player's feet, from the window's title, once they are as wanted."""
        for _ in range(600):
            found = subprocess.run(["xdotool", "search", "--name", "digger at", "getwindowname"],
                                   env=self.environment, capture_output=True, text=True,
                                   timeout=60, check=False)
            feet = tuple(map(int, re.findall(r"-?\d+", found.stdout)))
            if feet and wanted(*feet):
                return feet
            time.sleep(0.1)
        self.fail(f"the player stayed at {feet}")

    def rest(self, wanted):
        self.place(wanted)
        self.wait_for(lambda screen: True)
        return self.place(wanted)

    def test_digging_undoing_and_walking(self):
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1280x736x24",
                            "-nolisten", "tcp", stdout=subprocess.PIPE, text=True)
        # SDL's own drivers leak at exit, which is not the game's doing.
        self.environment = {**os.environ, "DISPLAY": f":{server.stdout.readline().strip()}",
                            "SDL_VIDEODRIVER": "x11", "SDL_RENDER_DRIVER": "software",
                            "SDL_FRAMEBUFFER_ACCELERATION": "0",
                            "ASAN_OPTIONS": "exitcode=99:detect_leaks=0"}
        game = self.start(GAME, env=self.environment)
        start = self.rest(lambda x, y: y > 100)
        self.assertEqual(start[0], 320)
        self.assertAlmostEqual(start[1], 16 * top_of_ground(20), delta=16)
        first = self.wait_for(lambda screen: len(screen.getcolors(1 << 20)) > 30)

        self.act("mousemove", 656, 496, "click", 1)
        dug = self.wait_for(lambda screen: screen != first)
        left, top, right, bottom = ImageChops.difference(first, dug).getbbox()
        self.assertTrue(656 - 112 <= left < 656 < right <= 656 + 112, (left, right))
        self.assertTrue(496 - 112 <= top < 496 < bottom <= 496 + 112, (top, bottom))
        self.act("key", "z")
        self.wait_for(lambda screen: screen == first)

        # The hill to the right is six blocks higher, and nothing but slopes leads up it.
        self.assertLessEqual(top_of_ground(29), top_of_ground(20) - 6)
        self.act("key", "o", "keydown", "Right")
        self.place(lambda x, y: x > 29 * 16)
        self.act("keyup", "Right")
        x, y = self.rest(lambda x, y: True)
        self.assertAlmostEqual(y, 16 * top_of_ground(x // 16), delta=16)

        # The camera has the player in the middle, and each of its pixels is two of the screen's.
        for down in (4, 20):
            self.act(*[word for across in (-16, 16, 0) for word in
                       ("mousemove", 640 + 2 * across, 2 * (y + down), "click", 1)])
        self.rest(lambda _, lower: lower >= y + 16)
        self.act("key", "Escape")
        self.assertEqual(game.wait(60), 0)


if __name__ == "__main__":
    main(next((name for name in (GAME, "Xvfb", "xdotool") if not shutil.which(name)), None))
