#include "core/formats/vpfx/vpfx_profile.hpp"

#include "core/formats/vpfx/loader.hpp"
#include "core/formats/vpfx/vpfx_format.hpp"
#include "core/profile/shaderc.hpp"
#include "core/text/strings.hpp"

#include <array>
#include <stdexcept>

namespace vpfx {

namespace {

constexpr std::size_t vectorBytes = 16;
constexpr std::size_t matrixBytes = 64;

constexpr std::string_view globalsText = R"(layout(std140) uniform Globals {
    ivec3 CameraBlockPos;
    vec3 CameraOffset;
    vec2 ScreenSize;
    float GlintAlpha;
    float GameTime;
    int MenuBlurRadius;
    int UseRgss;
};
)";

std::vector<VectorMember> vectorMembers() {
    constexpr auto plain = BlockPart::Plain;
    return {
        {"vpfx_TimeInfo", {{"Time", "x"}, {"DeltaTime", "y"}, {"GameTime", "z"}, {"FrameIndex", "w"}}},
        {"vpfx_ViewInfo", {{"CameraPos", "xyz"}, {"RainStrength", "w"}}},
        {"vpfx_SceneInfo", {{"ViewSize", "xy"}, {"InvViewSize", "zw"}}},
        {"vpfx_ShadowInfo", {{"ZNear", "x"}, {"ZFar", "y"}, {"ShadowMapSize", "z"}, {"ShadowBias", "w"}}},
        {"vpfx_FogColorInfo", {{"FogColor", "xyzw"}}},
        {"vpfx_FogDistanceInfoA",
         {{"FogStart", "x", plain, "fogStart"},
          {"FogEnd", "y", plain, "fogEnd"},
          {"RenderDistanceFog", "zw", BlockPart::Unnamed}}},
        {"vpfx_FogDistanceInfoB",
         {{"SkyFogEnd", "x"}, {"CloudFogEnd", "y"}, {"FogKind", "z"}, {"HeldLightRadius", "w"}}},
        {"vpfx_SkyColorInfo", {{"SkyColor", "xyz", plain, "skyColor"}, {"IsDay", "w", BlockPart::Flag}}},
        {"vpfx_CelestialAngleInfo",
         {{"SunAngle", "x", plain, "sunAngle"},
          {"MoonAngle", "y", plain, "moonAngle"},
          {"ShadowAngle", "z", plain, "shadowAngle"},
          {"HeldLightEnabled", "w", BlockPart::Flag}}},
        // The three spare components make up vpfx_HeldLightColor.
        {"vpfx_SunPositionInfo", {{"SunPosition", "xyz", plain, "sunPosition"}}},
        {"vpfx_MoonPositionInfo", {{"MoonPosition", "xyz", plain, "moonPosition"}}},
        {"vpfx_ShadowLightPositionInfo", {{"ShadowLightPosition", "xyz", plain, "shadowLightPosition"}}},
        {"vpfx_UpPositionInfo", {{"UpPosition", "xyz", plain, "upPosition"}, {"HeldLightIntensity", "w"}}},
    };
}

std::vector<MatrixMember> matrixMembers() {
    return {
        {"gbufferProjection", "vpfx_ProjectionMatrix"},
        {"vpfx_InverseProjectionMatrix", "gbufferProjectionInverse"},
        {"gbufferPreviousProjection", "vpfx_PreviousProjectionMatrix"},
        {"vpfx_PreviousInverseProjectionMatrix", "gbufferPreviousProjectionInverse"},
        {"gbufferModelView", "vpfx_ViewRotationMatrix"},
        {"vpfx_InverseViewRotationMatrix", "gbufferModelViewInverse"},
        {"gbufferPreviousModelView", "vpfx_PreviousViewRotationMatrix"},
        {"vpfx_PreviousInverseViewRotationMatrix", "gbufferPreviousModelViewInverse"},
        {"vpfx_ViewProjectionMatrix", ""},
        {"vpfx_InverseViewProjectionMatrix", ""},
        {"shadowModelView", "vpfx_ShadowViewMatrix"},
        {"vpfx_InverseShadowViewMatrix", "shadowModelViewInverse"},
        {"shadowProjection", "vpfx_ShadowProjectionMatrix"},
        {"vpfx_InverseShadowProjectionMatrix", "shadowProjectionInverse"},
        {"vpfx_ShadowViewProjectionMatrix", "shadowViewProjection"},
    };
}

