#pragma once

#include "core/hosts/collection.hpp"
#include "core/hosts/properties.hpp"

namespace vpfx::port {

// Which of an Iris pack's programs run. `folder` is its `shaders/`.

struct IrisDimensions {
    std::string overworld{};         ///< The folder with its programs, such as `world0/`; empty for `folder` itself.
    std::set<std::string> folders{}; ///< Of every dimension.
};

/// Throws Failure.
IrisDimensions dimensionsOf(Collection& files, const std::string& folder);

/// Whether a `program.….enabled` holds with these options.
bool isConditionMet(std::string_view condition, const KnownMacros& options);

/// Those that the profile switches off which the options match as they stand, such as `world0/composite2`.
std::set<std::string> programsOffByProfile(const Properties& properties, const KnownMacros& options);

} // namespace vpfx::port
