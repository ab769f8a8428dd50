"""The benchmark's rows for `--fix` on a shader with many findings."""

import shutil
from pathlib import Path

from benchmark.measure import Command, milliseconds, row
from drivers.compilers import LINT, PACKS

MISTAKES = {"squares by `pow`": "warmth += 0.0001 * pow(uv.x - 0.5, 2.0);", "unset variables": "float a{0}; warmth += a{0};"}
COUNTS = (300, 3000)


def with_many_findings() -> None:
    for what, mistake in MISTAKES.items():
        for count in COUNTS:
            shader = Path(shutil.copytree(PACKS / "one_pass", f"unfixed/{count}", dirs_exist_ok=True)) / "shaders/tint.fsh"
            lines = "".join(f"    {mistake.format(n)}\n" for n in range(count))
            shader.write_text(shader.read_text().replace("    result =", lines + "    result ="))
        # With `--fail-on note`, a finding that is left ends the benchmark.
        commands: list[Command] = [[LINT, "--fix", "--fail-on", "note", f"fixed/{count}"] for count in COUNTS]
        short, long = milliseconds(*commands, runs=5, before_each="cp -rT unfixed fixed")
        row(f"`--fix` on 3,000 {what}, over 300", long / short, 12, f"{long:.0f} ms, {short:.0f} ms")
