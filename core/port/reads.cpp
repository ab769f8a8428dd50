#include "core/port/reads.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// One overload. In the body, `{size}`, `{fetch}`, `{read}` and `{level}` are the picture's other functions.
struct ReadForm {
    Read read;
    std::string_view result;
    std::string_view parameters;
    std::string_view arguments;
    std::string_view body{}; ///< Empty where it depends on the picture.
};

constexpr auto readForms = std::to_array<ReadForm>({
    {Read::Size, "ivec2", "int level", "level"},
    {Read::Fetch, "vec4", "ivec2 texel, int level", "texel, level"},
    {Read::Sample, "vec4", "vec2 at", "at"},
    {Read::Level, "vec4", "vec2 at, float level", "at, level"},
    {Read::Gradient, "vec4", "vec2 at, vec2 dx, vec2 dy", "at, dx, dy",
     "vec2 size = vec2({size}(0));\n    return {level}(at, log2(max(max(length(dx * size), length(dy * size)), "
     "1.0)));"},
    {Read::Project, "vec4", "vec3 at", "at", "return {read}(at.xy / at.z);"},
    {Read::Project, "vec4", "vec4 at", "at", "return {read}(at.xy / at.w);"},
    {Read::Offset, "vec4", "vec2 at, ivec2 offset", "at, offset",
     "return {read}(at + vec2(offset) / vec2({size}(0)));"},
    {Read::LevelOffset, "vec4", "vec2 at, float level, ivec2 offset", "at, level, offset",
     "return {level}(at + vec2(offset) * exp2(level) / vec2({size}(0)), level);"},
    {Read::FetchOffset, "vec4", "ivec2 texel, int level, ivec2 offset", "texel, level, offset",
     "return {fetch}(texel + offset, level);"},
    {Read::Gather, "vec4", "vec2 at, int channel", "at, channel",
     "vec2 size = vec2({size}(0));\n    vec4 edges = (floor(at * size - 0.5).xyxy + vec4(0.5, 0.5, 1.5, 1.5)) / "
     "size.xyxy;\n"
     "    return vec4({read}(edges.xw)[channel], {read}(edges.zw)[channel], {read}(edges.zy)[channel], "
     "{read}(edges.xy)[channel]);"},
    {Read::Gather, "vec4", "vec2 at", "at", "return {read}Four(at, 0);"},
    {Read::Pixel, "vec4", "vec2 pixel", "pixel", "return {read}(pixel / vec2({size}(0)));"},
    {Read::Compare, "vec4", "vec3 at", "at",
     "vec2 part = fract(at.xy * vec2({size}(0)) - 0.5);\n    vec4 lit = step(at.z, {read}Four(at.xy));\n"
     "    return vec4(mix(mix(lit.w, lit.z, part.x), mix(lit.x, lit.y, part.x), part.y));"},
    {Read::Compare, "vec4", "vec3 at, float level", "at, level", "return {read}Lit(at);"},
});

constexpr std::string_view mipmapBody =
    "vec2 reach = (exp2(max(level, 0.0)) - 1.0) * 0.4 / vec2({size}(0));\n    vec4 sum = vec4(0.0);\n"
    "    for (int i = 0; i < 16; ++i)\n        sum += {sharp}(at + (vec2(i & 3, i >> 2) - 1.5) * reach);\n"
    "    return sum / 16.0;";

std::string function(std::string_view result, std::string_view name, std::string_view parameters, std::string_view body,
                     std::string_view mark = "") {
    return fmt::format("{} {}({}) {{{}\n    {}\n}}\n", result, name, parameters, mark, body);
}

/// The bodies that depend on the picture.
class ReadBodies {
public:
    explicit ReadBodies(const PictureAccess& reading)
        : reading_(reading), wanted_(reading.picture.sampling), given_(reading.picture.given) {}

    [[nodiscard]] std::string size() const {
        if (reading_.sampler.empty())
            return "return ivec2(vpfx_ViewSize);";
        return reading_.picture.targetSize ? fmt::format("return ivec2({});", reading_.size().glsl())
                                           : fmt::format("return textureSize({}, 0);", reading_.sampler);
    }

