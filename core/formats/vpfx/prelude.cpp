#include "core/formats/vpfx/vpfx_profile.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

// The variable named `sample` is deliberate: the mod has one, and so fails from #version 400 on.
constexpr std::string_view helpers = R"(#define fogColor (vpfx_FogColorInfo.xyz)
#define vpfx_HeldLightColor (vec3(vpfx_SunPositionInfo.w, vpfx_MoonPositionInfo.w, vpfx_ShadowLightPositionInfo.w))
#define vpfx_ColoredLightVolumeSize (vec3(32.0, 16.0, 32.0))
#define vpfx_ColoredLightVolumeAtlasSize (vec2(128.0))
#define vpfx_ColoredLightVolumeTilesPerRow (4.0)
#define vpfx_ColoredLightVolumeVoxelSize (1.5)
float vpfx_InternalSafeSignedDenominator(float w) {
    return w < 0.0 ? min(w, -1e-6) : max(w, 1e-6);
}
vec3 vpfx_ViewPositionFromRaw(sampler2D depth, vec2 uv) {
    vec4 p = vpfx_InverseProjectionMatrix * vec4(uv * 2.0 - 1.0, texture(depth, uv).r, 1.0);
    return p.xyz / vpfx_InternalSafeSignedDenominator(p.w);
}
vec3 vpfx_WorldPositionFromRaw(sampler2D depth, vec2 uv) {
    vec4 p = vpfx_InverseViewProjectionMatrix * vec4(uv * 2.0 - 1.0, texture(depth, uv).r, 1.0);
    return p.xyz / vpfx_InternalSafeSignedDenominator(p.w) + vpfx_CameraPos;
}
bool vpfx_hasHeldLight() {
    return vpfx_HeldLightEnabled && vpfx_HeldLightIntensity > 0.001;
}
float vpfx_HeldLightRadialMask(vec2 uv, float radius) {
    vec2 offset = (uv - vec2(0.68, 0.72)) * vec2(vpfx_ViewSize.x * vpfx_InvViewSize.y, 1.0);
    return 1.0 - smoothstep(0.04, max(0.42, 0.95 * radius), length(offset));
}
vec3 vpfx_applyHeldLightGlow(vec2 uv, vec3 color) {
    if (!vpfx_hasHeldLight()) return color;
    float power = clamp(vpfx_HeldLightIntensity, 0.0, 4.0);
    float k = pow(max(1.0 - smoothstep(0.08, 0.86, dot(color, vec3(0.2126, 0.7152, 0.0722))), 0.0), 0.7);
    float a = power * vpfx_HeldLightRadialMask(uv, vpfx_HeldLightRadius), b = power * k;
    vec3 light = vpfx_HeldLightColor, x = color + light * (a * (0.1 + 0.62 * k) + 0.16 * b);
    x += (1.0 - exp(-1.35 * x) - x) * min(0.7, 0.42 * a * k + 0.12 * b);
    return clamp(x * (1.0 + 0.25 * (light - 1.0) * min(0.22, 0.1 * (a + b))), 0.0, 1.0);
}
vec3 vpfx_ColoredLightVolumeOrigin() {
    return floor(vpfx_CameraPos) - vec3(23.5, 12.0, 23.5);
}
vec2 vpfx_ColoredLightVolumeAtlasUv(vec3 voxel) {
    vec3 v = clamp(voxel, vec3(0.0), vec3(30.999, 14.999, 30.999));
    return (vec2(int(v.y) & 3, int(v.y) >> 2) * 32.0 + v.xz + 0.5) / 128.0;
}
vec3 vpfx_DecodeColoredLightVolume(vec3 stored) {
    return log(1.0 - clamp(stored, 0.0, 0.995)) / -0.72;
}
vec3 vpfx_SampleColoredLightVolumeNearest(sampler2D volume, vec3 world) {
    vec3 v = floor((world - vpfx_ColoredLightVolumeOrigin()) / 1.5);
    if (v != clamp(v, vec3(0.0), vec3(31.0, 15.0, 31.0))) return vec3(0.0);
    vec4 sample = textureLod(volume, vpfx_ColoredLightVolumeAtlasUv(v), 0.0);
    return vpfx_DecodeColoredLightVolume(sample.rgb) * max(sample.a, 0.08);
}
vec3 vpfx_SampleColoredLightVolumeTrilinear(sampler2D volume, vec3 world) {
    vec3 v = (world - vpfx_ColoredLightVolumeOrigin()) / 1.5, low = floor(v), sum = vec3(0.0);
    if (low != clamp(low, vec3(0.0), vec3(30.0, 14.0, 30.0))) return sum;
    for (int i = 0; i < 8; ++i) {
        vec3 corner = low + vec3(i & 1, i >> 1 & 1, i >> 2), w = 1.0 - abs(v - corner);
        vec4 texel = textureLod(volume, vpfx_ColoredLightVolumeAtlasUv(corner), 0.0);
        sum += w.x * w.y * w.z * max(texel.a, 0.08) * vpfx_DecodeColoredLightVolume(texel.rgb);
    }
    return sum;
}
)";

/// Finds each `#define` with a value, and each function.
void collectPieces(Prelude& prelude) {
    std::size_t begin = 0;
    for (const std::string_view line : split(prelude.text, '\n')) {
        const Span span{begin, begin + line.size() + 1};
        begin = span.end;
        const std::string_view afterWord = line.substr(line.find(' ') + 1);
        const std::string name(afterWord.substr(0, afterWord.find_first_of(" (")));
        const bool isMacro = line.starts_with("#define ");
        const bool isFunction = name.starts_with("vpfx_") && line.ends_with(") {");
        if (isMacro || isFunction)
            prelude.names.emplace(name, isMacro ? Prelude::Kind::Macro : Prelude::Kind::Function);
        if (isFunction || (isMacro && name != afterWord))
            prelude.pieces.push_back({name, span});
        else if (line == "}")
            prelude.pieces.back().span.end = span.end;
    }
}

} // namespace

Prelude buildPrelude(const VpfxProfile& profile) {
    Prelude prelude;
    std::string members;
    std::string macros;
    const auto addMember = [&](std::string_view type, std::string_view name) {
        members += fmt::format("    {} {};\n", type, name);
        prelude.names.emplace(name, Prelude::Kind::Member);
    };
    for (const VectorMember& member : profile.vectors) {
        addMember("vec4", member.name);
        for (const BlockPart& part : member.parts) {
            if (part.kind != BlockPart::Unnamed)
                macros += fmt::format("#define vpfx_{} ({}.{}{})\n", part.name, member.name, part.components,
                                      part.kind == BlockPart::Flag ? " > 0.5" : "");
            if (!part.alias.empty())
                macros += fmt::format("#define {} vpfx_{}\n", part.alias, part.name);
        }
    }
    for (const MatrixMember& member : profile.matrices) {
        addMember("mat4", member.name);
        if (!member.alias.empty())
            macros += fmt::format("#define {} {}\n", member.alias, member.name);
    }
    prelude.text = fmt::format("#ifndef {0}\n#define {0}\nlayout(std140) uniform {1} {{\n{2}}};\n{3}{4}#endif\n",
                               profile.preludeSwitches.front(), builtinsBlock, members, macros, helpers);
    collectPieces(prelude);
    prelude.names.emplace(builtinsBlock, Prelude::Kind::Member);
    return prelude;
}

} // namespace vpfx
