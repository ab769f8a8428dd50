#include "tests/support/agreement.hpp"

#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::test {

std::vector<std::string> disagreements(const Analysis& analysis) {
    std::vector<std::string> found;
    for (const Shader& shader : analysis.facts.shaders.used) {
        const Reflection* reflection = shader.reflection();
        if (!reflection)
            continue;
        const glsl::Unit& unit = *shader.unit;
        const auto differ = [&](std::string_view what, std::string_view name) {
            found.push_back(fmt::format("{}: {} `{}`", shader.file.name(), what, name));
        };
        for (const glsl::SyntaxError& error : unit.errors)
            differ("a syntax error at", unit.tokens[error.token].text);
        for (const glsl::Node& node : unit.nodes) {
            if (node.illTyped)
                differ("a type error at", node.text);
            if (node.kind == glsl::Node::Name && !node.symbol && !node.text.starts_with("gl_"))
                differ("no declaration of", node.text);
        }
        const auto need = [&](const std::string& name) {
            if (!unit.global(name) && !(unit.hasPrelude && name == builtinsBlock))
                differ("no global called", name);
        };
        for (const auto* list : {&reflection->inputs, &reflection->outputs})
            for (const Varying& varying : *list)
                need(varying.name);
        for (const Resource& resource : reflection->resources)
            need(resource.name);
    }
    return found;
}

} // namespace vpfx::test
