#pragma once

#include "core/image/png.hpp"

namespace vpfx {

/// A camera stores its pixels as the sensor gave them, and notes in EXIF how they are to be turned and mirrored. This
/// gives that note's number, from 1 to 8. It is 1, for upright, where a JPEG has none.
int orientationOfJpeg(std::string_view bytes);

/// The picture as it is meant to be seen.
Image upright(Image stored, int orientation);

} // namespace vpfx
