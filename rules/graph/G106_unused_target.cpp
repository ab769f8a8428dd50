#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnusedTarget(const Facts& facts, Sink& out) {
    for (const Target& target : facts.graph.targets())
        if (vpfxOf(facts).usage.targetsCertain && isTargetId(target.id.text) &&
            !vpfxOf(facts).usage.targets.contains(target.id.text))
            out.add(target.id.place, "nothing uses the target {}", quote(target.id.text))
                .help("remove it, or make it a pass's output");
}

} // namespace

Rule unusedTarget() {
    return {.code = "G106",
            .name = "unused-target",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Nothing uses this target.",
            .inGame = "it takes video memory for nothing",
            .explanation = "No pass writes it or reads it.",
            .example = twoPass(
                {graphFile, R"("demo:half": {"scale": 0.5})", R"("demo:half": {"scale": 0.5}, "demo:spare": {})"}),
            .check = checkUnusedTarget};
}

} // namespace vpfx::rules
