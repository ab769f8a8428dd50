#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkIncludeCycle(const Facts& facts, Sink& out) {
    checkIncludeFaults(facts, out, IncludeFault::Cycle);
}

} // namespace

Rule includeCycle() {
    return {.code = "I002",
            .name = "include-cycle",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "Includes go round in a circle.",
            .inGame = notLoaded,
            .explanation =
                "A guard does not break the circle, because includes are expanded before any `#if` is looked at. The "
                "game logs this inside S004 or S005, so it is shown by itself only when those are not selected.",
            .example =
                twoPass({toneFile, "", "#include \"tone.glsl\"\n", ExampleEdit::Prefix}, {}, {"--ignore", "S005"}),
            .check = checkIncludeCycle};
}

} // namespace vpfx::rules
