#include "core/text/escape.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>

#include <cstdint>

namespace vpfx {

namespace {

bool isUnprintable(char32_t c) {
    return c < 0x20 || (c >= 0x7F && c <= 0x9F) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0x200B || c == 0x200E || c == 0x200F || c == 0xFEFF;
}

/// Whether this byte completes `::name`, `##[` or `##vso[`, which CI runners take as commands.
bool opensCiCommand(std::string_view text, std::size_t at) {
    const std::string_view before = text.substr(0, at);
    if (text[at] == '[')
        return before.ends_with("##") || before.ends_with("##vso");
    return text[at] == ':' && before.ends_with(':') && at + 1 < text.size() && isWordChar(text[at + 1]);
}

} // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (std::size_t at = 0; at < text.size();) {
        const auto [c, length, valid] = codePointAt(text, at);
        if (c == '\n')
            result += "\\n";
        else if (c == '\r')
            result += "\\r";
        else if (c == '\t')
            result += "\\t";
        else if (!valid || (length == 1 && isUnprintable(c)) || opensCiCommand(text, at))
            result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[at]));
        else if (isUnprintable(c))
            result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
        else
            result += text.substr(at, length);
        at += length;
    }
    return result;
}

std::string printableLines(std::string_view text) {
    const std::string lines = replaceAll(text, "\r\n", "\n");
    std::string result;
    for (std::size_t at = 0; at < lines.size();) {
        const std::size_t end = std::min(lines.find_first_of("\n\t", at), lines.size());
        result.append(printable(std::string_view(lines).substr(at, end - at))).append(lines, end, 1);
        at = end + 1;
    }
    return result;
}

std::string shorten(std::string_view text, std::size_t most) {
    std::size_t end = 0;
    for (; end < text.size() && most > 0; --most)
        end += codePointAt(text, end).length;
    return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string quote(std::string_view text) {
    return fmt::format("`{}`", printable(shorten(text, 100)));
}

std::string jsonString(std::string_view text) {
    std::string result = "\"";
    for (std::size_t at = 0; at < text.size();) {
        const auto [c, length, valid] = codePointAt(text, at);
        if (c == '"' || c == '\\')
            result.append(1, '\\').append(1, text[at]);
        else if (c == '\n')
            result += "\\n";
        else if (isUnprintable(c) || opensCiCommand(text, at))
            result += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
        else
            appendUtf8(result, c);
        at += length;
    }
    return result + '"';
}

std::size_t displayWidth(std::string_view text) {
    // fmt pads by display width, so the padding that it adds gives the width away.
    const std::size_t cells = 2 * text.size() + 1;
    return cells - (fmt::formatted_size("{:{}}", text, cells) - text.size());
}

} // namespace vpfx
