#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

// Words for a file that is not of the kind that the game expects.

Finding& reportOpenFault(const OpenFault& fault, Sink& out);

/// Of one that should be a PNG. It follows the file's name in a message.
std::string whatIsWrongWith(const Entry& file, std::string_view decodingError);

} // namespace vpfx::rules
