#include "rules/support/common.hpp"
#include "rules/support/includes.hpp"

namespace vpfx::rules {

namespace {

void checkIncludeUnreadable(const Facts& facts, Sink& out) {
    checkIncludeFaults(facts, out, IncludeFault::Unreadable);
}

} // namespace

Rule includeUnreadable() {
    return {.code = "I006",
            .name = "include-unreadable",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Never,
            .summary = "A shader or an included file is damaged in the zip.",
            .inGame = notLoaded,
            .explanation = "Its data does not unpack. The game logs this inside S004 or S005, so it is shown by itself "
                           "only when those are not selected.",
            .example = twoPass({toneFile, "", "", ExampleEdit::Corrupt}, {}, {"--ignore", "S005"}),
            .check = checkIncludeUnreadable};
}

} // namespace vpfx::rules
