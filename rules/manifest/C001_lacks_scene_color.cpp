#include "rules/support/capabilities.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkLacksSceneColor(const Facts& facts, Sink& out) {
    checkCapability(facts, out, "scene_color");
}

} // namespace

Rule lacksSceneColor() {
    return {.code = "C001",
            .name = "lacks-scene-color",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The pack asks for `scene_color`, which the runtime lacks.",
            .inGame = notLoaded,
            .explanation = "The present runtime has it. This code appears with `--runtime-lacks scene_color`, or with "
                           "`--smoke` on a device that cannot draw to and filter 8-bit colour at the chosen size.",
            .example = onePass(
                {manifestFile, R"("scene_color": false)", R"("scene_color": true)"},
                {{manifestFile, R"("scene_color": true)", R"("scene_color": false)"},
                 {manifestFile, R"("scene_depth": false)", R"("scene_depth": true)"},
                 {graphFile, R"("minecraft:scene_color")", R"("vulkanpostfx:scene_depth", "use_depth_buffer": true)"}},
                {"--runtime-lacks", "scene_color"}),
            .check = checkLacksSceneColor};
}

} // namespace vpfx::rules
