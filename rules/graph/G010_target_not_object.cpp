#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkTargetNotObject(const Facts& facts, Sink& out) {
    checkAreObjects(facts, out, Shape::Target, R"({"scale": 0.5})");
}

} // namespace

Rule targetNotObject() {
    return {.code = "G010",
            .name = "target-not-object",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A target's definition is not an object.",
            .inGame = notLoaded,
            .explanation = "Each member of `targets` is an object. An empty one gives a target of the screen's size.",
            .example = twoPass({graphFile, R"("demo:half": {"scale": 0.5})", R"("demo:half": 0.5)"}),
            .check = checkTargetNotObject};
}

} // namespace vpfx::rules
