#pragma once

#include "core/formats/vpfx/json_edits.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

// What the rules about VPFX's own two JSON files start from.

using json::Node;
using json::Type;

inline const VpfxPack& vpfxOf(const Facts& facts) {
    return asVpfx(facts.pack);
}

/// Whether every player lacks a capability, or the user asks what happens to one who does.
inline bool runtimeLacks(const Facts& facts, std::string_view capability) {
    return has(vpfxOf(facts).mod.lacks, capability) || has(facts.config.lacks, capability);
}

/// Calls `visit(object)` for each value that stands where the game expects this shape.
template <class Visit>
void eachObject(const Facts& facts, Shape shape, Visit visit) {
    for (const KnownObject& object : vpfxOf(facts).objects)
        if (object.shape == shape)
            visit(object);
}

} // namespace vpfx::rules
