"""What the preview's server refuses, and what it survives. Run by preview.sh."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from clients import Page

ROOT = Path(os.environ["root"])
DEVICE = os.environ.get("VPFX_TEST_DEVICE", "lavapipe")


class PreviewTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.pack = shutil.copytree(ROOT / "fixtures/valid/two_pass", self.folder / "pack")
        self.page = Page(["vpfx-lint"], self.pack, "--device", DEVICE, "--timeout", "20")
        self.addCleanup(self.page.process.stdout.close)
        self.addCleanup(self.page.close)
        self.page.until(lambda state: state["drawable"])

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
        self.assertIn(b"Save it as a PNG", self.page.fetch("screenshot", {"Content-Type": "image/png"}, b"\xff\xd8\xff\xe0")[1])
        for query in ["pictures?width=99999", "pictures?show=7", "pictures?scene=../x", "pictures?time=nan", "pictures?screenshot=1",
                      "trace?pass=0&x=500", "values?y=-1"]:
            self.assertEqual(self.page.fetch(query)[0], 409, query)
        self.assertEqual(len(self.page.draw(width=16, height=8)[1]), 16 * 8 * 4)
        self.assertEqual(sorted(self.folder.rglob("*")), before)

    def test_the_saved_scene_draws_the_same_picture(self):
        query = "scene=rain&sun=0.4&held=0.7&yaw=40&eyeX=90&eyeY=70&eyeZ=-30&time=3.5&width=48&height=27"
        (self.folder / "view.toml").write_text(json.loads(self.page.fetch("scene?" + query)[1])["file"])
        shown = json.loads(self.page.fetch(f"values?{query}&x=20&y=20")[1])[-1]
        traced = subprocess.run(["vpfx-lint", "trace", self.pack, "--scene", self.folder / "view.toml", "--pixel", "20,20", "--format", "json"],
                                capture_output=True)
        self.assertEqual(json.loads(traced.stdout)["size"], [48, 27])
        self.assertLessEqual(max(abs(a - b) for a, b in zip(shown, json.loads(traced.stdout)["stored"])), 2)

    def test_an_endless_loop_and_a_crash_each_cost_one_message(self):
        first = self.page.draw(width=16, height=8)[1]
        self.save("0.0; while (warmth < 0.5) warmth += floor(uv.x)")
        state = self.page.until(lambda state: state["stale"])
        self.assertEqual(([found["code"] for found in state["findings"]], state["drawable"]), (["U108"], False))
        self.save("0.9")
        self.page.until(lambda state: not state["stale"] and not state["checking"])
        for worker in self.workers():
            os.kill(worker, signal.SIGKILL)
        self.assertEqual(self.page.fetch("pictures")[0], 409)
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
