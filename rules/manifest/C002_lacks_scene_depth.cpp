#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkLacksSceneDepth(const Facts& facts, Sink& out) {
    checkCapability(facts, out, "scene_depth");
}

} // namespace

Rule lacksSceneDepth() {
    return {.code = "C002",
            .name = "lacks-scene-depth",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The pack asks for `scene_depth`, which the runtime lacks.",
            .inGame = notLoaded,
            .explanation = "The present runtime has it. This code appears with `--runtime-lacks scene_depth`, or with "
                           "`--smoke` on a device that cannot sample 32-bit depth.",
            .example = onePass({manifestFile, R"("scene_depth": false)", R"("scene_depth": true)"}, {},
                               {"--runtime-lacks", "scene_depth"}),
            .check = checkLacksSceneDepth};
}

} // namespace vpfx::rules
