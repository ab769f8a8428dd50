#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkReservedPackId(const Facts& facts, Sink& out) {
    const PlacedText& id = facts.pack.id;
    const bool breaksFallback = id && has(vpfxOf(facts).mod.idsThatBreakFallback, id.text);
    if (breaksFallback || (id && has(vpfxOf(facts).mod.unselectableIds, id.text)))
        out.add(id.place, "the pack id {} is reserved", quote(id.text))
            .inGame(breaksFallback ? "the pack breaks if it ever needs the fallback back end" : "")
            .help("choose an id of your own, and use it in the graph's shader names too");
}

} // namespace

Rule reservedPackId() {
    return {
        .code = "F104",
        .name = "reserved-pack-id",
        .severity = Severity::Warning,
        .formats = onlyVpfx,
        .hasFix = HasFix::Never,
        .summary = "`pack_id` is one that the mod keeps for itself.",
        .inGame = "the pack cannot be selected",
        .explanation = "`auto`, `builtin`, `none` and `builtin_debug_pack` mean something else in the mod's settings. "
                       "`minecraft` and `vulkanpostfx` clash with the game's own files on the fallback back end.",
        .example =
            onePass({manifestFile, R"("pack_id": "demo")", R"("pack_id": "auto")"},
                    {{graphFile, "demo:screen", "vulkanpostfx:screen"}, {graphFile, "demo:tint", "vulkanpostfx:tint"}}),
        .check = checkReservedPackId};
}

} // namespace vpfx::rules
