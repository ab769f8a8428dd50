#include "rules/support/values.hpp"

#include <cmath>

namespace vpfx::rules {

namespace {

void checkUnevenBlur(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    for (const Flaw* flaw : flawsOf(facts, Flaw::UnevenBlur)) {
        const double weights = flaw->operands.at(0);
        const std::string message =
            fmt::format("the weights of this blur add up to {:.3g}, so it makes the picture {:.0f}% {}", weights,
                        std::abs(weights - 1) * 100, weights < 1 ? "darker" : "brighter");
        if (Finding* finding = findings.add(culpritAt(facts, flaw->site), *flaw, message))
            finding->help(
                "divide the result by {:.4g}; or add up the weights beside the colours, and divide by that. If "
                "the change is meant, multiply by it afterwards",
                weights);
    }
}

} // namespace

Rule unevenBlur() {
    return {.code = "U120",
            .name = "uneven-blur",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A blur's weights do not add up to 1.",
            .inGame = "the blurred picture is darker or brighter than the sharp one, and more so with each pass",
            .explanation =
                "Found by `--deep`, for a sum of three or more nearby reads of one input, all with positive weights, "
                "that makes a flat picture 3% to 40% darker or brighter. The usual causes are a weight that was "
                "copied from a wider blur, and a loop with one turn more or fewer than its divisor. A blur that is "
                "even, and is scaled afterwards, is not reported.",
            .example = onePass({tintFile, "sum / 5.0", "sum / 4.0"},
                               {{tintFile, "    result = texture(InSampler, uv) *",
                                 "    vec4 sum = vec4(0.0);\n    for (int x = -2; x <= 2; x++)\n"
                                 "        sum += texture(InSampler, uv + vec2(x, 0) * vpfx_InvViewSize);\n"
                                 "    result = sum / 5.0 *"}}),
            .check = checkUnevenBlur};
}

} // namespace vpfx::rules
