#pragma once

#include "core/engine/facts.hpp"

namespace vpfx::port {

/// What puts one pack's effect after another's.
struct Appended {
    Fix fix;
    std::string folder;  ///< Of the new shaders, with a slash at its end.
    std::string setting; ///< The one that switches the effect off.
    std::vector<std::string> remarks;
};

/// Both packs must load. The added one sees the other's result as its scene, and is followed by a pass that shows it or
/// that result. `name` is as `asFileName` gives it.
Appended appendPack(const PackText& pack, const PackText& added, const std::string& name);

} // namespace vpfx::port
