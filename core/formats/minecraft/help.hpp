#pragma once

#include "core/assist/format_help.hpp"

namespace vpfx::minecraft {

const assist::FormatHelp& resourcePackHelp();

} // namespace vpfx::minecraft
