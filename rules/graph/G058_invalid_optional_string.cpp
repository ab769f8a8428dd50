#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidOptionalString(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G058");
}

} // namespace

Rule invalidOptionalString() {
    return {.code = "G058",
            .name = "invalid-optional-string",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An optional string of the graph has another type.",
            .inGame = notLoaded,
            .explanation = "`id`, `debug_label`, `target` and `texture` are strings. To do without one, leave it out: "
                           "`null` is refused.",
            .example = onePass({graphFile, R"("id": "tint")", R"("id": 1)"}),
            .check = checkInvalidOptionalString};
}

} // namespace vpfx::rules
