#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

Finding& reportIncludeFault(const Facts& facts, Sink& out, const IncludeFault& fault);

/// S004 and S005, each naming its I code.
void checkIncludes(const Facts& facts, Sink& out, Stage stage);
/// I001 to I006: the same faults under their own codes.
void checkIncludeFaults(const Facts& facts, Sink& out, IncludeFault::Kind kind);

/// For an `#include` whose path has a namespace, or is that of one of the game's own includes. `directive` is what the
/// fix replaces. Gives false for any other path.
bool adviseOnGamesPath(Finding& finding, const Facts& facts, const Place& directive, std::string_view path);

} // namespace vpfx::rules
