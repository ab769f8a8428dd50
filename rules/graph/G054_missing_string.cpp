#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkMissingString(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G054");
}

} // namespace

Rule missingString() {
    return {
        .code = "G054",
        .name = "missing-string",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Sometimes,
        .summary = "A required string of the graph is absent, or is not a string.",
        .inGame = notLoaded,
        .explanation =
            "Every pass needs `vertex_shader`, `fragment_shader` and `output`, and every input needs `sampler_name`.",
        .example = onePass({graphFile, R"("output": "minecraft:main")", R"("ouput": "minecraft:main")"}),
        .check = checkMissingString};
}

} // namespace vpfx::rules