std::map<std::string_view, std::string_view> fieldsByAliasOf(const VpfxProfile& profile) {
    std::map<std::string_view, std::string_view> fields;
    for (const MatrixMember& matrix : profile.matrices) {
        const bool isPrefixed = matrix.name.starts_with(profile.builtinPrefix);
        const std::string_view field = (isPrefixed ? matrix.name : matrix.alias).substr(profile.builtinPrefix.size());
        if (!matrix.alias.empty())
            fields.emplace(isPrefixed ? matrix.alias : matrix.name, field);
    }
    for (const VectorMember& member : profile.vectors)
        for (const BlockPart& part : member.parts)
            if (!part.alias.empty())
                fields.emplace(part.alias, part.name);
    return fields;
}

FrameBlock builtinsLayout(const VpfxProfile& profile) {
    FrameBlock block{builtinsBlock, profile.vectors.size() * vectorBytes + profile.matrices.size() * matrixBytes, {}};
    for (const VectorMember& member : profile.vectors)
        for (const BlockPart& part : member.parts)
            block.members.push_back({std::string(part.name), profile.offsetOf(member, part)});
    for (const MatrixMember& member : profile.matrices)
        block.members.push_back({profile.fieldOf(member.name), profile.offsetOf(member.name)});
    constexpr std::array heldColourIn{"vpfx_SunPositionInfo", "vpfx_MoonPositionInfo", "vpfx_ShadowLightPositionInfo"};
    for (std::size_t channel = 0; channel < heldColourIn.size(); ++channel)
        block.members.push_back({.field = "HeldLightColor",
                                 .offset = profile.offsetOf(heldColourIn[channel]) + 3 * sizeof(float),
                                 .firstComponent = channel,
                                 .components = 1});
    return block;
}

FrameBlock globalsLayout(const VpfxProfile& profile) {
    FrameBlock block{globalsBlock, 64, {}};
    for (const auto& [name, offset] : profile.globalsOffsets)
        block.members.push_back(memberOfGlobals(name, offset));
    return block;
}

void describeLoader(VpfxProfile& profile) {
    profile.capabilities = {"scene_color", "scene_depth", "shadow_depth", "custom_targets", "compute"};
    profile.lacks = {"compute"};
    profile.unselectableIds = {"auto", "builtin", "none", "builtin_debug_pack"};
    profile.autoSkipWords = {"error", "broken", "negative", "invalid", "missing",    "failure",
                             "fail_", "fail-",  "no_auto",  "no-auto", "diagnostic", "testpack"};
    profile.notOnFallback = {"minecraft:scene_depth", "minecraft:shadow_depth"};
    profile.idsThatBreakFallback = {"minecraft", modNamespace};
    profile.fallbackTargetWords = {"depth", "shadow"};
    profile.deepestInclude = 32;
    profile.shaderLoading = LoadOrder(loader::ShaderFiles);
}

