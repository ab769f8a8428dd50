#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// A loop that an undefined value steers is that value's doing.
bool isSteeredByFault(const DeepResult& deepResult, std::size_t pass) {
    return anyOf(deepResult.seenFaults, [&](const SeenFault& one) {
        return one.pass == pass && one.decides && !one.slight && !one.lone && one.fault != Fault::Bounds;
    });
}

std::string describeCost(const Cost& cost, const Limits& limits) {
    if (cost.isSpent)
        return fmt::format("over {} instructions for some pixels", limits.pixelSteps);
    constexpr const char* perPixel = "{:.0f} {} for each pixel of the screen, where {:.0f} is the most that plays well";
    if (cost.reads > mostReadsToPlay)
        return fmt::format(perPixel, cost.reads, "texture reads", mostReadsToPlay);
    return (cost.atLeast ? "at least " : "") + fmt::format(perPixel, cost.steps, "instructions", mostStepsToPlay);
}

void checkTooHeavy(const Facts& facts, Sink& out) {
    if (!facts.deepResult)
        return;
    for (std::size_t at = 0; at < facts.deepResult->costs.size(); ++at) {
        const Cost& cost = facts.deepResult->costs[at];
        const bool isHeavy = cost.atLeast ? !isSteeredByFault(*facts.deepResult, at) : cost.weight() > 1;
        if (!isHeavy || cost.isGuess)
            continue;
        const Culprit busiest = culpritAt(facts, cost.busiest);
        Finding& finding = out.add(busiest.origin(), "{} takes {} (scene: {})", facts.graph.passes[at].title(),
                                   describeCost(cost, facts.config.limits), cost.scene)
                               .about(&busiest.shader);
        if (cost.isSpent)
            finding.freezesGame()
                .inGame("the game freezes, or the graphics driver resets, so the pack cannot be zipped")
                .help("check that each turn moves toward the loop's end, and take far fewer turns");
        else if (cost.reads > mostReadsToPlay)
            finding.help("take fewer samples, blur across and then down in two passes, or draw into a target of half "
                         "the size");
        else
            finding.help("take fewer turns, leave the loop early, or draw into a target of half the size");
    }
}

} // namespace

Rule tooHeavy() {
    return {
        .code = "U110",
        .name = "too-heavy",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary = "A pass is too heavy to play with.",
        .inGame = "a strong GPU may keep up, but most players get a few frames a second",
        .explanation =
            "Found by `--deep`: on average over 1,000 texture reads, or 100,000 instructions, for each pixel of the "
            "screen. A pass into a half-size target counts a quarter. At twice these figures the pass is given up, and "
            "what depends on its picture is not checked. One pixel past the limit `pixel-steps` is reported too. "
            "That would freeze the game, so such a pack is never zipped or sent to a GPU, even if this is ignored.",
        .example = onePass({tintFile, "taps = 12;", "taps = 1200;"},
                           {{tintFile, "    float warmth = 0.9;",
                             "    const int taps = 12;\n    float warmth = 0.5;\n    for (int i = 0; i < taps; ++i)\n  "
                             "      warmth += 0.4 * texture(InSampler, uv + 0.001 * float(i)).b / float(taps);"}}),
        .check = checkTooHeavy};
}

} // namespace vpfx::rules
