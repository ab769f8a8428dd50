#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkDerivativeInBranch(const Facts& facts, Sink& out) {
    ValueFindings(facts, out)
        .addSeenFaults({Fault::Derivative}, [](Finding& finding, const Culprit& culprit, const SeenFault&) {
            finding.help(
                "work out {} for every pixel, before the `if`, loop, `return` or `discard`, and keep it in a variable",
                quote(culprit.name()));
        });
}

} // namespace

Rule derivativeInBranch() {
    return {.code = "U106",
            .name = "derivative-in-branch",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A derivative is taken after neighbouring pixels have gone another way.",
            .inGame = "it may look right on this machine, but other GPUs draw sparkling edges along the branch",
            .explanation = "Found by `--deep`. `dFdx`, `dFdy` and `fwidth` subtract the values of pixels that run side "
                           "by side, so all of them must come to the call. A branch on a uniform is fine, and so is "
                           "`texture` in any branch, because there are no mipmaps.",
            .example = onePass({tintFile, "if (vpfx_IsDay)", "if (uv.x > uv.y)"},
                               {{tintFile, "float warmth = 0.9;",
                                 "float warmth = 0.9;\n    if (vpfx_IsDay)\n        warmth += fwidth(uv.x * uv.y);"}}),
            .check = checkDerivativeInBranch};
}

} // namespace vpfx::rules
