#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkIncludeNotFound(const Facts& facts, Sink& out) {
    checkIncludeFaults(facts, out, IncludeFault::NotFound);
}

} // namespace

Rule includeNotFound() {
    return {.code = "I005",
            .name = "include-not-found",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An included file is not in the pack.",
            .inGame = notLoaded,
            .explanation = "The path is used as it is written, so `./` in front is not understood. The game logs this "
                           "inside S004 or S005, so it is shown by itself only when those are not selected.",
            .example = twoPass({finishFile, R"(#include "lib/tone.glsl")", R"(#include "./lib/tone.glsl")"}, {},
                               {"--ignore", "S005"}),
            .check = checkIncludeNotFound};
}

} // namespace vpfx::rules
