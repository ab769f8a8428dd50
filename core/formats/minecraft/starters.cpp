#include "core/formats/minecraft/starters.hpp"

#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::minecraft {

std::string starterFragmentShader(const Game& game) {
    const std::string_view extension =
        game.assignsLocations ? "" : "#extension GL_ARB_separate_shader_objects : require\n";
    return fmt::format(R"(#version 330
{0}
uniform sampler2D InSampler;

{1}in vec2 texCoord;
{1}out vec4 fragColor;

void main() {{
    vec3 color = texture(InSampler, texCoord).rgb;
    fragColor = vec4(color, 1.0);
}}
)",
                       extension, game.assignsLocations ? "" : "layout(location = 0) ");
}

std::vector<std::string> passesThrough(const Game& game, std::string_view fragment, std::string_view target) {
    const auto passOf = [&](std::string_view shader, std::string_view from, std::string_view to,
                            std::string_view more) {
        return fmt::format(R"({{
  "vertex_shader": "{}",
  "fragment_shader": {},
  "inputs": [{{"sampler_name": "In", "target": {}}}],
  "output": {}{}
}})",
                           game.triangleShader, jsonString(shader), jsonString(from), jsonString(to), more);
    };
    return {
        passOf(fragment, "minecraft:main", target, ""),
        passOf("minecraft:post/blit", target, "minecraft:main",
               ",\n  "
               R"("uniforms": {"BlitConfig": [{"name": "ColorModulate", "type": "vec4", "value": [1, 1, 1, 1]}]})")};
}

} // namespace vpfx::minecraft
