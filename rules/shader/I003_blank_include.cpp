#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkBlankInclude(const Facts& facts, Sink& out) {
    checkIncludeFaults(facts, out, IncludeFault::BlankPath);
}

} // namespace

Rule blankInclude() {
    return {.code = "I003",
            .name = "blank-include",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "An include's path is blank.",
            .inGame = notLoaded,
            .explanation =
                "The game logs this inside S004 or S005, so it is shown by itself only when those are not selected.",
            .example =
                twoPass({finishFile, R"(#include "lib/tone.glsl")", R"(#include " ")"}, {}, {"--ignore", "S005"}),
            .check = checkBlankInclude};
}

} // namespace vpfx::rules
