#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkMissingList(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G052");
}

} // namespace

Rule missingList() {
    return {.code = "G052",
            .name = "missing-list",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "`passes` or `inputs` is absent, or is not a list.",
            .inGame = notLoaded,
            .explanation = "Both are required, and are written in square brackets even when they hold one item.",
            .example = onePass({graphFile, R"([{"sampler_name": "In", "target": "minecraft:scene_color"}])",
                                R"({"sampler_name": "In", "target": "minecraft:scene_color"})"}),
            .check = checkMissingList};
}

} // namespace vpfx::rules
