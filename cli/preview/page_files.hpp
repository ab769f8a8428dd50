#pragma once

#include <map>
#include <string_view>

namespace vpfx::preview {

/// The files of cli/preview/page by name, which embed.cmake builds into the program.
const std::map<std::string_view, std::string_view>& pageFiles();

} // namespace vpfx::preview
