#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkClearColorRange(const Facts& facts, Sink& out) {
    eachClearColor(facts, [&](const Node& colour, const LoadOrder&) {
        if (const Node* item =
                findIf(colour.children, [](const Node& one) { return one.number < 0 || one.number > 1; }))
            out.add(item->place(), "{} is outside 0 to 1", quote(item->raw()))
                .help("write colours from 0 to 1; divide a value out of 255 by 255");
    });
}

} // namespace

Rule clearColorRange() {
    return {.code = "G113",
            .name = "clear-color-range",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "`clear_color` is outside 0 to 1.",
            .inGame = "only the fallback back end clears targets, and it gets another colour than you meant",
            .explanation = "Colours run from 0 to 1, not to 255.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "clear_color": [255, 0, 0, 1])"}),
            .check = checkClearColorRange};
}

} // namespace vpfx::rules
