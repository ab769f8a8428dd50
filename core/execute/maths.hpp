#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>

namespace vpfx::execute::maths {

// No branches and no calls, so that a loop over these runs in vector registers. Being our own, they give the same bits
// on every machine. Each is good to a few units in the last place.

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// Like a GPU's, these prefer a number to a NaN.
inline float least(float a, float b) {
    const float kept = a != a ? b : a;
    return b < kept ? b : kept;
}
inline float most(float a, float b) {
    const float kept = a != a ? b : a;
    return b > kept ? b : kept;
}

/// The sine of x plus this many half turns.
inline float sine(float x, double halfTurns) {
    constexpr double rounder = 0x1.8p52;
    const double turns = (static_cast<double>(x) * std::numbers::inv_pi + halfTurns) * 0.5;
    const double within = turns - ((turns + rounder) - rounder);
    const double folded = std::copysign(0.25 - std::abs(0.25 - std::abs(within)), within);
    // NOLINTNEXTLINE(misc-redundant-expression): `x - x` is NaN for an angle that is not finite
    const float r = least(most(static_cast<float>(folded * 2 * std::numbers::pi), -2), 2) + (x - x);
    const float s = r * r;
    const float result =
        r + r * s *
                (-1.0F / 6 +
                 s * (1.0F / 120 + s * (-1.0F / 5040 +
                                        s * (1.0F / 362880 + s * (-1.0F / 39916800.0F + s * (1.0F / 6227020800.0F))))));
    const float atLeastMinusOne = result < -1 ? -1 : result;
    return result > 1 ? 1 : atLeastMinusOne;
}

inline float exp2(float x) {
    constexpr float rounder = 0x1.8p23F;
    const float held = least(most(x, -127), 128);
    const float whole = (held + rounder) - rounder;
    const float f = (held - whole) * std::numbers::ln2_v<float>;
    const float part =
        1 + f * (1 + f * (0.5F +
                          f * (1.0F / 6 + f * (1.0F / 24 + f * (1.0F / 120 + f * (1.0F / 720 + f * (1.0F / 5040)))))));
    const float result = part * std::bit_cast<float>((static_cast<std::int32_t>(whole) + 127) << 23);
    return x != x ? x : result;
}

inline float log2(float x) {
    const std::int32_t exponent =
        static_cast<std::int32_t>(std::bit_cast<std::uint32_t>(x) - 0x3F3504F3U) >> 23; // from the root of a half
    const auto mantissa =
        std::bit_cast<float>(std::bit_cast<std::uint32_t>(x) - (static_cast<std::uint32_t>(exponent) << 23U));
    const float t = (mantissa - 1) / (mantissa + 1);
    const float s = t * t;
    const float result =
        static_cast<float>(exponent) +
        2 * std::numbers::log2e_v<float> * t * (1 + s * (1.0F / 3 + s * (0.2F + s * (1.0F / 7 + s * (1.0F / 9)))));
    const float unlessZero = x > 0 ? x : notANumber;
    const float special = x == 0 ? -1 / std::abs(x) : unlessZero;
    return x > 0 && x < infinity ? result : special;
}

inline float atan2(float y, float x) {
    constexpr float pi = std::numbers::pi_v<float>;
    const float small = std::min(std::abs(x), std::abs(y));
    const float large = std::max(std::abs(x), std::abs(y));
    const float ratio = large == 0 ? 0 : small / large;
    const bool far = ratio > 0.41421356F;
    const float t = far ? (ratio - 1) / (ratio + 1) : ratio;
    const float s = t * t;
    float angle =
        t + t * s *
                (-1.0F / 3 +
                 s * (0.2F + s * (-1.0F / 7 + s * (1.0F / 9 + s * (-1.0F / 11 + s * (1.0F / 13 - s * (1.0F / 15)))))));
    angle += far ? pi / 4 : 0;
    angle = std::abs(y) > std::abs(x) ? pi / 2 - angle : angle;
    return std::copysign(x < 0 ? pi - angle : angle, y);
}

} // namespace vpfx::execute::maths
