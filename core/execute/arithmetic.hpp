#pragma once

#include "core/execute/kernels.hpp"

namespace vpfx::execute {

/// On GPUs the tiniest numbers count as zero. An x86-64 processor is told to do that itself: see interpreter.cpp.
template <class Number>
Number withoutTiny(Number value) {
#ifndef __x86_64__
    if constexpr (std::is_same_v<Number, float>) {
        constexpr std::uint32_t exponent = 0x7F800000;
        constexpr std::uint32_t sign = 0x80000000;
        const auto bits = std::bit_cast<std::uint32_t>(value);
        return std::bit_cast<float>((bits & exponent) == 0 ? bits & sign : bits);
    }
#endif
    return value;
}

/// Runs a calculation in every lane, and works out the tags of its result.
class Arithmetic : public Kernels {
protected:
    using Kernels::Kernels;

    /// What a calculation's loop leaves for `tagResult`.
    struct Calculated {
        bool isFloat;
        bool hasGrades; ///< Whether `faults` holds a grade for each lane, and some are set.
    };

    template <auto Function>
    Calculated calculate(const Op& op) {
        const Row& a = machine.values[op.a];
        const Row& b = machine.values[op.b];
        const Row& c = machine.values[op.c];
        Row& result = machine.values[op.to];
        const auto inLane = [&](Word lane) {
            return calculation::callWith<Function>(Function, a[lane], b[lane], c[lane]);
        };
        using Result = decltype(inLane(0));
        if constexpr (std::is_arithmetic_v<Result>) {
            fill(result, [&](Word lane) { return withoutTiny(inLane(lane)); });
            return {std::is_same_v<Result, float>, false};
        } else {
            if constexpr (std::is_same_v<Named<Function>, Named<calculation::divide>>)
                if (dividesPlainly(a, b, result))
                    return {true, false};
            Word all = 0;
            VPFX_LANE_BY_LANE
            for (Word lane = 0; lane < lanes; ++lane) {
                const Result graded = inLane(lane);
                result[lane] = std::bit_cast<Word>(withoutTiny(graded.value));
                faults[lane] = graded.grade;
                all |= graded.grade & running[lane];
            }
            return {std::is_same_v<Result, calculation::Real>, all != 0};
        }
    }

    void tagResult(const Op& op, Calculated calculated) {
        if (op.kind == Opcode::Smooth)
            noteEdges(op);
        machine.tagged[op.to] = 0;
        if (calculated.hasGrades)
            nameFaults(op);
        const bool isSum = op.kind == Opcode::Add || op.kind == Opcode::Sub;
        const bool faulted = calculated.hasGrades || (isSum && machine.findsLostDigits && findLostDigits(op));
        if (!faulted && !hasTaggedOperand(op))
            return;
        if (!faulted)
            faults.fill(0);
        passTagsOn(op, calculated.isFloat);
    }

private:
    template <auto Function>
    struct Named {};

    static constexpr Word sizeBits = 0x7FFFFFFFU;
    static constexpr Word infinityBits = 0x7F800000U;

    /// Says whether all the quotients are finite, and so need no grades. Most are, and divisions are many.
    bool dividesPlainly(const Row& a, const Row& b, Row& result) const {
        fill(result,
             [&](Word lane) { return withoutTiny(std::bit_cast<float>(a[lane]) / std::bit_cast<float>(b[lane])); });
        return !any([&](Word lane) { return (result[lane] & infinityBits) == infinityBits ? running[lane] : 0; });
    }

    /// Adds to each grade in `faults` which fault it is.
    void nameFaults(const Op& op) {
        const Word own = graveFaultOf(op) & ~tag::Grave;
        fill(faults, [&](Word lane) {
            const Word grade = faults[lane];
            const Word infinite = grade == tag::Infinite ? tag::of(tag::Infinite, Fault::Infinite) : 0;
            return tag::isUndefined(grade) ? grade | own : infinite;
        });
    }

    /// Gives the result its operands' tags, and those of `faults`.
    void passTagsOn(const Op& op, bool isFloat) {
        using calculation::both;
        const Row& a = tagsOf(op.a);
        const Row& b = tagsOf(op.b);
        const Row& c = tagsOf(op.c);
        const Row& result = machine.values[op.to];
        const Word site = op.site;
        const Word size = isFloat ? sizeBits : 0; // a whole number is never infinite or NaN
        Row inherited;
        fill(inherited, [&](Word lane) { return std::max({a[lane], b[lane], c[lane]}) & running[lane]; });
        fill(faults, [&](Word lane) {
            const bool wasInfinite = tag::isInfinite(inherited[lane]);
            // An infinity stays with the line that first made it.
            const Word own = both(wasInfinite, !tag::isUndefined(faults[lane])) ? 0 : faults[lane] & running[lane];
            const bool becameNan = both(wasInfinite, (result[lane] & size) > infinityBits);
            const Word fault = both(becameNan, !tag::isGrave(own)) ? tag::of(tag::Grave, Fault::NotANumber) : own;
            return tag::isWrecked(inherited[lane]) ? 0 : fault;
        });
        setTags(op.to, [&](Word lane) {
            const bool finiteAgain = both(!tag::isUndefined(inherited[lane]), (result[lane] & size) != infinityBits);
            return std::max(finiteAgain ? 0 : inherited[lane], freshTag(site, lane));
        });
        rememberFaults(op);
    }

    void noteEdges(const Op& op) {
        std::uint8_t& noted = machine.edgesNotFalling[static_cast<std::size_t>(&op - machine.program.ops.data())];
        if (noted == 0)
            noted = any([&](Word lane) { return tag::isGrave(faults[lane]) ? 0 : running[lane]; });
    }

    /// Finds the blocks in which a large number swallows the whole difference between the pixels.
    bool findLostDigits(const Op& op) {
        const Row& a = machine.values[op.a];
        const Row& b = machine.values[op.b];
        const Row& sum = machine.values[op.to];
        const auto isLarge = [&](Word lane) {
            constexpr auto least = std::bit_cast<Word>(0x1p12F);
            constexpr auto most = std::bit_cast<Word>(0x1p44F);
            const Word size = sum[lane] & sizeBits;
            return calculation::both(size >= least, size < most) ? running[lane] : 0;
        };
        if (!any(isLarge))
            return false;
        const auto isFlat = [](const Row& row, Word first) {
            return row[first] == row[first + 1] && row[first] == row[first + 2];
        };
        bool found = false;
        for (Word first = 0; first < lanes; first += 4) {
            const bool swallowed = isLarge(first) != 0 && isFlat(sum, first) && isFlat(a, first) != isFlat(b, first);
            std::fill_n(&faults[first], 4, swallowed ? tag::of(tag::Slight, Fault::Precision) : 0);
            found = found || swallowed;
        }
        return found;
    }
};

} // namespace vpfx::execute
