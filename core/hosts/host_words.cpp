#include "core/hosts/host_words.hpp"

#include "core/hosts/formula.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

// In upper case, as their readers look them up.
constexpr auto cubeWords = std::to_array<HostWord>({
    {HostWord::Read, "TITLE LUT_1D_SIZE LUT_3D_SIZE DOMAIN_MIN DOMAIN_MAX LUT_1D_INPUT_RANGE LUT_3D_INPUT_RANGE "
                     "LUT_IN_VIDEO_RANGE LUT_OUT_VIDEO_RANGE"},
});
constexpr auto isfHeaderWords = std::to_array<HostWord>({
    {HostWord::Read, "ISFVSN CREDIT DESCRIPTION LICENSE INPUTS PASSES IMPORTED PERSISTENT_BUFFERS"},
    {HostWord::Harmless, "VSN CATEGORIES KEYWORDS TAGS"},
    {HostWord::Differs, "GENERATORS", "gives values that change over time"},
});
constexpr auto isfInputWords = std::to_array<HostWord>({
    {HostWord::Read, "NAME TYPE DEFAULT MIN MAX LABEL LABELS VALUES"},
    {HostWord::Harmless, "IDENTITY DESCRIPTION FLAGS"},
});
constexpr auto isfPassWords = std::to_array<HostWord>({
    {HostWord::Read, "TARGET PERSISTENT FLOAT WIDTH HEIGHT"},
    {HostWord::Harmless, "NAME DESCRIPTION"},
    {HostWord::Differs, "MAIN", "names the function that the pass starts at", "main"},
});
constexpr auto isfImageWords = std::to_array<HostWord>({
    {HostWord::Read, "NAME PATH"},
    {HostWord::Harmless, "TYPE"},
});

// A preset's other keys are its textures and its parameters.
constexpr auto libretroWords = std::to_array<HostWord>({
    {HostWord::Read,
     "shaders shader# filter_linear# wrap_mode# mipmap_input# alias# frame_count_mod# float_framebuffer# "
     "srgb_framebuffer# feedback_pass "
     "scale_type# scale_type_x# scale_type_y# scale# scale_x# scale_y# textures *_linear *_wrap_mode *_mipmap"},
    {HostWord::Harmless, "parameters"},
    // RetroArch does not read these, though many presets have them.
    {HostWord::Harmless, "texture_wrap_mode# filter_overlay *_repeat"},
    {HostWord::Differs, "imports import_script import_script_class", "takes values from the emulated game's memory"},
});

// Of a tab, an input or a sampler.
constexpr auto shadertoyWords = std::to_array<HostWord>({
    {HostWord::Read, "name type ctype code inputs outputs id channel filepath src sampler filter wrap vflip"},
    {HostWord::Harmless, "description previewfilepath published internal"},
    {HostWord::Differs, "srgb", "turns a picture's colours linear as it is read", "false"},
});

constexpr std::string_view changesWorld = "changes how the game draws the world";
constexpr std::string_view changesShadowMap = "changes the shadow map";
constexpr auto irisPropertyWords = std::to_array<HostWord>({
    {HostWord::Read, "uniform.* variable.* texture.* customTexture.* size.buffer.* program.*.enabled profile.* scale.* "
                     "flip.* blend.* iris.features.optional"},
    // The menu, and what the pack needs of Iris.
    {HostWord::Harmless, "screen screen.* sliders version.* iris.features.required supportsColorCorrection"},
    // Iris does not read these here, though many packs have them.
    {HostWord::Harmless, "name author version description block.# item.# entity.#"},
    // For programs that are not ported. Those are listed themselves.
    {HostWord::Harmless, "alphaTest.* oldLighting oldHandLight dynamicHandLight separateAo separateEntityDraws "
                         "particles.* backFace.* voxelizeLightBlocks "
                         "indirect.* allowConcurrentCompute image.* bufferObject.* dhClouds dhShadow.enabled"},
    // What is left out of sight, or drawn over the finished picture.
    {HostWord::Harmless,
     "frustum.culling occlusion.culling shadow.culling prepareBeforeShadow vignette underwaterOverlay"},
    {HostWord::Differs, "sun moon stars sky weather", changesWorld, "true"},
    {HostWord::Differs, "clouds", changesWorld, "default"},
    {HostWord::Differs, "skipAllRendering rain.depth beacon.beam.depth", changesWorld, "false"},
    {HostWord::ChangesShadows,
     "shadow.enabled shadowTerrain shadowTranslucent shadowEntities shadowBlockEntities shadowPlayer", changesShadowMap,
     "true"},
    {HostWord::ChangesShadows, "shadowLightBlockEntities", changesShadowMap, "false"},
});
// Any other constant is the shader's own.
constexpr auto irisConstantWords = std::to_array<HostWord>({
    {HostWord::Read, "*Format *Clear *ClearColor *MipmapEnabled noiseTextureResolution sunPathRotation"},
    // How values fade, which is listed where they are used.
    {HostWord::Harmless, "centerDepthHalflife drynessHalflife wetnessHalflife eyeBrightnessHalflife"},
    {HostWord::Harmless, "workGroups workGroupsRender voxelDistance superSamplingLevel shadowIntervalSize "
                         "shadowDistanceRenderMul entityShadowDistanceMul "
                         "shadowHardwareFiltering* shadowtex*Nearest shadow#MinMagNearest shadowcolor#* shadowColor#* "
                         "generateShadowColorMipmap"},
    {HostWord::Differs, "ambientOcclusionLevel", changesWorld, "1"},
    {HostWord::ChangesShadows, "shadowMapResolution shadowDistance shadowMapFov shadowNearPlane shadowFarPlane",
     changesShadowMap},
    {HostWord::ChangesShadows, "generateShadowMipmap shadowtex*Mipmap", changesShadowMap, "false"},
});
// Iris loads programs by these names alone.
constexpr auto irisProgramWords = std::to_array<HostWord>({
    {HostWord::Read,
     "begin begin# prepare prepare# deferred deferred# composite composite# final gbuffers_* shadow shadow_*"},
    // They draw only the shadow's colours, or only with another mod.
    {HostWord::Harmless, "shadowcomp shadowcomp# dh_* clrwl_*"},
});

