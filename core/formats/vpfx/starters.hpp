#pragma once

#include "core/shader/shader.hpp"

namespace vpfx {

// Files for the author to go on from. The shaders draw the picture unchanged. All lines end in LF.

constexpr std::string_view starterGraph = "{\n  \"targets\": {},\n  \"passes\": []\n}\n";

// A keeping pass's two shaders.
constexpr std::string_view keepingVertexShader = R"(#version 150

// No triangle: all three corners are the same point, off the screen.
void main() {
    gl_Position = vec4(2.0, 2.0, 0.0, 1.0);
}
)";
constexpr std::string_view keepingFragmentShader = R"(#version 150

out vec4 fragColor;

// The game wants a target written before it is read. This pass counts as a write and draws nothing, so a persistent
// target still holds what the last frame left in it.
void main() {
    discard;
}
)";

/// For a pass whose input `In` has the size of its output.
constexpr std::string_view copyingFragmentShader = R"(#version 150

uniform sampler2D InSampler;

in vec2 texCoord;
out vec4 fragColor;

void main() {
    fragColor = texture(InSampler, texCoord);
}
)";

/// It covers the screen, and gives the place on it to each `vec2` that the fragment shader takes, if there is one yet.
std::string starterVertexShader(const Shader* fragment);

/// It declares a sampler for each of these inputs, and shows the first.
std::string starterFragmentShader(const Shader* vertex, const std::vector<std::string>& inputs);

} // namespace vpfx
