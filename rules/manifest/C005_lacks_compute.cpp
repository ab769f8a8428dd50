#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkLacksCompute(const Facts& facts, Sink& out) {
    checkCapability(facts, out, "compute");
}

} // namespace

Rule lacksCompute() {
    return {.code = "C005",
            .name = "lacks-compute",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The pack asks for `compute`, which the runtime lacks.",
            .inGame = notLoaded,
            .explanation = "VPFX runs only vertex and fragment shaders. The field is required, and must be false.",
            .example = onePass({manifestFile, R"("compute": false)", R"("compute": true)"}),
            .check = checkLacksCompute};
}

} // namespace vpfx::rules
