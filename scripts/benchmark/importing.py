"""The benchmark's rows for `import`."""

import json
import subprocess
from pathlib import Path

from benchmark.measure import Command, milliseconds, row
from drivers.compilers import LINT

INPUTS = 12


def import_of(functions: int) -> Command:
    """Of an ISF filter with a dozen inputs, each of whose functions reads the picture and one input."""
    inputs = [{"NAME": f"gain{n}", "TYPE": "float", "DEFAULT": 0.5, "MIN": 0, "MAX": 1} for n in range(INPUTS)]
    header = json.dumps({"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}, *inputs]})
    bodies = "".join(f"vec4 tap{n}() {{ return IMG_PIXEL(inputImage, gl_FragCoord.xy + {n}.0) * gain{n % INPUTS}; }}\n" for n in range(functions))
    total = " + ".join(f"tap{n}()" for n in range(INPUTS))
    source = Path(f"filter_{functions}.fs")
    source.write_text(f"/*{header}*/\n{bodies}void main() {{ gl_FragColor = ({total}) / {INPUTS}.0; }}\n")
    return [LINT, "import", source, "imported"]


def importing() -> None:
    subprocess.run([*import_of(INPUTS)[:-1], "kept"], check=True, capture_output=True)
    ours, linting, short, long = milliseconds(import_of(INPUTS), [LINT, "kept"], import_of(300), import_of(3000), runs=5, before_each="rm -rf imported")
    row("`import` of a filter with a dozen inputs, over a default run on its pack", ours / linting, 2, f"{ours:.0f} ms, {linting:.0f} ms")
    row("`import` of 10 times the text (300 to 3,000 functions)", long / short, 12, f"{long:.0f} ms, {short:.0f} ms")
