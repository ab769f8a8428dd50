#pragma once

#include "core/analysis/change.hpp"

namespace vpfx {

/// The files of a pack's folder that a fix would change, but that are read-only.
std::vector<std::string> readOnlyFilesOf(const LocatedFix& fix, const fs::path& folder);

/// Makes a pack's folder what a change made of it. It writes nothing if a file that it would replace is read-only, or
/// is no longer what the change was made for. Ctrl-C waits until it is done. Throws Failure, which says what was
/// written before it.
void saveChange(const fs::path& folder, const Change& change);

} // namespace vpfx
