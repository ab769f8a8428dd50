"""The benchmark's rows for `export` and for an upgrade."""

import shutil
import subprocess
from pathlib import Path

from benchmark.importing import import_of
from benchmark.measure import Command, milliseconds, row
from drivers.compilers import LINT, PACKS


def export_of(pack: Path, *flags: str) -> Command:
    """Its status is 1 where it has a stand-in, which is no failure here."""
    return ["sh", "-c", '"$@" || [ $? = 1 ]', "sh", LINT, "export", pack, "exported", *flags]


def long_filter(statements: int) -> Path:
    """Each statement reads a scaled target, and so is rewritten."""
    pack = Path(shutil.copytree(PACKS / "two_pass", f"long_{statements}"))
    shader = pack / "shaders/finish.fsh"
    reads = "".join(f"    grain += texture(HalfSampler, uv + {n}.0 / 9000.0).r / 9000.0;\n" for n in range(statements))
    shader.write_text(shader.read_text().replace("    result =", reads + "    result ="))
    return pack


def converting() -> None:
    subprocess.run([*import_of()[:-1], "a_filter"], check=True, capture_output=True)
    for name, pack in ("a filter with a dozen inputs", Path("a_filter")), ("`cinematic`", PACKS / "cinematic"):
        ours, linting = milliseconds(export_of(pack), [LINT, pack], runs=5, before_each="rm -rf exported")
        row(f"`export` of {name}, over a default run", ours / linting, 3, f"{ours:.0f} ms, {linting:.0f} ms")
    short, long = milliseconds(*(export_of(long_filter(count), "--no-deep") for count in (300, 3000)), runs=5, before_each="rm -rf exported")
    row("`export --no-deep` of 10 times the text (300 to 3,000 reads)", long / short, 12, f"{long:.0f} ms, {short:.0f} ms")
    shutil.rmtree("exported")
    subprocess.run(export_of(PACKS / "cinematic", "--game", "26.1"), check=True, capture_output=True)
    ours, linting = milliseconds([LINT, "older", "--fix", "--unsafe-fixes", "--game", "26.3"], [LINT, "exported"], runs=5,
                                 before_each="sh -c 'rm -rf older && cp -r exported older'")
    subprocess.run([LINT, "older", "--fix", "--unsafe-fixes", "--game", "26.3"], check=True, capture_output=True)
    assert Path("older/mc_26_3").is_dir(), "nothing was upgraded, so there is nothing to time"
    row("an upgrade of `cinematic` from 26.1 to 26.3, over a default run", ours / linting, 5, f"{ours:.0f} ms, {linting:.0f} ms")
