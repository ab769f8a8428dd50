#include "cli/server/places.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace vpfx::server {

namespace {

/// An editor hides the byte order mark.
std::size_t pastMark(const Source& file, std::size_t lineBegin) {
    return lineBegin == 0 && file.text().starts_with(utf8Bom) ? utf8Bom.size() : lineBegin;
}

std::size_t unitsOf(const CodePoint& point, bool utf8) {
    const std::size_t utf16Units = point.value > 0xFFFF ? 2 : 1;
    return utf8 ? point.length : utf16Units;
}

} // namespace

std::size_t Positions::offsetOf(const Source& file, const Json& position) const {
    const std::string_view text = file.text();
    std::size_t offset = pastMark(file, file.offsetOfLine(std::size_t{position.at("line").get<std::uint32_t>()} + 1));
    for (std::size_t column = 0, wanted = position.at("character").get<std::uint32_t>();
         column < wanted && offset < text.size() && text[offset] != '\n' && text[offset] != '\r';) {
        const CodePoint point = codePointAt(text, offset);
        column += unitsOf(point, utf8);
        offset += point.length;
    }
    return offset;
}

Json Positions::positionOf(const Source& file, std::size_t offset) const {
    const std::size_t line = file.lineNumber(offset);
    std::size_t column = 0;
    for (std::size_t at = pastMark(file, file.offsetOfLine(line)); at < offset;) {
        const CodePoint point = codePointAt(file.text(), at);
        column += unitsOf(point, utf8);
        at += point.length;
    }
    return {{"line", line - 1}, {"character", column}};
}

std::optional<PackFile> PackFile::of(const std::string& uri, std::optional<std::string_view> text) {
    const fs::path path = toPath(pathOfUri(uri, fs::path::preferred_separator != '/'));
    if (!path.is_absolute())
        return std::nullopt;
    std::optional<PackLocation> pack = enclosingPack(path.parent_path());
    if (!pack && text)
        pack = packBegunBy(path, *text);
    const std::optional<std::string> name = pack ? pathWithin(pack->path, path) : std::nullopt;
    if (!pack || !name)
        return std::nullopt;
    std::size_t end = uri.size();
    for (std::size_t parts = split(*name, '/').size(); parts > 0 && end != npos; --parts)
        end = uri.rfind('/', end - 1);
    return PackFile{*pack, uri.substr(0, end + 1), *name};
}

} // namespace vpfx::server
