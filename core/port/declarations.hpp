#pragma once

#include "core/glsl/unit.hpp"

#include <string>

namespace vpfx::port {

/// A statement that declares what a host or another stage supplies or takes.
struct Declaration {
    enum Storage { Uniform, Attribute, Varying, In, Out };
    struct Variable {
        glsl::Token name;
        glsl::Type type;             ///< Unknown, or unsized, where it hangs on a macro.
        std::string writtenType;     ///< What stands before the name.
        std::string_view brackets{}; ///< What stands after it, such as `[4]`.
        std::optional<Span> initialiser{};

        /// Images count too.
        [[nodiscard]] bool isSampler() const;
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

/// A shader's declarations, with those that `#if` switches off.
struct Declarations {
    /// Throws Failure past a limit.
    Declarations(std::string text, const Limits& limits);

    const std::shared_ptr<const glsl::Unit> unit; ///< Of every branch. The declarations point into its text.
    std::vector<Declaration> all;
};

} // namespace vpfx::port
