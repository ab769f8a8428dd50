#pragma once

#include <optional>
#include <string_view>

namespace vpfx {

/// The value of a number in strict JSON form; infinite if it is too large.
std::optional<double> strictNumber(std::string_view text);

} // namespace vpfx
