#include "core/shader/link.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

Binding::Source sourceOf(const Pass& pass, const Resource& resource, const Input* input) {
    if (resource.kind == Resource::Sampler)
        return resource.type != "sampler2D" ? Binding::Unsuppliable : input ? Binding::FromInput : Binding::NoInput;
    if (resource.kind != Resource::UniformBlock)
        return Binding::Unsuppliable;
    if (resource.name == builtinsBlock || resource.name == globalsBlock)
        return resource.name == builtinsBlock ? Binding::Builtins : Binding::Globals;
    const json::Node* uniforms = pass.node->find("uniforms");
    return resource.name == samplerInfoBlock || (uniforms && uniforms->find(resource.name)) ? Binding::FromFallback
                                                                                            : Binding::Unsuppliable;
}

bool isUsable(const Pack& pack, const Reference& target) {
    const Target* custom = pack.customTarget(target.name());
    return target.known && (!custom || custom->scale() > 0);
}

bool isComplete(const Pack& pack, const Textures& textures, const Link& link) {
    const Reference& output = link.pass->output;
    if (!link.vertex || !link.fragment || !link.soundInputs || !link.unmatched.empty() || !output ||
        !isUsable(pack, output))
        return false;
    const auto isSupplied = [&](const Input& input) {
        if (!input.resolves())
            return false;
        if (input.target)
            return isUsable(pack, input.target) &&
                   (input.target.name() != output.name() || output.name() == mainTarget);
        const Texture* texture = pack.texture(input.texture.name());
        return !texture || (texture->file && textures.decodes(*texture->file));
    };
    const std::vector<Varying>& outputs = link.fragment->reflection()->outputs;
    return (output.name() == mainTarget || pack.customTarget(output.name())) &&
           link.vertex->reflection()->inputs.empty() && !outputs.empty() && outputs.front().isFloat &&
           allOf(link.pass->inputs, isSupplied) &&
           allOf(link.bindings, [](const Binding& binding) { return binding.source < Binding::NoInput; });
}

} // namespace

const Varying* findVarying(const std::vector<Varying>& varyings, std::string_view name) {
    return findIf(varyings, [&](const Varying& varying) { return varying.name == name; });
}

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

Link link(const Shaders& shaders, const Pass& pass) {
    const auto compiled = [&](Stage stage) {
        const Shader* shader = shaders.of(pass.shader(stage));
        return shader && shader->reflection() ? shader : nullptr;
    };
    Link result{&pass, compiled(Stage::Vertex), compiled(Stage::Fragment)};
    for (const Input& input : pass.inputs)
        if (input.sampler && isIdentifier(input.sampler->text))
            result.inputs.emplace(input.samplerName(), &input);
    result.soundInputs = !result.inputs.empty() && result.inputs.size() == pass.inputs.size();
    for (const Shader* shader : {result.vertex, result.fragment}) {
        for (const Resource& resource :
             shader ? std::span(shader->reflection()->resources) : std::span<const Resource>()) {
            const Input* input = result.inputFor(resource.name);
            result.bindings.push_back({shader, &resource, sourceOf(pass, resource, input), input});
        }
    }
    if (!result.vertex || !result.fragment)
        return result;
    const std::vector<Varying>& outputs = result.vertex->reflection()->outputs;
    for (std::uint32_t location = 0; location < outputs.size(); ++location)
        if (const Varying* input = findVarying(result.fragment->reflection()->inputs, outputs[location].name))
            result.wires.push_back(
                {input, &outputs[location], location, static_cast<std::uint32_t>(result.wires.size())});
    for (const Varying& input : result.fragment->reflection()->inputs)
        if (!findVarying(outputs, input.name))
            result.unmatched.push_back(&input);
    return result;
}

std::optional<LinkedPack> LinkedPack::of(const Pack& pack, const Textures& textures, std::span<const Link> links) {
    if (links.empty() || !allOf(links, [&](const Link& one) { return isComplete(pack, textures, one); }))
        return std::nullopt;
    return LinkedPack(pack, links);
}

} // namespace vpfx
