#include "core/convert/picture_layouts.hpp"

#include "core/port/effect.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// What one kind of layout adds to the include.
struct KindText {
    std::string_view name;
    std::string_view meaning;
    std::string_view helpers{};
    // A line for each of these functions.
    std::string_view size{};
    std::string_view fetch{};
    std::string_view sample{};
    std::string_view gather{};
};

constexpr std::string_view cornerHelpers = R"(
// In pixels.
vec2 vpfx_cornerSize(float scale) {
    return max(floor(ScreenSize * scale + 0.5), 1.0);
}

// Where a point of the picture lies in its target. It keeps a smooth read from reaching past the edge.
vec2 vpfx_placeInCorner(vec2 uv, float scale) {
    vec2 share = vpfx_cornerSize(scale) / ScreenSize, halfTexel = 0.5 / ScreenSize;
    return min(max(uv * share, halfTexel), share - halfTexel);
}
)";

constexpr std::string_view seamHelpers = R"(
// Within half a texel of an edge, it blends in the opposite edge.
vec4 vpfx_readAcrossSeams(sampler2D image, vec2 uv) {
    vec2 share = max(0.5 - min(uv, 1.0 - uv) * vec2(textureSize(image, 0)), 0.0);
    vec4 colour = textureLod(image, uv, 0.0);
    if (share.x + share.y == 0.0) return colour;
    vec2 opposite = step(uv, vec2(0.5));
    vec4 thisRow = mix(colour, textureLod(image, vec2(opposite.x, uv.y), 0.0), share.x);
    vec4 otherRow = mix(textureLod(image, vec2(uv.x, opposite.y), 0.0), textureLod(image, opposite, 0.0), share.x);
    return mix(thisRow, otherRow, share.y);
}
)";

constexpr std::string_view depthHelpers = R"(
vec4 vpfx_oppositeDepth(vec4 stored) {
    return vec4(1.0 - stored.r, stored.gba);
}
)";

constexpr std::string_view wrappedTexel = "texel = ivec2(mod(vec2(texel) + 0.5, vec2(size)));";

constexpr auto kindTexts = std::to_array<KindText>({
    {.name = "AsItIs", .meaning = "It fills the image."},
    {.name = "InCorner",
     .meaning = "It takes this share of a target's width and height, from the bottom left.",
     .helpers = cornerHelpers,
     .size = "return ivec2(vpfx_cornerSize(how.scale));",
     .sample = "uv = vpfx_placeInCorner(uv, how.scale);"},
    {.name = "Tiled", .meaning = "It repeats.", .sample = "uv = fract(uv);", .gather = wrappedTexel},
    {.name = "TiledSmooth",
     .meaning = "It repeats, and its input is `bilinear`.",
     .helpers = seamHelpers,
     .sample = "return vpfx_readAcrossSeams(image, fract(uv));",
     .gather = wrappedTexel},
    {.name = "OppositeDepth",
     .meaning = "It is depth, which this game stores the other way round than the shader expects.",
     .helpers = depthHelpers,
     .fetch = "return vpfx_oppositeDepth(texelFetch(image, texel, level));",
     .sample = "return vpfx_oppositeDepth(textureLod(image, uv, 0.0));"},
});

/// One overload. Each calls only those before it. No image has mipmaps, so levels and gradients change nothing.
struct LayoutFunction {
    std::string_view name;
    std::string_view result;
    std::string_view parameters; ///< After the sampler and its layout.
    std::string_view value;
    std::string_view KindText::*linesOfKinds = nullptr;
    std::string_view firstLine{};
};

constexpr auto layoutFunctionTable = std::to_array<LayoutFunction>({
    {"textureSize", "ivec2", "int level", "textureSize(image, level)", &KindText::size},
    {"texelFetch", "vec4", "ivec2 texel, int level", "texelFetch(image, texel, level)", &KindText::fetch},
    {"texture", "vec4", "vec2 uv", "textureLod(image, uv, 0.0)", &KindText::sample},
    {"texture", "vec4", "vec2 uv, float bias", "vpfx_texture(image, how, uv)"},
    {"textureLod", "vec4", "vec2 uv, float level", "vpfx_texture(image, how, uv)"},
    {"textureGrad", "vec4", "vec2 uv, vec2 dx, vec2 dy", "vpfx_texture(image, how, uv)"},
    {"texelFetchOffset", "vec4", "ivec2 texel, int level, ivec2 offset",
     "vpfx_texelFetch(image, how, texel + offset, level)"},
    {"textureOffset", "vec4", "vec2 uv, ivec2 offset",
     "vpfx_texture(image, how, uv + vec2(offset) / vec2(vpfx_textureSize(image, how, 0)))"},
    {"textureOffset", "vec4", "vec2 uv, ivec2 offset, float bias", "vpfx_textureOffset(image, how, uv, offset)"},
    {"textureLodOffset", "vec4", "vec2 uv, float level, ivec2 offset", "vpfx_textureOffset(image, how, uv, offset)"},
    {"textureGradOffset", "vec4", "vec2 uv, vec2 dx, vec2 dy, ivec2 offset",
     "vpfx_textureOffset(image, how, uv, offset)"},
    {"edgeTexel", "vec4", "ivec2 texel", "vpfx_texelFetch(image, how, clamp(texel, ivec2(0), size - 1), 0)",
     &KindText::gather, "ivec2 size = vpfx_textureSize(image, how, 0);"},
    {"textureGatherOffset", "vec4", "vec2 uv, ivec2 offset, int channel",
     "vec4(vpfx_edgeTexel(image, how, low + ivec2(0, 1))[channel], vpfx_edgeTexel(image, how, low + 1)[channel],\n"
     "                vpfx_edgeTexel(image, how, low + ivec2(1, 0))[channel], vpfx_edgeTexel(image, how, "
     "low)[channel])",
     nullptr, "ivec2 low = ivec2(floor(uv * vec2(vpfx_textureSize(image, how, 0)) - 0.498)) + offset;"},
    {"textureGatherOffset", "vec4", "vec2 uv, ivec2 offset", "vpfx_textureGatherOffset(image, how, uv, offset, 0)"},
    {"textureGather", "vec4", "vec2 uv, int channel", "vpfx_textureGatherOffset(image, how, uv, ivec2(0), channel)"},
    {"textureGather", "vec4", "vec2 uv", "vpfx_textureGather(image, how, uv, 0)"},
});

