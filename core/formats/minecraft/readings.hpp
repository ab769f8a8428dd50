#pragma once

#include "core/formats/minecraft/resources.hpp"
#include "core/pack/reading.hpp"

namespace vpfx::minecraft {

/// Each released game that the pack claims, or else the next newer one, or the newest. The newest comes first.
std::vector<const Game*> gamesMeantBy(const PackMeta& meta);

/// As `Format::readingsOf`.
std::vector<Reading> readingsOfResourcePack(const Archive& files, const ReadingChoice& choice, const Limits& limits);

} // namespace vpfx::minecraft
