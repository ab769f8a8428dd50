"""A resource pack beside a VPFX pack that has the same shaders."""

import json
import shutil
import zipfile
from pathlib import Path

from benchmark.measure import Command, milliseconds, row
from drivers.compilers import LINT, PACKS

PASSES = 6
OTHER_FILES = 30_000


def shader(number: int) -> str:
    """A blur and a grade, in GLSL that the mod and every game take."""
    return f"""#version 330
#extension GL_ARB_separate_shader_objects : require
uniform sampler2D InSampler;
layout(location = 0) in vec2 texCoord;
layout(location = 0) out vec4 result;
void main() {{
    vec2 stride = vec2({number % 2}.0, {1 - number % 2}.0) * {number + 1}.0 / vec2(textureSize(InSampler, 0));
    vec3 sum = vec3(0.0);
    for (int i = -4; i <= 4; ++i)
        sum += texture(InSampler, texCoord + stride * float(i)).rgb * float(5 - abs(i)) / 25.0;
    vec3 graded = pow(max(sum, 0.001), vec3(0.9{number}));
    result = vec4(mix(vec3(dot(graded, vec3(0.3, 0.59, 0.11))), graded, 1.0{number}), 1.0);
}}
"""


def chain(vertex: str, scene: str) -> str:
    names = [scene, *(f"demo:t{n}" for n in range(1, PASSES)), "minecraft:main"]
    passes = [{"vertex_shader": vertex, "fragment_shader": f"demo:p{n}", "output": names[n + 1],
               "inputs": [{"sampler_name": "In", "target": names[n]}]} for n in range(PASSES)]
    return json.dumps({"targets": {name: {} for name in names[1:-1]}, "passes": passes}, indent=2)


def zipped(name: str, files: dict[str, str]) -> Path:
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return Path(name)


def for_the_mod() -> Path:
    sample = Path(shutil.copytree(PACKS / "one_pass", "twin"))
    manifest = (sample / "pack.json").read_text().replace('"custom_targets": false', '"custom_targets": true')
    return zipped("twin.zip", {"pack.json": manifest, "post_effect/main.json": chain("demo:screen", "minecraft:scene_color"),
                               "shaders/screen.vsh": (sample / "shaders/screen.vsh").read_text().replace("uv", "texCoord").replace("150", "330"),
                               **{f"shaders/p{n}.fsh": shader(n) for n in range(PASSES)}})


def for_the_games(name: str, first_format: int, other_files: int = 0) -> Path:
    meta = {"pack": {"description": "A blur", "min_format": first_format, "max_format": 97}}
    return zipped(name, {"pack.mcmeta": json.dumps(meta),
                         "assets/minecraft/post_effect/creeper.json": chain("minecraft:core/screenquad", "minecraft:main"),
                         **{f"assets/demo/shaders/p{n}.fsh": shader(n) for n in range(PASSES)},
                         **{f"assets/demo/models/item/model_{n}.json": "{}" for n in range(other_files)}})


def resource_packs() -> None:
    packs = for_the_mod(), for_the_games("one.zip", 97), for_the_games("four.zip", 75), for_the_games("large.zip", 97, OTHER_FILES)
    ways: dict[str, list[str]] = {"": [], " with `--no-deep`": ["--no-deep"]}
    for how, flags in ways.items():
        commands: list[Command] = [[LINT, *flags, pack] for pack in packs]
        twin, one, four, large = milliseconds(*commands, runs=40)
        row(f"a resource pack for one game{how}, over a VPFX pack of its shaders", one / twin, 1.2, f"{one:.0f} ms, {twin:.0f} ms")
        row(f"the same for four games{how}", four / twin, 2, f"{four:.0f} ms, {twin:.0f} ms")
        row(f"30,000 other files in its zip{how}, over none", large / one, 2, f"{large:.0f} ms, {one:.0f} ms")
