#pragma once

#include "core/engine/rule.hpp"

namespace vpfx {

// JSON Schemas, for editors and for programs that read the report.

std::string configSchema(const Registry& registry);
std::string reportSchema();

} // namespace vpfx
