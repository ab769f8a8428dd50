#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkBlankString(const Facts& facts, Sink& out) {
    checkBlankFields(facts, out, vpfxOf(facts).graphJson);
}

} // namespace

Rule blankString() {
    return {.code = "G056",
            .name = "blank-string",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A required string of the graph is blank.",
            .inGame = notLoaded,
            .explanation =
                "`vertex_shader`, `fragment_shader`, `output` and `sampler_name` must hold more than white space.",
            .example = onePass({graphFile, R"("output": "minecraft:main")", R"("output": "")"}),
            .check = checkBlankString};
}

} // namespace vpfx::rules
