#pragma once

#include "core/render/site.hpp"

#include <algorithm>
#include <string>

namespace vpfx {

/// What one pass may cost for each pixel of the screen.
inline constexpr double mostReadsToPlay = 1000;
inline constexpr double mostStepsToPlay = 100'000;

/// Of one pass, on average over the pixels of the screen.
struct Cost {
    double reads = 0;
    double steps = 0;
    bool atLeast = false;  ///< It was stopped early, so the true figures are higher.
    bool isSpent = false;  ///< A pixel passed `pixel-steps`.
    bool isStuck = false;  ///< A pixel was caught in a loop that does not end.
    bool isGuess = false;  ///< It was not run, or one of its branches depended on a pass that was not.
    bool isCulled = false; ///< Its triangle faces away, so it drew nothing.
    Site busiest{};        ///< The loop with the most turns, if there is one.
    std::string scene{};

    [[nodiscard]] double weight() const { return std::max(reads / mostReadsToPlay, steps / mostStepsToPlay); }
    void fields(auto& io) { io(reads, steps, atLeast, isSpent, isStuck, isGuess, isCulled, busiest, scene); }
};

} // namespace vpfx
