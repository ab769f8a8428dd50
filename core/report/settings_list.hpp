#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

// What `vpfx-lint settings` prints. A setting is shown as its first mark that `#if` leaves on.

std::string settingsAsText(const Facts& facts, const std::vector<Variant>& variants);
std::string settingsAsJson(const Facts& facts, const std::vector<Variant>& variants);

} // namespace vpfx
