#include "rules/support/common.hpp"
#include "rules/support/missing_file.hpp"

namespace vpfx::rules {

namespace {

void checkGraphNotFound(const Facts& facts, Sink& out) {
    reportMissingGraph(facts, out);
}

} // namespace

Rule graphNotFound() {
    return {.code = "G001",
            .name = "graph-not-found",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The graph's file is not in the pack.",
            .inGame = notLoaded,
            .explanation =
                "The mod logs F005 for this before it comes to G001, so G001 is shown only when F005 is not selected.",
            .example =
                onePass({manifestFile, R"("post_effect/main.json")", R"("graph.json")"}, {}, {"--ignore", "F005"}),
            .check = checkGraphNotFound};
}

} // namespace vpfx::rules
