"""Phaser, in headless Chromium, draws a plainly exported TMJ as our picture shows it."""
import base64
import http.server
import io
import os
import queue
import shutil
import signal
import subprocess
import threading

from support import ROOT, Case, main, noise, picture, random_map

PHASER = ROOT / "build-peers/node_modules/phaser/dist/phaser.min.js"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.send_response(204)
        self.end_headers()
        self.server.posts.put((self.path[1:], body))

    def log_message(self, *_):
        pass


def draw(maps):
    shutil.copy(PHASER, "phaser.js")
    shutil.copy(ROOT / "tests/cli/phaser.html", ".")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.posts = queue.Queue()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = subprocess.Popen(
            [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
             "--disable-background-networking", "--disable-component-update", "--disable-sync",
             "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
             f"--user-data-dir={os.getcwd()}/profile", *["--no-sandbox"] * (os.geteuid() == 0),
             f"http://127.0.0.1:{server.server_port}/phaser.html?maps={','.join(maps)}"],
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            posts = {}
            while "done" not in posts:
                name, body = server.posts.get(timeout=120)
                posts[name] = body
            return posts
        finally:
            os.killpg(browser.pid, signal.SIGKILL)
            browser.wait()
            server.shutdown()


class Phaser(Case):
    def test_it_shows_the_same_picture(self):
        noise(131, 93, alphas=(0, 255, 255)).save("sheet.png")
        cases = {
            "blob": "--layout godot-blob-12x4 --margin 1 --spacing 2",
            "turned": "--layout corner-6 --encoding base64",
            "assembled": "--layout box-5x3",
            "quarters": "--layout rpgmaker --quarter-tiles",
        }
        for name, options in cases.items():
            self.tile(random_map(14, 9), "sheet.png", "--tile-size", 8, *options.split(), "-o",
                      f"{name}.tmj", "-o", f"{name}.png")
        noise(32, 32, 2, alphas=(0, 255)).save("other.png")
        rules = self.ruleset(sheets={"sheet": "sheet.png", "other": "other.png"}, layers=[
            {"name": "ground", "sets": [
                {"terrain": "a", "sheet": "sheet", "layout": "fill", "frames": [[0, 0], [1, 0]],
                 "frame_ms": 3600000},
                {"terrain": "b", "sheet": "sheet", "layout": "dual-grid", "origin": [0, 1]}]},
            {"name": "roads", "sets": [{"terrain": "c", "sheet": "other", "layout": "edge-4x4"}]}])
        self.tile(random_map(17, 11, ".abc"), rules, "-o", "layers.tmj", "-o", "layers.png")
        names = [*cases, "layers"]
        posts = draw(f"{name}.tmj" for name in names)
        self.assertEqual(posts["done"], "")
        for name in names:
            with self.subTest(name):
                ours = picture(f"{name}.png")
                theirs = picture(io.BytesIO(base64.b64decode(
                    posts[f"{name}.tmj.png"].partition(",")[2])))
                self.assertIsNotNone(ours.getbbox())
                self.assert_same_picture(ours, theirs.crop((0, 0, *ours.size)))


if __name__ == "__main__":
    main("Chromium" if not CHROMIUM else None if PHASER.is_file() else "npm's phaser")
