#pragma once

#include <map>
#include <string>

namespace vpfx::cli {

/// The files of a new pack, by name. `id` must be a valid pack id.
std::map<std::string, std::string> templateFiles(std::string_view name, std::string_view id, std::string_view title);

} // namespace vpfx::cli
