#include "core/text/unicode.hpp"

#include <array>
#include <cstdint>
#include <cstring>

namespace vpfx {

static std::size_t lengthAfterLead(char32_t lead) {
    if (lead >= 0xF0)
        return 4;
    return lead >= 0xE0 ? 3 : 2;
}

CodePoint codePointAt(std::string_view text, std::size_t offset) {
    constexpr CodePoint bad{replacementCharacter, 1, false};
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const auto lead = static_cast<unsigned char>(text[offset]);
    if (lead < 0x80)
        return {lead, 1, true};
    const std::size_t length = lengthAfterLead(lead);
    if (lead < 0xC2 || lead > 0xF4 || offset + length > text.size())
        return bad;
    char32_t value = lead & (0x7FU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        const auto next = static_cast<unsigned char>(text[offset + i]);
        if ((next & 0xC0U) != 0x80)
            return bad;
        value = value << 6U | (next & 0x3FU);
    }
    if (value < smallest[length] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF))
        return bad;
    return {value, length, true};
}

static unsigned bytesAfterFirst(char32_t value) {
    if (value < 0x80)
        return 0;
    if (value < 0x800)
        return 1;
    return value < 0x10000 ? 2 : 3;
}

void appendUtf8(std::string& text, char32_t value) {
    constexpr std::array<char32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    const unsigned tail = bytesAfterFirst(value);
    text += static_cast<char>(leads[tail] | value >> (6 * tail));
    for (unsigned i = tail; i > 0; --i)
        text += static_cast<char>(0x80U | (value >> (6 * (i - 1)) & 0x3FU));
}

std::size_t firstBadByte(std::string_view text) {
    constexpr std::uint64_t notAscii = 0x8080808080808080;
    for (std::size_t at = 0; at < text.size();) {
        std::uint64_t eight = notAscii;
        if (text.size() - at >= sizeof eight)
            std::memcpy(&eight, &text[at], sizeof eight);
        if ((eight & notAscii) == 0)
            at += sizeof eight;
        else if (const CodePoint point = codePointAt(text, at); point.valid)
            at += point.length;
        else
            return at;
    }
    return std::string_view::npos;
}

std::string replaceBadBytes(std::string_view text) {
    std::string result;
    for (std::size_t bad = firstBadByte(text); bad != std::string_view::npos; bad = firstBadByte(text)) {
        result += text.substr(0, bad);
        appendUtf8(result, replacementCharacter);
        text.remove_prefix(bad + 1);
    }
    result += text;
    return result;
}

std::size_t countCodePoints(std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at += codePointAt(text, at).length)
        ++count;
    return count;
}

bool isBlank(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto [c, length, valid] = codePointAt(text, at);
        const bool space = (c >= 9 && c <= 13) || (c >= 28 && c <= 32) || c == 0x1680 ||
                           (c >= 0x2000 && c <= 0x200A && c != 0x2007) || c == 0x2028 || c == 0x2029 || c == 0x205F ||
                           c == 0x3000;
        if (!space)
            return false;
        at += length;
    }
    return true;
}

bool looksLikeUtf16(std::string_view text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
        return true;
    const auto zero = [&](std::size_t at) { return text[at] == '\0'; };
    return text.size() >= 4 && zero(0) != zero(1) && zero(0) == zero(2) && zero(1) == zero(3);
}

} // namespace vpfx
