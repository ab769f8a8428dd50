#include "core/vulkan/pipeline_cache.hpp"

#include "core/system/wire.hpp"

namespace vpfx {

VkPipeline PipelineCache::get(const Spirv& vertex, const Spirv& fragment, const std::vector<Descriptor>& descriptors,
                              VkFormat format, VkCullModeFlags culls) {
    std::string key = encode(vertex, fragment, format, culls);
    for (const Descriptor& descriptor : descriptors)
        key += descriptor.image.sampler ? 's' : 'b';
    Entry& entry = entries_.try_emplace(std::move(key), device_).first->second;
    if (!entry.pipeline) // it works with any layout and render pass that are made alike
        entry.pipeline =
            makePipeline(entry.resources, vertex, fragment, makeBindings(entry.resources, descriptors).layout,
                         entry.resources.renderPass(format, VK_ATTACHMENT_LOAD_OP_LOAD), culls);
    entry.lastPlan = plans_;
    return entry.pipeline;
}

void PipelineCache::sweep() {
    constexpr std::size_t plansKept = 4; // a draft's outlasts the exact pictures between two moves of a slider
    std::erase_if(entries_, [&](const auto& entry) { return entry.second.lastPlan + plansKept <= plans_; });
    ++plans_;
}

} // namespace vpfx
