#pragma once

#include <string>
#include <string_view>

namespace vpfx::server {

/// Empty unless it is a `file:` URI. A drive's letter and a network share come out as Windows has them.
std::string pathOfUri(std::string_view uri, bool windows);
std::string escapedForUri(std::string_view path);

} // namespace vpfx::server
