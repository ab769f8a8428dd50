// What an editor draws on a file's text.
#include "cli/server/requests.hpp"
#include "core/assist/colours.hpp"
#include "core/assist/names.hpp"

#include <utility>

namespace vpfx::server {

Json Requests::documentHighlight(const DocumentRequest& asked) {
    constexpr int read = 2;
    constexpr int write = 3;
    const assist::Name name(asked.cursor, assist::Name::Within::File);
    Json list = Json::array();
    for (const assist::NameUse& use : name.uses())
        if (use.place.file == &asked.cursor.file)
            list.push_back({{"range", positions_.rangeOf(asked.cursor.file, use.place.span.value_or(Span{}))},
                            {"kind", use.declares ? write : read}});
    return list;
}

Json Requests::documentLink(const DocumentRequest& asked) {
    const Source& file = asked.cursor.file;
    Json list = Json::array();
    const ShaderFormat& shaders = asked.cursor.format().shaders();
    for (const IncludeDirective& include : shaders.includesIn(asked.cursor.shader ? file.text() : ""))
        if (const Entry* entry = asked.cursor.text.pack.archive.file(
                shaders.fileIncludedBy(asked.cursor.text.pack, file.name(), include, include.path.of(file.text()))))
            list.push_back({{"range", positions_.rangeOf(file, include.path)},
                            {"target", packs_.uriOf(asked.file, entry->name())}});
    return list;
}

Json Requests::documentColor(const DocumentRequest& asked) {
    const Source& file = asked.cursor.file;
    Json list = Json::array();
    for (const auto& [span, colour] : assist::swatchesIn(asked.cursor.shader ? file.text() : ""))
        list.push_back(
            {{"range", positions_.rangeOf(file, span)},
             {"color", {{"red", colour[0]}, {"green", colour[1]}, {"blue", colour[2]}, {"alpha", colour[3]}}}});
    return list;
}

Json Requests::colorPresentation(const DocumentRequest& asked) {
    const Source& file = asked.cursor.file;
    const Json& range = asked.parameters.at("range");
    const Json& colour = asked.parameters.at("color");
    const std::string text =
        assist::colourText(file.text().substr(positions_.offsetOf(file, range.at("start"))),
                           {colour.at("red"), colour.at("green"), colour.at("blue"), colour.at("alpha")});
    return Json::array({{{"label", text}, {"textEdit", {{"range", range}, {"newText", text}}}}});
}

/// For an editor that cannot fade code, each line that `#if` switches off is coloured as a comment.
Json Requests::semanticTokens(const DocumentRequest& asked) {
    const Source& file = asked.cursor.file;
    std::vector<std::size_t> data;
    std::size_t lastLine = 0;
    for (const Span off : assist::switchedOffIn(asked.cursor.shadersHere(), file)) {
        for (std::size_t at = off.begin; at < off.end; at = nextLine(file.text(), at)) {
            const Json range = positions_.rangeOf(file, {at, std::min(file.lineAt(at).end, off.end)});
            const std::size_t line = range["start"]["line"];
            const std::size_t begin = range["start"]["character"];
            const std::size_t end = range["end"]["character"];
            if (end > begin)
                data.insert(data.end(), {line - std::exchange(lastLine, line), begin, end - begin, 0, 0});
        }
    }
    return {{"data", data}};
}

} // namespace vpfx::server
