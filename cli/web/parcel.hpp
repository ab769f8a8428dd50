#pragma once

#include "cli/preview/answers.hpp"

namespace vpfx::web {

/// Files for the page to keep, by their paths from the top of what was dropped.
struct Parcel {
    std::map<std::string, std::string> written;
    std::vector<std::string> removed{};

    /// The header gains `written`, with each path and size, and `removed`.
    [[nodiscard]] preview::Answer sentWith(json::Value header) const;
};

/// A zip is written again as a whole. Throws Failure if that would lose a part of it.
Parcel parcelOf(const Change& change, const PackLocation& pack);

/// With the config, and whatever else the game's zip leaves out. Throws Failure.
std::string zipOfAllIn(const fs::path& folder);

} // namespace vpfx::web
