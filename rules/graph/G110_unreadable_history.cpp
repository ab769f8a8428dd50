#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnreadableHistory(const Facts& facts, Sink& out) {
    for (const Target& target : facts.graph.targets())
        for (const std::string_view key : {"history", "ping_pong"})
            if (vpfxOf(facts).jsonOf(target).node->isTrue(key))
                out.add(vpfxOf(facts).jsonOf(target).node->find(key)->place(),
                        "`{}` has no use: the game cannot read a previous frame", key)
                    .cause("history of " + target.id.text)
                    .help("remove it");
}

} // namespace

Rule unreadableHistory() {
    return {.code = "G110",
            .name = "unreadable-history",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "`history` and `ping_pong` cannot be read.",
            .inGame = "the target is kept between frames, but no pass can read the earlier one",
            .explanation = "The back end can bind a previous frame as `history:<id>`, but the loader refuses that "
                           "name, so effects that need an earlier frame do not work yet.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "history": true)"}),
            .check = checkUnreadableHistory};
}

} // namespace vpfx::rules
