#pragma once

#include <cstddef>
#include <string>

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

} // namespace vpfx::port
