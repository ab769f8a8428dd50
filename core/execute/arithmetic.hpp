#pragma once

#include "core/execute/kernels.hpp"
#include <utility>

namespace vpfx::execute {

/// The operations whose result is a function of their operands. Where GLSL leaves it undefined they give what most
/// GPUs would, and a fault.
class Arithmetic : public Kernels {
protected:
    using Kernels::Kernels;

    void calculate(const Op& op) {
        op.kind <= Op::IsInf ? onFloats(op) : onWholes(op);
        if (m.minding && (op.kind == Op::Add || op.kind == Op::Sub))
            mindPrecision(op);
        m.tagged[op.to] = 0;
        if (!faulted && !anyTagged(op))
            return;
        if (!std::exchange(faulted, false))
            faults.fill(0);
        taint(op);
    }

private:
    using Int = std::int32_t;
    using Real = Checked<float>;

    static Word infinite(float x) {
        return std::abs(x) == maths::infinity ? tag::of(tag::Infinite, Fault::Infinite) : 0;
    }
    /// So little below zero is rounding, which differs from GPU to GPU.
    static Word negative(float x) {
        return x < -1e-5F ? grave(true, Fault::Domain) : x < 0 ? tag::of(tag::Slight, Fault::Domain) : 0;
    }
    static Real ofPositive(float x, float result) { return {result, x < 0 ? negative(x) : infinite(result)}; }

    template <class T>
    void clamp(const Op& op) {
        apply<T>(op, [](T x, T low, T high) {
            return Checked<T>{std::min(std::max(x, low), high), grave(low > high, Fault::Bounds)};
        });
    }

    void onFloats(const Op& op) {
        using namespace maths;
        switch (op.kind) {
        case Op::Copy:
        case Op::Bits: return apply<Word>(op, [](Word x) { return x; });
        case Op::Add: return apply<float>(op, [](float x, float y) { return x + y; });
        case Op::Sub: return apply<float>(op, [](float x, float y) { return x - y; });
        case Op::Mul: return apply<float>(op, [](float x, float y) { return x * y; });
        case Op::Div:
            return apply<float>(op, [](float x, float y) {
                return Real{x / y, both(x == 0, y == 0) ? grave(true, Fault::Domain) : infinite(x / y)};
            });
        case Op::Negate: return apply<float>(op, [](float x) { return -x; });
        case Op::Abs: return apply<float>(op, [](float x) { return std::abs(x); });
        case Op::Floor: return apply<float>(op, [](float x) { return std::floor(x); });
        case Op::Ceil: return apply<float>(op, [](float x) { return std::ceil(x); });
        case Op::Trunc: return apply<float>(op, [](float x) { return std::trunc(x); });
        case Op::Round: return apply<float>(op, [](float x) { return std::nearbyint(x); });
        case Op::Min: return apply<float>(op, [](float x, float y) { return least(x, y); });
        case Op::Max: return apply<float>(op, [](float x, float y) { return most(x, y); });
        case Op::Clamp:
            return apply<float>(op, [](float x, float low, float high) {
                return Real{least(most(x, low), high), grave(low > high, Fault::Bounds)};
            });
        case Op::Smooth:
            return apply<float>(op, [](float from, float to, float x) {
                const float t = least(most((x - from) / (to - from), 0), 1);
                return Real{t * t * (3 - 2 * t),
                            from == to ? tag::of(tag::Slight, Fault::Bounds) : grave(from > to, Fault::Bounds)};
            });
        case Op::Sqrt: return apply<float>(op, [](float x) { return Real{std::sqrt(x), negative(x)}; });
        case Op::InverseSqrt: return apply<float>(op, [](float x) { return ofPositive(x, 1 / std::sqrt(x)); });
        case Op::InverseLength:
            return apply<float>(op, [](float x) { return Real{1 / std::sqrt(x), grave(x == 0, Fault::Domain)}; });
        case Op::Pow:
            if (op.detail != 0)
                return apply<float>(op, [](float x) { return ofPositive(x, x * x); });
            return apply<float>(op, [](float x, float y) {
                const Real power = ofPositive(x, maths::exp2(y * maths::log2(x)));
                return Real{power.value, both(x == 0, y <= 0) ? grave(true, Fault::Domain) : power.fault};
            });
        case Op::Exp2: return apply<float>(op, [](float x) { return ofPositive(0, maths::exp2(x)); });
        case Op::Log2: return apply<float>(op, [](float x) { return ofPositive(x, maths::log2(x)); });
        case Op::Sin: return apply<float>(op, [](float x) { return sine(x, 0); });
        case Op::Cos: return apply<float>(op, [](float x) { return sine(x, 0.5); });
        case Op::Atan2:
            return apply<float>(op, [](float y, float x) {
                return Real{maths::atan2(y, x), grave(both(x == 0, y == 0), Fault::Domain)};
            });
        case Op::Less: return apply<float>(op, [](float x, float y) { return x < y; });
        case Op::LessEqual: return apply<float>(op, [](float x, float y) { return x <= y; });
        case Op::Equal: return apply<float>(op, [](float x, float y) { return x == y; });
        case Op::IsNan: return apply<float>(op, [](float x) { return x != x; });
        default: return apply<float>(op, [](float x) { return std::abs(x) == infinity; });
        }
    }

