#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"
#include "rules/support/resource_pack.hpp"

namespace vpfx::rules {

namespace {

void checkChannels(const Node& colour, std::string_view outcome, Sink& out) {
    if (const Node* item = findIf(colour.children, [](const Node& one) { return one.number < 0 || one.number > 1; }))
        out.add(item->place(), "{} is outside 0 to 1", quote(item->raw()))
            .inGame(outcome)
            .help("write colours from 0 to 1; divide a value out of 255 by 255");
}

void checkClearColorRange(const Facts& facts, Sink& out) {
    if (!isResourcePack(facts))
        return eachClearColor(facts, [&](const Node& colour, const LoadOrder&) { checkChannels(colour, "", out); });
    for (const Target& target : facts.graph.targets())
        if (const Node* colour = resourcePackOf(facts).jsonOf(target).find("clear_color", Type::Array))
            checkChannels(*colour, "the value wraps round, so the target gets another colour than you meant", out);
}

} // namespace

Rule clearColorRange() {
    return {.code = "G113",
            .name = "clear-color-range",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "`clear_color` is outside 0 to 1.",
            .inGame = "only the fallback back end clears targets, and it gets another colour than you meant",
            .explanation = "Colours run from 0 to 1, not to 255.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "clear_color": [255, 0, 0, 1])"}),
            .check = checkClearColorRange};
}

} // namespace vpfx::rules
