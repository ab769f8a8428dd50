#include "core/port/steps.hpp"
#include "core/port/words.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// One that GLSL 330 has made part of itself, and that Vulkan's compiler does not know.
bool isOutdatedExtension(std::string_view name) {
    return name.starts_with("GL_OES_") || name.ends_with("_texture_lod") || name.ends_with("_gpu_shader4") ||
           name.ends_with("_draw_buffers") || name.ends_with("_texture_rectangle");
}

/// Which GLSL does by itself only from version 400 on.
bool takesIntAsUint(const glsl::Node& node) {
    const auto mixes = [](const glsl::Type& a, const glsl::Type& b) {
        return a.isWhole() && b.isWhole() && a.base != b.base;
    };
    if (node.kind == glsl::Node::Variable)
        return !node.children.empty() && mixes(node.symbol->type, node[0].type);
    const bool isShift = node.text.starts_with("<<") || node.text.starts_with(">>");
    return (node.kind == glsl::Node::Binary || node.kind == glsl::Node::Assign) && !isShift &&
           mixes(node[0].type, node[1].type);
}

bool needsNewerSyntax(const ForeignShader& shader) {
    const auto changes = [](const glsl::Node& part) {
        return part.kind == glsl::Node::Name ? !part.symbol || part.symbol->storage != glsl::Symbol::Const
                                             : part.kind == glsl::Node::Call && part.symbol;
    };
    return contains(shader.text, "\\\n") || anyOf(shader.unit().nodes, [&](const glsl::Node& node) {
               const bool isChangingConstant = node.kind == glsl::Node::Variable && node.symbol &&
                                               node.symbol->storage == glsl::Symbol::Const && !node.symbol->global &&
                                               anyNode(node, changes);
               const bool converts = node.is(glsl::Node::Jump, "return") && !node.children.empty() &&
                                     node[0].type.isWhole() && functionOf(node) &&
                                     functionOf(node)->type.base != node[0].type.base;
               return node.kind == glsl::Node::List || (node.kind == glsl::Node::Field && node[0].type.isScalar()) ||
                      (node.kind == glsl::Node::Length && node[0].type.length == 0) || isChangingConstant || converts;
           });
}

} // namespace

std::string portVersion(const ShaderJob& job, ShaderDraft& draft) {
    const ForeignShader& shader = job.shader;
    bool keepsVersion = false;
    bool wasNewer = false;
    for (const glsl::Directive& directive : shader.unit().directives) {
        const std::vector<glsl::Token>& words = directive.arguments;
        if (directive.name == "extension" && job.isWhole() && isOutdatedExtension(textAt(words, 0)))
            draft.edits.remove(directive.whole);
        if (directive.name != "version")
            continue;
        const int number = glsl::versionNumber(directive);
        const bool canWork = number >= job.profile.lowestVersion && (words.size() == 1 || textAt(words, 1) == "core");
        wasNewer = number >= job.profile.firstVersionWithSample;
        keepsVersion = canWork && !job.isWhole();
        if (!canWork)
            draft.explain(directive.whole.of(shader.text), "is `#version 330`");
        if (!keepsVersion)
            draft.edits.remove(directive.whole);
    }
    std::string top = keepsVersion ? "" : "#version 330\n";
    const auto callsAny = [&](std::initializer_list<std::string_view> names) {
        return anyOf(names, [&](std::string_view name) { return shader.undeclared().contains(name); });
    };
    const auto enable = [&](std::string_view extension, bool isNeeded) {
        if (job.isWhole() && isNeeded && !shader.spells(extension))
            top += fmt::format("#extension {} : enable\n", extension);
    };
    enable("GL_ARB_shading_language_420pack", wasNewer || needsNewerSyntax(shader));
    enable("GL_ARB_shading_language_packing", anyOf(shader.undeclared(), [](std::string_view name) {
               return name.ends_with("2x16") || name.ends_with("4x8");
           }));
    enable("GL_ARB_gpu_shader5", anyOf(shader.unit().nodes, takesIntAsUint) ||
                                     callsAny({"fma", "frexp", "ldexp", "bitCount", "bitfieldExtract", "bitfieldInsert",
                                               "bitfieldReverse", "findLSB", "findMSB"}));
    return top;
}

} // namespace vpfx::port
