"""The benchmark's rows for the site, beside the Linux program of the same release."""

import gzip
import json
import os
import statistics
import subprocess
import sys

from benchmark.measure import row
from drivers.compilers import PACKS, ROOT


def in_the_browser() -> None:
    for script in ["setup", "test"], ["build-web"], ["build-portable", "linux"]:
        subprocess.run([ROOT / "scripts" / script[0], *script[1:]], check=True, stdout=sys.stderr)
    files = list((ROOT / "dist/web").iterdir())
    packed = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    row("site: MB, gzipped", packed / 1e6, 3, f"{len(files)} files")

    program = ROOT / "dist/linux/vpfx-lint"
    env = os.environ | {"PATH": f"{ROOT}/build-tools/node/bin:{os.environ['PATH']}"}
    for name in "cinematic", "film_grade":
        subprocess.run([program, "pack", PACKS / name, "--output", f"{name}.zip"], check=True, capture_output=True)
        timing = subprocess.run(["node", ROOT / "tests/tools/time_site.mjs", program, os.path.abspath(f"{name}.zip")],
                                check=True, stdout=subprocess.PIPE, env=env)
        samples = json.loads(timing.stdout)
        site, native = statistics.median(samples["site"]), statistics.median(samples["native"])
        row(f"site: from a drop of `{name}` to all findings, over the native run", site / native, 8, f"{site:.0f} ms, {native:.0f} ms")
        row(f"site: `{name}` checked and drawn, MB", max(samples["megabytes"]), 512, "the tab's process")
