#pragma once

#include "core/archive/limits.hpp"
#include "core/image/png.hpp"

namespace vpfx {

/// A PNG that the user named. Throws Failure.
Image pictureFrom(std::string_view bytes, std::string_view name, const Limits& limits);
/// Likewise, but it may be a JPEG, which is turned as its camera noted.
Image screenshotFrom(std::string_view bytes, std::string_view name, const Limits& limits);

} // namespace vpfx
