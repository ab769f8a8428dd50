#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

Finding& reportIncludeFault(const Facts& facts, Sink& out, const IncludeFault& fault);

/// S004 and S005, each naming its I code.
void checkIncludes(const Facts& facts, Sink& out, Stage stage);
/// I001 to I006: the same faults under their own codes.
void checkIncludeFaults(const Facts& facts, Sink& out, IncludeFault::Kind kind);

} // namespace vpfx::rules
