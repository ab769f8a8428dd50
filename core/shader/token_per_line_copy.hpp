#pragma once

#include "core/glsl/unit.hpp"

namespace vpfx {

/// A shader with its macros expanded, each token on a line of its own, and a name of its own for each variable. The
/// compiler says only which line an instruction came from and what a variable is called; of this copy, that is enough
/// to tell which token and which declaration.
class TokenPerLineCopy {
public:
    /// Without the functions that `main` cannot come to, it compiles sooner, and nearly always to the same program.
    enum class Functions { Reached, All };

    TokenPerLineCopy(const glsl::Unit& unit, const Profile& profile, Functions functions);

    [[nodiscard]] const std::string& text() const { return text_; }
    /// Nothing for a line of the prelude, or a directive.
    [[nodiscard]] std::optional<std::uint32_t> tokenOn(std::size_t line) const;
    /// The variable, parameter or block that has this name in the copy; null unless the author declared one.
    [[nodiscard]] const glsl::Symbol* symbolCalled(std::string_view name) const;

private:
    void addLines(std::string_view lines);

    const glsl::Unit& unit_;
    std::string text_;
    std::vector<std::optional<std::uint32_t>> tokens_{std::nullopt}; ///< By line, from 1.
};

} // namespace vpfx
