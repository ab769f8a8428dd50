#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkWritesBuiltin(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.pack.passes)
        if (pass.output.known && pass.output.name() != mainTarget && facts.pack.profile.builtin(pass.output.name()))
            out.add(pass.output.node->place(), "the built-in {} cannot be written", quote(pass.output.name()))
                .cause("writes " + pass.output.name())
                .related(facts.pack.target(pass.output.name())->node->keyPlace(), "declaring it does not change that")
                .help("give the target a name of your own, such as `my_pack:scene`");
}

} // namespace

Rule writesBuiltin() {
    return {.code = "G109",
            .name = "writes-builtin",
            .severity = Severity::Error,
            .summary = "A pass writes a built-in input that the graph redeclares.",
            .inGame = "the pack loads, but the pass has nowhere to draw",
            .explanation = "Declaring a built-in name under `targets` gets a pass past the loader, but only "
                           "`minecraft:main` can really be written.",
            .example = twoPass({graphFile, "demo:half", "minecraft:scene_color", Step::EditAll}),
            .check = checkWritesBuiltin,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
