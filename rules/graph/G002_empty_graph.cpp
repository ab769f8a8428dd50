#include "rules/support/syntax.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkEmptyGraph(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    checkRoot(pack.graphJson, out, LoadOrder(loader::GraphShape));
    if (pack.passList && pack.passList->children.empty())
        out.add(pack.passList->place(), "the graph has no passes")
            .stopsLoader(LoadOrder(loader::GraphMeaning, loader::AnyPasses))
            .help("add a pass whose `output` is `minecraft:main`");
}

} // namespace

Rule emptyGraph() {
    return {.code = "G002",
            .name = "empty-graph",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "The graph is not an object, or has no passes.",
            .inGame = notLoaded,
            .explanation = "A graph is a JSON object with `targets` and `passes`, and needs at least one pass.",
            .example = onePass(
                {graphFile, "A graph with at least one pass.", R"({"targets": {}, "passes": []})", ExampleEdit::Write}),
            .check = checkEmptyGraph};
}

} // namespace vpfx::rules
