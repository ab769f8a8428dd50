#pragma once

#include "core/glsl/lexer.hpp"

#include <optional>
#include <span>
#include <string>

namespace vpfx::port {

// A macro's body is in no tree, so what may stand in one is found by its words.

/// A token's text; empty past the end.
std::string_view textAt(std::span<const glsl::Token> tokens, std::size_t index);

/// Whether the code spells a word. Comments do not count.
bool hasWord(std::string_view text, std::string_view word);

/// Nothing unless it is all digits.
std::optional<int> wholeNumberIn(std::string_view text);

/// The brackets of a call or an index, and what stands between them, by the tokens' numbers.
struct Bracketed {
    std::vector<Span> arguments;
    std::size_t closing;
};

/// Nothing unless the token at `opening` is `(` or `[`, and has a partner. Throws Failure past a limit.
std::optional<Bracketed> bracketedAt(std::span<const glsl::Token> tokens, std::size_t opening);

/// The stretch of the text that these tokens take, of which there must be one at least.
Span stretchOf(std::span<const glsl::Token> tokens, Span numbers);

/// Every directive, whatever `#if` surrounds it.
std::vector<glsl::Directive> directivesOf(std::string_view text);

/// After `#version`, if there is one.
std::string withLinesAtTop(std::string text, std::string_view lines);

} // namespace vpfx::port
