#pragma once

#include "core/port/marked_gap.hpp"

#include <algorithm>
#include <vector>

namespace vpfx {

/// What an author is told of an effect that has been imported.
struct ImportNotes {
    std::vector<port::MarkedGap> gaps{};
    std::vector<std::string> fixes{}; ///< Those that were made.
    /// For each warning that is left: its file and line in the pack, what is wrong, and that this is the original's.
    std::vector<std::string> faultsOfOriginal{};
    std::vector<std::string> remarks{};

    [[nodiscard]] std::size_t liveGaps() const { return port::liveGapsAmong(gaps); }
};

} // namespace vpfx