    /// By way of doubles, which vector registers can divide.
    static Int quotient(Int x, Int y) {
        return static_cast<Int>(std::min(static_cast<double>(x) / (y == 0 ? 1 : y), 2147483647.0));
    }

    void onWholes(const Op& op) {
        using Whole = Checked<Word>;
        switch (op.kind) {
        case Op::IntAdd: return apply<Word>(op, [](Word x, Word y) { return x + y; });
        case Op::IntSub: return apply<Word>(op, [](Word x, Word y) { return x - y; });
        case Op::IntMul: return apply<Word>(op, [](Word x, Word y) { return x * y; });
        case Op::IntDiv:
            return apply<Int>(op, [](Int x, Int y) {
                return Checked<Int>{y == 0 ? -1 : quotient(x, y), grave(y == 0, Fault::Whole)};
            });
        case Op::IntMod:
            return apply<Int>(op, [](Int x, Int y) {
                const auto rest =
                    static_cast<Int>(static_cast<Word>(x) - static_cast<Word>(quotient(x, y)) * static_cast<Word>(y));
                return Checked<Int>{both(rest != 0, (rest ^ y) < 0) ? rest + y : rest,
                                    grave(either(y == 0, both(rest != 0, (x | y) < 0)), Fault::Whole)};
            });
        case Op::UintDiv:
            return apply<Word>(op, [](Word x, Word y) {
                return Whole{y == 0 ? ~0U : x / y, grave(y == 0, Fault::Whole)};
            });
        case Op::UintMod:
            return apply<Word>(op, [](Word x, Word y) {
                return Whole{y == 0 ? ~0U : x % y, grave(y == 0, Fault::Whole)};
            });
        case Op::IntLess: return apply<Int>(op, [](Int x, Int y) { return x < y; });
        case Op::UintLess: return apply<Word>(op, [](Word x, Word y) { return x < y; });
        case Op::IntEqual: return apply<Word>(op, [](Word x, Word y) { return x == y; });
        case Op::IntMin: return apply<Int>(op, [](Int x, Int y) { return x < y ? x : y; });
        case Op::UintMin: return apply<Word>(op, [](Word x, Word y) { return x < y ? x : y; });
        case Op::IntMax: return apply<Int>(op, [](Int x, Int y) { return x > y ? x : y; });
        case Op::UintMax: return apply<Word>(op, [](Word x, Word y) { return x > y ? x : y; });
        case Op::IntClamp: return clamp<Int>(op);
        case Op::UintClamp: return clamp<Word>(op);
        case Op::And: return apply<Word>(op, [](Word x, Word y) { return x & y; });
        case Op::Or: return apply<Word>(op, [](Word x, Word y) { return x | y; });
        case Op::Xor: return apply<Word>(op, [](Word x, Word y) { return x ^ y; });
        case Op::ShiftLeft:
            return apply<Word>(op, [](Word x, Word by) {
                return Whole{x << (by & 31U), grave(by > 31, Fault::Whole)};
            });
        case Op::ShiftRight:
            return apply<Int>(op, [](Int x, Int by) {
                return Checked<Int>{x >> (by & 31), grave((by & ~31) != 0, Fault::Whole)};
            });
        case Op::UintShiftRight:
            return apply<Word>(op, [](Word x, Word by) {
                return Whole{x >> (by & 31U), grave(by > 31, Fault::Whole)};
            });
        case Op::ToInt:
            return apply<float>(op, [](float x) {
                const float held = maths::least(maths::most(x, -0x1p31F), 0x1.fffffep30F);
                return Checked<Int>{x == x ? static_cast<Int>(held) : 0, grave(held != x, Fault::Whole)};
            });
        case Op::ToUint:
            return apply<float>(op, [](float x) {
                return Whole{static_cast<Word>(maths::least(maths::most(x, 0), 0x1.fffffep31F)),
                             grave(!both(x > -1, x < 0x1p32F), Fault::Whole)};
            });
        case Op::FromInt: return apply<Int>(op, [](Int x) { return static_cast<float>(x); });
        case Op::FromUint: return apply<Word>(op, [](Word x) { return static_cast<float>(x); });
        default:
            return apply<Word>(op, [](Word index, Word count) {
                return Whole{static_cast<Int>(index) < 0 ? 0 : std::min(index, count - 1),
                             grave(index >= count, Fault::Range)};
            });
        }
    }

    /// Finds the blocks in which a large number swallows the whole difference between the pixels.
    void mindPrecision(const Op& op) {
        const Row& a = m.values[op.a];
        const Row& b = m.values[op.b];
        const Row& sum = m.values[op.to];
        const auto isLarge = [&](Word lane) {
            return (sum[lane] & 0x7FFFFFFFU) - std::bit_cast<Word>(4096.0F) < 0x10000000U ? running[lane] : 0;
        };
        if (!any(isLarge))
            return;
        const auto isFlat = [](const Row& row, Word first) {
            return row[first] == row[first + 1] && row[first] == row[first + 2];
        };
        for (Word first = 0; first < lanes; first += 4) {
            const bool swallowed = isLarge(first) != 0 && isFlat(sum, first) && isFlat(a, first) != isFlat(b, first);
            std::fill_n(&faults[first], 4, swallowed ? tag::of(tag::Slight, Fault::Precision) : 0);
            faulted = faulted || swallowed;
        }
    }
};

} // namespace vpfx::execute
