#pragma once

#include "core/execute/control_points.hpp"

#include <functional>

namespace vpfx::execute {

/// Proves that a running loop cannot end, though its state does not repeat. From the values that one lane has now, it
/// works out a range that holds all that each register can have in any later turn. If no value in those ranges takes a
/// way out, there is none.
class LoopProver {
public:
    /// `code` is a program in which each result still has a register of its own. `sharedAs` gives, for each of those,
    /// the register that it has when the program runs.
    LoopProver(Program code, std::vector<Reg> sharedAs);

    /// At the end of one of the loop's turns. `valueIn` reads one lane of a register of the running program.
    [[nodiscard]] bool neverEnds(std::uint32_t loop, const std::function<std::uint32_t(Reg)>& valueIn) const;

private:
    class Attempt;

    Program code_;
    ControlPoints marks_;
    std::vector<Reg> sharedAs_;
    std::vector<std::uint32_t> firstWrite_; ///< By register. It is 0 for one that is filled from outside.
};

} // namespace vpfx::execute
