#include "core/edit/pack_editor.hpp"
#include "core/edit/small_edits.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

Finding& reportImportedBlock(const Facts& facts, Sink& out, const ImportDirective& found) {
    return out
        .add(found.directive, "this import declares the block `{}`, which the game gives to no pass", found.game->block)
        .replaces(Code::S117, found.directive.place)
        .helpText(isResourcePack(facts)
                      ? "remove it: it is for core shaders. Copy any function that you need of it"
                      : "remove it, and use the built-in values, such as `vpfx_FogColor` and `vpfx_ProjectionMatrix`");
}

/// Of a resource pack, whose passes list their own values.
Finding& reportBlockWithoutValues(const Facts& facts, Sink& out, const Link& link, const Binding& binding) {
    const Pass& pass = *link.pass;
    const Resource& block = *binding.resource;
    const Shader& shader = *binding.shader;
    Finding& finding = out.add(shader.declarationOf(block.name), "{} gives no values to the uniform block {}",
                               pass.title(), quote(block.name))
                           .foldAtPlace();
    NearMiss search(block.name);
    for (const ValueBlock& values : pass.valueBlocks()) {
        out.spend(link.bindings.size());
        if (!anyOf(link.bindings, [&](const Binding& one) { return one.resource->name == values.name.text; }))
            search.offer(values.name.text);
    }
    if (const ValueBlock* meant = search.best().empty() ? nullptr : pass.block(search.best()))
        return finding.related(meant->name.place, "it has these")
            .replaces(Code::M107, meant->name.place)
            .help("give the values and the block one name")
            .fix("name the values " + quote(block.name), {setString(meant->name.place, block.name)}, Safety::Unsafe,
                 Hides::OtherFaults);
    if (const std::string games = nearest(block.name, std::array{globalsBlock, facts.pack.profile.sizesBlock});
        !games.empty())
        return finding.help("did you mean {}?", quote(games))
            .orFix("write " + quote(games), renamed(shader, shader.unit->global(block.name), games));
    if (!shader.isGames())
        finding.related(pass.shader(shader.stage).place, "the pass");
    if (!block.used)
        finding.help(
            "the shader never reads it: delete the declaration, or list its values under the pass's `uniforms`");
    return finding.help("list a value for each of its members under the pass's `uniforms`")
        .orFix("write the values of " + quote(block.name),
               facts.pack.format().editor().giveValues(facts.pack, pass, block));
}

Finding& reportResource(const Facts& facts, Sink& out, const Link& link, const Binding& binding) {
    const Shader& shader = *binding.shader;
    const Resource& resource = *binding.resource;
    if (const ImportDirective* found = findIf(shader.prepared.imports, [&](const ImportDirective& one) {
            return one.game && one.game->block == resource.name;
        }))
        return reportImportedBlock(facts, out, *found);
    const Origin origin = shader.declarationOf(resource.name);
    if (resource.kind == Resource::UniformBlock && isResourcePack(facts))
        return reportBlockWithoutValues(facts, out, link, binding);
    if (resource.kind == Resource::UniformBlock) {
        const std::string meant = nearest(resource.name, std::array{builtinsBlock, globalsBlock});
        return out.add(origin, "nothing supplies the uniform block {}", quote(resource.name))
            .helpText(didYouMean(meant, "make its members `const` values, or use the built-in ones"))
            .orFix("write " + quote(meant),
                   meant.empty() ? std::vector<Edit>() : renamed(shader, shader.unit->global(resource.name), meant));
    }
    const std::string type = resource.kind == Resource::Sampler ? "a " + quote(resource.type) : resource.type;
    Finding& finding = out.add(origin, "{} is {}, which the game cannot supply", quote(resource.name), type)
                           .replaces(Code::S104, &resource)
                           .replaces(Code::S105, binding.input)
                           .help("use a `sampler2D` for each input, and `const` values for settings");
    const bool isRefused =
        resource.kind != Resource::Sampler ||
        anyOf(std::array{"1D", "3D", "Buffer"}, [&](std::string_view shape) { return contains(resource.type, shape); });
    if (isResourcePack(facts) && !isRefused && binding.input)
        finding.severity(Severity::Warning).inGame("what the shader reads there is undefined");
    return finding;
}

void checkResourceNotSupplied(const Facts& facts, Sink& out) {
    const Profile& game = facts.pack.profile;
    eachBinding(facts, [&](const Link& link, const Binding& binding) {
        if (binding.source != Binding::Unsuppliable || !link.pass->areBlocksKnown)
            return;
        if (Finding& finding = reportResource(facts, out, link, binding); game.isCompiledByDriver)
            finding.severity(Severity::Warning);
    });
    if (game.isCompiledByDriver) // where only a block that is read counts
        return;
    // The members of these blocks are not known, so a shader that uses one cannot be compiled here.
    std::set<const Shader*> seen;
    for (const Pass& pass : facts.graph.passes) {
        for (const ShaderReference& reference : pass.shaders) {
            const Shader* shader = facts.shaders.of(reference);
            if (!shader || (pass.blocks && !isResourcePack(facts)) || !seen.insert(shader).second ||
                !shader->unknownCode)
                continue;
            for (const ImportDirective& found : shader->prepared.imports) {
                const glsl::Symbol* block =
                    found.game && found.game->text.empty() ? shader->unit->global(found.game->block) : nullptr;
                if (block && !pass.block(block->name) && shader->originOf(*block).place == found.directive.place)
                    reportImportedBlock(facts, out, found);
            }
        }
    }
}

} // namespace

Rule resourceNotSupplied() {
    return {
        .code = "S108",
        .name = "resource-not-supplied",
        .severity = Severity::Error,
        .formats = vpfxAndMinecraft,
        .hasFix = HasFix::Sometimes,
        .summary = "A shader declares a block, buffer or sampler type that the game does not supply.",
        .inGame = notCompiled,
        .explanation = "A VPFX pass gets plain `sampler2D` inputs and the blocks `VpfxBuiltins` and `Globals`. Storage "
                       "buffers, images, push constants and the game's other blocks, such as `Fog` and "
                       "`Projection`, are never bound, even if the shader does not use them. A resource pack's pass "
                       "gets `Globals`, `SamplerInfo`, and the blocks whose values it lists under `uniforms`. OpenGL "
                       "to Minecraft 26.2 runs it all the same, so there it is a warning.",
        .example =
            onePass({tintFile, "const float Strength = 1.0;", "layout(std140) uniform Settings { float Strength; };"},
                    {{tintFile, "void main() {", "const float Strength = 1.0;\nvoid main() {"}}),
        .check = checkResourceNotSupplied,
        .mishap = Mishap::NotSupplied};
}

} // namespace vpfx::rules
