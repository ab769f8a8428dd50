#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

Finding& reportQuirk(Sink& out, const Place& place, json::Quirk::Kind kind) {
    const std::string_view text = place.text();
    const auto rewrite = [&](Finding& finding, const std::string& standard) -> Finding& {
        return finding.help("write {}", quote(standard)).fix("write standard JSON", {{place, standard}});
    };
    switch (kind) {
    case json::Quirk::Comment:
        return out.add(place, "standard JSON has no comments")
            .help("remove it; a `description` or a `debug_label` can hold a remark");
    case json::Quirk::SingleQuotes: {
        Finding& finding = out.add(place, "standard JSON has no single quotes");
        if (text.find_first_of("\"\\") == npos)
            rewrite(finding, '"' + std::string(text.substr(1, text.size() - 2)) + '"');
        return finding.help("use double quotes");
    }
    case json::Quirk::BareWord: {
        Finding& finding = out.add(place, "{} is not in double quotes", quote(text));
        return adviseOnLookalikes(finding, place) ? finding : rewrite(finding, jsonString(text));
    }
    case json::Quirk::Separator:
        return rewrite(out.add(place, "standard JSON has no {}", quote(text)), text == ";" ? "," : ":");
    case json::Quirk::KeywordCase:
        return rewrite(out.add(place, "standard JSON writes {} in lower case", quote(text)), lower(text));
    case json::Quirk::ControlCharacter:
        return out.add(place, "this string holds a raw line break, tab or other control character")
            .help(R"(write `\n` or `\t` in its place)");
    case json::Quirk::Escape: return out.add(place, "standard JSON has no such escape").help("remove the backslash");
    case json::Quirk::EmptySlot: break;
    }
    return out.add(place, "this spare comma adds an empty item to the list")
        .help("remove the comma")
        .fix("remove the comma", {{place, ""}});
}

void checkNonstandardJson(const Facts& facts, Sink& out) {
    for (const json::Document* document : documentsOf(facts)) {
        for (const json::Quirk& quirk : document->quirks) {
            Finding& finding = reportQuirk(out, {document->file, quirk.span}, quirk.kind);
            if (!finding.details.cause)
                finding.cause(fmt::format("quirk {} in {}", static_cast<int>(quirk.kind), document->file->name()));
        }
    }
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
