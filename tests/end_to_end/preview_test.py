"""What the preview's server refuses, and what it survives. Run by preview.sh."""

import json
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from drivers.clients import Page, Refused

ROOT = Path(os.environ["root"])
DEVICE = os.environ.get("VPFX_TEST_DEVICE", "lavapipe")


class PreviewTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.pack = shutil.copytree(ROOT / "fixtures/valid/two_pass", self.folder / "pack")
        self.page = self.preview(self.pack)

    def preview(self, pack):
        page = Page(["vpfx-lint"], pack, "--device", DEVICE, "--timeout", "600")
        self.addCleanup(page.process.stdout.close)
        self.addCleanup(page.close)
        page.until(lambda state: state["drawn"])
        return page

    def start_asking(self, what):
        """A connection that has asked, and not waited for the answer."""
        address = self.page.address
        connection = socket.create_connection((address.hostname, address.port))
        connection.sendall(f"GET {address.path}{what} HTTP/1.1\r\nHost: {address.netloc}\r\n\r\n".encode())
        return connection

    def threads(self):
        return len(os.listdir(f"/proc/{self.page.process.pid}/task"))

    def save(self, value):
        text = (ROOT / "fixtures/valid/two_pass/shaders/tint.fsh").read_text().replace("0.9", value)
        (self.folder / "new").write_text(text)
        (self.folder / "new").replace(self.pack / "shaders/tint.fsh")

    def workers(self):
        return [int(pid) for pid in subprocess.run(["pgrep", "-P", str(self.page.process.pid)], capture_output=True).stdout.split()]

    def test_only_its_own_page_is_answered(self):
        page = self.page
        self.assertEqual(page.address.hostname, "127.0.0.1")
        self.assertEqual(page.fetch("", {"Origin": f"http://{page.address.netloc}"})[0], 200)
        for path, headers in [("/", {}), ("/" + "0" * 32 + "/state", {}), ("state", {"Host": f"example.com:{page.address.port}"}),
                              ("state", {"Origin": "http://example.com"}), ("state", {"Origin": "null"})]:
            self.assertEqual(page.fetch(path, headers)[0], 403, (path, headers))
        for path in ["pack.json", "../pack/pack.json", "%2e%2e/%2e%2e/pack.json"]:
            self.assertEqual(page.fetch(path)[0], 404, path)
        second = subprocess.run(["vpfx-lint", "preview", self.pack, "--no-open", "--port", str(page.address.port)], capture_output=True, timeout=60)
        self.assertEqual((second.returncode, b"--port" in second.stderr), (2, True))

    def test_bad_requests_are_explained_and_nothing_is_written(self):
        before = sorted(self.folder.rglob("*"))
        self.assertEqual(self.page.fetch("screenshot", {"Content-Type": "image/png"}, bytes(33 << 20))[0], 413)
        for body in [b"\xff\xd8\xff\xe0", b"GIF89a", b""]:
            self.assertRaisesRegex(Refused, "Save it as a PNG", self.page.ask, "screenshot", {}, body)
        for query in [{"width": 99999}, {"show": 7}, {"scene": "../x"}, {"time": "nan"}, {"screenshot": 1}, {"mark": 0}, {"revision": 99}]:
            self.assertRaises(Refused, self.page.ask, "pictures", query)
        for what, query in [("trace", {"x": 500}), ("trace", {"pass": 2}), ("values", {"y": -1}), ("scene", {"channel": 4})]:
            self.assertRaises(Refused, self.page.ask, what, query)
        self.assertRaisesRegex(Refused, "NOPE", self.page.tune, NOPE=1)
        self.assertEqual(len(self.page.draw(width=16, height=8)[1]), 16 * 8 * 4)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_the_saved_scene_draws_the_same_picture(self):
        query = {"scene": "rain", "sun": 0.4, "held": 0.7, "yaw": 40, "eyeX": 90, "eyeY": 70, "eyeZ": -30, "time": 3.5, "width": 48, "height": 27}
        (self.folder / "view.toml").write_text(self.page.ask("scene", query)[0]["file"])
        shown = self.page.ask("values", {**query, "x": 20.5 / 48, "y": 20.5 / 27})[0][-1]["colour"]
        traced = subprocess.run(["vpfx-lint", "trace", self.pack, "--scene", self.folder / "view.toml", "--pixel", "20,20", "--format", "json"],
                                capture_output=True)
        self.assertEqual(json.loads(traced.stdout)["size"], [48, 27])
        self.assertLessEqual(max(abs(a - b) for a, b in zip(shown, json.loads(traced.stdout)["stored"])), 2)

    def test_values_are_kept_only_for_its_own_page_and_only_in_a_folder(self):
        shader = self.pack / "shaders/tint.fsh"
        written = shader.read_text().replace("0.9", "BLUE").replace("void main", "const float BLUE = 0.9; // [0.0 1.0]\nvoid main")
        shader.write_text(written)
        self.page.until(lambda state: state["tuning"]["settings"])
        earlier = self.page.tune(BLUE=0.5)["newest"]["number"]
        revision = self.page.tune(BLUE=0.25)["newest"]["number"]
        for path, headers in [("/keep", {}), (f"/{'0' * 32}/keep", {}), ("keep", {"Origin": "http://example.com"}), ("keep", {"Origin": "null"})]:
            self.assertEqual(self.page.fetch(f"{path}?revision={revision}", headers, b"")[0], 403, (path, headers))
        self.assertEqual(self.page.fetch(f"keep?revision={revision}")[0], 404)
        self.assertRaisesRegex(Refused, "nothing was written", self.page.ask, "keep", {"revision": earlier}, b"")
        self.assertEqual(shader.read_text(), written)

        archive = Path(shutil.make_archive(self.folder / "zipped", "zip", self.pack))
        before = archive.read_bytes()
        zipped = self.preview(archive)
        self.assertRaisesRegex(Refused, "zip", zipped.ask, "keep", {"revision": zipped.tune(BLUE=0.5)["newest"]["number"]}, b"")
        self.assertEqual(archive.read_bytes(), before)

        self.assertEqual(self.page.ask("keep", {"revision": revision}, b"")[0], {"files": ["shaders/tint.fsh"]})
        self.assertEqual(shader.read_text(), written.replace("0.9", "0.25"))

    def test_polls_whose_clients_have_gone_are_dropped(self):
        stateNumber = self.page.until(lambda state: state["estimate"])["stateNumber"]
        waiting = self.start_asking(f"state?after={stateNumber}")
        self.addCleanup(waiting.close)
        usual = self.threads()
        for _ in range(60):  # more than it has threads for
            self.start_asking(f"state?after={stateNumber}").close()
        self.assertEqual(len(self.page.draw(width=16, height=8)[1]), 16 * 8 * 4)
        for _ in range(600):
            time.sleep(0.05 if self.threads() > usual + 2 else 0)
        self.assertNotIn(b"stateNumber", waiting.recv(1 << 16))  # so the others did not just wait their time out

    def test_a_drawing_whose_client_has_gone_is_dropped(self):
        self.save("0.9; if (vpfx_ViewSize.x == 4000.0) for (int i = 0; i < 60000; i++) warmth += texture(InSampler, uv + warmth).r")
        self.page.until(lambda state: state["drawn"]["save"] == 2 and not state["checking"])
        with self.start_asking("pictures?width=4000&height=2000&coarse=1") as slow:
            self.assertIn(b"200 OK", slow.recv(100))
        self.assertEqual(len(self.page.draw(width=16, height=8)[1]), 16 * 8 * 4)
        self.assertFalse(self.page.ask("state", {})[0]["stale"])

    def test_a_crash_costs_one_message(self):
        first = self.page.draw(width=16, height=8)[1]
        self.page.until(lambda state: state["estimate"])
        for worker in self.workers():
            os.kill(worker, signal.SIGKILL)
        self.assertRaises(Refused, self.page.draw)
        self.assertEqual([found["code"] for found in self.page.until(lambda state: state["stale"])["findings"]], ["R101"])
        self.save("0.90")
        self.assertEqual(self.page.until(lambda state: not state["stale"] and not state["checking"])["findings"], [])
        self.assertEqual(self.page.draw(width=16, height=8)[1], first)

    def test_ctrl_c_leaves_no_process(self):
        self.page.until(lambda state: not state["checking"])
        workers = self.workers()
        self.assertGreaterEqual(len(workers), 3)
        self.page.close()

        def alive():
            return [line for line in subprocess.run(["ps", "-o", "stat=", *map(str, workers)], capture_output=True).stdout.split() if b"Z" not in line]
        for _ in range(300):
            time.sleep(0.1 if alive() else 0)
        self.assertEqual(alive(), [])


if __name__ == "__main__":
    unittest.main()
