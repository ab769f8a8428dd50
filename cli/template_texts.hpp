#pragma once

#include <string_view>

namespace vpfx::cli {

// The shaders and the config of the packs that `init` starts from.

inline constexpr std::string_view fullscreenShader = R"(#version 150

out vec2 texCoord;

// One triangle that covers the screen. texCoord runs from (0, 0) at the bottom left to (1, 1).
void main() {
    texCoord = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);
}
)";

inline constexpr std::string_view tintShader = R"(#version 150

// The input called "Scene" in post_effect/main.json. The game adds "Sampler" to the name.
uniform sampler2D SceneSampler;

in vec2 texCoord;
out vec4 fragColor;

// A list in brackets makes a constant a setting, which has a slider in `vpfx-lint preview`.
const float WARMTH = 1.0; // [-1.0 0.0 1.0 2.0] Cooler or warmer colours
const float VIGNETTE = 0.9; // [0.0 0.5 0.9 1.5] How dark the corners are

void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb * (1.0 + WARMTH * vec3(0.06, 0.0, -0.1));
    vec2 fromCentre = texCoord - 0.5;
    fragColor = vec4(color * (1.0 - VIGNETTE * dot(fromCentre, fromCentre)), 1.0);
}
)";

inline constexpr std::string_view resourcePackShader = R"(#version 330
#extension GL_ARB_separate_shader_objects : require

// The input called "In" in end_of_frame.json. The game adds "Sampler" to the name.
uniform sampler2D InSampler;

// The pass lists these values under "uniforms", in this order. Each has a slider in `vpfx-lint preview`.
layout(std140) uniform Look {
    float Warmth;
    float Vignette;
};

layout(location = 0) in vec2 texCoord;
layout(location = 0) out vec4 fragColor;

void main() {
    vec3 color = texture(InSampler, texCoord).rgb * (1.0 + Warmth * vec3(0.06, 0.0, -0.1));
    vec2 fromCentre = texCoord - 0.5;
    fragColor = vec4(color * (1.0 - Vignette * dot(fromCentre, fromCentre)), 1.0);
}
)";

/// It takes the pack's namespace.
inline constexpr std::string_view resourcePackEffect = R"({{
  "targets": {{
    "swap": {{}}
  }},
  "passes": [
    {{
      "vertex_shader": "minecraft:core/screenquad",
      "fragment_shader": "{}:post/tint",
      "inputs": [{{"sampler_name": "In", "target": "minecraft:main"}}],
      "output": "swap",
      "uniforms": {{
        "Look": [
          {{"name": "Warmth", "type": "float", "value": 1.0}},
          {{"name": "Vignette", "type": "float", "value": 0.9}}
        ]
      }}
    }},
    {{
      "vertex_shader": "minecraft:core/screenquad",
      "fragment_shader": "minecraft:post/blit",
      "inputs": [{{"sampler_name": "In", "target": "swap"}}],
      "output": "minecraft:main",
      "uniforms": {{
        "BlitConfig": [{{"name": "ColorModulate", "type": "vec4", "value": [1, 1, 1, 1]}}]
      }}
    }}
  ]
}}
)";

/// It takes the description.
inline constexpr std::string_view resourcePackMeta = R"({{
  "pack": {{
    "description": {},
    "min_format": 97,
    "max_format": 97
  }}
}}
)";

inline constexpr std::string_view blurInclude =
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

inline constexpr std::string_view brightShader = R"(#version 150

uniform sampler2D SceneSampler;

in vec2 texCoord;
out vec4 fragColor;

const float THRESHOLD = 0.7; // [0.4 0.7 0.9] How bright a thing must be to glow

// Keeps only the bright parts of the scene.
void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb;
    fragColor = vec4(color * smoothstep(THRESHOLD, 1.0, dot(color, vec3(0.3, 0.6, 0.1))), 1.0);
}
)";

inline constexpr std::string_view spreadShader = R"(#version 150
#include "shaders/lib/blur.glsl"

uniform sampler2D BrightSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = vec4(blur(BrightSampler, texCoord, vec2(1.5, 0.0)), 1.0);
}
)";

inline constexpr std::string_view glowShader = R"(#version 150
#include "shaders/lib/blur.glsl"

uniform sampler2D SceneSampler;
uniform sampler2D SpreadSampler;

in vec2 texCoord;
out vec4 fragColor;

const float STRENGTH = 0.9; // [0.4 0.9 1.5] How strong the glow is

void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb;
    vec3 glow = blur(SpreadSampler, texCoord, vec2(0.0, 1.5)) * STRENGTH;
    fragColor = vec4(color + glow * (1.0 - color), 1.0);
}
)";

inline constexpr std::string_view hazeShader = R"(#version 150

uniform sampler2D SceneSampler;
uniform sampler2D DepthSampler;

in vec2 texCoord;
out vec4 fragColor;

const float DENSITY = 0.012; // [0.004 0.012 0.03] How thick the haze is

void main() {
    vec3 color = texture(SceneSampler, texCoord).rgb;
    // Depth is reversed: 1 is near, and the sky is 0.
    bool sky = texture(DepthSampler, texCoord).r == 0.0;
    float blocksAway = length(vpfx_ViewPositionFromRaw(DepthSampler, texCoord));
    float haze = sky ? 0.0 : 1.0 - exp(-DENSITY * blocksAway);
    fragColor = vec4(mix(color, vpfx_FogColor.rgb, haze), 1.0);
}
)";

inline constexpr std::string_view settingsInclude =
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

inline constexpr std::string_view dreamShader = R"(#version 150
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

inline constexpr std::string_view variantsConfig =
    R"(# `vpfx-lint pack FOLDER --variant all` writes a zip for each of these.

[variants.low]
QUALITY = 0
VIGNETTE = false

[variants.high]
QUALITY = 2
)";

inline constexpr std::string_view trailShader = R"(#version 150

uniform sampler2D SceneSampler;
// What this shader drew in the last frame. In post_effect/main.json, the pass "store" copies that into a persistent
// target, and the pass "keep" lets this one read it.
uniform sampler2D PastSampler;

in vec2 texCoord;
out vec4 fragColor;

const float HALF_LIFE = 0.12; // [0.05 0.12 0.3 0.6] The seconds in which a trail fades to half
#define ONLY_LIGHT // [on off] Only what is brighter than its background leaves a trail

void main() {
    vec3 now = texture(SceneSampler, texCoord).rgb;
    vec3 past = texture(PastSampler, texCoord).rgb;
    // A target has 256 levels. Without this step of one level, a slow fade would round to nothing and leave a ghost.
    past += clamp(now - past, -1.0 / 255.0, 1.0 / 255.0);
    // By the frame's own length, so that it fades alike at every frame rate.
    vec3 color = mix(now, past, exp2(-vpfx_DeltaTime / HALF_LIFE));
#ifdef ONLY_LIGHT
    color = max(color, now);
#endif
    fragColor = vec4(color, 1.0);
}
)";

} // namespace vpfx::cli