// In any of the effect's objects, and of a program's JSON in the older formats.
constexpr auto minecraftWords = std::to_array<HostWord>({
    {HostWord::Read, "targets passes width height persistent clear_color vertex_shader fragment_shader output inputs "
                     "uniforms sampler_name bilinear "
                     "target use_depth_buffer location type value name values intarget outtarget auxtargets id "
                     "use_linear_filter program"},
    {HostWord::Harmless, "$schema *comment*"},
});

std::span<const HostWord> wordsIn(WordList list) {
    switch (list) {
    case WordList::Cube: return cubeWords;
    case WordList::IsfHeader: return isfHeaderWords;
    case WordList::IsfInput: return isfInputWords;
    case WordList::IsfPass: return isfPassWords;
    case WordList::IsfImage: return isfImageWords;
    case WordList::LibretroPreset: return libretroWords;
    case WordList::Shadertoy: return shadertoyWords;
    case WordList::IrisProperty: return irisPropertyWords;
    case WordList::IrisConstant: return irisConstantWords;
    case WordList::IrisProgram: return irisProgramWords;
    case WordList::MinecraftEffect: break;
    }
    return minecraftWords;
}

bool fitsPattern(std::string_view pattern, std::string_view word) {
    const std::size_t sign = pattern.find_first_of("#*");
    if (sign == npos)
        return pattern == word;
    if (!word.starts_with(pattern.substr(0, sign)))
        return false;
    const std::string_view rest = pattern.substr(sign + 1);
    word.remove_prefix(sign);
    if (pattern[sign] == '#') {
        const std::size_t digits = std::min(word.find_first_not_of("0123456789"), word.size());
        return digits > 0 && fitsPattern(rest, word.substr(digits));
    }
    for (std::size_t skipped = 0; skipped < word.size() && !rest.empty(); ++skipped)
        if (fitsPattern(rest, word.substr(skipped)))
            return true;
    return rest.empty();
}

} // namespace

bool fitsPatterns(std::string_view patterns, std::string_view word) {
    return anyOf(split(patterns, ' '), [&](std::string_view pattern) { return fitsPattern(pattern, word); });
}

const HostWord* lookUp(WordList list, std::string_view word) {
    return findIf(wordsIn(list), [&](const HostWord& one) { return fitsPatterns(one.patterns, word); });
}

bool HostWord::isUsual(std::string_view value) const {
    const std::optional<double> number = leadingNumber(value);
    return allOf(split(value, ' '), [&](std::string_view part) { return part == usual; }) ||
           (number && number == leadingNumber(usual));
}

void listIfLost(WordList list, std::string_view word, std::string_view value, std::string_view where, Effect& effect) {
    const HostWord* known = lookUp(list, word);
    if (!known)
        effect.addGap(
            fmt::format("{} in {} is not known here, and was left out. Compare the picture with the original's",
                        quote(word), quote(where)));
    else if (known->kind == HostWord::Differs && !known->isUsual(value))
        effect.addGap(fmt::format("{} in {} {}, which a VPFX pack cannot do, so it was left out", quote(word),
                                  quote(where), known->effect));
}

} // namespace vpfx::port
