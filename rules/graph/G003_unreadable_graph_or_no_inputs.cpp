#include "rules/support/syntax.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkUnreadableGraphOrNoInputs(const Facts& facts, Sink& out) {
    const VpfxPack& pack = vpfxOf(facts);
    if (pack.graphFile)
        checkSyntax(*pack.graphFile, pack.graphJson, out, LoadOrder(loader::GraphShape));
    for (const Pass& pass : pack.graph.passes)
        if (const Node* list = pack.inputListOf(pass); list && list->children.empty())
            out.add(list->place(), "{} has no inputs", pass.title())
                .stopsLoader(pack.jsonOf(pass).meaning.then(loader::AnyInputs))
                .help(R"(every pass needs one: add `{{"sampler_name": "In", "target": "minecraft:scene_color"}}`)");
}

} // namespace

Rule unreadableGraphOrNoInputs() {
    return {
        .code = "G003",
        .name = "unreadable-graph-or-no-inputs",
        .severity = Severity::Error,
        .formats = onlyVpfx,
        .hasFix = HasFix::Sometimes,
        .summary = "The graph is not valid JSON, or a pass has no inputs.",
        .inGame = notLoaded,
        .explanation =
            "The mod uses one code for both. Every pass needs at least one input, even if its shader reads nothing.",
        .example = onePass(
            {graphFile, R"("inputs": [{"sampler_name": "In", "target": "minecraft:scene_color"}])", R"("inputs": [])"}),
        .check = checkUnreadableGraphOrNoInputs};
}

} // namespace vpfx::rules
