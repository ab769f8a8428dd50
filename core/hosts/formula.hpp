#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace vpfx::port {

/// Arithmetic as ISF writes a buffer's size, and Iris a custom uniform.
struct Formula {
    enum Kind { Number, Name, Call, Operator };
    Kind kind = Number;
    std::string text; ///< A name has its members after dots, and no `$`.
    std::vector<Formula> parts{};
};

enum class Precedence {
    AsInC,
    /// Of a custom uniform: `&&` and `||` bind alike, and so do all comparisons.
    AsInIris,
};

/// Nothing if it is not well formed, or far longer than a real one.
std::optional<Formula> parseFormula(std::string_view text, Precedence precedence = Precedence::AsInC);

/// Nothing if a name has no value, or a function is not known. True is 1.
std::optional<double> evaluate(const Formula& formula,
                               const std::function<std::optional<double>(std::string_view)>& valueOf);

/// The number that a text begins with, as C reads one. Nothing if there is none, or it is not finite.
std::optional<double> leadingNumber(std::string_view text);

} // namespace vpfx::port
