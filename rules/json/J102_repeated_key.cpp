#include "rules/support/documents.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkRepeatedKey(const Facts& facts, Sink& out) {
    for (const json::Document* document : documentsOf(facts))
        for (const json::RepeatedKey& repeat : document->repeatedKeys)
            out.add(Place{document->file, repeat.later}, "the key {} is repeated", quote(repeat.key))
                .related({document->file, repeat.earlier}, "this earlier value is dropped")
                .help("remove or rename one of them");
}

} // namespace

Rule repeatedKey() {
    return {.code = "J102",
            .name = "repeated-key",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "An object has the same key twice.",
            .inGame = "only the last value counts",
            .explanation = "The game keeps the last value and drops the earlier ones without a word, so an edit to the "
                           "first does nothing.",
            .example = onePass({manifestFile, R"("name": "Demo",)", R"("name": "Demo", "name": "Warm",)"}),
            .check = checkRepeatedKey};
}

} // namespace vpfx::rules
