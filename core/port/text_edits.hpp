#pragma once

#include "core/glsl/lexer.hpp"

#include <map>
#include <span>
#include <string>

namespace vpfx::port {

/// Edits of one text, whose lines end in LF. One that touches an earlier one is dropped.
class TextEdits {
public:
    explicit TextEdits(std::string_view text) : text_(text) {}

    void replace(Span span, std::string text);
    /// With its lines, if nothing else is on them.
    void remove(Span span);
    [[nodiscard]] bool covers(std::size_t offset) const;
    [[nodiscard]] std::string result() const;

private:
    struct Replacement {
        std::size_t end;
        std::string text;
    };

    std::string_view text_;
    std::map<std::size_t, Replacement> replacements_;
};

/// A token's text; empty past the end.
std::string_view textAt(std::span<const glsl::Token> tokens, std::size_t index);

/// The brackets of a call or an index, and what stands between them, by the tokens' numbers.
struct Bracketed {
    std::vector<Span> arguments;
    std::size_t closing;
};

/// Throws Failure if an expression of so many tokens is past the limit on what is ported.
void requireShortExpression(std::size_t tokens);

/// Nothing unless the token at `opening` is `(` or `[`, and has a partner. Throws Failure past that limit.
std::optional<Bracketed> bracketedAt(std::span<const glsl::Token> tokens, std::size_t opening);

/// The stretch of the text that these tokens take, of which there must be one at least.
Span stretchOf(std::span<const glsl::Token> tokens, Span numbers);

/// Every directive, whatever `#if` surrounds it.
std::vector<glsl::Directive> directivesOf(std::string_view text);

/// After `#version`, if there is one.
std::string withLinesAtTop(std::string text, std::string_view lines);

/// Without a BOM, and with LF line ends. Throws Failure for UTF-16.
std::string plainText(std::string_view bytes, std::string_view fileName);

} // namespace vpfx::port
