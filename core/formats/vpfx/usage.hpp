#pragma once

#include "core/pack/graph.hpp"

#include <set>

namespace vpfx {

/// What the passes use. A mistyped name counts as the one that was meant, and an unreadable one as any, so that nothing
/// looks unused because of another mistake.
struct Usage {
    std::set<std::string, std::less<>> targets;
    std::set<std::string, std::less<>> textures;
    std::map<std::string_view, Place> capabilities; ///< Each with its first use.
    bool targetsCertain = true;                     ///< False if something unreadable may use more than these.
    bool texturesCertain = true;
};

Usage usageOf(const Graph& graph);

/// The capability behind what an input reads; empty for a texture or an unknown target.
std::string_view capabilityRead(const Input& input);

} // namespace vpfx
