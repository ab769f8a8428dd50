#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

namespace vpfx::port {

/// A gap, at the comment that marks it.
struct MarkedGap {
    std::string file;
    std::size_t line;
    std::string text;
    bool isLive; ///< Or else it is in code that is switched off.

    /// Its text, and whether it shows only with other settings.
    [[nodiscard]] std::string sentence() const {
        return (isLive ? "" : "only with code that is now switched off: ") + text;
    }
};

inline std::size_t liveGapsAmong(const std::vector<MarkedGap>& gaps) {
    return static_cast<std::size_t>(std::ranges::count(gaps, true, &MarkedGap::isLive));
}

} // namespace vpfx::port
