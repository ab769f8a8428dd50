#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidScale(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G011");
    for (const Target& target : facts.graph.targets())
        if (target.scale <= 0 || target.scale > 1)
            out.add(vpfxOf(facts).jsonOf(target).node->find("scale")->place(), "a scale of {} is out of range",
                    quote(vpfxOf(facts).jsonOf(target).node->find("scale")->raw()))
                .stopsLoader(vpfxOf(facts).jsonOf(target).meaning.then(loader::TargetScale))
                .help("use a number above 0 and at most 1: 0.5 is half the screen's width and height");
}

} // namespace

Rule invalidScale() {
    return {.code = "G011",
            .name = "invalid-scale",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A target's `scale` is not a number above 0 and at most 1.",
            .inGame = notLoaded,
            .explanation =
                "The scale is a share of the screen's width and height. A target cannot be larger than the screen.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 2)"}),
            .check = checkInvalidScale};
}

} // namespace vpfx::rules
