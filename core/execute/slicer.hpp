#pragma once

#include "core/execute/program.hpp"
#include "core/text/source.hpp"

#include <numeric>
#include <utility>

namespace vpfx::execute {

/// Calls `visit` for each register that an operation reads. It may change them.
template <class Visit>
void eachRead(Program& program, Op& op, Visit visit) {
    for (Reg* reg : {&op.a, &op.b, &op.c})
        visit(*reg);
    for (const List list : {op.reads, op.shown})
        for (Reg& reg : program[list])
            visit(reg);
}

template <class Visit>
void eachWritten(Program& program, Op& op, Visit visit) {
    if (op.to != 0)
        visit(op.to);
    for (Reg& reg : program[op.writes])
        visit(reg);
}

/// Follows values backwards, from operations to those that wrote what they read.
class Slicer {
public:
    explicit Slicer(Program& program)
        : program_(program), firstWrite_(program.registers + 1), reached_(program.registers),
          kept_(program.ops.size()) {
        for (Op& op : program.ops)
            eachWritten(program, op, [&](Reg reg) { ++firstWrite_[reg]; });
        std::partial_sum(firstWrite_.begin(), firstWrite_.end(), firstWrite_.begin());
        writes_.resize(firstWrite_.back());
        for (auto at = static_cast<std::uint32_t>(program.ops.size()); at-- > 0;)
            eachWritten(program, program.ops[at], [&](Reg reg) { writes_[--firstWrite_[reg]] = at; });
    }

    /// Starts anew, within these operations.
    void restart(Span ops) {
        ++round_;
        within_ = ops;
    }
    void keep(std::size_t op) {
        if (op >= within_.begin && op < within_.end && std::exchange(kept_[op], round_) != round_)
            pending_.push_back(op);
    }
    /// Keeps all that writes the register. Nothing does write register 0, though reads name it for unused channels.
    void reach(Reg reg) {
        if (std::exchange(reached_[reg], round_) != round_ && reg != 0)
            for (const std::uint32_t op : writesOf(reg))
                keep(op);
    }
    /// Keeps all that the kept operations depend on. `onKept` is told of each, and may keep more.
    template <class OnKept>
    void follow(OnKept onKept) {
        while (!pending_.empty()) {
            const std::size_t op = pending_.back();
            pending_.pop_back();
            eachRead(program_, program_.ops[op], [&](Reg reg) { reach(reg); });
            onKept(op);
        }
    }
    [[nodiscard]] bool keeps(std::size_t op) const { return kept_[op] == round_; }
    [[nodiscard]] bool reaches(Reg reg) const { return reached_[reg] == round_; }
    /// The operations that write a register, in order.
    [[nodiscard]] std::span<const std::uint32_t> writesOf(Reg reg) const {
        return std::span(writes_).subspan(firstWrite_[reg], firstWrite_[reg + 1] - firstWrite_[reg]);
    }

private:
    Program& program_;
    std::vector<std::uint32_t> firstWrite_; ///< By register, in `writes_`.
    std::vector<std::uint32_t> writes_;
    std::vector<std::uint32_t> reached_; ///< By register: the last round that reached it.
    std::vector<std::uint32_t> kept_;    ///< Likewise, by operation.
    std::vector<std::size_t> pending_;
    Span within_;
    std::uint32_t round_ = 0;
};

} // namespace vpfx::execute
