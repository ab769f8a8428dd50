"""The benchmark's row for settings, on a copy of `cinematic` that has a dozen of them and two variants."""

import re
import shutil
from pathlib import Path

from benchmark.measure import megabytes, milliseconds, row
from drivers.compilers import LINT, PACKS

LISTS = {"QUALITY": "0 1 2", "TONE_CURVE": "0 1 2", "FOCUS_PEAKING": "on off", "AO_BLUR_RADIUS": "2 4 6", "PUDDLE_STEPS": "6 12 24",
         "GHOST_COUNT": "3 5 7", "AO_RADIUS": "0.6 0.9 1.2 2.0", "HAZE_DENSITY": "0.0007 0.0014 0.003",
         "DOF_APERTURE": "0.2 0.4 0.55 0.8", "BLOOM_STRENGTH": "0.0 0.2 0.4 0.8", "GRADE_CONTRAST": "0.9 1.0 1.08 1.2",
         "GRAIN_AMOUNT": "0.0 0.02 0.05"}
VARIANTS = """[variants.low]
QUALITY = 0
AO_BLUR_RADIUS = 2
PUDDLE_STEPS = 6
GRAIN_AMOUNT = 0

[variants.high]
QUALITY = 2
PUDDLE_STEPS = 24
GHOST_COUNT = 7
"""


def tuned_cinematic(folder: str) -> Path:
    pack = Path(shutil.copytree(PACKS / "cinematic", folder))
    file = pack / "shaders/lib/settings.glsl"
    text = file.read_text()
    for name, values in LISTS.items():
        text, count = re.subn(rf"^(#define {name} \d|const \w+ {name} = [\w.]+;).*", rf"\1 // [{values}]", text, flags=re.MULTILINE)
        assert count == 1, name
    file.write_text(text)
    (pack / "vpfx-lint.toml").write_text(VARIANTS)
    return pack


def with_settings() -> None:
    pack = tuned_cinematic("tuned")
    plain, tuned = milliseconds([LINT, PACKS / "cinematic"], [LINT, pack], runs=10)
    row("`cinematic` with a dozen settings and two variants, over without", tuned / plain, 6, f"{tuned:.0f} ms, {plain:.0f} ms")
    row("`cinematic` with a dozen settings and two variants, MB", megabytes([LINT, pack]), 150, "all processes")
