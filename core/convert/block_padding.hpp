#pragma once

#include "core/formats/minecraft/games.hpp"
#include "core/pack/graph.hpp"
#include "core/shader/reflection.hpp"

namespace vpfx::port {

/// The values, with a 0 after each vector of three whose padding this game no longer adds, so that each lands where it
/// did. Values that fit the block better without stay as they are. A new one has no place.
ValueBlock withPadding(const ValueBlock& values, const Resource& block, const minecraft::Game& game);

} // namespace vpfx::port
