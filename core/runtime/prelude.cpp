#include "core/runtime/prelude.hpp"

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
    return 1.0 - smoothstep(0.0, max(radius, 0.001), distance(uv, vec2(0.68, 0.72)));
}
vec3 vpfx_applyHeldLightGlow(vec2 uv, vec3 color) {
    if (!vpfx_hasHeldLight()) return color;
    float dark = 1.0 - clamp(dot(color, vec3(0.333)), 0.0, 1.0);
    return color + vpfx_HeldLightColor * (0.3 * dark * dark * vpfx_HeldLightIntensity * vpfx_HeldLightRadialMask(uv, vpfx_HeldLightRadius));
}
vec3 vpfx_ColoredLightVolumeOrigin() {
    return (floor(vpfx_CameraPos / 1.5) - vec3(16.0, 8.0, 16.0)) * 1.5;
}
vec2 vpfx_ColoredLightVolumeAtlasUv(vec3 voxel) {
    vec3 v = floor(voxel);
    return (vec2(mod(v.y, 4.0), floor(v.y / 4.0)) * 32.0 + v.xz + 0.5) / 128.0;
}
vec3 vpfx_DecodeColoredLightVolume(vec3 stored) {
    return log(max(1.0 - stored, 0.001)) / -0.72;
}
vec3 vpfx_SampleColoredLightVolumeNearest(sampler2D volume, vec3 world) {
    vec3 v = floor((world - vpfx_ColoredLightVolumeOrigin()) / 1.5);
    if (v != clamp(v, vec3(0.0), vec3(31.0, 15.0, 31.0))) return vec3(0.0);
    vec3 sample = textureLod(volume, vpfx_ColoredLightVolumeAtlasUv(v), 0.0).rgb;
    return vpfx_DecodeColoredLightVolume(sample);
}
vec3 vpfx_SampleColoredLightVolumeTrilinear(sampler2D volume, vec3 world) {
    vec3 origin = vpfx_ColoredLightVolumeOrigin(), v = (world - origin) / 1.5, sum = vec3(0.0);
    if (v != clamp(v, vec3(0.0), vpfx_ColoredLightVolumeSize)) return sum;
    for (int i = 0; i < 8; ++i) {
        vec3 centre = floor(v - 0.5) + 0.5 + vec3(i & 1, i >> 1 & 1, i >> 2), w = 1.0 - abs(v - centre);
        sum += w.x * w.y * w.z * vpfx_SampleColoredLightVolumeNearest(volume, origin + centre * 1.5);
    }
    return sum;
}
)";

/// Adds the name that each `#define` and each function header declares.
void collectNames(Prelude& prelude) {
    for (const std::string_view line : split(prelude.text, '\n')) {
        const std::string_view afterWord = line.substr(line.find(' ') + 1);
        const std::string_view name = afterWord.substr(0, afterWord.find_first_of(" ("));
        if (line.starts_with("#define "))
            prelude.names.emplace(name, Prelude::Kind::Macro);
        else if (name.starts_with("vpfx_") && line.ends_with(") {"))
            prelude.names.emplace(name, Prelude::Kind::Function);
    }
}

Prelude buildPrelude(const Profile& profile) {
    Prelude prelude;
    std::string members;
    std::string macros;
    const auto addMember = [&](std::string_view type, std::string_view name, std::size_t size) {
        members += fmt::format("    {} {};\n", type, name);
        prelude.names.emplace(name, Prelude::Kind::Member);
        prelude.offsets.emplace(name, prelude.blockSize);
        prelude.blockSize += size;
    };
    for (const VectorMember& member : profile.vectors) {
        addMember("vec4", member.name, 16);
        for (const Lane& lane : member.lanes) {
            if (lane.kind != Lane::Unnamed)
                macros += fmt::format("#define vpfx_{} ({}.{}{})\n", lane.name, member.name, lane.parts,
                                      lane.kind == Lane::Flag ? " > 0.5" : "");
            if (!lane.alias.empty())
                macros += fmt::format("#define {} vpfx_{}\n", lane.alias, lane.name);
        }
    }
    for (const MatrixMember& member : profile.matrices) {
        addMember("mat4", member.name, 64);
        if (!member.alias.empty())
            macros += fmt::format("#define {} {}\n", member.alias, member.name);
    }
    prelude.text = fmt::format("#ifndef {0}\n#define {0}\nlayout(std140) uniform {1} {{\n{2}}};\n{3}{4}#endif\n",
                               profile.preludeSwitches.front(), builtinsBlock, members, macros, helpers);
    collectNames(prelude);
    prelude.names.emplace(builtinsBlock, Prelude::Kind::Member);
    return prelude;
}

} // namespace

const Prelude& currentPrelude() {
    static const Prelude prelude = buildPrelude(currentProfile());
    return prelude;
}

} // namespace vpfx
