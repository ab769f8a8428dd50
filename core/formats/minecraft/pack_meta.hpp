#pragma once

#include "core/archive/archive.hpp"
#include "core/formats/minecraft/games.hpp"
#include "core/formats/minecraft/json_fault.hpp"

namespace vpfx::minecraft {

struct Overlay {
    std::string root; ///< Its folder, with a slash.
    FormatRange formats;
};

struct MetaFault : JsonFault {
    bool unlists = false; ///< The pack is not listed. If not, it is only marked incompatible.
    /// It is against the rules for `min_format` and `max_format`, which the oldest games do not have.
    bool isOfNewerRules = false;

    [[nodiscard]] bool mattersTo(const Game& game) const {
        return !isOfNewerRules || game.hasSince(formatWithMinAndMax);
    }
};

/// What `pack.mcmeta` says, as far as that can be made out.
struct PackMeta {
    PackMeta(const Archive& files, const Limits& limits);

    const Entry* file = nullptr;
    json::Document document;
    std::optional<FormatRange> formats; ///< That it means, even if it says so in a way that the game refuses.
    Place formatsPlace;
    std::vector<Overlay> overlays;
    std::vector<MetaFault> faults; ///< But for those of syntax.

    /// The object `pack`.
    [[nodiscard]] const json::Node* section() const;
    [[nodiscard]] bool claims(const Game& game) const { return formats && formats->meets(game.formats); }
    [[nodiscard]] std::vector<std::string> rootsAt(FormatNumber number) const;
    /// The folders in which that game looks for `assets`. Those that hide others come first, and the last is empty.
    [[nodiscard]] std::vector<std::string> rootsIn(const Game& game) const;
};

} // namespace vpfx::minecraft
