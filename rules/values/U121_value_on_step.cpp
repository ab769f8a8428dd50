#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

bool takesStep(const glsl::Node& node) {
    if (node.isComparison())
        return true;
    if (node.kind == glsl::Node::Construct)
        return node.type.isWhole() || node.type.base == glsl::Type::Bool;
    return node.kind == glsl::Node::Call &&
           has(std::array{"floor", "ceil", "trunc", "round", "roundEven", "fract", "mod", "modf", "step", "sign",
                          "lessThan", "lessThanEqual", "greaterThan", "greaterThanEqual", "equal", "notEqual"},
               node.text);
}

/// A comparison's site is only somewhere inside it.
Culprit stepAt(const Facts& facts, const Flaw& flaw) {
    const Culprit site = culpritAt(facts, flaw.site);
    const glsl::Node* step = glsl::nearestAbove(&site.node, takesStep);
    return {site.shader, step ? *step : site.node};
}

/// "`floor`", or words for what has no name.
std::string stepOf(const Culprit& step) {
    if (step.node.kind == glsl::Node::Construct)
        return "this conversion";
    return step.node.kind == glsl::Node::Call ? quote(step.name()) : "this comparison";
}

void checkValueOnStep(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::OnStep)) {
        const Culprit step = stepAt(facts, *flaw);
        const std::string message =
            fmt::format("a value made from a varying sits right on the step of {}, so the varying's last digits move "
                        "pixels by up to {:.0f} of 255 levels",
                        stepOf(step), flaw->operands.at(1));
        Finding* finding = findings.add(step, *flaw, message);
        if (!finding)
            continue;
        finding->help(
            "move it off the step, by adding 0.01 of a step first. Or count pixels with `gl_FragCoord`, which is "
            "exact. A varying is at the pixel's centre already, so it needs no `+ 0.5` before `floor`");
        if (flaw->isSevere)
            finding->severity(Severity::Warning);
    }
    for (const Flaw* flaw : flawsOf(facts, Flaw::MagnifiedDigits)) {
        const Culprit step = stepAt(facts, *flaw);
        const std::string message = fmt::format(
            "a varying's last digits are magnified until they decide {}, which moves pixels by up to {:.0f} "
            "of 255 levels",
            stepOf(step), flaw->operands.at(1));
        if (Finding* finding = findings.add(step, *flaw, message))
            finding->inGame("each GPU draws another noise or pattern")
                .help("make the noise from `gl_FragCoord.xy`, which is exact, in place of the varying");
    }
}

} // namespace

Rule valueOnStep() {
    return {.code = "U121",
            .name = "value-on-step",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A value made from a varying sits on a step, so its last digits decide the picture.",
            .inGame = "each GPU takes the other side in other rows or columns, so lines are doubled, dropped or uneven",
            .explanation =
                "GPUs interpolate a varying with different last digits. That shows where `floor`, `fract`, `mod`, a "
                "conversion or a comparison gets a value that is exactly on its step, as `uv.y * height + 0.5` is in "
                "every row. `--deep` draws parts of each size of screen with the varyings a last digit higher, and "
                "lower. It is a note where over 2% of the screen moves by more than 8 levels, and a warning where a "
                "fifth moves by more than 32. Noise that is made of those digits is only ever a note.",
            .example =
                onePass({tintFile, "vpfx_ViewSize.y)", "vpfx_ViewSize.y + 0.5)"},
                        {{tintFile, "warmth = 0.9", "warmth = 0.9 + 0.1 * mod(floor(uv.y * vpfx_ViewSize.y), 2.0)"}}),
            .check = checkValueOnStep};
}

} // namespace vpfx::rules
