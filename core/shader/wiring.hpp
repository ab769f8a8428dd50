#pragma once

#include "core/shader/reflection.hpp"

namespace vpfx {

/// How the game connects one fragment input. It numbers the vertex outputs in order, but counts only those that the
/// fragment shader declares when it numbers the inputs.
struct Wire {
    const Varying* input;
    const Varying* namesake; ///< The vertex output that the author meant.
    std::uint32_t meantLocation;
    std::uint32_t location;
};

/// One for each fragment input that has a vertex output of its name.
std::vector<Wire> wire(const Reflection& vertex, const Reflection& fragment);

const Varying* findVarying(const std::vector<Varying>& varyings, std::string_view name);

} // namespace vpfx
