#include "rules/shader/samplers.hpp"
#include "rules/support/common.hpp"
#include "rules/support/graph.hpp"

namespace vpfx::rules {

namespace {

void reportImportedBlock(Sink& out, const Import& found) {
    out.add(found.directive, "this import declares the block `{}`, which the game gives to no pass", found.game->block)
        .explains("S117", found.directive.place)
        .help("remove it, and use the built-in values, such as `vpfx_FogColor` and `vpfx_ProjectionMatrix`");
}

void checkResource(Sink& out, const Pass& pass, const Shader& shader, const Resource& resource) {
    const bool supplied =
        resource.kind == Resource::Sampler
            ? resource.type == "sampler2D"
            : resource.kind == Resource::UniformBlock &&
                  (resource.name == builtinsBlock || resource.name == globalsBlock || isFallbackBlock(pass, resource));
    if (supplied)
        return;
    if (const Import* found = findIf(shader.prepared.imports,
                                     [&](const Import& one) { return one.game && one.game->block == resource.name; }))
        return reportImportedBlock(out, *found);
    const Origin origin = shader.declarationOf(resource.name);
    if (resource.kind == Resource::UniformBlock) {
        out.add(origin, "nothing supplies the uniform block {}", quote(resource.name))
            .helpText(didYouMean(nearest(resource.name, std::array{builtinsBlock, globalsBlock}),
                                 "make its members `const` values, or use the built-in ones"));
        return;
    }
    const std::string type = resource.kind == Resource::Sampler ? "a " + quote(resource.type) : resource.type;
    out.add(origin, "{} is {}, which the game cannot supply", quote(resource.name), type)
        .explains("S104", &resource)
        .explains("S105", inputBehind(pass, resource.name) ? static_cast<const void*>(inputBehind(pass, resource.name))
                                                           : &resource)
        .help("use a `sampler2D` for each input, and `const` values for settings");
}

void checkResourceNotSupplied(const Facts& facts, Sink& out) {
    eachCompiled(facts, [&](const Pass& pass, const Shader& shader, const Reflection& reflection) {
        for (const Resource& resource : reflection.resources)
            checkResource(out, pass, shader, resource);
    });
    // The members of these blocks are not known, so a shader that uses one cannot be compiled here.
    std::set<const Shader*> seen;
    for (const Pass& pass : facts.pack.passes) {
        for (const ShaderReference& reference : pass.shaders) {
            const Shader* shader = facts.shaders.of(reference);
            if (!shader || pass.node->find("uniforms") || !seen.insert(shader).second || !shader->unknownCode())
                continue;
            const std::vector<Token>& tokens = shader->tokens();
            const std::vector<bool> conditional = conditionalTokens(tokens);
            std::set<const GameImport*> imported;
            for (const Import& found : shader->prepared.imports) {
                if (!found.game || !found.game->text.empty() || !imported.insert(found.game).second)
                    continue;
                const Token* block = findIf(tokens, [&](const Token& token) {
                    return token.text == found.game->block && shader->originOf(token).place == found.directive.place;
                });
                if (block && !conditional[static_cast<std::size_t>(block - tokens.data())])
                    reportImportedBlock(out, found);
            }
        }
    }
}

} // namespace

Rule resourceNotSupplied() {
    return {.code = "S108",
            .name = "resource-not-supplied",
            .severity = Severity::Error,
            .summary = "A shader declares a block, buffer or sampler type that the game does not supply.",
            .inGame = notCompiled,
            .explanation = "A pass gets plain `sampler2D` inputs and the blocks `VpfxBuiltins` and `Globals`. Storage "
                           "buffers, images, push constants and the game's other blocks, such as `Fog` and "
                           "`Projection`, are never bound, even if the shader does not use them.",
            .example = onePass(
                {tintFile, "const float Strength = 1.0;", "layout(std140) uniform Settings { float Strength; };"},
                {{tintFile, "void main() {", "const float Strength = 1.0;\nvoid main() {"}}),
            .check = checkResourceNotSupplied};
}

} // namespace vpfx::rules
