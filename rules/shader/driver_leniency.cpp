#include "rules/shader/driver_leniency.hpp"

#include "core/glsl/functions.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

bool someDriversAccept(const Shader& shader, const CompileError& error, const Profile& game) {
    // Parts of what glslang says of things that newer or older versions of GLSL have, or that only Vulkan forbids.
    constexpr auto leniencies = std::to_array<std::string_view>({"not supported",
                                                                 "extension",
                                                                 "no longer supported",
                                                                 "Reserved word",
                                                                 "reserved",
                                                                 "constant",
                                                                 "overloaded functions must have",
                                                                 "cannot redeclare",
                                                                 "Vulkan",
                                                                 "SPIR-V",
                                                                 "spirv",
                                                                 "outside a block",
                                                                 "sampler",
                                                                 "Macro redefined",
                                                                 "unexpected tokens",
                                                                 "does not return a value",
                                                                 "flat",
                                                                 "uint",
                                                                 "float literal",
                                                                 "#version",
                                                                 "preprocessor evaluation"});
    const std::string words = error.entry.token + ' ' + error.entry.text;
    const std::string& name = error.entry.token;
    if (error.isUndeclared())
        return name.starts_with("gl_");
    if (error.isUnknownName()) // a driver may have a later version's function, or convert an `int`
        return !shader.unit->global(name)
                   ? has(game.newerFunctions, name) || name.starts_with("texture") || name.starts_with("noise") ||
                         name == "saturate"
                   : anyOf(shader.unit->global(name)->members,
                           [](const glsl::Symbol* parameter) { return parameter->type.base == glsl::Type::Uint; });
    if (error.says("syntax error"))
        return !error.syntax;
    return anyOf(leniencies, [&](std::string_view part) { return contains(words, part); }) ||
           (error.says("already has a body") && glsl::standardFunction(name));
}

} // namespace vpfx::rules
