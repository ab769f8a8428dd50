"""What the benchmark and the checks from outside share: vpfx-lint, and glslc with the game's options."""

import shutil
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
# What glslc is given for the game's includes.
GAMES_INCLUDES = {
    "globals": "layout(std140) uniform Globals { ivec3 CameraBlockPos; float GlintAlpha; vec3 CameraOffset; float GameTime; "
               "vec2 ScreenSize; int MenuBlurRadius; int UseRgss; };",
    "matrix": "mat2 mat2_rotate_z(float a) { return mat2(cos(a), -sin(a), sin(a), cos(a)); }"}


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


def as_the_game_has_it(pack: Path, shader: Path, scratch: Path) -> list[str | Path]:
    """glslc's arguments for a shader of Minecraft 26.3. Each include is a file that is named by its id."""
    for name, text in GAMES_INCLUDES.items():
        guard = f"MINECRAFT_{name.upper()}_GLSL"
        (scratch / f"minecraft:{name}.glsl").write_text(f"#ifndef {guard}\n#define {guard}\n{text}\n#endif\n")
    for folder in pack.glob("assets/*/shaders/include"):
        for include in folder.rglob("*.glsl"):
            named = scratch / f"{folder.parts[-3]}:{include.relative_to(folder)}"
            named.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(include, named)
    copy = shutil.copy(pack / shader, scratch / ("text.vert" if shader.suffix == ".vsh" else "text.frag"))
    return [*(option for option in GLSLC_OPTIONS if option != "-fauto-map-locations"), "-I", scratch, copy]
