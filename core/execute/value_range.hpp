#pragma once

#include "core/execute/operations.hpp"

#include <cstdint>

namespace vpfx::execute {

/// All that one lane of a register can hold.
struct ValueRange {
    enum Kind : std::uint8_t {
        Nothing, ///< It has not been written yet.
        One,     ///< Just `bits`.
        Floats,  ///< From `low` to `high`, which may be infinite. It is never a NaN.
        Anything,
    };

    static ValueRange only(std::uint32_t bits) { return {One, bits}; }
    static ValueRange between(float low, float high) { return {Floats, 0, low, high}; }
    static ValueRange anything() { return {Anything}; }

    Kind kind = Nothing;
    std::uint32_t bits = 0;
    float low = 0;
    float high = 0;

    /// For a truth.
    [[nodiscard]] bool canBe(bool truth) const { return kind != One || (bits != 0) == truth; }
    bool operator==(const ValueRange&) const = default;
};

/// A range that holds both. An end that has to move goes as far as zero or infinity, so a range grows only a few times.
ValueRange widened(const ValueRange& known, const ValueRange& more);

/// What an operation that writes one register can make of these operands.
ValueRange rangeOf(Opcode kind, const ValueRange& a, const ValueRange& b, const ValueRange& c);

} // namespace vpfx::execute
