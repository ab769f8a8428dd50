#pragma once

#include "core/glsl/lexer.hpp"

#include <span>
#include <string>

namespace vpfx::port {

/// A statement that declares what a host or another stage supplies or takes. These are found by their words alone, so
/// that those which `#if` switches off are ported too.
struct Declaration {
    enum Storage { Uniform, Attribute, Varying, In, Out };
    struct Variable {
        std::string_view type;
        glsl::Token name;
        std::string_view brackets{};    ///< Such as `[4]`.
        std::string_view initialiser{}; ///< After the `=`.
    };

    Span whole;
    Storage storage = Uniform;
    glsl::Token keyword{}; ///< The word for its storage.
    bool isFlat = false;
    std::optional<int> location{};
    std::string_view block{}; ///< The name of a block, whose members the variables are.
    bool hasInstanceName = false;
    std::vector<Variable> variables{};
};

/// `text` is what the words are of.
std::vector<Declaration> declarationsIn(std::string_view text, std::span<const glsl::Token> words);

bool isPrecision(std::string_view word);
/// Images count too.
bool isSamplerType(std::string_view type);

} // namespace vpfx::port
