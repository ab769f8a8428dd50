#pragma once

#include "core/engine/judge.hpp"
#include "core/render/deep_result.hpp"

namespace vpfx {

/// What the rules found in a pack with other values for its settings: a variant, or one value by itself.
struct Edition {
    std::string variant; ///< Empty for a value by itself.
    Choices choices;
    /// Their places are in the pack's own files, which no choice changes. The pointers in their subjects dangle, and
    /// may only be compared.
    RuleResults results{};
    std::vector<SampledPicture> pictures{};
    /// Which passes were not run, and why; empty if all were. Nothing if its shaders are the pack's own.
    std::optional<std::string> notRun{};
};

struct Editions {
    /// The limit that ended the trying.
    enum class Stop { None, Count, Time, Pack };

    std::deque<Edition> tried; ///< The variants come first.
    Choices untried;
    Stop stop = Stop::None;
};

} // namespace vpfx
