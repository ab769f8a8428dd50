#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkQuotientOnStep(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::ShortQuotient)) {
        const double dividend = flaw->operands.at(0);
        const double divisor = flaw->operands.at(1);
        const double quotient = std::round(dividend / divisor);
        const std::string message =
            fmt::format("{:g} / {:g} comes out just under {:g} on many GPUs, and this rounds that down to {:g}",
                        dividend, divisor, quotient, quotient - 1);
        if (Finding* finding = findings.add(culpritAt(facts, flaw->site), *flaw, message))
            finding->help(
                "add a little before it is rounded, as in `floor(a / b + 0.001)`; or divide whole numbers, as "
                "in `int(a) / int(b)`");
    }
}

} // namespace

Rule quotientOnStep() {
    return {.code = "U122",
            .name = "quotient-on-step",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A quotient of sizes is exactly whole, and is rounded down.",
            .inGame = "at some sizes of the window a scale or a count is one too low, and at 0 the picture is gone",
            .explanation =
                "Found by `--deep`. A GPU divides by multiplying with one over the divisor, so 854 / 854 is 0.99999994 "
                "there, and its `floor` is 0. It is reported where that happens on one of the scenes' screens, to a "
                "value that is made of sizes alone and that the picture depends on.",
            .example =
                onePass({tintFile, ".x + 0.001)", ".x)"},
                        {{tintFile, "warmth = 0.9",
                          "warmth = 0.9 * floor(float(textureSize(InSampler, 0).x) / vpfx_ViewSize.x + 0.001)"}}),
            .check = checkQuotientOnStep};
}

} // namespace vpfx::rules
