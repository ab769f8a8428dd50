#include "cli/templates.hpp"

#include "core/hosts/readers.hpp"
#include "core/port/writer.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

namespace vpfx::cli {

namespace {

constexpr std::string_view manifestTemplate = R"({{
  "format_version": 1,
  "pack_id": "{}",
  "name": {},
  "version": "0.1.0",
  "entry_post_effect": "post_effect/main.json",
  "capabilities": {{
    "scene_color": true,
    "scene_depth": {},
    "shadow_depth": false,
    "custom_targets": {},
    "compute": false
  }}
}}
)";

constexpr std::string_view passTemplate = R"(    {{
      "id": "{1}",
      "vertex_shader": "{0}:post/fullscreen",
      "fragment_shader": "{0}:post/{1}",
      "inputs": [
        {2}
      ],
      "output": "{3}"
    }})";

constexpr std::string_view fullscreenShader = R"(#version 150

out vec2 texCoord;

// One triangle that covers the screen. texCoord runs from (0, 0) at the bottom left to (1, 1).
void main() {
    texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
)";

constexpr std::string_view tintShader = R"(#version 150

// The input called "Scene" in post_effect/main.json. The game adds "Sampler" to the name.
uniform sampler2D SceneSampler;

in vec2 texCoord;
out vec4 fragColor;

const vec3 TINT = vec3(1.06, 1.0, 0.9);
const float VIGNETTE = 0.9;

void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb * TINT;
    vec2 fromCentre = texCoord - 0.5;
    fragColor = vec4(color * (1.0 - VIGNETTE * dot(fromCentre, fromCentre)), 1.0);
}
)";

constexpr std::string_view blurInclude =
    R"(// Averages nine samples along a line. `stride` is the distance between them, in pixels of the image.
vec3 blur(sampler2D image, vec2 uv, vec2 stride) {
    vec2 offset = stride / vec2(textureSize(image, 0));
    vec3 sum = vec3(0.0);
    for (int i = -4; i <= 4; ++i) {
        sum += texture(image, uv + offset * float(i)).rgb * float(5 - abs(i));
    }
    return sum / 25.0;
}
)";

constexpr std::string_view brightShader = R"(#version 150

uniform sampler2D SceneSampler;

in vec2 texCoord;
out vec4 fragColor;

const float THRESHOLD = 0.7;

// Keeps only the bright parts of the scene.
void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb;
    fragColor = vec4(color * smoothstep(THRESHOLD, 1.0, dot(color, vec3(0.3, 0.6, 0.1))), 1.0);
}
)";

constexpr std::string_view spreadShader = R"(#version 150
#include "shaders/lib/blur.glsl"

uniform sampler2D BrightSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = vec4(blur(BrightSampler, texCoord, vec2(1.5, 0.0)), 1.0);
}
)";

constexpr std::string_view glowShader = R"(#version 150
#include "shaders/lib/blur.glsl"

uniform sampler2D SceneSampler;
uniform sampler2D SpreadSampler;

in vec2 texCoord;
out vec4 fragColor;

const float STRENGTH = 0.9;

void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb;
    vec3 glow = blur(SpreadSampler, texCoord, vec2(0.0, 1.5)) * STRENGTH;
    fragColor = vec4(color + glow * (1.0 - color), 1.0);
}
)";

constexpr std::string_view hazeShader = R"(#version 150

uniform sampler2D SceneSampler;
uniform sampler2D DepthSampler;

in vec2 texCoord;
out vec4 fragColor;

const float DENSITY = 0.012;

void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb;
    // Depth is reversed: 1 is near, and the sky is 0.
    bool sky = texture(DepthSampler, texCoord).r == 0.0;
    float blocksAway = length(vpfx_ViewPositionFromRaw(DepthSampler, texCoord));
    float haze = sky ? 0.0 : 1.0 - exp(-DENSITY * blocksAway);
    fragColor = vec4(mix(color, vpfx_FogColor.rgb, haze), 1.0);
}
)";

constexpr std::string_view settingsInclude =
    R"(// A list in brackets makes a constant a setting. vpfx-lint checks the pack with the other values too,
// and vpfx-lint.toml gives each edition of the pack its own.

#define QUALITY 1 // [0 1 2] How smooth the blur is
const float SOFTNESS = 0.6; // [0.3 0.6 1.0] How much the edges of the screen blur
#define VIGNETTE // [on off] Darkens the corners
//#define SEPIA // [on off] The colours of an old photograph

#if QUALITY == 0
    #define TAPS 6
#elif QUALITY == 1
    #define TAPS 16
#else
    #define TAPS 40
#endif
)";

