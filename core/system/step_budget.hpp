#pragma once

#include "core/system/cancel.hpp"

#include <cstddef>
#include <utility>

namespace vpfx {

struct OutOfSteps {};

/// A budget for work whose size a pack decides. It counts steps, so it runs out at the same point on any machine.
class StepBudget {
public:
    explicit StepBudget(std::size_t most, Cancel cancel = {}) : most_(most), cancel_(std::move(cancel)) {}

    /// Throws OutOfSteps or Cancelled.
    void spend(std::size_t count = 1) {
        cancel_.check();
        spent_ += count;
        if (spent_ > most_)
            throw OutOfSteps{};
    }
    void refill() { spent_ = 0; }

private:
    std::size_t most_;
    std::size_t spent_ = 0;
    Cancel cancel_;
};

} // namespace vpfx
