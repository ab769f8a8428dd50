#include "cli/server/requests.hpp"
#include "core/analysis/change.hpp"
#include "core/text/failure.hpp"

#include "core/assist/completion.hpp"
#include "core/assist/help.hpp"
#include "core/assist/names.hpp"
#include "core/assist/outline.hpp"

namespace vpfx::server {

namespace {

Json markdown(const std::string& text) {
    return {{"kind", "markdown"}, {"value", text}};
}

} // namespace

std::optional<Json> Requests::answer(std::string_view method, const Json& parameters) {
    static const std::map<std::string_view, Json (Requests::*)(const Asked&)> handlers{
        {"textDocument/hover", &Requests::hover},           {"textDocument/signatureHelp", &Requests::signatureHelp},
        {"textDocument/completion", &Requests::completion}, {"textDocument/definition", &Requests::definition},
        {"textDocument/references", &Requests::references}, {"textDocument/prepareRename", &Requests::prepareRename},
        {"textDocument/rename", &Requests::rename},         {"textDocument/documentSymbol", &Requests::documentSymbol},
        {"textDocument/codeAction", &Requests::codeAction}};
    const auto handler = handlers.find(method);
    if (handler == handlers.end())
        return std::nullopt;
    const std::optional<PackFile> file = PackFile::of(parameters.at("textDocument").at("uri"));
    const std::shared_ptr<const PackText> text = file ? packs_.outline(*file) : nullptr;
    const Entry* entry = file && text ? text->pack.archive.file(file->name) : nullptr;
    if (!file || !entry)
        return Json();
    const assist::Cursor cursor(
        *text, *entry,
        parameters.contains("position") ? positions_.offsetOf(*entry->source, parameters.at("position")) : 0);
    return (this->*handler->second)({*file, cursor, parameters});
}

Json Requests::locationOf(const PackFile& near, const Place& place) {
    return {{"uri", packs_.uriOf(near, place.file->name())},
            {"range", positions_.rangeOf(*place.file, place.span.value_or(Span{}))}};
}

Json Requests::hover(const Asked& asked) {
    const std::string text = hoverAt(asked.cursor);
    return text.empty() ? Json()
                        : Json{{"contents", markdown(text)},
                               {"range", positions_.rangeOf(asked.cursor.file, asked.cursor.wordSpan)}};
}

Json Requests::signatureHelp(const Asked& asked) {
    const assist::CallHelp help = callAt(asked.cursor);
    Json signatures;
    std::optional<std::size_t> fitting;
    for (const assist::Signature& signature : help.signatures) {
        Json parameters = Json::array();
        for (const std::string& parameter : signature.parameters)
            parameters.push_back({{"label", parameter}});
        if (!fitting && help.parameter < parameters.size())
            fitting = signatures.size();
        signatures.push_back(
            {{"label", signature.label}, {"documentation", markdown(signature.sentence)}, {"parameters", parameters}});
    }
    return signatures.empty() ? Json()
                              : Json{{"signatures", signatures},
                                     {"activeSignature", fitting.value_or(0)},
                                     {"activeParameter", help.parameter}};
}

Json Requests::completion(const Asked& asked) {
    constexpr std::array kinds{6, 21, 3, 5, 22, 14, 17, 10, 12};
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
            item["documentation"] = markdown(one.sentence);
        items.push_back(std::move(item));
    }
    return items;
}

Json Requests::definition(const Asked& asked) {
    Json list = Json::array();
    for (const Place& place : assist::Name(asked.cursor).definitions())
        list.push_back(locationOf(asked.file, place));
    return list;
}

Json Requests::references(const Asked& asked) {
    const bool withDeclaration = asked.parameters.value("/context/includeDeclaration"_json_pointer, true);
    const assist::Name name(asked.cursor);
    Json list = Json::array();
    for (const assist::Name::Use& use : name.uses)
        if (withDeclaration || !use.declares || &use != name.uses.data())
            list.push_back(locationOf(asked.file, use.place));
    return list;
}

Json Requests::prepareRename(const Asked& asked) {
    assist::Name(asked.cursor).requireRenamable();
    return positions_.rangeOf(asked.cursor.file, asked.cursor.wordSpan);
}

Json Requests::rename(const Asked& asked) {
    LocatedFix fix;
    for (const Edit& edit : assist::Name(asked.cursor).renamed(asked.parameters.at("newName")))
        fix.edits.push_back({locate(edit.where), edit.text});
    const Archive& files = asked.cursor.text.pack.archive;
    if (!Edited::of(files, std::array<const LocatedFix*, 1>{&fix}))
        throw Failure("this name cannot be changed by itself, because two of its uses overlap. Change it by hand");
    return workspaceEditOf(asked.file, files, fix);
}

Json Requests::documentSymbol(const Asked& asked) {
    constexpr std::array kinds{12, 13, 14, 23, 12, 13, 1};
    Json list = Json::array();
    for (const assist::Heading& heading : outlineOf(asked.cursor))
        list.push_back({{"name", heading.name},
                        {"detail", heading.detail},
                        {"kind", kinds.at(heading.kind)},
                        {"range", positions_.rangeOf(asked.cursor.file, heading.whole)},
                        {"selectionRange", positions_.rangeOf(asked.cursor.file, heading.word)}});
    return list;
}

} // namespace vpfx::server
