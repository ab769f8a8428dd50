#include "rules/support/common.hpp"

namespace vpfx::rules {

namespace {

void checkDeadPass(const Facts& facts, Sink& out) {
    for (const Pass& pass : facts.graph.passes) {
        const Fate& fate = facts.fates()[pass.index];
        if (fate.reachesScreen || fate.read) // one that only feeds a dead pass is not a second mistake
            continue;
        Finding& finding = out.add(pass.output.place, "the result of {} {}", pass.title(),
                                   fate.overwrittenBy ? "is overwritten before anything reads it" : "is never read")
                               .about(&pass);
        if (!pass.isRun)
            finding.inGame("the pass is compiled, but never run");
        if (fate.overwrittenBy)
            finding.related(fate.overwrittenBy->output.place, "overwritten here")
                .help("write it to a target of its own and read that in a later pass, or remove the pass");
        if (facts.graph.passes.back().isImplied && &pass + 1 == &facts.graph.passes.back())
            finding.help("end the effect with a pass that draws it on {}, or remove this one",
                         quote(facts.pack.profile.nameOf(ImageKind::Screen)));
        finding.help("read {} in a later pass, or remove this one", quote(pass.output.text));
    }
}

} // namespace

Rule deadPass() {
    return {.code = "G105",
            .name = "dead-pass",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "A pass's result never reaches the screen.",
            .inGame = "the pass costs time, and changes nothing",
            .explanation = "Nothing reads what the pass writes, or a later pass replaces every pixel of it first. "
                           "Passes do not blend: to combine two results, read both in one shader.",
            .example = twoPass({graphFile, R"("target": "demo:half")", R"("target": "minecraft:scene_color")"}),
            .check = checkDeadPass};
}

} // namespace vpfx::rules
