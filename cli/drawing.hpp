#pragma once

#include "cli/reporter.hpp"
#include "core/render/given_picture.hpp"
#include "core/scene/layers.hpp"

namespace vpfx::cli {

// What linting, `render`, `trace` and `preview` share.

inline constexpr Size smallScreen{480, 270};

/// As `--warm-up` and `--start` say.
void setStart(const Options& options, Shot& shot);
/// The scenes, size and time on the command line: one shot, or one for each scene of `all`. Throws Failure.
std::vector<Shot> shotsFrom(Session& session, Size usualSize);
/// Likewise for `--deep`, where a size or a time alone is tried in every scene. Empty if none is given.
std::vector<Shot> scenesToLint(Session& session);

/// Opens the device that was asked for. `mayFallBack` takes the built-in one if there is no Vulkan. Throws Failure.
void openDevice(Session& session, bool mayFallBack);

/// Asks whether the open device may draw the pack in these scenes. If not, it says why.
DrawPermission clearToDraw(Session& session, Reporter& reporter, const PackLocation& pack,
                           const AnalysisPointer& analysis, const std::vector<Shot>& scenes);

/// The pass that `--pass` names, or without one the last that writes the screen. Throws Failure.
std::size_t passFrom(const Pack& pack, const std::string& wanted);

} // namespace vpfx::cli
