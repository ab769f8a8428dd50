#include "core/hosts/isf_sizes.hpp"

#include "core/hosts/formula.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// With each parameter's value in the place of its name.
void fillParameters(Formula& formula, Effect& effect) {
    const Parameter* input = findIf(effect.parameters, [&](const Parameter& one) { return one.name == formula.text; });
    if (formula.kind == Formula::Name && input && input->name != "WIDTH" && input->name != "HEIGHT") {
        effect.remark(fmt::format("the setting {} no longer changes a buffer's size. For another size, change its "
                                  "`DEFAULT` in the original and import it again",
                                  quote(input->name)));
        formula = {Formula::Number, fmt::format("{}", input->components[0].value)};
    }
    for (Formula& part : formula.parts)
        fillParameters(part, effect);
}

bool rounds(const Formula& formula) {
    return (formula.kind == Formula::Call && (formula.text == "floor" || formula.text == "ceil")) ||
           anyOf(formula.parts, rounds);
}

/// A GPU's quotient can be just off a whole number, so each rounding allows for that.
std::string sizeInGlsl(const Formula& formula) {
    std::vector<std::string> parts;
    std::ranges::transform(formula.parts, std::back_inserter(parts), sizeInGlsl);
    switch (formula.kind) {
    case Formula::Number: return floatText(leadingNumber(formula.text).value_or(0));
    case Formula::Name: return formula.text == "WIDTH" ? "vpfx_ViewSize.x" : "vpfx_ViewSize.y";
    case Formula::Operator:
        return parts.size() == 1 ? fmt::format("({}{})", formula.text, parts[0])
                                 : fmt::format("({} {} {})", parts[0], formula.text, parts[1]);
    case Formula::Call: break;
    }
    if (formula.text == "floor" || formula.text == "round")
        return fmt::format("floor({} + {})", parts[0], formula.text == "floor" ? "0.001" : "0.501");
    return formula.text == "ceil" ? fmt::format("ceil({} - 0.001)", parts[0])
                                  : fmt::format("{}({})", formula.text, join(parts, ", "));
}

/// A screen by the side that is asked about and the other, with what the formula gives there.
struct TriedScreen {
    double own;
    double other;
    double pixels = 0;
};

/// Each length from the smallest window's on, so that every way of rounding shows; and the shapes of real screens.
std::vector<TriedScreen> screensToTry() {
    std::vector<TriedScreen> screens;
    for (int length = 64; length < 128; ++length)
        for (const double shape : {0.25, 1.0, 4.0})
            screens.push_back({static_cast<double>(length), length * shape});
    for (const auto& [width, height] : {std::pair(854.0, 480.0), {1920, 1080}, {3440, 1440}, {960, 1080}, {5120, 2880}})
        screens.insert(screens.end(), {{width, height}, {height, width}});
    return screens;
}

} // namespace

std::optional<IsfSide> isfSideOf(std::string_view text, Axis axis, Effect& effect) {
    std::optional<Formula> formula = parseFormula(text);
    if (!formula)
        return std::nullopt;
    fillParameters(*formula, effect);
    const auto pixelsAt = [&](double own, double other) {
        return evaluate(*formula,
                        [&](std::string_view name) {
                            const bool isOwn = (name == "WIDTH") == (axis == Axis::Width);
                            return name == "WIDTH" || name == "HEIGHT" ? std::optional(isOwn ? own : other)
                                                                       : std::nullopt;
                        })
            .value_or(NAN);
    };
    constexpr double vast = 1e9;
    const double share = pixelsAt(vast, vast) / vast;
    std::vector<TriedScreen> screens = screensToTry();
    double largestShare = share;
    for (TriedScreen& screen : screens) {
        const double pixels = pixelsAt(screen.own, screen.other);
        if (!std::isfinite(pixels) || !std::isfinite(share))
            return std::nullopt;
        screen.pixels = std::max(1.0, pixels);
        largestShare = std::max(largestShare, pixels / screen.own);
    }
    if (allOf(screens, [&](const TriedScreen& screen) { return screen.pixels == screens[0].pixels; }) &&
        screens[0].pixels >= share * vast)
        return IsfSide{Side{1, 1}.times(screens[0].pixels)};
    // Hosts round a plain share in different ways, so there a pixel more or less is no difference.
    const bool isShare =
        allOf(screens, [&](const TriedScreen& screen) { return std::abs(screen.pixels - share * screen.own) <= 1; });
    const bool isWhole = std::abs(share - std::round(share)) < 1e-6 && share >= 1;
    if (isShare && (!rounds(*formula) || isWhole))
        return IsfSide{Side().times(share)};

    IsfSide found{Side().times(std::min(largestShare, 1.0))};
    found.side.formula =
        formula->text == "floor" ? sizeInGlsl(*formula) : sizeInGlsl({Formula::Call, "floor", {*formula}});
    constexpr double smallestUsualSide = 480;
    if (anyOf(screens,
              [](const TriedScreen& screen) { return screen.own >= smallestUsualSide && screen.pixels > screen.own; }))
        found.gap = fmt::format(
            "the size {} is larger than some screens, and in VPFX no pass can be. There its finest detail is lost",
            quote(text));
    return found;
}

} // namespace vpfx::port
