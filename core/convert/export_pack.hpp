#pragma once

#include "core/engine/facts.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/port/writer.hpp"

#include <set>

namespace vpfx::port {

struct ExportChoice {
    std::string game{};   ///< Its version. Empty for the newest that is released.
    std::string effect{}; ///< Its id. Empty for the one that this game runs all the time.
    /// The passes, by their old numbers, whose triangles are known to go round clockwise, though no text shows it.
    std::set<std::size_t> clockwise{};
};

struct Export {
    NewPack pack;
    std::string name; ///< For its folder or its zip.
    const minecraft::Game* game;
    std::string effect;
    std::map<std::size_t, std::size_t> oldNumbers; ///< Of the pack's own passes, by their new ones.
    std::vector<std::string> remarks;
};

/// Throws Failure unless it is a VPFX pack.
void requireExportable(const Pack& pack);

/// A resource pack that draws what a VPFX pack does. That must have linked, with the values that are written in it.
/// Throws Failure.
Export exportPack(const Facts& pack, const ExportChoice& choice);

} // namespace vpfx::port
