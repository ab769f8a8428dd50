#pragma once

#include "core/formats/minecraft/resource_pack.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

// What the rules about a resource pack's effects start from.

using minecraft::ResourceId;
using minecraft::ResourcePack;

// What happens in the game, where the version is not known.
inline constexpr std::string_view effectFails =
    "the effect stays off, or all of the player's resource packs are switched off";

inline const ResourcePack& resourcePackOf(const Facts& facts) {
    return minecraft::asResourcePack(facts.pack);
}

/// Reports a fault, with its fix if it has one.
Finding& report(Sink& out, const minecraft::JsonFault& fault);

/// Reports why the game's strict reader refuses a file.
void checkStrictJson(const Entry& file, const json::Document& document, Sink& out);

/// Whether the pass is run, and a shader of it reads this input. One that did not compile is taken to.
bool isSampled(const Link& link, const Input& input);

/// A finding's cause spoils the picture, so what a rendering shows of that is no second mistake.
Finding& spoilsPicture(Finding& finding);

/// A sentence to add to a help, with its full stop before it. Empty unless the game is 26.3 or later.
std::string adviceOnUpgrade(const ResourcePack& pack);

} // namespace vpfx::rules
