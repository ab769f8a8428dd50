#include "core/formats/vpfx/usage.hpp"

#include "core/formats/vpfx/vpfx_profile.hpp"

namespace vpfx {

std::string_view capabilityRead(const Input& input) {
    return input.target && input.reads ? capabilityFor(input.reads->kind) : "";
}

Usage usageOf(const Graph& graph) {
    Usage usage;
    usage.targetsCertain = usage.texturesCertain = !graph.passes.empty();
    for (const Pass& pass : graph.passes) {
        usage.targets.insert(pass.output.meant);
        usage.targetsCertain &= !pass.inputs.empty() && !pass.output.meant.empty();
        usage.texturesCertain &= !pass.inputs.empty();
        for (const Input& input : pass.inputs) {
            usage.targets.insert(input.target.meant);
            usage.textures.insert(input.texture.meant);
            usage.targetsCertain &= input.target ? !input.target.meant.empty() : bool(input.texture);
            usage.texturesCertain &= input.texture ? !input.texture.meant.empty() : input.target.known;
            if (const std::string_view capability = capabilityRead(input); !capability.empty())
                usage.capabilities.emplace(capability, input.target.place);
        }
        if (pass.output.means(ImageKind::Target))
            usage.capabilities.emplace(capabilityFor(ImageKind::Target), pass.output.place);
    }
    return usage;
}

} // namespace vpfx
