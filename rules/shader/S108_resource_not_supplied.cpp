#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void reportImportedBlock(Sink& out, const ImportDirective& found) {
    out.add(found.directive, "this import declares the block `{}`, which the game gives to no pass", found.game->block)
        .replaces(Code::S117, found.directive.place)
        .help("remove it, and use the built-in values, such as `vpfx_FogColor` and `vpfx_ProjectionMatrix`");
}

void checkResource(Sink& out, const Binding& binding) {
    if (binding.source != Binding::Unsuppliable)
        return;
    const Shader& shader = *binding.shader;
    const Resource& resource = *binding.resource;
    if (const ImportDirective* found = findIf(shader.prepared.imports, [&](const ImportDirective& one) {
            return one.game && one.game->block == resource.name;
        }))
        return reportImportedBlock(out, *found);
    const Origin origin = shader.declarationOf(resource.name);
    if (resource.kind == Resource::UniformBlock) {
        const std::string meant = nearest(resource.name, std::array{builtinsBlock, globalsBlock});
        out.add(origin, "nothing supplies the uniform block {}", quote(resource.name))
            .helpText(didYouMean(meant, "make its members `const` values, or use the built-in ones"))
            .orFix("write " + quote(meant),
                   meant.empty() ? std::vector<Edit>() : renamed(shader, shader.unit->global(resource.name), meant));
        return;
    }
    const std::string type = resource.kind == Resource::Sampler ? "a " + quote(resource.type) : resource.type;
    out.add(origin, "{} is {}, which the game cannot supply", quote(resource.name), type)
        .replaces(Code::S104, &resource)
        .replaces(Code::S105, binding.input)
        .help("use a `sampler2D` for each input, and `const` values for settings");
}

void checkResourceNotSupplied(const Facts& facts, Sink& out) {
    eachBinding(facts, [&](const Link&, const Binding& binding) { checkResource(out, binding); });
    // The members of these blocks are not known, so a shader that uses one cannot be compiled here.
    std::set<const Shader*> seen;
    for (const Pass& pass : facts.graph.passes) {
        for (const ShaderReference& reference : pass.shaders) {
            const Shader* shader = facts.shaders.of(reference);
            if (!shader || pass.blocks || !seen.insert(shader).second || !shader->unknownCode)
                continue;
            for (const ImportDirective& found : shader->prepared.imports) {
                const glsl::Symbol* block =
                    found.game && found.game->text.empty() ? shader->unit->global(found.game->block) : nullptr;
                if (block && shader->originOf(*block).place == found.directive.place)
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
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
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
