#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkIncludeClimbs(const Facts& facts, Sink& out) {
    checkIncludeFaults(facts, out, IncludeFault::ParentPath);
}

} // namespace

Rule includeClimbs() {
    return {.code = "I004",
            .name = "include-climbs",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "An include's path contains `..`.",
            .inGame = notLoaded,
            .explanation =
                "To reach another folder, write the path from the pack's root, starting with `shaders/`. The game logs "
                "this inside S004 or S005, so it is shown by itself only when those are not selected.",
            .example = twoPass({finishFile, R"(#include "lib/tone.glsl")", R"(#include "../shaders/lib/tone.glsl")"},
                               {}, {"--ignore", "S005"}),
            .check = checkIncludeClimbs};
}

} // namespace vpfx::rules
