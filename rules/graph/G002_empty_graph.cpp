#include "rules/support/common.hpp"
#include "rules/support/syntax.hpp"

namespace vpfx::rules {

namespace {

void checkEmptyGraph(const Facts& facts, Sink& out) {
    const Pack& pack = facts.pack;
    checkRoot(pack.graphJson, out, LoadOrder(LoadOrder::GraphShape));
    if (pack.passList && pack.passList->children.empty())
        out.add(pack.passList->place(), "the graph has no passes")
            .stopsLoader(LoadOrder(LoadOrder::GraphMeaning, LoadOrder::AnyPasses))
            .help("add a pass whose `output` is `minecraft:main`");
}

} // namespace

Rule emptyGraph() {
    return {.code = "G002",
            .name = "empty-graph",
            .severity = Severity::Error,
            .summary = "The graph is not an object, or has no passes.",
            .inGame = notLoaded,
            .explanation = "A graph is a JSON object with `targets` and `passes`, and needs at least one pass.",
            .example = onePass(
                {graphFile, "A graph with at least one pass.", R"({"targets": {}, "passes": []})", Step::Write}),
            .check = checkEmptyGraph};
}

} // namespace vpfx::rules
