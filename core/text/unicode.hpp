#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vpfx {

inline constexpr std::string_view utf8Bom = "\xEF\xBB\xBF";
inline constexpr char32_t replacementCharacter = 0xFFFD;

struct CodePoint {
    char32_t value;
    std::size_t length;
    bool valid; ///< False for a byte that is not UTF-8, which reads as U+FFFD.
};

CodePoint codePointAt(std::string_view text, std::size_t offset);
void appendUtf8(std::string& text, char32_t value);

/// The offset of the first byte that is not UTF-8, or npos.
std::size_t firstBadByte(std::string_view text);

/// The text as the game decodes it: each bad byte becomes U+FFFD.
std::string replaceBadBytes(std::string_view text);

std::size_t countCodePoints(std::string_view text);

/// Java's String.isBlank.
bool isBlank(std::string_view text);

/// Whether the bytes are what Notepad saves as "Unicode".
bool looksLikeUtf16(std::string_view text);

} // namespace vpfx
