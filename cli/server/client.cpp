#include "cli/server/client.hpp"

#include "core/text/strings.hpp"

namespace vpfx::server {

namespace {

Json valueAt(const Json& parameters, const std::string& path) {
    const Json::json_pointer pointer(path);
    return parameters.contains(pointer) ? parameters.at(pointer) : Json();
}

} // namespace

Client::Client(const Json& parameters) {
    const auto capability = [&](const std::string& path) { return valueAt(parameters, "/capabilities/" + path); };
    const auto lists = [&](const std::string& path, const Json& value) { return has(capability(path), value); };
    const Json encodings = capability("general/positionEncodings");
    positions.utf8 = encodings.is_array() && !encodings.empty() && encodings[0] != "utf-16" && has(encodings, "utf-8");
    deepOnSave = valueAt(parameters, "/initializationOptions/deepOnSave") != false;
    markdownInHover = lists("textDocument/hover/contentFormat", "markdown");
    markdownInSignatures = lists("textDocument/signatureHelp/signatureInformation/documentationFormat", "markdown");
    markdownInCompletions = lists("textDocument/completion/completionItem/documentationFormat", "markdown");
    snippets = capability("textDocument/completion/completionItem/snippetSupport") == true;
    nestedSymbols = capability("textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") == true;
    actionLiterals = capability("textDocument/codeAction/codeActionLiteralSupport").is_object();
    appliesEdits = capability("workspace/applyEdit") == true;
    versionedEdits = capability("workspace/workspaceEdit/documentChanges") == true;
    changesFiles = lists("workspace/workspaceEdit/resourceOperations", "create") &&
                   lists("workspace/workspaceEdit/resourceOperations", "rename");
    fadesCode = lists("textDocument/publishDiagnostics/tagSupport/valueSet", 1);
}

Json markup(const std::string& markdown, bool isShown) {
    if (isShown)
        return {{"kind", "markdown"}, {"value", markdown}};
    std::vector<std::string_view> lines = split(markdown, '\n');
    std::erase_if(lines, [](std::string_view line) { return line.starts_with("```"); });
    return {{"kind", "plaintext"}, {"value", trim(join(lines, "\n"))}};
}

} // namespace vpfx::server
