"""What the benchmark and the differential run share: vpfx-lint, and glslc with the game's options."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKS = ROOT / "fixtures/valid"
LINT = ROOT / "build/vpfx-lint"
TEXT_ONLY: list[str | Path] = [LINT, "--no-deep"]
GLSLC_OPTIONS = ["--target-env=vulkan1.2", "--target-spv=spv1.5", "-O0", "-fauto-bind-uniforms", "-fauto-map-locations",
                 "-flimit=MaxDrawBuffers 8"]
# conda-forge's, where scripts/setup could fetch it, has the game's glslang.
CONDA_GLSLC = ROOT / "build-tools/glslc/bin/glslc"


def glslc() -> str:
    return str(CONDA_GLSLC) if CONDA_GLSLC.exists() else "glslc"


def prepare() -> None:
    subprocess.run([ROOT / "scripts/setup", "build", "compiler", "render", "test", "bench"], check=True)
    subprocess.run(["cmake", "--preset", "default"], check=True, cwd=ROOT, stdout=subprocess.DEVNULL)
    subprocess.run([ROOT / "scripts/build"], check=True)


def preprocess(pack: Path, shader: Path, stem: Path) -> Path | None:
    """Writes the text that the game would compile, named so that glslc knows its stage. None if it has none."""
    target = stem.with_suffix(".vert" if shader.suffix == ".vsh" else ".frag")
    done = subprocess.run([LINT, "preprocess", pack, shader, "--output", target], capture_output=True)
    return target if done.returncode == 0 else None
