#include "core/execute/loop_prover.hpp"

#include "core/execute/value_range.hpp"

#include <set>
#include <unordered_map>

namespace vpfx::execute {

/// Walks through the loop until no range grows. A register's range covers all that is ever written to it, so inner
/// loops and branches need no care of their own.
class LoopProver::Attempt {
public:
    Attempt(const LoopProver& prover, Span loop, const std::function<std::uint32_t(Reg)>& valueIn)
        : prover_(prover), loop_(loop), valueIn_(valueIn) {}

    bool findsWayOut() {
        while (std::exchange(hasGrown_, false))
            if (walkFindsWayOut())
                return true;
        return false;
    }

private:
    bool walkFindsWayOut() {
        std::set<std::uint32_t> waitedIn;
        bool canRun = true;
        for (std::size_t at = loop_.begin + 1; at < loop_.end; ++at) {
            const Op& op = prover_.code_.ops[at];
            if (op.kind == Opcode::Join)
                canRun = canRun || waitedIn.contains(op.mask);
            if (!canRun)
                continue;
            if (!op.leaves()) {
                follow(op);
                continue;
            }
            const bool leavesIf = op.kind == Opcode::LeaveIf;
            if (op.kind == Opcode::Leave || read(op.a).canBe(leavesIf)) {
                if (prover_.marks_.joins[op.mask] > loop_.end)
                    return true;
                waitedIn.insert(op.mask);
            }
            canRun = op.kind != Opcode::Leave && read(op.a).canBe(!leavesIf);
        }
        return false;
    }

    void follow(const Op& op) {
        if (op.to != 0)
            write(op.to, rangeOf(op.kind, read(op.a), read(op.b), read(op.c)));
        for (const Reg reg : prover_.code_[op.writes])
            if (reg != 0)
                write(reg, op.readsImage() ? ValueRange::between(0, 1) : ValueRange::anything());
    }

    /// A register that was written before the loop starts from what it holds now.
    ValueRange& rangeIn(Reg reg) {
        const auto [known, isNew] = ranges_.try_emplace(reg);
        if (isNew && prover_.firstWrite_[reg] <= loop_.begin)
            known->second = ValueRange::only(valueIn_(prover_.sharedAs_[reg]));
        return known->second;
    }

    ValueRange read(Reg reg) {
        const ValueRange& range = rangeIn(reg);
        return range.kind == ValueRange::Nothing ? ValueRange::anything() : range;
    }

    void write(Reg reg, const ValueRange& more) {
        ValueRange& range = rangeIn(reg);
        const ValueRange grown = widened(range, more);
        hasGrown_ = hasGrown_ || grown != range;
        range = grown;
    }

    const LoopProver& prover_;
    const Span loop_;
    const std::function<std::uint32_t(Reg)>& valueIn_;
    std::unordered_map<Reg, ValueRange> ranges_;
    bool hasGrown_ = true;
};

LoopProver::LoopProver(Program code, std::vector<Reg> sharedAs)
    : code_(std::move(code)), marks_(code_), sharedAs_(std::move(sharedAs)), firstWrite_(code_.registers) {
    for (auto at = static_cast<std::uint32_t>(code_.ops.size()); at-- > 0;)
        eachWritten(code_, code_.ops[at], [&](Reg reg) { firstWrite_[reg] = at; });
    firstWrite_[0] = 0;
}

bool LoopProver::neverEnds(std::uint32_t loop, const std::function<std::uint32_t(Reg)>& valueIn) const {
    return !Attempt(*this, marks_.loops[loop], valueIn).findsWayOut();
}

} // namespace vpfx::execute
