#include "core/execute/value_range.hpp"

#include "core/execute/calculations.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

template <class Result>
std::uint32_t bitsOfResult(Result result) {
    if constexpr (std::is_arithmetic_v<Result>)
        return std::bit_cast<std::uint32_t>(result);
    else
        return std::bit_cast<std::uint32_t>(result.value);
}

/// Nothing for an operation that is no calculation.
std::optional<std::uint32_t> calculateOnce(Opcode kind, std::uint32_t a, std::uint32_t b, std::uint32_t c = 0) {
    using namespace calculation;
    switch (kind) {
#define VPFX_CASE(name, operands, type, fault, function)                                                               \
    case Opcode::name: return bitsOfResult(callWith<calculation::function>(calculation::function, a, b, c));
        VPFX_CALCULATIONS(VPFX_CASE)
#undef VPFX_CASE
    default: return std::nullopt;
    }
}

/// Anything, unless it is certainly a number.
ValueRange asFloats(const ValueRange& range) {
    if (range.kind == ValueRange::Floats)
        return range;
    const auto number = std::bit_cast<float>(range.bits);
    return range.kind == ValueRange::One && !std::isnan(number) ? ValueRange::between(number, number)
                                                                : ValueRange::anything();
}

bool holdsZero(const ValueRange& floats) {
    return floats.low <= 0 && floats.high >= 0;
}

bool reachesInfinity(const ValueRange& floats) {
    return std::isinf(floats.low) || std::isinf(floats.high);
}

/// The results for each pair of the operands' ends.
std::array<std::uint32_t, 4> atTheEnds(Opcode kind, const ValueRange& a, const ValueRange& b) {
    const auto of = [&](float x, float y) {
        return calculateOnce(kind, std::bit_cast<std::uint32_t>(x), std::bit_cast<std::uint32_t>(y)).value_or(0);
    };
    return {of(a.low, b.low), of(a.low, b.high), of(a.high, b.low), of(a.high, b.high)};
}

/// For an operation that only rises or only falls with each operand, and so has its extremes at their ends.
ValueRange betweenTheEnds(Opcode kind, const ValueRange& a, const ValueRange& b) {
    const auto results = std::bit_cast<std::array<float, 4>>(atTheEnds(kind, a, b));
    if (anyOf(results, [](float result) { return std::isnan(result); }))
        return ValueRange::anything();
    return ValueRange::between(std::ranges::min(results), std::ranges::max(results));
}

ValueRange rangeOfFloats(Opcode kind, const ValueRange& a, const ValueRange& b) {
    const ValueRange unknown = ValueRange::anything();
    switch (kind) {
    case Opcode::Add:
    case Opcode::Sub:
    case Opcode::Min:
    case Opcode::Max:
    case Opcode::Negate:
    case Opcode::Floor:
    case Opcode::Ceil:
    case Opcode::Trunc:
    case Opcode::Round: return betweenTheEnds(kind, a, b);
    case Opcode::Mul: {
        const bool mayBeNan = (holdsZero(a) && reachesInfinity(b)) || (holdsZero(b) && reachesInfinity(a));
        return mayBeNan ? unknown : betweenTheEnds(kind, a, b);
    }
    case Opcode::Div: return holdsZero(b) ? unknown : betweenTheEnds(kind, a, b);
    case Opcode::Abs:
        return holdsZero(a) ? ValueRange::between(0, std::max(-a.low, a.high)) : betweenTheEnds(kind, a, b);
    case Opcode::Less:
    case Opcode::LessEqual: {
        const std::array answers = atTheEnds(kind, a, b);
        const bool agree = allOf(answers, [&](std::uint32_t answer) { return answer == answers[0]; });
        return agree ? ValueRange::only(answers[0]) : unknown;
    }
    case Opcode::Equal: return a.high < b.low || b.high < a.low ? ValueRange::only(0) : unknown;
    default: return unknown;
    }
}

/// `settles` is the truth with which one side gives the answer by itself.
ValueRange rangeOfLogic(bool settles, const ValueRange& a, const ValueRange& b) {
    if (!a.canBe(!settles) || !b.canBe(!settles))
        return ValueRange::only(settles ? 1 : 0);
    if (!a.canBe(settles) && !b.canBe(settles))
        return ValueRange::only(settles ? 0 : 1);
    return ValueRange::anything();
}

} // namespace

ValueRange widened(const ValueRange& known, const ValueRange& more) {
    if (known.kind == ValueRange::Nothing || known == more)
        return more;
    ValueRange all = asFloats(known);
    const ValueRange added = asFloats(more);
    if (all.kind != ValueRange::Floats || added.kind != ValueRange::Floats)
        return ValueRange::anything();
    if (added.low < all.low)
        all.low = added.low >= 0 ? 0 : -maths::infinity;
    if (added.high > all.high)
        all.high = added.high <= 0 ? 0 : maths::infinity;
    return all;
}

ValueRange rangeOf(Opcode kind, const ValueRange& a, const ValueRange& b, const ValueRange& c) {
    switch (kind) {
    case Opcode::Copy:
    case Opcode::Store: return a;
    case Opcode::Clear:
    case Opcode::Unset:
    case Opcode::NoResult: return ValueRange::only(0);
    case Opcode::Either: return rangeOfLogic(true, a, b);
    case Opcode::Both: return rangeOfLogic(false, a, b);
    case Opcode::Select:
        if (a.kind != ValueRange::One)
            return widened(b, c);
        return a.bits != 0 ? b : c;
    default: break;
    }
    if (a.kind == ValueRange::One && b.kind == ValueRange::One && c.kind == ValueRange::One) {
        const std::optional<std::uint32_t> result = calculateOnce(kind, a.bits, b.bits, c.bits);
        return result ? ValueRange::only(*result) : ValueRange::anything();
    }
    const ValueRange first = asFloats(a);
    const ValueRange second = asFloats(b);
    if (first.kind != ValueRange::Floats || second.kind != ValueRange::Floats)
        return ValueRange::anything();
    return rangeOfFloats(kind, first, second);
}

} // namespace vpfx::execute
