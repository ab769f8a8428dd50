#pragma once

#include "core/text/source.hpp"

namespace vpfx {

/// Enough of GLSL's grammar to find things in the text. What a shader means is the compiler's to say.
struct Token {
    std::string_view text;
    std::size_t begin = 0;
    bool startsLine = false;
    bool inDirective = false;

    [[nodiscard]] Span span() const { return {begin, begin + text.size()}; }
    [[nodiscard]] bool isWord() const;
};

/// Everything but white space and comments. A run of bytes outside ASCII is one token, and so is a quoted string.
std::vector<Token> tokenize(std::string_view text);

/// The same tokens, less those that a literal `#if 0` switches off.
std::vector<Token> withoutDisabled(std::vector<Token> tokens);

/// Whether `tokens[at]` is the `#` of this directive.
bool isDirective(const std::vector<Token>& tokens, std::size_t at, std::string_view name);

/// One past the last token of the directive that starts at `at`.
std::size_t directiveEnd(const std::vector<Token>& tokens, std::size_t at);

/// The first token that starts at or after the offset.
std::size_t tokenFrom(const std::vector<Token>& tokens, std::size_t offset);

/// Whether the word at `at` is being declared: it follows a type, or a comma in a list that a type began.
bool isDeclaredAt(const std::vector<Token>& tokens, std::size_t at);

struct VersionDirective {
    Span whole;
    Span digits;
    int number = 0;
    std::string profile{};
};

/// Each `#version` outside a comment.
std::vector<VersionDirective> findVersions(const std::vector<Token>& tokens);

} // namespace vpfx
