#pragma once

#include "cli/reporter.hpp"

namespace vpfx::cli {

// What `--smoke` and `render` share.

inline constexpr Size smallScreen{480, 270};

/// The scenes, size, time and device on the command line. Throws Failure.
RenderRequest requestFrom(Session& session, Size usualSize);

/// The pack, if it can be drawn. If not, says why.
std::optional<LinkedPack> drawable(Session& session, Reporter& reporter, const PackLocation& pack,
                                   const Analysis& analysis);

} // namespace vpfx::cli
