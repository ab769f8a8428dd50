#pragma once

#include "core/profile/profile.hpp"
#include "core/shader/reflection.hpp"

#include <cstdint>
#include <vector>

namespace vpfx {

/// How the game connects one input of a fragment shader.
struct Wire {
    const Varying* input;
    const Varying* namesake; ///< The vertex output that the author meant.
    std::uint32_t meantLocation;
    std::uint32_t location; ///< Of the vertex output that it gets.
};

/// How the two stages of a pass meet.
struct StageLink {
    std::vector<Wire> wires{};
    std::vector<const Varying*> unmatched{}; ///< Fragment inputs that need a vertex output, and that none feeds.
    // Where the game puts each stage's `in` and `out` variables.
    std::vector<Slot> vertexLocations{};
    std::vector<Slot> fragmentLocations{};
};

StageLink linkStages(const Reflection& vertex, const Reflection& fragment, Wiring wiring);

/// The output of a fragment shader that goes into the pass's target; null if none does.
const Varying* storedOutputOf(const Reflection& fragment, const Profile& profile);

} // namespace vpfx
