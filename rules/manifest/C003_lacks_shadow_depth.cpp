#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkLacksShadowDepth(const Facts& facts, Sink& out) {
    checkCapability(facts, out, "shadow_depth");
}

} // namespace

Rule lacksShadowDepth() {
    return {.code = "C003",
            .name = "lacks-shadow-depth",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The pack asks for `shadow_depth`, which the runtime lacks.",
            .inGame = notLoaded,
            .explanation = "The present runtime has it. This code appears with `--runtime-lacks shadow_depth`, or with "
                           "`--smoke` on a device that cannot hold the game's shadow map.",
            .example =
                onePass({manifestFile, R"("shadow_depth": false)", R"("shadow_depth": true)"},
                        {{manifestFile, R"("capabilities")",
                          "\"targets\": {\"shadow_depth\": \"vulkanpostfx:shadow_depth\"},\n  \"capabilities\""}},
                        {"--runtime-lacks", "shadow_depth"}),
            .check = checkLacksShadowDepth};
}

} // namespace vpfx::rules
