"""The editor's server: whom it answers, which files it touches, and the maps that it saves."""
import http.client
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from support import BUILD, ROOT, Case, main, noise

SHEET = ["--rules", "sheet.png", "--layout", "blob-47", "--tile-size", "4"]


class Served(Case):
    def serve(self, *words):
        server = subprocess.Popen([BUILD / "tileknit", "edit", "--port", "0", "--no-open", *words],
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

        def stop():
            server.terminate()
            said = server.communicate(timeout=60)[1]
            self.assertEqual(server.returncode, 0, said)
        self.addCleanup(stop)
        self.server = server
        self.url = urlsplit(server.stdout.readline().strip())
        self.assertEqual(self.url.hostname, "127.0.0.1")
        self.start = self.call("start")["start"]

    def request(self, method, path, body=None, **headers):
        """A header of None is left out."""
        headers = {"Host": self.url.netloc, "Origin": f"http://{self.url.netloc}",
                   "Content_Length": body and len(body), **headers}
        connection = http.client.HTTPConnection("127.0.0.1", self.url.port, timeout=60)
        self.addCleanup(connection.close)
        connection.putrequest(method, path, skip_host=True)
        for name, value in headers.items():
            if value is not None:
                connection.putheader(name.replace("_", "-"), value)
        connection.endheaders(body)
        response = connection.getresponse()
        return response.status, response.read()

    def call(self, name, sent=None, **values):
        """`sent` is a path and the bytes that stand in for it."""
        path, contents = sent or ("", b"")
        values["files"] = {path: {"at": 0, "size": len(contents)}} if sent else {}
        status, body = self.request("POST", self.url.path + name,
                                    json.dumps(values).encode() + b"\0" + contents)
        self.assertEqual(status, 200)
        head, _, self.tail = body.partition(b"\0")
        return json.loads(head)

    def saved(self):
        place = self.call("map", rules=self.start["rules"], paths=self.start["maps"],
                          seed="9")["saved"]
        return self.tail[place["at"]:][:place["size"]]


class Guards(Served):
    def setUp(self):
        super().setUp()
        self.above = Path.cwd()
        for name in ("project", "project-2"):
            Path(name).mkdir()
            Path(name, "notes.json").write_text("{}")
            Path(name, "map.txt").write_text("#.\n")
            noise(32, 24).save(f"{name}/sheet.png")
        os.chdir("project")
        self.serve("map.txt", *SHEET)

    def test_it_answers_only_its_own_page(self):
        page, port = self.url.path, self.url.port
        self.assertEqual(self.request("GET", page, Origin=None)[0], 200)
        self.assertEqual(self.request("GET", page, Origin=None, Host=f"localhost:{port}")[0], 200)
        wrong = page[:-2] + ("0" if page[-2] != "0" else "1") + "/"
        for path in ("/", "/main.js", wrong, page[:-2] + "/", f"/?token={page[1:-1]}"):
            self.assertEqual(self.request("GET", path)[0], 403, path)
            self.assertEqual(self.request("POST", path + "start", b"{}")[0], 403, path)
        for host in (f"other.invalid:{port}", f"127.0.0.1.invalid:{port}", "127.0.0.1"):
            self.assertEqual(self.request("GET", page, Origin=None, Host=host)[0], 403, host)
        for origin in (None, "null", f"http://other.invalid:{port}", "http://127.0.0.1"):
            self.assertEqual(self.request("POST", page + "start", b"{}", Origin=origin)[0], 403)
        self.assertEqual(self.request("GET", page + "../map.txt")[0], 404)
        self.assertEqual(self.request("GET", page + "map.txt")[0], 404)
        if sys.platform == "linux":
            rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
            self.assertEqual([row[1] for row in rows if row[3] == "0A" and
                              row[1].endswith(f":{port:04X}")], [f"0100007F:{port:04X}"])

    def test_it_limits_and_checks_a_request(self):
        path = self.url.path + "write"
        self.assertEqual(self.request("POST", path, Content_Length=(128 << 20) + 1)[0], 413)
        self.assertEqual(self.request("POST", path, Transfer_Encoding="chunked")[0], 411)
        for body in (b"[]", b"{", b"\0", b"{" + b" " * (1 << 20) + b"}"):
            self.assertEqual(self.request("POST", path, body)[0], 400)
        for name in ("rules", "map", "read", "write", "export", "save-plane", "identify"):
            self.assertIn("error", self.call(name))
            self.assertIn("error", self.call(name, rules=7, path=[], paths=[None], stamps=1))
        beyond = json.dumps({"path": "a.png", "files": {"a.png": {"at": 2, "size": 2**63}}})
        self.assertIn(b"nothing came", self.request("POST", path, beyond.encode() + b"\0abc")[1])

    def test_it_keeps_to_its_folders(self):
        other = self.above / "project-2"
        Path("linked").symlink_to(other)
        Path("link.json").symlink_to(other / "notes.json")
        Path("dangling.json").symlink_to(other / "made.json")
        before = {path: path.read_bytes() for path in other.iterdir()}
        rules, maps = self.start["rules"], self.start["maps"]
        self.assertNotIn("error", self.call("read", path="notes.json"))
        for folder in (other, "../project-2", "linked"):
            sheets = json.dumps({"tileknit": 1, "tile_size": 4, "terrains": [{"name": "a"}],
                                 "layers": [{"sets": [{"terrain": "a", "layout": "fill"}]}],
                                 "sheets": {"s": f"{folder}/sheet.png"}}).encode()
            for reply in (
                    self.call("read", path=f"{folder}/notes.json"),
                    self.call("read", path="link.json"),
                    self.call("identify", path=f"{folder}/sheet.png"),
                    self.call("rules", ("r.json", sheets), rules="r.json"),
                    self.call("map", rules=rules, paths=[f"{folder}/map.txt"]),
                    self.call("write", (f"{folder}/a.json", b"1"), path=f"{folder}/a.json"),
                    self.call("write", ("link.json", b"1"), path="link.json"),
                    self.call("save-plane", rules=rules, paths=maps, path=f"{folder}/a.txt"),
                    self.call("export", rules=rules, paths=maps, path=f"{folder}/a.tmx")):
                self.assertIn("outside the folders", reply["error"])
        self.call("write", ("dangling.json", b"1"), path="dangling.json")
        self.assertIn("no use", self.call("write", ("run.sh", b"1"), path="run.sh")["error"])
        self.assertEqual({path: path.read_bytes() for path in other.iterdir()}, before)

    def test_it_replaces_only_what_the_page_has_seen(self):
        def write(stamp):
            return self.call("write", ("notes.json", b"[1]"), path="notes.json",
                             stamps={"notes.json": stamp})
        seen = self.call("read", path="notes.json")["stamp"]
        Path("notes.json").write_text("[]")
        refusal = write(seen)
        self.assertEqual(refusal["conflict"], "notes.json")
        self.assertEqual(Path("notes.json").read_text(), "[]")
        write(refusal["stamp"])
        self.assertEqual(Path("notes.json").read_text(), "[1]")

    def test_a_full_disk_leaves_what_was_saved(self):
        resource.prlimit(self.server.pid, resource.RLIMIT_FSIZE, (2, 2))
        before = {path: path.read_bytes() for path in Path().iterdir()}
        rules, maps = self.start["rules"], self.start["maps"]
        stamps = {"notes.json": self.call("read", path="notes.json")["stamp"]}
        for reply in (self.call("write", ("notes.json", b"[1]"), path="notes.json", stamps=stamps),
                      self.call("save-plane", rules=rules, paths=maps, path="a.txt"),
                      self.call("export", rules=rules, paths=maps, path="a.tmx")):
            self.assertIn("cannot write it: File too large", reply["error"])
        self.assertEqual({path: path.read_bytes() for path in Path().iterdir()}, before)


class Files(Served):
    def test_a_saved_map_gives_the_tiles_of_its_terrain(self):
        for name, words in (("cavern", ["blocks.txt", "--plane", "walls=walls.txt"]),
                            ("triangle", ["triangle.txt"]), ("cube", ["cube.txt"])):
            with self.subTest(name):
                shutil.copytree(ROOT / "examples" / name, ".", dirs_exist_ok=True)
                rules = ["--rules", f"{name}.knit.json"]
                self.serve(*words, *rules)
                Path("m.knitmap").write_bytes(self.saved())
                self.run_command("tile", *words, *rules, "--seed", 9, "-o", "typed.json")
                self.run_command("tile", "m.knitmap", *rules, "-o", "saved.json")
                self.assertEqual(Path("saved.json").read_text(), Path("typed.json").read_text())
        self.assert_says(self.run_command("tile", "m.knitmap", "-o", "a.csv", status=1),
                         "m.knitmap", "--rules")
        Path("m.knitmap").write_bytes(self.saved()[:-9])
        self.assert_says(self.run_command("tile", "m.knitmap", *rules, "-o", "a.csv", status=1),
                         "m.knitmap")

    def test_it_exports_every_format_that_it_offers(self):
        noise(32, 48).save("sheet.png")
        Path("map.txt").write_text("##.\n.##\n")
        self.serve("map.txt", "--rules", "sheet.png", "--layout", "rpgmaker", "--tile-size", "16")
        rules, maps = self.start["rules"], self.start["maps"]
        for i, each in enumerate(self.call("rules", rules=rules)["formats"]):
            with self.subTest(each):
                Path(str(i)).mkdir()
                path = f"{i}/out{each['extension']}"
                reply = self.call("export", rules=rules, paths=maps, path=path, format=each["name"],
                                  ofRules=each["ofRules"])
                if each == {"extension": ".json", "name": "rpgmaker", "ofRules": False}:
                    self.assertIn("--format rpgmaker", reply["error"])  # it needs their sheets
                    continue
                self.assertEqual(reply.get("error"), None)
                self.assertTrue(reply["written"] and all(map(os.path.getsize, reply["written"])))

    def test_terrain_is_written_as_it_is_read(self):
        noise(4, 4).save("sheet.png")
        rules = self.ruleset([{"terrain": "any", "layout": "fill"}], terrains=[
            {"name": "a", "symbol": "é", "color": "#102030"},
            {"name": "b", "symbol": "b", "color": "#ff0000"}])
        Path("0.txt").write_text(".éb\nbb.\n")
        self.serve("0.txt", "--rules", rules)
        paths = ["0.txt", "1.csv", "2.png", "3.tsv", "4.txt"]
        for source, target in zip(paths, paths[1:]):
            self.assertNotIn("error", self.call("save-plane", rules=rules, paths=[source],
                                                path=target))
        self.assertEqual(Path("1.csv").read_text(), "0,1,2\n2,2,0\n")
        self.assertEqual(Path("4.txt").read_text(), ".éb\nbb.\n")


if __name__ == "__main__":
    lacks = subprocess.run([BUILD / "tileknit", "edit", "--port", "x"], capture_output=True)
    main("the editor" if b"without the editor" in lacks.stderr else None)
