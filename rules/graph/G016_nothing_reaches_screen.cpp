#include "core/formats/vpfx/loader.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkNothingReachesScreen(const Facts& facts, Sink& out) {
    const std::vector<Pass>& passes = facts.graph.passes;
    if (!passes.empty() &&
        allOf(passes, [](const Pass& pass) { return pass.output.known && pass.output.text != mainTarget; }))
        out.add(passes.back().output.place, "no pass writes to the screen")
            .stopsLoader(LoadOrder(loader::GraphMeaning, loader::WritesMain))
            .help("make the last pass's output `minecraft:main`");
}

} // namespace

Rule nothingReachesScreen() {
    return {.code = "G016",
            .name = "nothing-reaches-screen",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "No pass writes `minecraft:main`.",
            .inGame = notLoaded,
            .explanation = "`minecraft:main` is the screen. A graph that never writes it would show nothing.",
            .example = onePass({graphFile, R"("output": "minecraft:main")", R"("output": "demo:final")"},
                               {{graphFile, R"("targets": {})", R"("targets": {"demo:final": {}})"},
                                {manifestFile, R"("custom_targets": false)", R"("custom_targets": true)"}},
                               {"--ignore", "G106"}),
            .check = checkNothingReachesScreen};
}

} // namespace vpfx::rules
