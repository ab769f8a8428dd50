#pragma once

#include "core/execute/maths.hpp"
#include "core/execute/tag.hpp"

/// What each calculation of operations.hpp does in one lane. Where GLSL leaves the result undefined, it gives what most
/// GPUs would, and a grade. They have no branches, so that a loop over one runs in vector registers.
namespace vpfx::execute::calculation {

using Word = std::uint32_t;
using Int = std::int32_t;
using maths::least;
using maths::most;

template <class T>
struct Graded {
    T value;
    Word grade;
};
using Real = Graded<float>;

/// Unlike `&&` and `||`, these are no branches.
constexpr bool both(bool a, bool b) {
    return (static_cast<Word>(a) & static_cast<Word>(b)) != 0;
}
constexpr bool either(bool a, bool b) {
    return (static_cast<Word>(a) | static_cast<Word>(b)) != 0;
}

constexpr Word graveIf(bool happened) {
    return happened ? tag::Grave : tag::Defined;
}
inline Word gradeOfSize(float result) {
    return std::abs(result) == maths::infinity ? tag::Infinite : tag::Defined;
}
/// For an operand that must not be negative. A little below zero is rounding, which differs from GPU to GPU.
inline Word gradeOfSign(float operand) {
    const Word nearZero = operand < 0 ? tag::Slight : tag::Defined;
    return operand < -1e-5F ? tag::Grave : nearZero;
}
inline Real ofPositive(float operand, float result) {
    return {result, operand < 0 ? gradeOfSign(operand) : gradeOfSize(result)};
}

// clang-format off
inline float copy(float x) { return x; }
inline Word bits(Word x) { return x; }
inline Real badConstant(float x) { return {x, tag::Grave}; }

inline float add(float x, float y) { return x + y; }
inline float subtract(float x, float y) { return x - y; }
inline float multiply(float x, float y) { return x * y; }
inline Real divide(float x, float y) { return {x / y, both(x == 0, y == 0) ? tag::Grave : gradeOfSize(x / y)}; }
inline float negate(float x) { return -x; }
inline float magnitude(float x) { return std::abs(x); }
inline float roundDown(float x) { return std::floor(x); }
inline float roundUp(float x) { return std::ceil(x); }
inline float roundToZero(float x) { return std::trunc(x); }
inline float roundToEven(float x) { return std::nearbyint(x); }
inline Real clamp(float x, float low, float high) { return {least(most(x, low), high), graveIf(low > high)}; }

inline Real root(float x) { return {std::sqrt(x), gradeOfSign(x)}; }
inline Real inverseRoot(float x) { return ofPositive(x, 1 / std::sqrt(x)); }
inline Real inverseLength(float squared) { return {1 / std::sqrt(squared), graveIf(squared == 0)}; }
/// `pow(x, 2.0)`, which drivers turn into a product.
inline Real square(float x, float /*two*/) { return ofPositive(x, x * x); }
inline Real exp2(float x) { return ofPositive(0, maths::exp2(x)); }
inline Real log2(float x) { return ofPositive(x, maths::log2(x)); }
inline float sine(float x) { return maths::sine(x, 0); }
inline float cosine(float x) { return maths::sine(x, 0.5); }
inline Real angle(float y, float x) { return {maths::atan2(y, x), graveIf(both(x == 0, y == 0))}; }

template <class T> Word less(T x, T y) { return x < y ? 1 : 0; }
template <class T> Word equal(T x, T y) { return x == y ? 1 : 0; }
inline Word lessOrEqual(float x, float y) { return x <= y ? 1 : 0; }
inline Word isNan(float x) { return x != x ? 1 : 0; }
inline Word isInfinite(float x) { return std::abs(x) == maths::infinity ? 1 : 0; }

inline Word wholeAdd(Word x, Word y) { return x + y; }
inline Word wholeSubtract(Word x, Word y) { return x - y; }
inline Word wholeMultiply(Word x, Word y) { return x * y; }
inline Graded<Word> unsignedDivide(Word x, Word y) { return {y == 0 ? ~0U : x / y, graveIf(y == 0)}; }
inline Graded<Word> unsignedRemainder(Word x, Word y) { return {y == 0 ? ~0U : x % y, graveIf(y == 0)}; }
template <class T> T wholeLeast(T x, T y) { return x < y ? x : y; }
template <class T> T wholeMost(T x, T y) { return x > y ? x : y; }
inline Word bitsOfBoth(Word x, Word y) { return x & y; }
inline Word bitsOfEither(Word x, Word y) { return x | y; }
inline Word bitsOfOne(Word x, Word y) { return x ^ y; }
inline Graded<Word> shiftLeft(Word x, Word by) { return {x << (by & 31U), graveIf(by > 31)}; }
template <class T> Graded<T> shiftRight(T x, T by) { return {x >> (by & 31), graveIf(static_cast<Word>(by) > 31)}; }
template <class T> float toFloat(T x) { return static_cast<float>(x); }
// clang-format on

inline Real smoothstep(float from, float to, float x) {
    const float t = least(most((x - from) / (to - from), 0), 1);
    return {t * t * (3 - 2 * t), from == to ? tag::Slight : graveIf(from > to)};
}

/// Some GPUs divide one exponential by another, and beyond 44 both are infinite.
inline Real tanh(float x) {
    return {1 - 2 / (maths::exp2((x + x) * std::numbers::log2e_v<float>) + 1), graveIf(std::abs(x) > 44)};
}

inline Real power(float x, float y) {
    const Real result = ofPositive(x, maths::exp2(y * maths::log2(x)));
    return {result.value, both(x == 0, y <= 0) ? tag::Grave : result.grade};
}

template <class T>
Graded<T> wholeClamp(T x, T low, T high) {
    return {wholeLeast(wholeMost(x, low), high), graveIf(low > high)};
}

/// By way of doubles, which vector registers can divide.
inline Int quotient(Int x, Int y) {
    return static_cast<Int>(std::min(static_cast<double>(x) / (y == 0 ? 1 : y), 2147483647.0));
}

inline Graded<Int> signedDivide(Int x, Int y) {
    return {y == 0 ? -1 : quotient(x, y), graveIf(y == 0)};
}

/// It has the divisor's sign.
inline Graded<Int> signedRemainder(Int x, Int y) {
    const auto rest = static_cast<Int>(static_cast<Word>(x) - static_cast<Word>(quotient(x, y)) * static_cast<Word>(y));
    const bool signsDiffer = both(rest != 0, (rest ^ y) < 0);
    return {signsDiffer ? rest + y : rest, graveIf(either(y == 0, both(rest != 0, (x | y) < 0)))};
}

inline Graded<Int> toInt(float x) {
    const float held = least(most(x, -0x1p31F), 0x1.fffffep30F);
    return {x == x ? static_cast<Int>(held) : 0, graveIf(held != x)};
}

inline Graded<Word> toUint(float x) {
    return {static_cast<Word>(least(most(x, 0), 0x1.fffffep31F)), graveIf(!both(x > -1, x < 0x1p32F))};
}

/// The 16 bits of the nearest half-size float.
inline Word toHalf(float x) {
    constexpr Word infinity = 0x7C00;
    constexpr Word notANumber = 0x7E00;
    constexpr Word betweenExponents = (127U - 15U) << 23U;
    const float size = std::abs(x);
    const auto word = std::bit_cast<Word>(size);
    // Beside 0.5, a float's last bit is as large as that of the smallest half.
    const Word tiny = std::bit_cast<Word>(size + 0.5F) - std::bit_cast<Word>(0.5F);
    const Word usual = (word - betweenExponents + 0xFFFU + (word >> 13U & 1U)) >> 13U; // a tie goes to the even one
    const Word number = size < 0x1p-14F ? tiny : wholeLeast(usual, infinity);
    return (std::bit_cast<Word>(x) >> 16U & 0x8000U) | (x != x ? notANumber : number);
}

/// Of the low 16 bits.
inline float fromHalf(Word half) {
    const Word size = half & 0x7FFFU;
    const Word exponent = size >= 0x7C00U ? 255 - 31 : 127 - 15;
    const Word usual = (size << 13U) + (exponent << 23U);
    const auto tiny = std::bit_cast<Word>(static_cast<float>(static_cast<Int>(size)) * 0x1p-24F);
    return std::bit_cast<float>((size < 0x400U ? tiny : usual) | (half & 0x8000U) << 16U);
}

inline Graded<Word> boundIndex(Word index, Word count) {
    return {static_cast<Int>(index) < 0 ? 0 : wholeLeast(index, count - 1), graveIf(index >= count)};
}

/// Gives a function as many of the three words as it takes, as the type that it takes.
template <auto Function, class Result, class T, class... More>
Result callWith(Result (* /*signature*/)(T, More...), Word a, Word b, Word c) {
    if constexpr (sizeof...(More) == 0)
        return Function(std::bit_cast<T>(a));
    else if constexpr (sizeof...(More) == 1)
        return Function(std::bit_cast<T>(a), std::bit_cast<T>(b));
    else
        return Function(std::bit_cast<T>(a), std::bit_cast<T>(b), std::bit_cast<T>(c));
}

} // namespace vpfx::execute::calculation
