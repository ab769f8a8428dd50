#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkPassNotObject(const Facts& facts, Sink& out) {
    checkAreObjects(facts, out, Shape::Pass,
                    R"({"vertex_shader": ..., "fragment_shader": ..., "inputs": [...], "output": ...})");
}

} // namespace

Rule passNotObject() {
    return {.code = "G020",
            .name = "pass-not-object",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A pass is not an object.",
            .inGame = notLoaded,
            .explanation =
                "Each item of `passes` is an object. A comma after the last one counts as one more, empty, item.",
            .example = onePass({graphFile, "}\n  ]", "},\n  ]"}),
            .check = checkPassNotObject};
}

} // namespace vpfx::rules
