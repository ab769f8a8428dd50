#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/common.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkMainReadAfterWrite(const Facts& facts, Sink& out) {
    if (vpfxOf(facts).isOnFallback) // where it gives what was written
        return;
    const Pass* writer = nullptr;
    for (const Pass& pass : facts.graph.passes) {
        for (const Input& input : pass.inputs)
            if (writer && input.resolves() && input.target.meant == mainTarget && !input.asksForDepth)
                out.add(input.target.place, "this reads the original scene, not what {} wrote", writer->title())
                    .related(writer->output.place, "written here")
                    .replaces(Code::G105, writer)
                    .help("let {} write a target of your own, and read that; for the original scene, write "
                          "`minecraft:scene_color`",
                          writer->title());
        if (pass.writesScreen())
            writer = &pass;
    }
}

} // namespace

Rule mainReadAfterWrite() {
    return {.code = "G107",
            .name = "main-read-after-write",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "`minecraft:main` is read after a pass wrote it.",
            .inGame = "the input gives the scene as it was before the first pass",
            .explanation =
                "As an input, `minecraft:main` is the copy of the scene taken before the first pass, whatever has been "
                "written since. To chain two effects, pass the picture through a target of your own.",
            .example = twoPass({graphFile, R"("demo:half")", R"("minecraft:main")", ExampleEdit::EditAll}),
            .check = checkMainReadAfterWrite};
}

} // namespace vpfx::rules
