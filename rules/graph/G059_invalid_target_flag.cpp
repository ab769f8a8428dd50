#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidTargetFlag(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G059");
}

} // namespace

Rule invalidTargetFlag() {
    return {.code = "G059",
            .name = "invalid-target-flag",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "`persistent`, `history` or `ping_pong` is not true or false.",
            .inGame = notLoaded,
            .explanation = "Write true or false without quotes, or leave the field out.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "persistent": 1)"}),
            .check = checkInvalidTargetFlag};
}

} // namespace vpfx::rules