    [[nodiscard]] std::string fetch() const {
        if (reading_.sampler.empty())
            return sample();
        std::vector<std::string> lines{"ivec2 last = {size}(0) - 1;", "ivec2 inside = clamp(texel, ivec2(0), last);"};
        std::string texel = wanted_.isFlipped ? "ivec2(inside.x, last.y - inside.y)" : "inside";
        if (reading_.picture.targetSize) {
            lines.push_back(
                fmt::format("vec2 stretch = vec2(textureSize({}, 0)) / {}; // 1, unless its target's scale is changed",
                            reading_.sampler, reading_.size().targetGlsl()));
            texel = fmt::format("ivec2((vec2({}) + 0.5) * stretch)", texel);
        }
        lines.push_back(fmt::format("vec4 colour = texelFetch({}, {}, 0);", reading_.sampler, texel));
        if (reading_.isSrgb)
            lines.emplace_back("colour.rgb = mix(colour.rgb / 12.92, pow((colour.rgb + 0.055) / 1.055, vec3(2.4)), "
                               "step(0.04045, colour.rgb));");
        lines.push_back(fmt::format("return texel == inside ? {} : vec4(0.0);", converted("colour")));
        return join(lines, "\n    ");
    }

    [[nodiscard]] std::string sample() const {
        if (reading_.sampler.empty())
            return fmt::format("return {};", reading_.picture.colour);
        std::vector<std::string> lines;
        if (wanted_.wrap == Wrap::Repeat && given_.wrap != Wrap::Repeat)
            lines.emplace_back("at = fract(at);");
        if (wanted_.wrap == Wrap::Mirror)
            lines.emplace_back("at = 1.0 - abs(mod(at, 2.0) - 1.0);");
        if (canUseSampler())
            sampleBySampler(lines);
        else if (wanted_.filter == Filter::Nearest)
            sampleNearest(lines);
        else
            sampleLinear(lines);
        return join(lines, "\n    ");
    }

private:
    [[nodiscard]] std::string converted(std::string texel) const {
        return reading_.picture.isOpenGlDepth ? fmt::format("vec4(vec3(1.0 - {}.r), 1.0)", texel) : std::move(texel);
    }

    /// On the edge between two square texels, samplers differ. A texture can be read there in every pixel.
    [[nodiscard]] bool canUseSampler() const {
        if (reading_.picture.kind == Picture::Texture && wanted_.filter == Filter::Nearest)
            return false;
        return wanted_.filter == given_.filter && !reading_.isSrgb &&
               (wanted_.wrap == Wrap::Repeat) == (given_.wrap == Wrap::Repeat);
    }

    void sampleBySampler(std::vector<std::string>& lines) const {
        if (wanted_.wrap == Wrap::Border || !reading_.size().fillsTarget())
            lines.emplace_back("vec2 size = vec2({size}(0));");
        if (wanted_.wrap == Wrap::Border) // only a smooth read comes here with one
            lines.emplace_back("vec2 inside = clamp(min(at, 1.0 - at) * size + 0.5, 0.0, 1.0);");
        std::string at = wanted_.isFlipped ? "vec2(at.x, 1.0 - at.y)" : "at";
        if (!reading_.size().fillsTarget())
            at = fmt::format("clamp({} * size, vec2(0.5), size - 0.5) / {}", at, reading_.size().targetGlsl());
        lines.push_back(fmt::format("return {}{};", converted(fmt::format("texture({}, {})", reading_.sampler, at)),
                                    wanted_.wrap == Wrap::Border ? " * inside.x * inside.y" : ""));
    }

    void sampleNearest(std::vector<std::string>& lines) const {
        lines.emplace_back("vec2 size = vec2({size}(0));");
        // GPUs interpolate a place to about 0.00000013. Where a pass is not smaller, a wider margin would move reads
        // that its shader puts just before an edge on purpose, and that no sampler of Mesa's or NVIDIA's moves.
        lines.emplace_back(
            reading_.isReduced
                ? "vec2 texel = floor(at * size + 1.0 / 512.0); // to the nearest 1/256 of a texel, so that all GPUs "
                  "take the same one"
                : "vec2 texel = floor((at + 0.0000005) * size); // on an edge, all GPUs then take the same texel");
        lines.push_back(wanted_.wrap == Wrap::Repeat
                            ? "return {fetch}(ivec2(mod(texel + 0.5, size)), 0);"
                            : fmt::format("return {{fetch}}(ivec2(clamp(texel, {})), 0);",
                                          wanted_.wrap == Wrap::Border ? "vec2(-1.0), size" : "vec2(0.0), size - 1.0"));
    }

