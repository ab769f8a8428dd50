#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkMissingTargets(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G050");
}

} // namespace

Rule missingTargets() {
    return {.code = "G050",
            .name = "missing-targets",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The graph has no `targets` object.",
            .inGame = notLoaded,
            .explanation = "`targets` is required even when the pack has none of its own.",
            .example = onePass({graphFile, "  \"targets\": {},\n", ""}),
            .check = checkMissingTargets};
}

} // namespace vpfx::rules
