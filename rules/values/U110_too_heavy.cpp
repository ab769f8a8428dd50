#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkTooHeavy(const Facts& facts, Sink& out) {
    if (!facts.exploration)
        return;
    SiteFinder finder(facts);
    for (std::size_t at = 0; at < facts.exploration->costs.size(); ++at) {
        const Cost& cost = facts.exploration->costs[at];
        // A loop that an undefined value steers is that value's doing.
        const bool explained =
            cost.atLeast && anyOf(facts.exploration->sightings, [&](const Sighting& one) {
                return one.pass == at && one.decides && !one.slight && !one.lone && one.fault != Fault::Bounds;
            });
        if ((cost.weight() <= 1 && !cost.atLeast) || explained)
            continue;
        const SiteFinder::Found found = finder.find(cost.busiest, Fault::Endless);
        const std::string title = facts.pack.passes[at].title();
        const bool byReads = cost.reads > mostReadsToPlay;
        Finding& finding = cost.weight() <= 1
                               ? out.add(found.origin, "{} takes over {} instructions for some pixels (scene: {})",
                                         title, facts.settings.limits.pixelSteps, cost.scene)
                               : out.add(found.origin,
                                         "{} takes {}{:.0f} {} for each pixel of the screen, where {:.0f} is the most "
                                         "that plays well (scene: {})",
                                         title, cost.atLeast && !byReads ? "at least " : "",
                                         byReads ? cost.reads : cost.steps, byReads ? "texture reads" : "instructions",
                                         byReads ? mostReadsToPlay : mostStepsToPlay, cost.scene);
        finding.about(&found.shader)
            .help("{}", byReads ? "take fewer samples, blur across and then down in two passes, or draw into a target "
                                  "of half the size"
                                : "take fewer turns, leave the loop early, or draw into a target of half the size");
    }
}

} // namespace

Rule tooHeavy() {
    return {
        .code = "U110",
        .name = "too-heavy",
        .severity = Severity::Warning,
        .summary = "A pass is too heavy to play with.",
        .inGame = "a strong GPU may keep up, but most players get a few frames a second",
        .explanation =
            "Found by `--deep`: on average over 1,000 texture reads, or 100,000 instructions, for each pixel of the "
            "screen; or one pixel past the limit `pixel-steps`. A pass into a half-size target counts a quarter. At "
            "twice these figures the scene is given up, and the passes after this one are not checked in it.",
        .example = onePass({tintFile, "taps = 12;", "taps = 1200;"},
                           {{tintFile, "    float warmth = 0.9;",
                             "    const int taps = 12;\n    float warmth = 0.5;\n    for (int i = 0; i < taps; ++i)\n  "
                             "      warmth += 0.4 * texture(InSampler, uv + 0.001 * float(i)).b / float(taps);"}},
                           {"--deep"}),
        .check = checkTooHeavy};
}

} // namespace vpfx::rules
