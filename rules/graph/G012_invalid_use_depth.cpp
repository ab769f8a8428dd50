#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void checkInvalidUseDepth(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G012");
    eachInput(facts, [&](const Pass&, const Input& input) { reportInputSource(facts, input, out); });
}

} // namespace

Rule invalidUseDepth() {
    return {.code = "G012",
            .name = "invalid-use-depth",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "A target's `use_depth` is not true or false.",
            .inGame = notLoaded,
            .explanation =
                "Write true or false without quotes. The mod also has this code for an input without exactly one "
                "source, but logs G032 for that first; it is shown as G012 only when G032 is not selected.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "use_depth": "false")"}),
            .check = checkInvalidUseDepth};
}

} // namespace vpfx::rules
