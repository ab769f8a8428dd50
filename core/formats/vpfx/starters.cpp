#include "core/formats/vpfx/starters.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

constexpr std::string_view usualVarying = "texCoord";
constexpr glsl::Type vec2Type{glsl::Type::Float, 2};

} // namespace

std::string starterVertexShader(const Shader* fragment) {
    std::vector<std::string_view> names;
    if (!fragment)
        names.push_back(usualVarying);
    else
        for (const glsl::Symbol* varying : varyingsOf(*fragment))
            if (varying->type == vec2Type)
                names.push_back(varying->name);
    std::string declarations;
    std::string assignments;
    for (const std::string_view name : names) {
        declarations += fmt::format("out vec2 {};\n", name);
        assignments += fmt::format("    {} = screenCorner;\n", name);
    }
    return fmt::format(R"(#version 150

{}
// One triangle that covers the screen, which runs from (0, 0) at the bottom left to (1, 1).
void main() {{
    vec2 screenCorner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
{}    gl_Position = vec4(screenCorner * 2.0 - 1.0, 0.0, 1.0);
}}
)",
                       declarations, assignments);
}

std::string starterFragmentShader(const Shader* vertex, const std::vector<std::string>& inputs) {
    std::string samplers;
    for (const std::string& input : inputs)
        samplers += fmt::format("uniform sampler2D {}{};\n", input, samplerSuffix);
    // The game wires the varyings rightly only if those before the one that is used are declared too.
    std::string varyings = vertex ? "" : fmt::format("in vec2 {};\n", usualVarying);
    std::string place(vertex ? "" : usualVarying);
    for (const glsl::Symbol* varying : vertex ? varyingsOf(*vertex) : std::vector<const glsl::Symbol*>()) {
        const bool isWhole = varying->type.base == glsl::Type::Int || varying->type.base == glsl::Type::Uint;
        varyings += fmt::format("{}in {} {};\n", isWhole ? "flat " : "", varying->type.name(), varying->name);
        if (place.empty() && varying->type == vec2Type)
            place = varying->name;
    }
    const std::string colour = inputs.empty()
                                   ? "vec3(0.5)"
                                   : fmt::format("texture({}{}, {}).rgb", inputs.front(), samplerSuffix,
                                                 place.empty() ? "gl_FragCoord.xy * vpfx_InvViewSize" : place);
    return fmt::format(R"(#version 150

{}
{}out vec4 fragColor;

void main() {{
    vec3 color = {};
    fragColor = vec4(color, 1.0);
}}
)",
                       samplers, varyings, colour);
}

} // namespace vpfx
