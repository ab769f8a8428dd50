#include "rules/support/fallback.hpp"

#include "core/formats/vpfx/fallback.hpp"
#include "core/formats/vpfx/vpfx_profile.hpp"

namespace vpfx::rules {

std::optional<Place> whatForcesFallback(const Facts& facts) {
    for (const Pass& pass : facts.graph.passes) {
        if (hasUpperCaseName(pass))
            return pass.namePlace();
        for (const Input& input : pass.inputs)
            if (!fallbackWord(facts.pack, input).empty())
                return input.target.place;
        for (const Binding& binding : facts.links()[pass.index].bindings)
            if (binding.source == Binding::FromPass || binding.source == Binding::Sizes)
                return binding.shader->declarationOf(binding.resource->name).place;
    }
    return std::nullopt;
}

std::string fallbackHazards(const Facts& facts) {
    for (const Pass& pass : facts.graph.passes)
        for (const Input& input : pass.inputs)
            if (input.target.meant == sceneColorTarget && !input.asksForDepth && pass.output.meant == mainTarget)
                return fmt::format(". On the fallback, {} would read and write one image, with undefined results",
                                   pass.title());
    for (const Texture& texture : facts.graph.textures())
        if (texture.filtering.repeat)
            return fmt::format(". On the fallback, the texture {} would not repeat", quote(texture.name.text));
    return {};
}

} // namespace vpfx::rules
