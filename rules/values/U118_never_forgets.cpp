#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkNeverForgets(const Facts& facts, Sink& out) {
    for (const Flaw* flaw : flawsOf(facts, Flaw::NeverForgets)) {
        const Culprit culprit = culpritAt(facts, flaw->site);
        const Pass& keeper = facts.graph.passes[flaw->keptBy];
        const bool isOutput = culprit.node.kind == glsl::Node::Variable || !culprit.node.isExpression();
        Finding& finding =
            out.add(isOutput ? lastStoreOf(culprit) : culprit.origin(),
                    "{} never forgets: after 600 frames of one still scene, what it held at the start still moves "
                    "pixels by up to {:.0f} of 255 levels",
                    quote(keeper.output.text), flaw->operands.at(0))
                .related(keeper.output.place, "it is stored here");
        if (isOutput)
            finding.help("some of its pixels are never drawn: draw each of them now and then, in place of `discard`");
        else
            finding.help("with 8 bits, a change of under half a level is rounded away, so {}", cureForStalledFade);
        if (const Target* target = facts.graph.targetMeantBy(keeper.output); target && target->clearColour)
            finding.inGame("whatever was once on the screen stays as a ghost");
        finding.details.witness = witnessOf(facts, *flaw);
    }
}

} // namespace

Rule neverForgets() {
    return {
        .code = "U118",
        .name = "never-forgets",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary = "A persistent target never forgets what it held.",
        .inGame =
            "whatever was once on the screen stays as a ghost, and so does the rubbish that some drivers start with",
        .explanation =
            "Found by `--deep`, which holds each everyday scene still for 600 frames, once from black and once "
            "from white. It is reported if over 2% of the screen then differs by more than 16 levels. Either "
            "nothing fades, as with `max(now, past)`, or 8 bits stall the fade: `mix(now, past, 0.98)` stops 25 "
            "levels short, where 2% of what is left rounds to nothing. If the picture is meant to stay, ignore the "
            "warning on that line.",
        .example = trail({blendFile, "    past += clamp(now - past, -1.0 / 255.0, 1.0 / 255.0);\n", ""}),
        .check = checkNeverForgets};
}

} // namespace vpfx::rules
