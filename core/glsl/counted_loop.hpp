#pragma once

#include "core/glsl/dataflow.hpp"

namespace vpfx::glsl {

/// A loop whose condition compares one variable with a constant, and in which that variable starts as a constant.
struct CountedLoop {
    /// A `++`, a `+=` or the like, and what it adds to the counter.
    struct Change {
        const Node* node;
        double amount;
    };
    enum class Outcome {
        MayEnd,
        StandsStill, ///< Nothing in the loop changes the counter, or only by 0.
        MovesAway,   ///< A float. A whole number wraps round, and comes to the end from the other side.
        StepsOver,   ///< The condition is `!=`, and the counter is never exactly the bound.
    };

    const Node* counter;         ///< Its Name in the condition.
    std::string_view comparison; ///< As it reads with the counter on the left.
    double start;
    double bound;
    std::vector<Change> changes{};
    bool changesOtherwise = false; ///< Something in the loop does more to the counter than add a constant.

    /// Whether the condition holds at the start.
    [[nodiscard]] bool isEntered() const;
    /// What becomes of the condition. Whether the body has another way out is not looked at.
    [[nodiscard]] Outcome outcome(StepBudget& steps) const;
};

/// Nothing for any other loop. Throws as Dataflow does.
std::optional<CountedLoop> asCountedLoop(Dataflow& flow, const Node& loop);

} // namespace vpfx::glsl
