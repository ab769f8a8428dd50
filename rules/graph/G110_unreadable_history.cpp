#include "core/formats/vpfx/keeping_pass.hpp"
#include "rules/support/vpfx_json.hpp"

#include <utility>

namespace vpfx::rules {

namespace {

void adviseOnSwappedTarget(Finding& finding, const VpfxPack& pack, const Target& target, std::string_view key) {
    if (earlyReaderOf(pack.graph, target)) {
        finding.help("write `persistent` in place of `{}`, and put a keeping pass before the first pass that reads it",
                     key);
        finding.details.fix = addKeepingPass(pack, target);
        return;
    }
    finding.help("write `persistent` in its place. After a keeping pass, the target then holds the last frame")
        .fix("make it `persistent`", makePersistent(pack, target), Safety::Unsafe);
}

void checkUnreadableHistory(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    for (const Target& target : facts.graph.targets()) {
        bool isFirst = true;
        for (const std::string_view key : {"history", "ping_pong"}) {
            if (!pack.jsonOf(target).node->isTrue(key))
                continue;
            out.spend(facts.graph.passes.size());
            Finding& finding =
                out.add(pack.jsonOf(target).node->find(key)->place(),
                        "with `{}`, a pass can read only the frame before last, and not the last one", key)
                    .cause("history of " + target.id.text);
            if (std::exchange(isFirst, false))
                adviseOnSwappedTarget(finding, pack, target, key);
            finding.help("remove it, and use `persistent`");
        }
    }
}

} // namespace

Rule unreadableHistory() {
    return {.code = "G110",
            .name = "unreadable-history",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A target has `history` or `ping_pong`, where `persistent` is what works.",
            .inGame = "odd and even frames each have a past of their own, so a trail flickers, and the target takes "
                      "twice the memory",
            .explanation = "The game keeps two pictures for such a target, and swaps them after each frame. The other "
                           "one would be the input `history:<id>`, but the loader refuses that name. A `persistent` "
                           "target has one picture, and after a keeping pass it holds the last frame.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "history": true)"}),
            .check = checkUnreadableHistory};
}

} // namespace vpfx::rules
