#pragma once

#include "core/glsl/lexer.hpp"

#include <span>
#include <vector>

namespace vpfx::port {

/// What stands at one position between the round brackets after a word: an argument, or a parameter.
struct ListItem {
    const glsl::Token* callee;
    std::size_t position;
    std::span<const glsl::Token> words; ///< At least one.
    bool isMacrosParameter = false;
    const glsl::Token* macro = nullptr; ///< The name of the one in whose `#define` it stands.

    /// Without round brackets that enclose them all.
    [[nodiscard]] std::span<const glsl::Token> bareWords() const;
};

/// A `#define` that makes one word a second name for another, or an `#undef`.
struct SecondName {
    const glsl::Token* directive; ///< Its `#`.
    const glsl::Token* name;
    const glsl::Token* meaning; ///< Null for an `#undef`.
};

/// The ways in which a text hands a name on. They are found by its words alone, since neither a macro's body nor code
/// that `#if` switches off is in a tree.
struct WordUses {
    /// It points into the tokens.
    explicit WordUses(std::span<const glsl::Token> tokens);

    std::vector<ListItem> items;
    std::vector<SecondName> secondNames;
};

} // namespace vpfx::port