constexpr std::string_view dreamShader = R"(#version 150
#include "shaders/settings.glsl"

uniform sampler2D SceneSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    vec2 fromCentre = texCoord - 0.5;
    float edge = dot(fromCentre, fromCentre);
    vec2 radius = 0.05 * SOFTNESS * edge * vpfx_ViewSize.y / vpfx_ViewSize;

    // The samples lie on a spiral, which fills a disc evenly.
    vec3 color = vec3(0.0);
    for (int i = 0; i < TAPS; ++i) {
        float angle = 2.39996 * float(i);
        vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / float(TAPS));
        color += texture(SceneSampler, texCoord + offset * radius).rgb / float(TAPS);
    }

#ifdef VIGNETTE
    color *= 1.0 - 0.9 * edge;
#endif
#ifdef SEPIA
    color = dot(color, vec3(0.3, 0.6, 0.1)) * vec3(1.0, 0.88, 0.68);
#endif
    fragColor = vec4(color, 1.0);
}
)";

constexpr std::string_view variantsConfig = R"(# `vpfx-lint pack FOLDER --variant all` writes a zip for each of these.

[variants.low]
QUALITY = 0
VIGNETTE = false

[variants.high]
QUALITY = 2
)";

/// Whether the mod would pass over a pack with this in its id or name.
bool putsOffTheMod(std::string_view text) {
    return anyOf(vpfxProfile().autoSkipWords, [&](std::string_view word) { return contains(lower(text), word); });
}

std::map<std::string, std::string> lutFiles(const PackName& pack) {
    port::Effect effect = port::neutralTable();
    effect.title = pack.title;
    return port::newPackOf(effect, pack.id, vpfxProfile(), {}).files;
}

} // namespace

PackName::PackName(std::string_view wanted) : title(replaceBadBytes(wanted)) {
    if (isBlank(title) || putsOffTheMod(title) || putsOffTheMod(asPackId(title)))
        title = "My Pack";
    id = asPackId(title);
    if (has(vpfxProfile().unselectableIds, id) || has(vpfxProfile().idsThatBreakFallback, id))
        id = "my_" + id;
}

std::string_view firstStepWith(std::string_view name) {
    return name == "lut" ? "Grade a screenshot in an image editor, give textures/lut.png the same colour changes, and "
                           "save it at the same size"
                         : "Edit the files in shaders/post";
}

std::map<std::string, std::string> templateFiles(std::string_view name, const PackName& pack) {
    if (name == "lut")
        return lutFiles(pack);
    const std::string& id = pack.id;
    std::map<std::string, std::string> files{
        {"pack.json", fmt::format(manifestTemplate, id, jsonString(pack.title), name == "depth", name == "multipass")},
        {"shaders/post/fullscreen.vsh", std::string(fullscreenShader)}};
    std::vector<std::string> passes;
    const auto addPass = [&](std::string_view pass, std::string_view shader,
                             const std::vector<std::string_view>& inputs, std::string_view output) {
        passes.push_back(fmt::format(passTemplate, id, pass, join(inputs, ",\n        "), output));
        files[fmt::format("shaders/post/{}.fsh", pass)] = shader;
    };
    constexpr std::string_view scene = R"({"sampler_name": "Scene", "target": "minecraft:scene_color"})";
    std::string_view targets = "{}";
    if (name == "multipass") {
        // Not the pack's id as their namespace: `depth` or `shadow` in it would force the fallback.
        targets = "{\n    \"glow:bright\": {\"scale\": 0.25},\n    \"glow:spread\": {\"scale\": 0.25}\n  }";
        files["shaders/lib/blur.glsl"] = blurInclude;
        addPass("bright", brightShader, {scene}, "glow:bright");
        addPass("spread", spreadShader, {R"({"sampler_name": "Bright", "target": "glow:bright"})"}, "glow:spread");
        addPass("glow", glowShader, {scene, R"({"sampler_name": "Spread", "target": "glow:spread"})"},
                "minecraft:main");
    } else if (name == "depth") {
        addPass("haze", hazeShader,
                {scene, R"({"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true})"},
                "minecraft:main");
    } else if (name == "settings") {
        files["shaders/settings.glsl"] = settingsInclude;
        files["vpfx-lint.toml"] = variantsConfig;
        addPass("dream", dreamShader, {scene}, "minecraft:main");
    } else {
        addPass("tint", tintShader, {scene}, "minecraft:main");
    }
    files["post_effect/main.json"] =
        fmt::format("{{\n  \"targets\": {},\n  \"passes\": [\n{}\n  ]\n}}\n", targets, join(passes, ",\n"));
    return files;
}

} // namespace vpfx::cli
