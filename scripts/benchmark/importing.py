"""The benchmark's rows for `import`."""

import json
import subprocess
from pathlib import Path

from benchmark.measure import Command, milliseconds, row
from drivers.compilers import LINT

INPUTS = 12


def import_of(functions: int = INPUTS, statements: int = 0) -> Command:
    """Of an ISF filter with a dozen inputs, each of whose functions and statements reads the picture and one input."""
    inputs = [{"NAME": f"gain{n}", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1} for n in range(INPUTS)]
    header = json.dumps({"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, *inputs]})
    reads = [f"IMG_PIXEL(inputImage, gl_FragCoord.xy + {n}.0) * gain{n % INPUTS}" for n in range(max(functions, statements))]
    bodies = "".join(f"vec4 tap{n}() {{ return {reads[n]}; }}\n" for n in range(functions))
    terms = [f"tap{n}()" for n in range(INPUTS)] + reads[:statements]
    sums = "".join(f"    total += {term};\n" for term in terms)
    source = Path(f"filter_{functions}_{statements}.fs")
    source.write_text(f"/*{header}*/\n{bodies}void main() {{\n    vec4 total = vec4(0.0);\n{sums}    gl_FragColor = total / {len(terms)}.0;\n}}\n")
    return [LINT, "import", source, "imported"]


def importing() -> None:
    subprocess.run([*import_of()[:-1], "kept"], check=True, capture_output=True)
    ours, linting = milliseconds(import_of(), [LINT, "kept"], runs=5, before_each="rm -rf imported")
    row("`import` of a filter with a dozen inputs, over a default run on its pack", ours / linting, 2, f"{ours:.0f} ms, {linting:.0f} ms")
    for kind in "statements", "functions":
        commands: list[Command] = [[*import_of(**{kind: count}), "--no-deep"] for count in (300, 3000)]
        short, long = milliseconds(*commands, runs=5, before_each="rm -rf imported")
        row(f"`import --no-deep` of 10 times the text, as {kind} (300 to 3,000)", long / short, 12, f"{long:.0f} ms, {short:.0f} ms")
