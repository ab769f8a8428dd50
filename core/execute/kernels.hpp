#pragma once

#include "core/execute/machine.hpp"
#include "core/execute/maths.hpp"

#include <cstring>

// Before a loop in which no lane reads what another writes.
#if defined(__GNUC__) && !defined(__clang__)
#define VPFX_LANE_BY_LANE _Pragma("GCC ivdep")
#else
#define VPFX_LANE_BY_LANE
#endif

namespace vpfx::execute {

/// The loops over a tile's lanes that operations are made of. They are written for the compiler to turn into vector
/// instructions, once for each kind of processor: see interpreter.cpp.
class Kernels {
protected:
    using Word = std::uint32_t;

    /// A result, and the grade and kind of the fault that made it, or 0.
    template <class T>
    struct Checked {
        T value;
        Word fault;
    };

    explicit Kernels(Machine& machine) : m(machine) {}

    /// Unlike `&&` and `||`, these are no branches.
    static constexpr bool both(bool a, bool b) { return (static_cast<Word>(a) & static_cast<Word>(b)) != 0; }
    static constexpr bool either(bool a, bool b) { return (static_cast<Word>(a) | static_cast<Word>(b)) != 0; }

    static constexpr Word grave(bool happened, Fault fault) { return happened ? tag::of(tag::Grave, fault) : 0; }

    static constexpr auto laneBits = [] {
        std::array<Word, lanes / 2> bits{};
        for (std::size_t lane = 0; lane < bits.size(); ++lane)
            bits[lane] = 1U << lane;
        return bits;
    }();

    static Mask maskOf(const Row& truth) {
        Word low = 0;
        Word high = 0;
        for (std::size_t lane = 0; lane < lanes / 2; ++lane) {
            low |= truth[lane] != 0 ? laneBits[lane] : 0;
            high |= truth[lane + lanes / 2] != 0 ? laneBits[lane] : 0;
        }
        return Mask{high} << 32U | low;
    }

    static void spread(Mask mask, Row& row) {
        for (std::size_t lane = 0; lane < lanes / 2; ++lane) {
            row[lane] = (static_cast<Word>(mask) & laneBits[lane]) != 0 ? ~0U : 0;
            row[lane + lanes / 2] = (static_cast<Word>(mask >> 32U) & laneBits[lane]) != 0 ? ~0U : 0;
        }
    }

    /// Fills a row that `value` does not read at another lane.
    template <class Value>
    static void fill(Row& row, Value value) {
        VPFX_LANE_BY_LANE
        for (Word lane = 0; lane < lanes; ++lane)
            row[lane] = std::bit_cast<Word>(value(lane));
    }

    template <class Value>
    static bool any(Value value) {
        Word all = 0;
        for (Word lane = 0; lane < lanes; ++lane)
            all |= value(lane);
        return all != 0;
    }

    [[nodiscard]] Mask active() const { return m.active_; }
    void activate(Mask mask) {
        if (mask != m.active_)
            spread(m.active_ = mask, running);
    }
    [[nodiscard]] const Row& tagsOf(Reg reg) const { return m.tagged[reg] ? m.tags[reg] : m.values[0]; }
    [[nodiscard]] bool anyTagged(const Op& op) const { return (m.tagged[op.a] | m.tagged[op.b] | m.tagged[op.c]) != 0; }
    [[nodiscard]] const Reg* listOf(const Op& op) const { return m.program.lists.data() + op.listBegin; }

    template <class Value>
    void setTags(Reg reg, Value value) {
        Row& row = m.tags[reg];
        fill(row, value);
        m.tagged[reg] = any([&](Word lane) { return row[lane]; });
    }

    /// Gives the result its operands' tags, and those of `faults`.
    void taint(const Op& op) {
        const Row& a = tagsOf(op.a);
        const Row& b = tagsOf(op.b);
        const Row& c = tagsOf(op.c);
        const Row& result = m.values[op.to];
        const Word site = op.site;
        const Word isFloat = op.kind == Op::Bits ? 0 : 0x7FFFFFFFU;
        Row inherited;
        fill(inherited, [&](Word lane) { return std::max({a[lane], b[lane], c[lane]}) & running[lane]; });
        fill(faults, [&](Word lane) {
            const Word before = inherited[lane];
            const bool wasInfinite = before - 1 < tag::Slight - 1;
            const bool lost = both(wasInfinite, (result[lane] & isFloat) > 0x7F800000U);
            // What follows from a wrecked value is not a second mistake. Most GPUs get falling bounds right.
            const bool wrecked = both(before >= tag::Grave, tag::faultOf(before) != Fault::Bounds);
            const Word own = both(wasInfinite, faults[lane] < tag::Slight) ? 0 : faults[lane] & running[lane];
            return wrecked ? 0 : both(lost, own < tag::Grave) ? grave(true, Fault::NotANumber) : own;
        });
        setTags(op.to, [&](Word lane) {
            const bool finiteAgain = both(inherited[lane] < tag::Slight, (result[lane] & isFloat) != 0x7F800000U);
            return std::max(finiteAgain ? 0 : inherited[lane],
                            faults[lane] != 0 ? faults[lane] | tag::at(site, lane) : 0);
        });
        if (any([&](Word lane) { return faults[lane]; }))
            m.remember(op, faults);
    }

    /// An operation on up to three operands of one type. If it gives a Checked, its faults are tagged.
    template <class T, class Function>
    void apply(const Op& op, Function function) {
        const Row& a = m.values[op.a];
        const Row& b = m.values[op.b];
        const Row& c = m.values[op.c];
        Row& result = m.values[op.to];
        const auto at = [&](Word lane) {
            const auto x = std::bit_cast<T>(a[lane]);
            if constexpr (std::is_invocable_v<Function, T>)
                return function(x);
            else if constexpr (std::is_invocable_v<Function, T, T>)
                return function(x, std::bit_cast<T>(b[lane]));
            else
                return function(x, std::bit_cast<T>(b[lane]), std::bit_cast<T>(c[lane]));
        };
        if constexpr (std::is_class_v<decltype(at(0))>) {
            Word all = 0;
            VPFX_LANE_BY_LANE
            for (Word lane = 0; lane < lanes; ++lane) {
                const auto checked = at(lane);
                result[lane] = std::bit_cast<Word>(checked.value);
                all |= (faults[lane] = checked.fault) & running[lane];
            }
            faulted = all != 0;
        } else {
            fill(result, [&](Word lane) {
                return static_cast<std::conditional_t<std::is_same_v<decltype(at(0)), bool>, Word, decltype(at(0))>>(
                    at(lane));
            });
        }
    }

    void remember(const Op& op, std::span<const double> extra) { m.remember(op, faults, extra); }
    void tell(const Op& op) {
        if (m.watcher)
            m.tell(op);
    }
    [[nodiscard]] Mask real() const { return m.real_; }
    Mask& waiting(const Op& op) { return m.waiting_[op.detail]; }
    Word& turnOf(const Op& op) { return m.loops_[op.detail].turn; }
    Mask stuckLanes(const Op& op) { return m.stuckLanes(op); }

    Row running{}; ///< All ones in each active lane.
    Row faults{};
    Machine& m;
    bool faulted = false; ///< Whether the last operation filled `faults`, and some are set.
};

} // namespace vpfx::execute
