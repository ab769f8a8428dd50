#pragma once

#include "core/hosts/collection.hpp"

namespace vpfx::port {

/// Adds the authors and the licences that the comments of a file name.
void addCreditsIn(std::string_view text, Credits& credits);

/// Adds the licence files of this folder, or else those of the nearest one above it in the collection that has any.
void addNoticesNear(const std::string& folder, Collection& files, Credits& credits);

} // namespace vpfx::port
