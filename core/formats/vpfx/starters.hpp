#pragma once

#include "core/shader/shader.hpp"

namespace vpfx {

// Files for the author to go on from. The shaders draw the picture unchanged. All lines end in LF.

constexpr std::string_view starterGraph = "{\n  \"targets\": {},\n  \"passes\": []\n}\n";

/// It covers the screen, and gives the place on it to each `vec2` that the fragment shader takes, if there is one yet.
std::string starterVertexShader(const Shader* fragment);

/// It declares a sampler for each of these inputs, and shows the first.
std::string starterFragmentShader(const Shader* vertex, const std::vector<std::string>& inputs);

} // namespace vpfx
