#pragma once

#include <bit>
#include <cstdint>

namespace vpfx {

/// The ways in which the built-in device sees a value go wrong.
enum class Fault : std::uint8_t {
    Unset,
    NoReturn,
    Domain,
    NotANumber, ///< Made of an infinity.
    Infinite,   ///< And stored so.
    Bounds,
    Range,
    Derivative,
    Whole,
    Precision,
    Endless,
    Overflow,    ///< Of what 8 bits can store.
    BadConstant, ///< A NaN that the compiler worked out. Its site is where it is used.
    NotRun,      ///< No fault: the value comes from a pass that the device could not run.
};

enum class Scalar : std::uint8_t { Float, Int, Uint, Bool };

inline double numberFrom(std::uint32_t bits, Scalar scalar) {
    switch (scalar) {
    case Scalar::Float: return std::bit_cast<float>(bits);
    case Scalar::Int: return std::bit_cast<std::int32_t>(bits);
    case Scalar::Uint:
    case Scalar::Bool: break;
    }
    return bits;
}

} // namespace vpfx
