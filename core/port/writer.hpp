#pragma once

#include "core/port/marked_gap.hpp"
#include "core/port/notes.hpp"

namespace vpfx::port {

/// How a port compares with its original. `where` says how its gaps can be found, before the words about their marks.
std::string verdictOn(std::size_t liveGaps, std::string_view where = "");

struct NewPack {
    std::map<std::string, std::string> files;
    Notes notes;

    /// Each once, where its mark now is.
    [[nodiscard]] std::vector<MarkedGap> gaps() const;
};

/// `packId` must be valid. Throws Failure for what VPFX cannot do.
NewPack newPackOf(const Effect& effect, std::string_view packId, const VpfxProfile& profile, const Limits& limits);

struct PackPort {
    Fix fix;
    Notes notes;
};

/// The port of an effect that lies in a pack. If its passes are the pack's own, the graph is added to; if not, it is
/// written anew. Only the `replaceable` files get another text. Throws Failure for what VPFX cannot do.
PackPort portInPlace(const Effect& effect, const VpfxPack& pack, std::set<std::string> replaceable,
                     const Limits& limits);

} // namespace vpfx::port
