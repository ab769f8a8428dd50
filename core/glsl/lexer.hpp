#pragma once

#include "core/text/source.hpp"
#include <cstdint>
#include <string_view>
#include <vector>

namespace vpfx::glsl {

struct Macro;

/// Offsets into the text that is being read.
struct Extent {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;

    [[nodiscard]] Span span() const { return {begin, end}; }
    bool operator==(const Extent&) const = default;
};

struct Token {
    enum Kind : std::uint8_t { End, Word, Number, Mark, String, Foreign };

    std::string_view text;
    Kind kind = End;
    bool startsLine = false;
    bool builtinMacro = false;    ///< One of the prelude's macros, which are read as names.
    bool pasted = false;          ///< Made by `##`, and so spelled nowhere.
    std::uint32_t at = 0;         ///< Where it is spelled, which may be in a macro's body.
    Extent site{};                ///< The token itself, or the use of a macro that gave it.
    Extent outer{};               ///< Likewise, but the outermost use. These rise from token to token.
    const Macro* macro = nullptr; ///< The one in whose body it is spelled.

    [[nodiscard]] Span spelling() const { return {at, at + text.size()}; }
    [[nodiscard]] bool is(std::string_view wanted) const { return text == wanted; }
};

/// Everything but white space and comments. A run of bytes outside ASCII is one token, and so is a quoted string.
class Lexer {
public:
    explicit Lexer(std::string_view text) : text_(text) {}

    Token next();
    /// Goes on from the start of a line.
    void skipTo(std::size_t offset);

private:
    [[nodiscard]] std::size_t endOf(Token::Kind kind) const;

    std::string_view text_;
    std::size_t at_ = 0;
    bool lineStart_ = true;
};

/// All the tokens of a text, with no directive obeyed.
std::vector<Token> tokenize(std::string_view text);

/// A line that starts with `#`.
struct Directive {
    Span whole;
    std::string_view name;
    std::vector<Token> arguments;
    bool active = true;       ///< False where an `#if` switches it off.
    bool conditional = false; ///< Inside an `#if` of any kind.
    bool first = false;       ///< Nothing but comments comes before it.
};

/// Reads the directive whose `#` is `token`, and leaves there the token after it.
Directive readDirective(Lexer& lexer, Token& token);

/// The directives of this name, whatever `#if` surrounds them: for the game's steps that come before the compiler.
std::vector<Directive> findDirectives(std::string_view text, std::initializer_list<std::string_view> names);

/// The number of a `#version`; 0 if it has none.
int versionNumber(const Directive& version);

} // namespace vpfx::glsl
