#pragma once

#include "core/execute/calculations.hpp"
#include "core/execute/machine.hpp"

#include <utility>

// Hints for GCC. The first goes before a loop in which no lane reads what another writes, and the second before one
// that cannot use vector registers.
#if defined(__GNUC__) && !defined(__clang__)
#define VPFX_LANE_BY_LANE _Pragma("GCC ivdep")
#define VPFX_UNROLLED _Pragma("GCC unroll 16")
#else
#define VPFX_LANE_BY_LANE
#define VPFX_UNROLLED
#endif

namespace vpfx::execute {

/// The loops over a tile's lanes that operations are made of. They are written for the compiler to turn into vector
/// instructions, once for each kind of processor: see interpreter.cpp.
class Kernels {
protected:
    using Word = std::uint32_t;

    explicit Kernels(Machine& target) : machine(target) {}

    static Mask maskOf(const Row& truth) {
        Word low = 0;
        Word high = 0;
        for (std::size_t lane = 0; lane < half; ++lane) {
            low |= truth[lane] != 0 ? laneBits[lane] : 0;
            high |= truth[lane + half] != 0 ? laneBits[lane] : 0;
        }
        return Mask{high} << half | low;
    }

    /// Fills a row that `value` does not read at another lane.
    template <class Value>
    static void fill(Row& row, Value value) {
        VPFX_LANE_BY_LANE
        for (Word lane = 0; lane < lanes; ++lane)
            row[lane] = std::bit_cast<Word>(value(lane));
    }

    /// Whether `value` is other than 0 in some lane.
    template <class Value>
    static bool any(Value value) {
        Word all = 0;
        for (Word lane = 0; lane < lanes; ++lane)
            all |= value(lane);
        return all != 0;
    }

    [[nodiscard]] Mask active() const { return machine.flow.active; }
    void activate(Mask mask) {
        if (std::exchange(machine.flow.active, mask) == mask)
            return;
        for (std::size_t lane = 0; lane < half; ++lane) {
            running[lane] = (static_cast<Word>(mask) & laneBits[lane]) != 0 ? ~0U : 0;
            running[lane + half] = (static_cast<Word>(mask >> half) & laneBits[lane]) != 0 ? ~0U : 0;
        }
    }

    [[nodiscard]] const Row& tagsOf(Reg reg) const {
        return machine.tagged[reg] ? machine.tags[reg] : machine.values[0];
    }
    [[nodiscard]] bool hasTaggedOperand(const Op& op) const {
        return (machine.tagged[op.a] | machine.tagged[op.b] | machine.tagged[op.c]) != 0;
    }

    template <class Value>
    void setTags(Reg reg, Value value) {
        Row& row = machine.tags[reg];
        fill(row, value);
        machine.tagged[reg] = any([&](Word lane) { return row[lane]; });
    }

    /// The grade and the fault of a lane that an operation of this kind leaves undefined.
    static Word graveFaultOf(const Op& op) { return tag::of(tag::Grave, operation(op.kind).fault.value_or(Fault{})); }

    /// The tag that `faults` gives a lane.
    [[nodiscard]] Word freshTag(Word site, Word lane) const {
        return faults[lane] != 0 ? faults[lane] | tag::at(site, lane) : 0;
    }

    void rememberFaults(const Op& op) {
        if (any([&](Word lane) { return faults[lane]; }))
            machine.remember(op, faults);
    }

    Row running{}; ///< All ones in each active lane.
    Row faults{};  ///< The grade and the fault that the present operation makes in each lane, or 0.
    Machine& machine;

private:
    static constexpr std::size_t half = lanes / 2;
    static constexpr auto laneBits = [] {
        std::array<Word, half> bits{};
        for (std::size_t lane = 0; lane < bits.size(); ++lane)
            bits[lane] = 1U << lane;
        return bits;
    }();
};

} // namespace vpfx::execute
