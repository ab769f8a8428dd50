#pragma once

#include <concepts>
#include <initializer_list>
#include <vector>

namespace vpfx {

/// When the game's loader comes to a check, as a path through its nested loops. Of all the faults in a pack, the one
/// with the least order is the one that the game logs.
class LoadOrder {
public:
    template <std::convertible_to<int>... Steps>
    explicit LoadOrder(Steps... steps) : steps_{static_cast<int>(steps)...} {}

    template <class... Steps>
    [[nodiscard]] LoadOrder then(Steps... steps) const {
        LoadOrder deeper = *this;
        (deeper.steps_.push_back(static_cast<int>(steps)), ...);
        return deeper;
    }

    bool operator<(const LoadOrder& other) const { return steps_ < other.steps_; }

private:
    std::vector<int> steps_;
};

} // namespace vpfx
