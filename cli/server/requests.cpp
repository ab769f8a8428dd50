#include "cli/server/requests.hpp"

#include "core/assist/completion.hpp"
#include "core/assist/help.hpp"
#include "core/assist/names.hpp"
#include "core/assist/outline.hpp"
#include "core/text/strings.hpp"

namespace vpfx::server {

namespace {

/// An editor that knows snippets indents their lines by itself.
std::string snippetText(const std::string& text, const assist::Cursor& cursor, bool knowsSnippets) {
    if (knowsSnippets)
        return replaceAll(text, "}", "\\}") + "$0";
    const std::string_view line = cursor.file.lineAt(cursor.offset).of(cursor.file.text());
    return replaceAll(text, "\n",
                      std::string(cursor.file.lineEnd()).append(line.substr(0, line.find_first_not_of(" \t"))));
}

/// The protocol lets all other answers be null.
bool mustBeList(std::string_view method) {
    return method == "textDocument/documentColor" || method == "textDocument/colorPresentation";
}

} // namespace

std::optional<Json> Requests::answer(std::string_view method, const Json& parameters, const Cancel& cancel) {
    static const std::map<std::string_view, Json (Requests::*)(const DocumentRequest&)> handlers{
        {"textDocument/hover", &Requests::hover},
        {"textDocument/signatureHelp", &Requests::signatureHelp},
        {"textDocument/completion", &Requests::completion},
        {"textDocument/definition", &Requests::definition},
        {"textDocument/references", &Requests::references},
        {"textDocument/prepareRename", &Requests::prepareRename},
        {"textDocument/rename", &Requests::rename},
        {"textDocument/documentSymbol", &Requests::documentSymbol},
        {"textDocument/documentHighlight", &Requests::documentHighlight},
        {"textDocument/documentLink", &Requests::documentLink},
        {"textDocument/documentColor", &Requests::documentColor},
        {"textDocument/colorPresentation", &Requests::colorPresentation},
        {"textDocument/semanticTokens/full", &Requests::semanticTokens},
        {"textDocument/codeAction", &Requests::codeAction}};
    if (method == "workspace/willRenameFiles")
        return willRenameFiles(parameters);
    if (method == "workspace/executeCommand")
        return executeCommand(parameters, cancel);
    const auto handler = handlers.find(method);
    if (handler == handlers.end())
        return std::nullopt;
    const std::optional<PackFile> file = packs_.fileOf(parameters.at("textDocument").at("uri"));
    const std::shared_ptr<Outlines> outlines = file ? packs_.outline(*file) : nullptr;
    const PackText* text = file && outlines ? &outlines->bestFor(file->name) : nullptr;
    const Entry* entry = file && text ? text->pack.archive.file(file->name) : nullptr;
    if (!file || !entry)
        return mustBeList(method) ? Json::array() : Json();
    const assist::Cursor cursor(
        *text, *entry,
        parameters.contains("position") ? positions_.offsetOf(*entry->source, parameters.at("position")) : 0);
    return (this->*handler->second)({*file, *outlines, cursor, parameters, cancel});
}

Json Requests::locationOf(const PackFile& near, const Place& place) {
    return {{"uri", packs_.uriOf(near, place.file->name())},
            {"range", positions_.rangeOf(*place.file, place.span.value_or(Span{}))}};
}

Json Requests::hover(const DocumentRequest& asked) {
    const std::string text = hoverAt(asked.cursor);
    return text.empty() ? Json()
                        : Json{{"contents", markup(text, client_.markdownInHover)},
                               {"range", positions_.rangeOf(asked.cursor.file, asked.cursor.wordSpan)}};
}

Json Requests::signatureHelp(const DocumentRequest& asked) {
    const assist::CallHelp help = callAt(asked.cursor);
    Json signatures;
    std::optional<std::size_t> fitting;
    for (const assist::Signature& signature : help.signatures) {
        Json parameters = Json::array();
        for (const std::string& parameter : signature.parameters)
            parameters.push_back({{"label", parameter}});
        if (!fitting && help.parameter < parameters.size())
            fitting = signatures.size();
        signatures.push_back({{"label", signature.label},
                              {"documentation", markup(signature.sentence, client_.markdownInSignatures)},
                              {"parameters", parameters}});
    }
    return signatures.empty() ? Json()
                              : Json{{"signatures", signatures},
                                     {"activeSignature", fitting.value_or(0)},
                                     {"activeParameter", help.parameter}};
}

Json Requests::completion(const DocumentRequest& asked) {
    constexpr std::array kinds{6, 21, 3, 5, 22, 14, 17, 10, 12, 15};
    const assist::Suggestions found = suggestionsAt(asked.cursor);
    const Json range = positions_.rangeOf(asked.cursor.file, found.replaces);
    Json items = Json::array();
    for (const assist::Suggestion& one : found.list) {
        Json item{{"label", one.label},
                  {"kind", kinds.at(one.kind)},
                  {"detail", one.detail},
                  {"sortText", fmt::format("{:05}", items.size())},
                  {"textEdit", {{"range", range}, {"newText", one.text.empty() ? one.label : one.text}}}};
        if (!one.sentence.empty())
            item["documentation"] = markup(one.sentence, client_.markdownInCompletions);
        if (one.kind == assist::Suggestion::Snippet) {
            item["textEdit"]["newText"] = snippetText(one.text, asked.cursor, client_.snippets);
            item["insertTextFormat"] = client_.snippets ? 2 : 1;
        }
        items.push_back(std::move(item));
    }
    return items;
}

Json Requests::definition(const DocumentRequest& asked) {
    Json list = Json::array();
    for (const Place& place : assist::Name(asked.cursor).definitions())
        list.push_back(locationOf(asked.file, place));
    return list;
}

Json Requests::references(const DocumentRequest& asked) {
    const bool withDeclaration = asked.parameters.value("/context/includeDeclaration"_json_pointer, true);
    Json list = Json::array();
    std::set<PlaceStart> listed;
    assist::eachNameJoinedTo(asked.cursor, holdingIn(asked.outlines), [&](const assist::Name& name) {
        for (const assist::NameUse& use : name.uses())
            if ((withDeclaration || !use.declares || use.isValue || (use.isStem && &use != name.uses().data())) &&
                listed.insert(use.place).second)
                list.push_back(locationOf(asked.file, use.place));
    });
    return list;
}

Json Requests::documentSymbol(const DocumentRequest& asked) {
    constexpr std::array kinds{12, 13, 14, 23, 12, 13, 1};
    Json list = Json::array();
    for (const assist::Heading& heading : outlineOf(asked.cursor)) {
        Json symbol{{"name", heading.name}, {"kind", kinds.at(heading.kind)}};
        if (client_.nestedSymbols)
            symbol.update({{"detail", heading.detail},
                           {"range", positions_.rangeOf(asked.cursor.file, heading.whole)},
                           {"selectionRange", positions_.rangeOf(asked.cursor.file, heading.word)}});
        else
            symbol["location"] = locationOf(asked.file, {&asked.cursor.file, heading.whole});
        list.push_back(std::move(symbol));
    }
    return list;
}

} // namespace vpfx::server
