#pragma once

#include "core/assist/format_help.hpp"

namespace vpfx::assist {

const FormatHelp& vpfxHelp();

} // namespace vpfx::assist
