#include "rules/support/documents.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

void checkJsonNotUtf8(const Facts& facts, Sink& out) {
    for (const json::Document* document : documentsOf(facts)) {
        const std::string_view text = document->file->text();
        if (const std::size_t bad = firstBadByte(text); bad != npos && !looksLikeUtf16(text))
            out.add(Place{document->file, Span{bad, bad + 1}}, "this file is not saved as UTF-8")
                .help("save it as UTF-8 (in Notepad: File, Save as, Encoding)");
    }
}

} // namespace

Rule jsonNotUtf8() {
    return {.code = "J104",
            .name = "json-not-utf8",
            .severity = Severity::Warning,
            .formats = vpfxAndMinecraft,
            .hasFix = HasFix::Never,
            .summary = "A JSON file is not saved as UTF-8.",
            .inGame = "each such byte becomes a replacement mark",
            .explanation = "The game reads JSON as UTF-8. Accented or Chinese text saved in an older encoding shows as "
                           "rubbish in the menu.",
            .example = onePass({manifestFile, "\"Demo\"", "\"D\xE9mo\""}),
            .check = checkJsonNotUtf8};
}

} // namespace vpfx::rules
