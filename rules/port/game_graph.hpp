#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// A graph that is a post effect in Minecraft's own format.
struct GameGraph {
    Place place;
    bool isOld = false;
    std::string obstacle{}; ///< Why VPFX cannot express it; empty if it can.
    std::vector<Edit> edits{};
    std::vector<NewFile> newFiles{};
};

std::optional<GameGraph> gameGraphOf(const Pack& pack, const Limits& limits);

} // namespace vpfx::rules
