#include "core/port/effect.hpp"

#include "core/port/glsl_text.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

constexpr double largestSide = 16384;

double shareOfTarget(const Side& side) {
    return side.pixels > 0 ? 1 : std::min(side.share, 1.0);
}

/// `screen` is a side of the screen, or both.
std::string pixelsOf(const Side& side, std::string_view screen) {
    if (side.pixels > 0)
        return fmt::format("min({}, {})", screen, floatText(side.pixels));
    std::string share = side.share >= 1 ? std::string(screen)
                                        : fmt::format("max(floor({} * {} + 0.5), 1.0)", screen, floatText(side.share));
    return side.formula.empty() ? share : fmt::format("clamp({}, 1.0, {})", side.formula, share);
}

void addUpToLimit(std::vector<std::string>& list, std::string text, std::string_view last) {
    constexpr std::size_t most = 30;
    if (list.size() <= most && !has(list, text))
        list.push_back(list.size() < most ? std::move(text) : std::string(last));
}

Value::Kind kindOf(const HostName& known) {
    switch (known.kind) {
    case HostName::Missing: return Value::StandIn;
    case HostName::Placing: return Value::PlacesQuad;
    default: return Value::Plain;
    }
}

} // namespace

Side Side::times(double factor) const {
    if (pixels > 0)
        return {1, static_cast<std::uint32_t>(std::clamp(pixels * factor, 1.0, largestSide))};
    // The graph is written with six digits, and the shaders must agree with it.
    const double product = std::clamp(share * factor, 1 / largestSide, largestSide);
    const double unit = std::pow(10.0, 5 - std::floor(std::log10(product)));
    const double rounded = std::round(product * unit) / unit;
    return {std::abs(rounded - 1) < 1e-4 ? 1 : rounded};
}

double Dimensions::scale() const {
    constexpr double onePixelOnAnyScreen = 0.0001;
    return isOnePixel() ? onePixelOnAnyScreen : std::max(shareOfTarget(width), shareOfTarget(height));
}

bool Dimensions::fillsTarget() const {
    if (isOnePixel())
        return true;
    return width.pixels == 0 && height.pixels == 0 && width.formula.empty() && height.formula.empty() &&
           shareOfTarget(width) == shareOfTarget(height);
}

std::string Dimensions::glsl() const {
    if (isOnePixel())
        return "vec2(1.0)";
    if (fillsTarget())
        return pixelsOf(width, "vpfx_ViewSize");
    return fmt::format("vec2({}, {})", pixelsOf(width, "vpfx_ViewSize.x"), pixelsOf(height, "vpfx_ViewSize.y"));
}

Picture Picture::depth(std::string_view target) {
    const SamplerState nearest{Filter::Nearest};
    return {.sampling = nearest, .source = {std::string(target)}, .given = nearest, .isOpenGlDepth = true};
}

void Effect::remark(std::string text) {
    addUpToLimit(remarks, std::move(text), "there are more such notes than are shown");
}

void Effect::addGap(std::string text) {
    addUpToLimit(gaps, std::move(text),
                 "there are more such differences than are listed. Look through the original's files for the rest");
}

Values valuesOf(std::initializer_list<Host> hosts, const VpfxProfile& profile) {
    Values values;
    for (const HostName& known : hostNames()) {
        if (!has(hosts, known.host) || known.kind == HostName::Function || known.kind == HostName::Picture)
            continue;
        std::string gap = known.gap.empty() ? "" : fmt::format("`{}` {}", known.name, known.gap);
        if (known.kind == HostName::Missing)
            gap = fmt::format("a stand-in, because VPFX has nothing like `{}`. Give it the value that you want",
                              known.name);
        values[std::string(known.name)] = {Expression::of(known.text), typeCalled(known.type), std::move(gap),
                                           kindOf(known),
                                           typeCalled(known.hostType.empty() ? known.type : known.hostType)};
    }
    if (!has(hosts, Host::Iris))
        return values;
    for (const auto& [name, kind] : profile.prelude.names)
        if (const Builtin* builtin = profile.findBuiltin(name); builtin && builtin->kind != Builtin::Function)
            values.emplace(name, Value{name, typeCalled(builtin->type)});
    return values;
}

std::string wideFormatGap(std::string_view buffer) {
    return fmt::format("{} is stored with more than 8 bits, which VPFX lacks. Values beyond 0..1 are cut, and smooth "
                       "shades may show bands; `vpfx-lint explain U109` says what helps",
                       quote(buffer));
}

std::string wideKeptFormatGap(std::string_view buffer) {
    return fmt::format("{} is kept with more than 8 bits, which VPFX lacks. Values beyond 0..1 are cut, and a change "
                       "of under half a level a frame is lost; `vpfx-lint explain U118` says what helps",
                       quote(buffer));
}

EffectPass copyOf(Picture picture, std::string name) {
    constexpr std::string_view text = "#version 330\nuniform sampler2D source;\nin vec2 texCoord;\nout vec4 result;\n\n"
                                      "void main() {\n    result = texture(source, texCoord);\n}\n";
    return {.name = name,
            .fragment = {fmt::format("shaders/{}.fsh", name), std::string(text)},
            .pictures = {{"source", std::move(picture)}}};
}

std::string floatText(double number) {
    constexpr double largest = 3e38;
    const std::string text =
        fmt::format("{}", static_cast<float>(std::isnan(number) ? 0 : std::clamp(number, -largest, largest)));
    return text.find_first_of(".e") == npos ? text + ".0" : text;
}

std::string capitalised(std::string_view name) {
    return upper(name.substr(0, 1)).append(name.substr(std::min<std::size_t>(1, name.size())));
}

std::string asFileName(std::string_view text) {
    std::string name = asResourcePath(replaceAll(replaceAll(shorten(text, 48), "/", "_"), ".", "_"));
    name.erase(0, name.find_first_not_of("_-"));
    name.erase(name.find_last_not_of("_-") + 1);

    if (name.empty())
        return "effect";
    return isDeviceName(name) ? name + "_effect" : name;
}

std::string asComment(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, isSpace, ' ');
    // The mod looks for these words even in a comment.
    for (const std::string_view words : vpfxProfile().preludeSwitches)
        line = replaceAll(line, words, lower(words));
    line = printable(shorten(trim(line), 400));
    return line.ends_with('\\') ? line + '.' : line;
}

} // namespace vpfx::port
