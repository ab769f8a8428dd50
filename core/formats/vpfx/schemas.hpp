#pragma once

#include <string>

namespace vpfx {

// JSON Schemas of the two files, for editors.

std::string packSchema();
std::string graphSchema();

} // namespace vpfx
