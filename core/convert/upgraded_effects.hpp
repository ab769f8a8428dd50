#pragma once

#include "core/engine/facts.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/port/writer.hpp"

#include <functional>

namespace vpfx::port {

/// Whether an effect's JSON was accepted, and all its shaders compiled.
bool canBeUpgraded(const Facts& effect);

/// Whether it does more with water, clouds and the like than have the game's own shader lay them over the rest.
bool handlesLayersItself(const Facts& effect);

/// The id under which a newer game runs an effect.
std::string upgradedEffectId(const std::string& id, const minecraft::Game& game);

/// All the files that these effects need in a newer game, changed or not, by their names from a root. They are of one
/// older game, and there is at least one. `isTaken` says whether a new file may not have a name. Throws Failure.
NewPack upgradeEffects(const std::vector<const Facts*>& effects, const minecraft::Game& game,
                       const std::function<bool(const std::string&)>& isTaken);

} // namespace vpfx::port
