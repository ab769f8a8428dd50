#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkWritesBuiltin(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.graph.passes)
        if (pass.output.known && pass.output.text != mainTarget && facts.pack.profile.builtinTarget(pass.output.text))
            out.add(pass.output.place, "the built-in {} cannot be written", quote(pass.output.text))
                .cause("writes " + pass.output.text)
                .related(facts.graph.target(pass.output.text)->id.place, "declaring it does not change that")
                .help("give the target a name of your own, such as `my_pack:scene`");
}

} // namespace

Rule writesBuiltin() {
    return {.code = "G109",
            .name = "writes-builtin",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A pass writes a built-in input that the graph redeclares.",
            .inGame = "the pack loads, but the pass has nowhere to draw",
            .explanation = "Declaring a built-in name under `targets` gets a pass past the loader, but only "
                           "`minecraft:main` can really be written.",
            .example = twoPass({graphFile, "demo:half", "minecraft:scene_color", ExampleEdit::EditAll}),
            .check = checkWritesBuiltin,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
