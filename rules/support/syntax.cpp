#include "rules/support/syntax.hpp"

#include "rules/support/spelling.hpp"
#include "rules/support/vpfx_json.hpp"

namespace vpfx::rules {

namespace {

using json::SyntaxError;

Finding& reportTextAfterRoot(Sink& out, const Place& place) {
    const std::string_view text = place.text();
    if (text.starts_with("//") || text.starts_with("/*") || text.starts_with('#'))
        return out.add(place, "the game refuses a comment after the last `}}`").help("remove the comment");
    return out.add(place, "there is more text after the `}}` that closes the file")
        .help("remove it, or look above for a `}}` too many or a `{{` too few");
}

Finding& reportSyntaxError(Sink& out, const Place& place, SyntaxError::Kind kind) {
    const std::string found = place.text().empty() ? "the end of the file" : quote(place.text());
    switch (kind) {
    case SyntaxError::TrailingComma:
        return out.add(place, "a comma may not follow the last member of an object")
            .help("remove the comma")
            .fix("remove the comma", {{place, ""}});
    case SyntaxError::MissingComma:
        return out.add(place, "a comma is missing here")
            .help("add `,` after this value")
            .fix("add the comma", {{place, ","}});
    case SyntaxError::MissingCommaOrBracket:
        return out.add(place, "something is missing here, and the brackets below do not match")
            .help("add `}},` or `],` if an object or a list ends here; else add `,`, and check the brackets below");
    case SyntaxError::BadEscape:
        return out.add(place, "{} is not an escape that JSON knows", found)
            .help(R"(write `/` in a path, or `\\` for a real backslash)");
    case SyntaxError::TextAfterRoot: return reportTextAfterRoot(out, place);
    case SyntaxError::Utf16:
        return out.add(place, "this file is saved as UTF-16")
            .help("save it as UTF-8 (in Notepad: File, Save as, Encoding)");
    case SyntaxError::UnclosedString:
        return out.add(place, "this string is never closed").help("add the closing quote");
    case SyntaxError::UnclosedComment:
        return out.add(place, "this comment is never closed").help("add `*/`, or remove the comment");
    case SyntaxError::UnclosedBracket:
        return out.add(place, "this {} is never closed", found)
            .help("add `{}` where it should end", place.text() == "{" ? '}' : ']');
    case SyntaxError::ExpectedValue:
        return out.add(place, "expected a value, but found {}", found)
            .help("write a value here; text goes in double quotes");
    case SyntaxError::ExpectedKey:
        return out.add(place, "expected a key, but found {}", found)
            .help("write a key in double quotes, or remove this");
    case SyntaxError::ExpectedColon:
        if (allOf(place.text(), isDigit))
            return out.add(place, "the comma before {} ends the number", found)
                .help("write decimals with a point, such as `0.5`");
        return out.add(place, "expected `:` after {}", found).help("write members as `\"key\": value`");
    case SyntaxError::ExpectedComma: break;
    }
    return out.add(place, "expected a comma or a closing bracket, but found {}", found)
        .help("put text in double quotes, and check that the brackets above match");
}

Finding& reportQuirk(Sink& out, const Place& place, json::Quirk::Kind kind, std::string_view keyForRemarks) {
    const std::string_view text = place.text();
    const auto rewrite = [&](Finding& finding, const std::string& standard) -> Finding& {
        return finding.help("write {}", quote(standard)).fix("write standard JSON", {{place, standard}});
    };
    switch (kind) {
    case json::Quirk::Comment:
        return out.add(place, "standard JSON has no comments").help("remove it; {} can hold a remark", keyForRemarks);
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

} // namespace

void checkSyntax(const Entry& file, const json::Document& document, Sink& out, const std::optional<LoadOrder>& when) {
    if (file.unreadable)
        out.add(file.place(), "this file's data in the zip is damaged")
            .stopsLoader(when)
            .help("make the zip again")
            .replaces(Code::Z107, file.place());
    if (const auto& root = document.root; root && root->type < Type::Array && !document.errors.empty()) {
        out.add(root->place(), "this file must start with `{{`, but starts with {}", quote(root->raw()))
            .stopsLoader(when)
            .replaces(Code::J101, root->place())
            .helpText(root->raw().starts_with("```") ? "remove the Markdown code fence around it"
                                                     : "add the `{`, or remove what stands before it");
        return;
    }
    for (const SyntaxError& error : document.errors) {
        Finding& finding = reportSyntaxError(out, {document.file, error.span}, error.kind).stopsLoader(when);
        if (error.kind <= SyntaxError::Utf16 && error.kind != SyntaxError::MissingComma)
            continue;
        Finding lookalike = finding;
        lookalike.details = {};
        if (adviseOnLookalikes(lookalike, {document.file, document.file->lineAt(error.span.begin)}))
            finding = lookalike;
    }
}

void checkQuirks(const json::Document& document, Sink& out, std::string_view keyForRemarks) {
    for (const json::Quirk& quirk : document.quirks) {
        Finding& finding = reportQuirk(out, {document.file, quirk.span}, quirk.kind, keyForRemarks);
        if (!finding.details.cause)
            finding.cause(fmt::format("quirk {} in {}", static_cast<int>(quirk.kind), document.file->name()));
    }
}

void checkRoot(const json::Document& document, Sink& out, const std::optional<LoadOrder>& when) {
    if (!document.root || document.object() || !document.errors.empty())
        return;
    const Node& root = *document.root;
    if (document.file->name().ends_with('/'))
        out.add(Place{document.file}, "this is a folder, not a JSON file")
            .stopsLoader(when)
            .help("name the JSON file itself in pack.json");
    else
        out.add(root.place(), "this file must hold a JSON object, but {}",
                root.raw().empty() ? "it is empty" : "it holds " + std::string(describe(root.type)))
            .stopsLoader(when)
            .replaces(Code::J101, root.place())
            .help("put its fields between `{{` and `}}`; `vpfx-lint init` makes a pack to copy from");
}

} // namespace vpfx::rules
