#include "core/shader/link.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

Binding::Source sourceOf(const Profile& profile, const Pass& pass, const Resource& resource, const Input* input) {
    const bool isDropped = profile.isCompiledByDriver && !resource.used;
    if (resource.kind == Resource::Sampler && resource.type == "sampler2D") {
        if (input)
            return Binding::FromInput;
        return isDropped ? Binding::Idle : Binding::NoInput;
    }
    if (resource.kind != Resource::UniformBlock)
        return Binding::Unsuppliable;
    if (profile.frameBlock(resource.name))
        return Binding::FromFrame;
    if (resource.name == profile.sizesBlock)
        return Binding::Sizes;
    if (pass.block(resource.name))
        return Binding::FromPass;
    if (has(profile.unknownBlocks, resource.name))
        return resource.used ? Binding::Unknown : Binding::Idle;
    return isDropped ? Binding::Idle : Binding::Unsuppliable;
}

/// OpenGL goes by the names, unless both stages give each varying a location.
Wiring wiringOf(const Profile& profile, const Shader& vertex, const Shader& fragment) {
    const auto locatesAll = [](const Shader& shader) {
        return !shader.isGames() &&
               allOf(varyingsOf(shader), [&](const glsl::Symbol* one) { return hasLocation(*shader.unit, *one); });
    };
    return profile.wiring == Wiring::ByName && locatesAll(vertex) && locatesAll(fragment) ? Wiring::ByLocation
                                                                                          : profile.wiring;
}

Coverage coverageOf(const Graph& graph, const Link& link) {
    const std::optional<ScreenTriangle> triangle = link.vertex ? link.vertex->triangle : std::nullopt;
    const Reflection* fragment = link.fragment ? link.fragment->reflection() : nullptr;
    if ((triangle && (triangle->isEmpty || (triangle->isClockwise && graph.cullsClockwise))) ||
        (fragment && fragment->alwaysDiscards))
        return Coverage::Nothing;
    if (!fragment || fragment->canDiscard || (triangle && !triangle->coversScreen))
        return Coverage::Part;
    return triangle ? Coverage::Whole : Coverage::Unknown;
}

bool canBeWritten(const Graph& graph, const Reference& output) {
    const Target* target = graph.targetMeantBy(output);
    return output.known &&
           (target ? target->scale > 0 : output.means(ImageKind::Screen) || output.means(ImageKind::Layer));
}

bool canBeRead(const Pack& pack, const Textures& textures, const Pass& pass, const Input& input) {
    const Graph& graph = pack.graph;
    if (!input.resolves())
        return false;
    if (const Target* target = graph.targetMeantBy(input.target))
        return target->scale > 0 && (target->clearColour || input.target.image != pass.output.image);
    const Texture* texture = input.texture ? graph.texture(input.texture.text) : nullptr;
    return !texture || pack.profile.replacesBadTextures || (texture->file && textures.decodes(*texture->file));
}

bool isComplete(const Pack& pack, const Textures& textures, const Link& link) {
    const Pass& pass = *link.pass;
    if (!link.vertex || !link.fragment || !link.soundInputs || !link.stages.unmatched.empty())
        return false;
    const Varying* stored = storedOutputOf(*link.fragment->reflection(), pack.profile);
    const bool givesColours = stored ? stored->isFloat : link.coverage == Coverage::Nothing;
    return canBeWritten(pack.graph, pass.output) && link.vertex->reflection()->inputs.empty() && givesColours &&
           allOf(link.bindings, std::mem_fn(&Binding::isSupplied)) &&
           allOf(pass.inputs, [&](const Input& input) { return canBeRead(pack, textures, pass, input); });
}

} // namespace

const Input* Link::inputFor(std::string_view sampler) const {
    const auto found = inputs.find(sampler);
    return found == inputs.end() ? nullptr : found->second;
}

std::vector<const Input*> Link::spareInputs() const {
    std::set<const Input*> taken;
    for (const Binding& binding : bindings)
        taken.insert(binding.input);
    std::vector<const Input*> spare;
    for (const Input& input : pass->inputs)
        if (!taken.contains(&input))
            spare.push_back(&input);
    return spare;
}

Link link(const Pack& pack, const Shaders& shaders, const Pass& pass) {
    const auto compiled = [&](Stage stage) {
        const Shader* shader = shaders.of(pass.shader(stage));
        return shader && shader->reflection() ? shader : nullptr;
    };
    Link result{&pass, compiled(Stage::Vertex), compiled(Stage::Fragment)};
    for (const Input& input : pass.inputs)
        if (input.name && (isIdentifier(input.name.text) || !pack.profile.checksInputNames))
            result.inputs.emplace(input.samplerName(), &input);
    result.soundInputs = pass.areInputsKnown && result.inputs.size() == pass.inputs.size();
    for (const Shader* shader : {result.vertex, result.fragment}) {
        for (const Resource& resource :
             shader ? std::span(shader->reflection()->resources) : std::span<const Resource>()) {
            const Input* input = result.inputFor(resource.name);
            result.bindings.push_back({shader, &resource, sourceOf(pack.profile, pass, resource, input), input});
        }
    }
    if (result.vertex && result.fragment)
        result.stages = linkStages(*result.vertex->reflection(), *result.fragment->reflection(),
                                   wiringOf(pack.profile, *result.vertex, *result.fragment));
    result.coverage = coverageOf(pack.graph, result);
    return result;
}

std::optional<LinkedPack> LinkedPack::of(const Pack& pack, const Textures& textures, std::span<const Link> links) {
    if (links.empty() || !allOf(links, [&](const Link& one) { return isComplete(pack, textures, one); }))
        return std::nullopt;
    return LinkedPack(pack, textures, links);
}

} // namespace vpfx
