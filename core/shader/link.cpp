#include "core/shader/link.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

Binding::Source sourceOf(const Profile& profile, const Pass& pass, const Resource& resource, const Input* input) {
    if (resource.kind == Resource::Sampler && resource.type == "sampler2D")
        return input ? Binding::FromInput : Binding::NoInput;
    if (resource.kind != Resource::UniformBlock)
        return Binding::Unsuppliable;
    if (anyOf(profile.frameBlocks, [&](const FrameBlock& block) { return block.name == resource.name; }))
        return Binding::FromFrame;
    if (resource.name == profile.sizesBlock)
        return Binding::Sizes;
    return pass.block(resource.name) ? Binding::FromPass : Binding::Unsuppliable;
}

Coverage coverageOf(const Link& link) {
    const std::optional<ScreenTriangle> triangle = link.vertex ? link.vertex->triangle : std::nullopt;
    const Reflection* fragment = link.fragment ? link.fragment->reflection() : nullptr;
    if ((triangle && triangle->isEmpty) || (fragment && fragment->alwaysDiscards))
        return Coverage::Nothing;
    if (!fragment || fragment->canDiscard || (triangle && !triangle->coversScreen))
        return Coverage::Part;
    return triangle ? Coverage::Whole : Coverage::Unknown;
}

bool canBeWritten(const Graph& graph, const Reference& output) {
    const Target* target = graph.targetMeantBy(output);
    return output.known && (target ? target->scale > 0 : output.means(ImageKind::Screen));
}

bool canBeRead(const Graph& graph, const Textures& textures, const Pass& pass, const Input& input) {
    if (!input.resolves())
        return false;
    if (const Target* target = graph.targetMeantBy(input.target))
        return target->scale > 0 && input.target.image != pass.output.image;
    const Texture* texture = input.texture ? graph.texture(input.texture.text) : nullptr;
    return !texture || (texture->file && textures.decodes(*texture->file));
}

bool isComplete(const Graph& graph, const Textures& textures, const Link& link) {
    const Pass& pass = *link.pass;
    if (!link.vertex || !link.fragment || !link.soundInputs || !link.stages.unmatched.empty())
        return false;
    const std::vector<Varying>& outputs = link.fragment->reflection()->outputs;
    const bool givesColours = outputs.empty() ? link.coverage == Coverage::Nothing : outputs.front().isFloat;
    return canBeWritten(graph, pass.output) && link.vertex->reflection()->inputs.empty() && givesColours &&
           allOf(link.bindings, std::mem_fn(&Binding::isSupplied)) &&
           allOf(pass.inputs, [&](const Input& input) { return canBeRead(graph, textures, pass, input); });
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
        if (input.name && isIdentifier(input.name.text))
            result.inputs.emplace(input.samplerName(), &input);
    result.soundInputs = !result.inputs.empty() && result.inputs.size() == pass.inputs.size();
    for (const Shader* shader : {result.vertex, result.fragment}) {
        for (const Resource& resource :
             shader ? std::span(shader->reflection()->resources) : std::span<const Resource>()) {
            const Input* input = result.inputFor(resource.name);
            result.bindings.push_back({shader, &resource, sourceOf(pack.profile, pass, resource, input), input});
        }
    }
    if (result.vertex && result.fragment)
        result.stages = pack.format().shaders().link(*result.vertex->reflection(), *result.fragment->reflection());
    result.coverage = coverageOf(result);
    return result;
}

std::optional<LinkedPack> LinkedPack::of(const Pack& pack, const Textures& textures, std::span<const Link> links) {
    if (links.empty() || !allOf(links, [&](const Link& one) { return isComplete(pack.graph, textures, one); }))
        return std::nullopt;
    return LinkedPack(pack, links);
}

} // namespace vpfx
