#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkLacksCustomTargets(const Facts& facts, Sink& out) {
    checkCapability(facts, out, "custom_targets");
}

} // namespace

Rule lacksCustomTargets() {
    return {.code = "C004",
            .name = "lacks-custom-targets",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The pack asks for `custom_targets`, which the runtime lacks.",
            .inGame = notLoaded,
            .explanation = "The present runtime has them. This code appears with `--runtime-lacks custom_targets`, or "
                           "with `--smoke` on a device that cannot draw to and filter 8-bit colour at the chosen size.",
            .example = onePass({manifestFile, R"("custom_targets": false)", R"("custom_targets": true)"}, {},
                               {"--runtime-lacks", "custom_targets"}),
            .check = checkLacksCustomTargets};
}

} // namespace vpfx::rules
