#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vpfx::glsl {

struct Symbol;

struct Type {
    /// The numbers are in the order of GLSL's implicit conversions.
    enum Base : std::uint8_t { Unknown, Void, Sampler, Struct, Bool, Int, Uint, Float, Double };
    static constexpr int unsized = -1;

    Base base = Unknown;
    std::uint8_t rows = 1; ///< A vector's components.
    std::uint8_t columns = 1;
    int length = 0;                 ///< Of an array; else 0.
    const Symbol* record = nullptr; ///< The struct or the block.

    /// A scalar or a vector.
    [[nodiscard]] bool isPlain() const { return base >= Bool && columns == 1 && length == 0; }
    [[nodiscard]] bool isScalar() const { return isPlain() && rows == 1; }
    [[nodiscard]] bool isWhole() const { return isPlain() && (base == Int || base == Uint); }
    /// Of an array; any other type is its own.
    [[nodiscard]] Type element() const { return {base, rows, columns, 0, record}; }
    /// Whether GLSL converts a value of this type by itself. What is not known converts to anything.
    [[nodiscard]] bool convertsTo(const Type& other) const;
    /// As GLSL spells it; empty if it is not known.
    [[nodiscard]] std::string name() const;
    bool operator==(const Type&) const = default;
};

/// The type that a keyword such as `vec3` names.
std::optional<Type> typeNamed(std::string_view word);

} // namespace vpfx::glsl