/// `textureProjLod` is `textureLod` of a point that is first divided by its last component, and so on.
std::string unprojected(std::string_view function) {
    return replaceAll(function, "textureProj", "texture");
}

std::string definitionOf(const LayoutFunction& function, const std::set<PictureLayout::Kind>& kinds) {
    std::string lines = function.firstLine.empty() ? "" : fmt::format("    {}\n", function.firstLine);
    for (const PictureLayout::Kind kind : kinds)
        if (function.linesOfKinds && !(kindTexts.at(kind).*function.linesOfKinds).empty())
            lines += fmt::format("    if (how.kind == {}) {}\n", static_cast<int>(kind),
                                 kindTexts.at(kind).*function.linesOfKinds);
    return fmt::format("\n{} {}{}(sampler2D image, {} how, {}) {{\n{}    return {};\n}}\n", function.result, ownPrefix,
                       function.name, layoutType, function.parameters, lines, function.value);
}

/// For a `vec3` and for a `vec4`.
std::string projectedDefinitionsOf(const LayoutFunction& plain, std::string_view name) {
    const std::string_view rest = plain.parameters.substr(std::string_view("vec2 uv").size());
    std::string arguments;
    for (const std::string_view parameter : split(rest, ','))
        if (!parameter.empty())
            arguments += fmt::format(", {}", parameter.substr(parameter.rfind(' ') + 1));
    std::string text;
    for (const auto& [type, last] : {std::pair("vec3", 'z'), std::pair("vec4", 'w')}) {
        const std::string parameters = fmt::format("{} point{}", type, rest);
        const std::string value =
            fmt::format("{}{}(image, how, point.xy / point.{}{})", ownPrefix, plain.name, last, arguments);
        text += definitionOf({name, plain.result, parameters, value}, {});
    }
    return text;
}

/// Without their prefix.
void addCalledNames(std::string_view text, std::set<std::string, std::less<>>& names) {
    for (const glsl::Token& word : glsl::tokenize(contains(text, ownPrefix) ? text : ""))
        if (word.text.starts_with(ownPrefix))
            names.emplace(word.text.substr(ownPrefix.size()));
}

} // namespace

std::string PictureLayout::glsl() const {
    return fmt::format("{}{}{}", ownPrefix, kindTexts.at(kind).name,
                       kind == InCorner ? '(' + floatText(scale) + ')' : "");
}

bool hasLayoutVersion(std::string_view function) {
    return function.starts_with("tex") &&
           anyOf(layoutFunctionTable, [plain = unprojected(function)](const auto& one) { return one.name == plain; });
}

bool isWordOfLayouts(std::string_view word) {
    if (!word.starts_with(ownPrefix) || word.ends_with(layoutSuffix))
        return word.ends_with(layoutSuffix);
    const std::string plain = unprojected(word.substr(ownPrefix.size()));
    return anyOf(layoutFunctionTable, [&](const LayoutFunction& one) { return one.name == plain; }) ||
           anyOf(kindTexts,
                 [&](const KindText& kind) { return kind.name == plain || findWord(kind.helpers, word) != npos; });
}

std::string layoutFunctions(const ShaderTexts& texts, const std::set<PictureLayout::Kind>& kinds) {
    std::set<std::string, std::less<>> called;
    for (const auto& [name, text] : texts)
        addCalledNames(text, called);
    std::string functions;
    for (const std::string& name : called) {
        const std::string plain = unprojected(name);
        for (const LayoutFunction& function : layoutFunctionTable)
            if (plain != name && function.name == plain)
                functions += projectedDefinitionsOf(function, name);
    }
    addCalledNames(functions, called);
    std::for_each(layoutFunctionTable.rbegin(), layoutFunctionTable.rend(), [&](const LayoutFunction& function) {
        if (called.contains(function.name)) {
            const std::string definition = definitionOf(function, kinds);
            addCalledNames(definition, called);
            functions.insert(0, definition);
        }
    });

    std::string text = fmt::format("// How a picture lies in the image that a sampler shows. `{0}texture` is `texture` "
                                   "for a sampler and its layout, and so on.\n"
                                   "struct {1} {{\n    int kind;\n    float scale;\n}};\n\n",
                                   ownPrefix, layoutType);
    std::string helpers;
    std::set<PictureLayout::Kind> all = kinds;
    all.insert(PictureLayout::AsItIs);
    for (const PictureLayout::Kind kind : all) {
        const bool isScaled = kind == PictureLayout::InCorner;
        text += fmt::format("// {}\n#define {}{}{} {}({}, {})\n", kindTexts.at(kind).meaning, ownPrefix,
                            kindTexts.at(kind).name, isScaled ? "(share)" : "", layoutType, static_cast<int>(kind),
                            isScaled ? "share" : "1.0");
        helpers += kindTexts.at(kind).helpers;
    }
    return text + helpers + functions;
}

} // namespace vpfx::port