    void sampleLinear(std::vector<std::string>& lines) const {
        lines.emplace_back("vec4 size = vec4({size}(0).xyxy);");
        lines.emplace_back("vec2 place = at * size.xy - 0.5, part = fract(place);");
        lines.emplace_back("vec4 edges = floor(place).xyxy + vec4(0.0, 0.0, 1.0, 1.0);");
        if (wanted_.wrap == Wrap::Repeat)
            lines.emplace_back("ivec4 texel = ivec4(mod(edges + 0.5, size));");
        else
            lines.push_back(fmt::format("ivec4 texel = ivec4(clamp(edges, {}));",
                                        wanted_.wrap == Wrap::Border ? "vec4(-1.0), size" : "vec4(0.0), size - 1.0"));
        lines.emplace_back("return mix(mix({fetch}(texel.xy, 0), {fetch}(texel.zy, 0), part.x),\n"
                           "               mix({fetch}(texel.xw, 0), {fetch}(texel.zw, 0), part.x), part.y);");
    }

    const PictureAccess& reading_;
    const SamplerState& wanted_;
    const SamplerState& given_;
};

/// The overloads that take a direction, or a depth to compare with.
std::string lookupFunctions(std::string_view stem, Lookup lookup) {
    if (lookup == Lookup::Flat)
        return "";
    const bool compares = lookup == Lookup::Comparison;
    const std::string_view result = compares ? "float" : "vec4";
    const std::string_view body =
        compares ? "return {read}Lit(at).r;"
                 : "return {read}(vec2(atan(at.x, at.z + 1e-9) / 6.2831853, atan(at.y, length(at.xz) + 1e-9) / "
                   "3.1415927) + 0.5);";
    return function(result, functionFor(Read::Sample, stem), "vec3 at", body) +
           function(result, functionFor(Read::Level, stem), "vec3 at, float level", "return {read}(at);");
}

} // namespace

const ReadFunction* readCalledBy(const glsl::Node& node) {
    return node.kind == glsl::Node::Call && !node.symbol ? readNamed(node.text) : nullptr;
}

const ReadFunction* readNamed(std::string_view name) {
    using enum Read;
    // clang-format off
    static constexpr auto functions = std::to_array<ReadFunction>({
        {"texture", Sample, "texture"}, {"texture2D", Sample, "texture"}, {"tex2D", Sample, "texture"},
        {"textureCube", Sample, "texture"}, {"texture3D", Sample, "texture"},
        {"textureLod", Level, "textureLod"}, {"texture2DLod", Level, "textureLod"},
        {"texture2DLodEXT", Level, "textureLod"}, {"textureCubeLod", Level, "textureLod"},
        {"textureGrad", Gradient, "textureGrad"}, {"texture2DGrad", Gradient, "textureGrad"},
        {"texture2DGradARB", Gradient, "textureGrad"}, {"texture2DGradEXT", Gradient, "textureGrad"},
        {"textureProj", Project, "textureProj"}, {"texture2DProj", Project, "textureProj"},
        {"textureOffset", Offset, "textureOffset"}, {"texture2DOffset", Offset, "textureOffset"},
        {"textureLodOffset", LevelOffset, "textureLodOffset"},
        {"texelFetch", Fetch, "texelFetch"}, {"texelFetch2D", Fetch, "texelFetch"},
        {"texelFetchOffset", FetchOffset, "texelFetchOffset"},
        {"textureSize", Size, "textureSize"}, {"textureSize2D", Size, "textureSize"},
        {"textureGather", Gather, ""}, {"texture2DRect", Pixel, ""},
        {"shadow2D", Compare, ""}, {"shadow2DLod", Compare, ""},
    });
    // clang-format on
    return findIf(functions, [&](const ReadFunction& one) { return one.name == name; });
}

bool PictureAccess::isPlain() const {
    return !sampler.empty() && picture.sampling.filter == picture.given.filter &&
           picture.sampling.wrap == picture.given.wrap && !picture.sampling.isFlipped && !picture.isOpenGlDepth &&
           size().fillsTarget() && !isSrgb && level <= 0 && lookup == Lookup::Flat;
}

