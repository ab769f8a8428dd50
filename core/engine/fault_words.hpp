#pragma once

#include "core/engine/sites.hpp"

namespace vpfx {

/// The rule that reports it.
std::string_view codeOf(Fault fault);

/// With no more digits than a reader needs.
std::string numberInMessage(double number);

/// What went wrong, as a finding and `trace` both say it. The operands may be unknown.
std::string describe(Fault fault, const Culprit& culprit, const std::vector<double>& operands);

} // namespace vpfx
