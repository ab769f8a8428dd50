#pragma once

#include <string>

namespace vpfx::minecraft {

// JSON Schemas of the two kinds of file, for editors.
std::string effectSchema();
std::string metaSchema();

} // namespace vpfx::minecraft
