#include "core/assist/colours.hpp"

#include "core/glsl/constants.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <span>

namespace vpfx::assist {

namespace {

/// `tokens` begin with the constructor's name.
std::optional<Swatch> swatchAt(std::span<const glsl::Token> tokens) {
    const std::size_t size = tokens[0].is("vec3") ? 3 : 4;
    std::vector<double> parts;
    std::size_t at = 1;
    for (; at + 2 < tokens.size() && tokens[at].is(at == 1 ? "(" : ",") && tokens[at + 1].kind == glsl::Token::Number;
         at += 2)
        parts.push_back(glsl::literalValue(tokens[at + 1].text));
    const bool isWhole =
        at + 1 < tokens.size() && tokens[at].is(")") && (tokens[at + 1].is(";") || tokens[at + 1].is(","));
    if (parts.size() == 1)
        parts.assign(size, double{parts.front()});
    if (!isWhole || parts.size() != size || !allOf(parts, [](double part) { return part <= 1; }))
        return std::nullopt;
    return Swatch{{tokens[0].at, tokens[at].spelling().end}, {parts[0], parts[1], parts[2], size == 4 ? parts[3] : 1}};
}

} // namespace

std::vector<Swatch> swatchesIn(std::string_view glsl) {
    const std::vector<glsl::Token> tokens = glsl::tokenize(glsl);
    std::vector<Swatch> swatches;
    bool isInConstant = false;
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        const glsl::Token& token = tokens[at];
        isInConstant = tokens[at - 1].is("const") || (isInConstant && !token.is(";") && !token.is("{"));
        if (isInConstant && tokens[at - 1].is("=") && (token.is("vec3") || token.is("vec4")))
            if (const std::optional<Swatch> swatch = swatchAt(std::span(tokens).subspan(at)))
                swatches.push_back(*swatch);
    }
    return swatches;
}

std::string colourText(std::string_view old, const Rgba& colour) {
    const std::size_t size = old.starts_with("vec4") ? 4 : 3;
    std::vector<std::string> parts;
    for (const double part : std::span(colour).first(size)) {
        std::string number = fmt::format("{:.3f}", std::clamp(part, 0.0, 1.0));
        while (number.ends_with('0') && !number.ends_with(".0"))
            number.pop_back();
        parts.push_back(std::move(number));
    }
    return fmt::format("vec{}({})", size, join(parts, ", "));
}

} // namespace vpfx::assist
