#include "core/hosts/iris_macros.hpp"

#include "core/hosts/host_words.hpp"
#include "core/port/words.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

struct IrisMacro {
    std::string_view patterns;
    std::string_view value; ///< Empty if they are not defined.
};

// The first row that fits counts.
constexpr auto irisMacros = std::to_array<IrisMacro>({
    {"MC_VERSION", "260200"},
    {"IRIS_VERSION", "11000"},
    {"MC_GL_VERSION MC_GLSL_VERSION", "460"},
    {"MC_RENDER_QUALITY MC_SHADOW_QUALITY", "1.0"},
    {"MC_HAND_DEPTH", "0.125"},
    {"MC_MIPMAP_LEVEL", "4"},
    {"IRIS_TAG_SUPPORT", "2"},
    {"IS_IRIS IRIS_HAS_TRANSLUCENCY_SORTING MC_NORMAL_MAP MC_SPECULAR_MAP", "1"},
    {"MC_OS_WINDOWS MC_GL_VENDOR_OTHER MC_GL_RENDERER_OTHER", "1"},
    {"MC_OS_* MC_GL_VENDOR_* MC_GL_RENDERER_*", ""},
    // The extensions that every GPU has, and those of one maker.
    {"MC_GL_ARB_* MC_GL_EXT_gpu_shader4", "1"},
    {"MC_GL_*", ""},
    // They come with other mods, a resource pack, OptiFine's options, or a feature that is not there.
    {"DISTANT_HORIZONS IRIS_HAS_CONNECTED_TEXTURES MC_TEXTURE_FORMAT_* MC_FXAA_LEVEL MC_ANISOTROPIC_FILTERING "
     "MC_OLD_HAND_LIGHT MC_OLD_LIGHTING IRIS_FEATURE_*",
     ""},
    // A fullscreen program runs in no stage, and the screen is sRGB.
    {"MC_RENDER_STAGE_NONE COLOR_SPACE_SRGB", "0"},
    {"MC_RENDER_STAGE_* COLOR_SPACE_DCI_P3", "1"},
    {"COLOR_SPACE_DISPLAY_P3", "2"},
    {"COLOR_SPACE_REC2020", "3"},
    {"COLOR_SPACE_ADOBE_RGB", "4"},
});

const IrisMacro* irisMacroNamed(std::string_view name) {
    return findIf(irisMacros, [&](const IrisMacro& one) { return fitsPatterns(one.patterns, name); });
}

} // namespace

KnownMacros macrosOfIris(std::string_view text, const IrisFeatures& features) {
    KnownMacros macros = macrosOfOpenGl(text);
    for (const std::string& feature : features)
        macros["IRIS_FEATURE_" + feature] = "1";
    std::set<std::string_view> seen;
    for (const glsl::Token& word : glsl::tokenize(text))
        if (const IrisMacro* known =
                isUpper(word.text[0]) && seen.insert(word.text).second ? irisMacroNamed(word.text) : nullptr)
            macros.emplace(word.text, known->value.empty() ? std::nullopt : std::optional<std::string>(known->value));
    return macros;
}

IrisFeatures harmlessIrisFeatures() {
    return {"BLOCK_EMISSION_ATTRIBUTE", "CAN_DISABLE_WEATHER", "ENTITY_TRANSLUCENT",        "HIGHER_SHADOWCOLOR",
            "PER_BUFFER_BLENDING",      "REVERSED_CULLING",    "SEPARATE_HARDWARE_SAMPLERS"};
}

std::set<std::string> unknownIrisMacrosIn(std::string_view text) {
    std::set<std::string> unknown;
    const std::vector<glsl::Directive> directives = directivesOf(text);
    for (const glsl::Directive& directive : directives)
        if (directive.name.starts_with("if") || directive.name == "elif")
            for (const glsl::Token& word : directive.arguments)
                if (fitsPatterns("MC_* IRIS_*", word.text) && !irisMacroNamed(word.text))
                    unknown.emplace(word.text);
    for (const glsl::Directive& directive : directives)
        if (directive.name == "define")
            unknown.erase(std::string(textAt(directive.arguments, 0)));
    return unknown;
}

} // namespace vpfx::port
