#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidDepthFlag(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G031");
}

} // namespace

Rule invalidDepthFlag() {
    return {.code = "G031",
            .name = "invalid-depth-flag",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "`use_depth_buffer` is not true or false.",
            .inGame = notLoaded,
            .explanation = "Write true or false without quotes, or leave the field out.",
            .example = onePass({graphFile, R"("target": "minecraft:scene_color")",
                                R"("target": "minecraft:scene_color", "use_depth_buffer": "false")"}),
            .check = checkInvalidDepthFlag};
}

} // namespace vpfx::rules
