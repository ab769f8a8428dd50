#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInputNotObject(const Facts& facts, Sink& out) {
    checkAreObjects(facts, out, Shape::Input, R"({"sampler_name": "In", "target": "minecraft:scene_color"})");
}

} // namespace

Rule inputNotObject() {
    return {.code = "G030",
            .name = "input-not-object",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An input is not an object.",
            .inGame = notLoaded,
            .explanation = "Each item of `inputs` is an object with a `sampler_name` and a `target` or `texture`. A "
                           "comma after the last one counts as one more, empty, item.",
            .example = onePass({graphFile, R"([{"sampler_name": "In", "target": "minecraft:scene_color"}])",
                                R"(["minecraft:scene_color"])"}),
            .check = checkInputNotObject};
}

} // namespace vpfx::rules
