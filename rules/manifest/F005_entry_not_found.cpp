#include "rules/support/common.hpp"
#include "rules/support/fields.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

void checkEntryNotFound(const Facts& facts, Sink& out) {
    if (Finding* finding = reportMissingGraph(facts, out))
        refuses(*finding, *vpfxOf(facts).entry, vpfxOf(facts).manifestOrder("entry_post_effect")).twin(Code::G001);
}

} // namespace

Rule entryNotFound() {
    return {.code = "F005",
            .name = "entry-not-found",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "`entry_post_effect` names a file that is not in the pack.",
            .inGame = notLoaded,
            .explanation = "The path must match an entry of the zip exactly: the same case, forward slashes, and no "
                           "`./` in front. The mod has a second code for this, G001, which it never reaches.",
            .example = onePass({manifestFile, R"("post_effect/main.json")", R"("post_effects/main.json")"}),
            .check = checkEntryNotFound};
}

} // namespace vpfx::rules
