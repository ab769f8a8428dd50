#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkBrightValuesLost(const Facts& facts, Sink& out) {
    if (!facts.deepResult)
        return;
    for (const SeenFault& seenFault : facts.deepResult->seenFaults) {
        if (seenFault.fault != Fault::Overflow)
            continue;
        const Culprit output = culpritAt(facts, seenFault.site);
        if (output.shader.isGames())
            continue;
        out.add(lastStoreOf(output), "{}, and a later pass reads {}",
                describe(seenFault.fault, output, seenFault.operands),
                quote(facts.graph.passes[seenFault.pass].output.text))
            .help("{}",
                  seenFault.operands.at(0) < 0
                      ? "for -1 to 1, store `x * 0.5 + 0.5`, and undo that where it is read; or `clamp` it, if the "
                        "loss is meant"
                      : "store `sqrt(x / (1.0 + x))`, and undo that where it is read; or `clamp` it, if the loss is "
                        "meant")
            .details.witness = witnessOf(facts, seenFault);
    }
}

} // namespace

Rule brightValuesLost() {
    return {.code = "U109",
            .name = "bright-values-lost",
            .severity = Severity::Note,
            .formats = everyFormat,
            .hasFix = HasFix::Never,
            .summary = "Values well outside 0 to 1 are stored in a target that a later pass reads.",
            .inGame = "the later pass reads 0 or 1 there",
            .explanation =
                "Found by `--deep`, for values above 1.5 or below -0.25 on a hundredth of the target or more. Every "
                "target has 8 bits a channel, so brightness, normals and distances must be packed into 0 to 1.",
            .example = twoPass({tintFile, "float warmth = 0.9;", "float warmth = 6.0;"}),
            .check = checkBrightValuesLost};
}

} // namespace vpfx::rules
