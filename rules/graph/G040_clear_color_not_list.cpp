#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"

namespace vpfx::rules {

namespace {

void checkClearColorNotList(const Facts& facts, Sink& out) {
    checkFields(facts, out, "G040");
}

} // namespace

Rule clearColorNotList() {
    return {.code = "G040",
            .name = "clear-color-not-list",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "`clear_color` is not a list.",
            .inGame = notLoaded,
            .explanation = "It is four numbers from 0 to 1: red, green, blue and alpha. Colour names and hex codes are "
                           "not understood.",
            .example = twoPass({graphFile, R"("scale": 0.5)", R"("scale": 0.5, "clear_color": "black")"}),
            .check = checkClearColorNotList};
}

} // namespace vpfx::rules