std::string functionFor(Read read, std::string_view stem) {
    switch (read) {
    case Read::Size: return fmt::format("sizeOf{}", stem);
    case Read::Fetch: return fmt::format("fetch{}", stem);
    case Read::Sample: return fmt::format("read{}", stem);
    case Read::Level: return fmt::format("read{}Lod", stem);
    case Read::Gradient: return fmt::format("read{}Grad", stem);
    case Read::Project: return fmt::format("read{}Proj", stem);
    case Read::Offset: return fmt::format("read{}Offset", stem);
    case Read::LevelOffset: return fmt::format("read{}LodOffset", stem);
    case Read::FetchOffset: return fmt::format("fetch{}Offset", stem);
    case Read::Gather: return fmt::format("read{}Four", stem);
    case Read::Pixel: return fmt::format("read{}Pixel", stem);
    case Read::Compare: return fmt::format("read{}Lit", stem);
    }
    return {};
}

std::string readFunctions(std::string_view stem, const PictureAccess& reading, std::set<Read> reads,
                          const std::optional<std::string>& levelMark) {
    const bool isBlurred = reading.level > 0 && levelMark;
    const std::string sharp = functionFor(Read::Sample, stem) + (isBlurred ? "Sharp" : "");
    const auto named = [&](std::string text) {
        for (const auto& [placeholder, read] : {std::pair("{size}", Read::Size), std::pair("{fetch}", Read::Fetch),
                                                std::pair("{read}", Read::Sample), std::pair("{level}", Read::Level)})
            text = replaceAll(text, placeholder, functionFor(read, stem));
        return replaceAll(text, "{sharp}", sharp);
    };
    const ReadBodies bodies(reading);
    const auto definitionOf = [&](const ReadForm& form) {
        const std::string name = functionFor(form.read, stem);
        switch (form.read) {
        case Read::Size: return function(form.result, name, form.parameters, bodies.size());
        case Read::Fetch: return function(form.result, name, form.parameters, bodies.fetch());
        case Read::Sample: return function(form.result, sharp, form.parameters, bodies.sample());
        case Read::Level:
            return function(form.result, name, form.parameters, levelMark ? mipmapBody : "return {sharp}(at);",
                            levelMark.value_or("")) +
                   (isBlurred ? function("vec4", "{read}", "vec2 at",
                                         fmt::format("return {{level}}(at, {});", floatText(reading.level)))
                              : "");
        default: return function(form.result, name, form.parameters, form.body);
        }
    };
    if (isBlurred)
        reads.insert(Read::Level);
    // From the last to the first, since each calls only earlier ones.
    std::string text = named(lookupFunctions(stem, reading.lookup));
    for (std::size_t at = readForms.size(); at-- > 0;) {
        const ReadForm& form = readForms.at(at);
        const std::string call = (form.read == Read::Sample ? sharp : functionFor(form.read, stem)) + '(';
        if (reads.contains(form.read) || contains(text, call))
            text.insert(0, named(definitionOf(form)));
    }
    return text;
}

std::string dispatchFunctions(std::string_view stem, const std::vector<std::string>& stems,
                              const std::set<Read>& reads) {
    std::string text;
    for (const ReadForm& form : readForms) {
        if (!reads.contains(form.read))
            continue;
        std::string body;
        for (std::size_t number = 0; number < stems.size(); ++number) {
            if (number + 1 < stems.size())
                body += fmt::format("if (picture == {}) ", number);
            body += fmt::format("return {}({});\n    ", functionFor(form.read, stems[number]), form.arguments);
        }
        text += function(form.result, functionFor(form.read, stem), fmt::format("int picture, {}", form.parameters),
                         trim(body));
    }
    return text;
}

std::string mipmapGap(std::string_view picture) {
    return fmt::format(
        "{} is read with mipmaps, which VPFX lacks. A small blur stands in for them; for a wide blur, add "
        "passes with smaller targets",
        quote(picture));
}

std::string describe(const PictureAccess& reading) {
    if (reading.sampler.empty())
        return "one colour all over";
    if (reading.picture.isOpenGlDepth)
        return "depth as OpenGL has it, where 1 is far away";
    constexpr auto wraps =
        std::to_array<std::string_view>({"clamped at the edges", "black outside", "repeated", "mirrored"});
    const SamplerState& sampling = reading.picture.sampling;
    return fmt::format("{}, {}{}{}", sampling.filter == Filter::Linear ? "smooth" : "in square pixels",
                       wraps.at(static_cast<std::size_t>(sampling.wrap)),
                       sampling.isFlipped ? ", with y turned over" : "", reading.isSrgb ? ", stored as sRGB" : "");
}

} // namespace vpfx::port
