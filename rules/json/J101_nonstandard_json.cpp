#include "rules/support/documents.hpp"
#include "rules/support/spelling.hpp"
#include "rules/support/syntax.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkNonstandardJson(const Facts& facts, Sink& out) {
    for (const json::Document* document : documentsOf(facts))
        checkQuirks(*document, out, "a `description` or a `debug_label`");
}

} // namespace

Rule nonstandardJson() {
    return {.code = "J101",
            .name = "nonstandard-json",
            .severity = Severity::Warning,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The file is not standard JSON, though the game reads it.",
            .inGame = "the game reads it, but editors and other tools may not",
            .explanation = "The game's reader accepts comments, single quotes, words without quotes and a few other "
                           "liberties. Nothing promises that it always will, and a slip such as a word without quotes "
                           "can silently change a value's meaning.",
            .example = onePass({manifestFile, R"("name": "Demo")", R"("name": 'Demo')"}),
            .check = checkNonstandardJson};
}

} // namespace vpfx::rules
