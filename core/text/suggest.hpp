#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vpfx {

/// Keeps, of the names that it is offered, the one most likely meant by a mistyped name.
class NearMiss {
public:
    explicit NearMiss(std::string_view typed);
    void offer(std::string_view candidate);

    /// Empty when nothing came close.
    [[nodiscard]] const std::string& best() const { return best_; }

private:
    std::string typed_;
    std::string best_;
    std::size_t bound_;
};

template <class Range>
std::string nearest(std::string_view typed, const Range& candidates) {
    NearMiss search(typed);
    for (const auto& candidate : candidates)
        search.offer(candidate);
    return search.best();
}

/// "did you mean `x`?" for a suggestion, else the fallback advice.
std::string didYouMean(std::string_view suggestion, std::string_view otherwise);

} // namespace vpfx
