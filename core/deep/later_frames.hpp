#pragma once

#include "core/deep/survey.hpp"
#include "core/deep/suspect.hpp"

#include <deque>

namespace vpfx::execute {

/// The frames for which a pack is followed in search of faults, in an everyday scene and in any other.
inline constexpr std::uint32_t everydayFramesSearched = 60;
inline constexpr std::uint32_t otherFramesSearched = 4;

/// One scene of a pack that reads earlier frames, run from black and from white. Some of its frames are surveyed.
struct LaterFrames {
    /// Throws OverBudget.
    LaterFrames(const Compiled& compiled, const Shot& shot, Sample sample, std::uint32_t frames);

    struct SurveyedFrame {
        Shot shot;
        Survey survey;
    };
    std::deque<SurveyedFrame> surveyed; ///< Those from black, and then those from white.

    /// For each fault and start: the first frame that shows it, and the first that shows much more of it.
    [[nodiscard]] std::vector<Suspect> suspects(std::size_t scene) const;
};

} // namespace vpfx::execute
