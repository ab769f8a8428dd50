#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vpfx {

/// What one place of a setting can be given.
enum class ValueKind {
    Whole,
    Unsigned,
    Float,
    Truth,  ///< A `const bool`.
    Switch, ///< A `#define` with no value, which is commented out while it is off.
};

inline constexpr std::string_view switchedOn = "on";
inline constexpr std::string_view switchedOff = "off";

inline bool isOnOrOff(ValueKind kind) {
    return kind == ValueKind::Truth || kind == ValueKind::Switch;
}

/// "a whole number".
std::string_view describe(ValueKind kind);

/// The type of a GLSL number, which may have a sign. Nothing for other text, and for a number that 32 bits cannot hold.
std::optional<ValueKind> kindOfNumber(std::string_view text);

/// A value as a place of this kind has it: `1` is `1.0` for a float, and `true` is `on`. Nothing if it cannot have it.
std::optional<std::string> valueAs(ValueKind kind, std::string_view value);

/// Of what `valueAs` gave. On is 1, and off is 0.
double numberOf(std::string_view value);

} // namespace vpfx
