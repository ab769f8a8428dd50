#include "rules/port/pass_inputs.hpp"

#include "core/edit/wiring.hpp"

namespace vpfx::rules {

PassInputs::PassInputs(const Pack& pack, const Shader& shader) : pack_(pack) {
    for (const Pass& pass : pack.passes)
        if (pass.shader(shader.stage).file == &shader.file)
            passes.push_back(&pass);
}

bool PassInputs::keep(std::string_view sampler) {
    used_.emplace(sampler);
    return !passes.empty() && anyOf(passes[0]->inputs, [&](const Input& input) {
        return input.sampler && input.samplerName() == sampler;
    });
}

std::string PassInputs::samplerFor(std::string_view capability, std::string_view wanted) {
    if (const auto known = byCapability_.find(capability); known != byCapability_.end())
        return known->second;
    const bool isDepth = capability.ends_with("_depth");
    const auto suits = [&](const Input& input) {
        const std::string_view reads = capabilityRead(pack_, input);
        return input.sampler &&
               (isDepth ? reads == capability
                        : !reads.ends_with("_depth") && (capability.empty() ? !used_.contains(input.samplerName()) &&
                                                                                  &input != passes[0]->inputs.data()
                                                                            : bool(input.target)));
    };
    const Input* input = passes.empty() ? nullptr : findIf(passes[0]->inputs, suits);
    std::string stem(capability == "scene_depth"    ? "Depth"
                     : capability == "shadow_depth" ? "Shadow"
                     : capability.empty()           ? wanted
                                                    : "In");
    while (!input && keep(stem + std::string(samplerSuffix)))
        stem += '2';
    std::string name = input ? input->samplerName() : stem + std::string(samplerSuffix);
    used_.insert(name);
    if (!input)
        added_[name] = capability.empty() ? "scene_color" : capability;
    if (!capability.empty())
        byCapability_.emplace(capability, name);
    return name;
}

std::vector<Edit> PassInputs::edits() const {
    std::set<std::string> capabilities;
    for (const auto& [sampler, capability] : added_)
        capabilities.insert(capability);
    std::vector<Edit> edits = needCapabilities(pack_, capabilities);
    for (const Pass* pass : passes) {
        std::vector<std::string> inputs;
        for (const auto& [sampler, capability] : added_) {
            const auto feedsIt = [&name = sampler](const Input& input) {
                return input.sampler && input.samplerName() == name;
            };
            const std::string target =
                fmt::format("{}:{}", capability == "scene_color" ? "minecraft" : modNamespace, capability);
            if (!anyOf(pass->inputs, feedsIt))
                inputs.push_back(inputText(pack_, inputNameOf(sampler), {target}));
        }
        if (pass->inputList && !inputs.empty())
            edits.push_back(addElements(*pass->inputList, inputs));
    }
    return edits;
}

} // namespace vpfx::rules
