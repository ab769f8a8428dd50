#pragma once

#include "cli/reporter.hpp"

namespace vpfx::cli {

// What `--smoke` and `render` share.

inline constexpr Size smallScreen{480, 270};

/// The scenes, size, time and device on the command line. Throws Failure.
RenderRequest requestFrom(Session& session, Size usualSize);

/// Whether the pack can be drawn. If not, says why.
bool mayDraw(Session& session, Reporter& reporter, const PackLocation& pack, const Facts& facts,
             const Judgement& judgement);

} // namespace vpfx::cli
