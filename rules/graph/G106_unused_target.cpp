#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkUnusedTarget(const Facts& facts, Sink& out) {
    for (const Target& target : facts.pack.targets)
        if (facts.usage().targetsCertain && isTargetId(target.id()) && !facts.usage().targets.contains(target.id()))
            out.add(target.node->keyPlace(), "nothing uses the target {}", quote(target.id()))
                .help("remove it, or make it a pass's output");
}

} // namespace

Rule unusedTarget() {
    return {.code = "G106",
            .name = "unused-target",
            .severity = Severity::Warning,
            .summary = "Nothing uses this target.",
            .inGame = "it takes video memory for nothing",
            .explanation = "No pass writes it or reads it.",
            .example = twoPass(
                {graphFile, R"("demo:half": {"scale": 0.5})", R"("demo:half": {"scale": 0.5}, "demo:spare": {})"}),
            .check = checkUnusedTarget};
}

} // namespace vpfx::rules
