#include "core/runtime/profile.hpp"

#include "core/text/strings.hpp"

#include <stdexcept>

namespace vpfx {

namespace {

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
    constexpr auto plain = Lane::Plain;
    return {
        {"vpfx_TimeInfo", {{"Time", "x"}, {"DeltaTime", "y"}, {"GameTime", "z"}, {"FrameIndex", "w"}}},
        {"vpfx_ViewInfo", {{"CameraPos", "xyz"}, {"RainStrength", "w"}}},
        {"vpfx_SceneInfo", {{"ViewSize", "xy"}, {"InvViewSize", "zw"}}},
        {"vpfx_ShadowInfo", {{"ZNear", "x"}, {"ZFar", "y"}, {"ShadowMapSize", "z"}, {"ShadowBias", "w"}}},
        {"vpfx_FogColorInfo", {{"FogColor", "xyzw"}}},
        {"vpfx_FogDistanceInfoA",
         {{"FogStart", "x", plain, "fogStart"},
          {"FogEnd", "y", plain, "fogEnd"},
          {"RenderDistanceFog", "zw", Lane::Unnamed}}},
        {"vpfx_FogDistanceInfoB",
         {{"SkyFogEnd", "x"}, {"CloudFogEnd", "y"}, {"FogKind", "z"}, {"HeldLightRadius", "w"}}},
        {"vpfx_SkyColorInfo", {{"SkyColor", "xyz", plain, "skyColor"}, {"IsDay", "w", Lane::Flag}}},
        {"vpfx_CelestialAngleInfo",
         {{"SunAngle", "x", plain, "sunAngle"},
          {"MoonAngle", "y", plain, "moonAngle"},
          {"ShadowAngle", "z", plain, "shadowAngle"},
          {"HeldLightEnabled", "w", Lane::Flag}}},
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

constexpr bool isIdChar(char c) {
    return (isWordChar(c) && !isUpper(c)) || c == '.' || c == '-';
}

Profile firstProfile() {
    Profile profile{
        .name = "VPFX 1.15.7 on Minecraft 26.2",
        .howToPlay =
            "To play, put the zip, unopened, in the `shaderpacks` folder of the game's folder, and take out any "
            "older zip of this pack. In the game, F7 opens the menu of packs, and F8 switches the effect on and "
            "off. If the game is running, press F10 and then F3+T: F10 alone does not load a new or changed "
            "shader.",
        .capabilities = {"scene_color", "scene_depth", "shadow_depth", "custom_targets", "compute"},
        .lacks = {"compute"},
        .builtinTargets = {{mainTarget, "scene_color", true},
                           {sceneColorTarget, "scene_color", true},
                           {"vulkanpostfx:scene_depth", "scene_depth", true},
                           {shadowDepthTarget, "shadow_depth", true},
                           {"minecraft:scene_depth", "scene_depth", false},
                           {"minecraft:shadow_depth", "shadow_depth", false}},
        .unselectableIds = {"auto", "builtin", "none", "builtin_debug_pack"},
        .idsThatBreakFallback = {"minecraft", modNamespace},
        .autoSkipWords = {"error", "broken", "negative", "invalid", "missing", "failure", "fail_", "fail-", "no_auto",
                          "no-auto", "diagnostic", "testpack"},
        .fallbackTargetWords = {"depth", "shadow"},
        .preludeSwitches = {"VPFX_BUILTIN_UNIFORMS", "uniform VpfxBuiltins"},
        .vectors = vectorMembers(),
        .matrices = matrixMembers(),
        .imports = {{"globals.glsl", globalsBlock, globalsText, 330},
                    {"fog.glsl", "Fog", "", 330},
                    {"light.glsl", "Lighting", "", 330},
                    {"projection.glsl", "Projection", "", 330},
                    {"dynamictransforms.glsl", "DynamicTransforms", "", 330},
                    {"chunksection.glsl", "ChunkSection", "", 330},
                    {"animation_sprite.glsl", "SpriteAnimationInfo", "", 330},
                    {"matrix.glsl", "", "", 330},
                    {"sample_lightmap.glsl", "", "", 330}},
        .globalsOffsets = {{"CameraBlockPos", 0},
                           {"CameraOffset", 16},
                           {"ScreenSize", 32},
                           {"GlintAlpha", 40},
                           {"GameTime", 44},
                           {"MenuBlurRadius", 48},
                           {"UseRgss", 52}},
        .newerExtensions = {"GL_ARB_conservative_depth",
                            "GL_ARB_shading_language_include",
                            "GL_ARM_tensors",
                            "GL_EXT_bfloat16",
                            "GL_EXT_conservative_depth",
                            "GL_EXT_control_flow_attributes2",
                            "GL_EXT_descriptor_heap",
                            "GL_EXT_draw_instanced",
                            "GL_EXT_expect_assume",
                            "GL_EXT_float_e4m3",
                            "GL_EXT_float_e5m2",
                            "GL_EXT_integer_dot_product",
                            "GL_EXT_long_vector",
                            "GL_EXT_maximal_reconvergence",
                            "GL_EXT_nontemporal_keyword",
                            "GL_EXT_shader_64bit_indexing",
                            "GL_EXT_shader_quad_control",
                            "GL_EXT_shader_tile_image",
                            "GL_EXT_spec_constant_composites",
                            "GL_EXT_texture_array",
                            "GL_EXT_texture_offset_non_const",
                            "GL_EXT_texture_shadow_lod",
                            "GL_EXT_uniform_buffer_unsized_array",
                            "GL_KHR_cooperative_matrix",
                            "GL_KHR_shader_subgroup_rotate",
                            "GL_NV_gpu_shader5",
                            "GL_QCOM_image_processing",
                            "GL_QCOM_image_processing2"},
        .injectedDefines = "#define gl_VertexID gl_VertexIndex\n#define gl_InstanceID gl_InstanceIndex\n",
        .deepestInclude = 32,
        .promisedSamplers = 16,
        .lowestVersion = 140,
        .firstVersionWithSample = 400,
        .compilerLimits = {8, 16, 16, 256, 15, 8},
        .compilerRelease = 16,
        .newerFunctions = {"fma",
                           "frexp",
                           "ldexp",
                           "bitCount",
                           "bitfieldExtract",
                           "bitfieldInsert",
                           "bitfieldReverse",
                           "findLSB",
                           "findMSB",
                           "uaddCarry",
                           "usubBorrow",
                           "umulExtended",
                           "imulExtended",
                           "packUnorm2x16",
                           "unpackUnorm2x16",
                           "packUnorm4x8",
                           "unpackUnorm4x8",
                           "packSnorm4x8",
                           "unpackSnorm4x8",
                           "floatBitsToInt",
                           "floatBitsToUint",
                           "intBitsToFloat",
                           "uintBitsToFloat",
                           "interpolateAtCentroid",
                           "interpolateAtSample",
                           "interpolateAtOffset",
                           "textureGather",
                           "textureGatherOffset",
                           "textureGatherOffsets"},
        .takenFunctions = {"fma", "bitCount", "bitfieldExtract"},
        .promisedVaryings = 16,
        .shadowMapSize = 8192,
        .reference = builtinReference(),
    };
    profile.prelude = buildPrelude(profile);
    return profile;
}

} // namespace

const Profile& defaultProfile() {
    static const Profile profile = firstProfile();
    return profile;
}

const Profile& profileNamed(std::string_view name) {
    if (name != defaultProfile().name)
        throw std::invalid_argument("there is no such profile");
    return defaultProfile();
}

const Builtin* Profile::offers(std::string_view builtinName) const {
    return findIf(reference, [&](const Builtin& one) {
        return one.name == builtinName || (!one.alias.empty() && one.alias == builtinName);
    });
}

const BuiltinTarget* Profile::builtin(std::string_view id) const {
    return findIf(builtinTargets, [&](const BuiltinTarget& target) { return target.id == id; });
}

bool isPackId(std::string_view text) {
    return text.size() >= 3 && text.size() <= 64 && allOf(text, isIdChar);
}

bool isTargetId(std::string_view text) {
    const std::size_t colon = text.find(':');
    return colon != npos && colon > 0 && allOf(text.substr(0, colon), isIdChar) &&
           isResourcePath(text.substr(colon + 1));
}

bool isIdentifier(std::string_view text) {
    return !text.empty() && !isDigit(text[0]) && allOf(text, isWordChar);
}

bool isResourcePath(std::string_view text) {
    return !text.empty() && allOf(text, [](char c) { return isIdChar(c) || c == '/'; });
}

bool isPathForNewFile(std::string_view text) {
    const auto isPlainName = [](std::string_view part) { return !part.empty() && !part.starts_with('.'); };
    return isResourcePath(text) && !contains(text, "..") && allOf(split(text, '/'), isPlainName);
}

std::string asResourcePath(std::string_view text) {
    std::string result;
    for (const char c : lower(text))
        if (isIdChar(c) || c == '/')
            result += c;
        else if (!result.ends_with('_'))
            result += '_';
    return result;
}

std::string asPackId(std::string_view text) {
    std::string id = asResourcePath(replaceAll(trim(text), "/", "_"));
    id = id.substr(std::min(id.find_first_not_of("_.-"), id.size()), 64);
    id.erase(id.find_last_not_of("_.-") + 1);
    return id.empty() ? "my_pack" : id.size() < 3 ? id + "_pack" : id;
}

} // namespace vpfx