void describeShaders(VpfxProfile& profile) {
    profile.preludeSwitches = {"VPFX_BUILTIN_UNIFORMS", "uniform VpfxBuiltins"};
    profile.firstVersionWithSample = 400;
    profile.vectors = vectorMembers();
    profile.matrices = matrixMembers();
    profile.prelude = buildPrelude(profile);
    profile.injectedDefines = openGlIndexDefines;
    profile.imports = {{"globals.glsl", globalsBlock, globalsText, 330},
                       {"fog.glsl", "Fog", "", 330},
                       {"light.glsl", "Lighting", "", 330},
                       {"projection.glsl", "Projection", "", 330},
                       {"dynamictransforms.glsl", "DynamicTransforms", "", 330},
                       {"chunksection.glsl", "ChunkSection", "", 330},
                       {"animation_sprite.glsl", "SpriteAnimationInfo", "", 330},
                       {"matrix.glsl", "", "", 330},
                       {"sample_lightmap.glsl", "", "", 330}};
    profile.ownDirectives = {"moj_import"};
    profile.builtins = vpfxBuiltins();
    profile.builtinPrefix = "vpfx_";
    profile.fieldsByAlias = fieldsByAliasOf(profile);
}

void describePasses(VpfxProfile& profile) {
    profile.builtinTargets = {{mainTarget, ImageKind::Screen},
                              {sceneColorTarget, ImageKind::SceneColor},
                              {sceneDepthTarget, ImageKind::SceneDepth},
                              {shadowDepthTarget, ImageKind::ShadowDepth},
                              {"minecraft:scene_depth", ImageKind::SceneDepth},
                              {"minecraft:shadow_depth", ImageKind::ShadowDepth}};
    profile.builtinTextures = {{lightVolumeTexture, ImageKind::LightVolume}};
    profile.globalsOffsets = {{"CameraBlockPos", 0}, {"CameraOffset", 16},   {"ScreenSize", 32}, {"GlintAlpha", 40},
                              {"GameTime", 44},      {"MenuBlurRadius", 48}, {"UseRgss", 52}};
    profile.frameBlocks = {builtinsLayout(profile), globalsLayout(profile)};
    profile.sizesBlock = samplerInfoBlock;

    profile.shadowMapSize = 8192;
}

VpfxProfile makeProfile() {
    VpfxProfile profile;
    profile.format = &vpfxFormat();
    profile.name = "VPFX 1.15.7 on Minecraft 26.2";
    profile.compilesLike = profile.name;
    profile.hasValidator = true;
    profile.checksInputNames = true;
    profile.advised = {"vpfx_ViewSize", "vpfx_InvViewSize", "vpfx_Time", "gl_VertexID",
                       "#moj_import <minecraft:globals.glsl>"};
    describeLoader(profile);
    describeShaders(profile);
    describePasses(profile);
    describeShaderc(profile);
    return profile;
}

} // namespace

const VpfxProfile& vpfxProfile() {
    static const VpfxProfile profile = makeProfile();
    return profile;
}

const VpfxProfile& asVpfx(const Profile& profile) {
    if (profile.format != &vpfxFormat())
        throw std::invalid_argument("this is not a profile of VPFX");
    return static_cast<const VpfxProfile&>(profile);
}

std::size_t VpfxProfile::offsetOf(std::string_view member) const {
    const auto isIt = [&](const auto& one) { return one.name == member; };
    if (const VectorMember* vector = findIf(vectors, isIt))
        return static_cast<std::size_t>(vector - vectors.data()) * vectorBytes;
    return vectors.size() * vectorBytes +
           static_cast<std::size_t>(findIf(matrices, isIt) - matrices.data()) * matrixBytes;
}

std::size_t VpfxProfile::offsetOf(const VectorMember& member, const BlockPart& part) const {
    return offsetOf(member.name) + sizeof(float) * std::string_view("xyzw").find(part.components[0]);
}

std::string_view capabilityFor(ImageKind kind) {
    switch (kind) {
    case ImageKind::Screen:
    case ImageKind::SceneColor: return "scene_color";
    case ImageKind::SceneDepth: return "scene_depth";
    case ImageKind::ShadowDepth: return "shadow_depth";
    case ImageKind::Target:
    case ImageKind::TargetDepth: return "custom_targets";
    case ImageKind::LightVolume:
    case ImageKind::ClearedDepth:
    case ImageKind::Layer:
    case ImageKind::LayerDepth:
    case ImageKind::Texture: break;
    }
    return "";
}

} // namespace vpfx
