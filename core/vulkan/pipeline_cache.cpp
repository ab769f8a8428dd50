#include "core/vulkan/pipeline_cache.hpp"

#include "core/system/wire.hpp"

#include <utility>

namespace vpfx {

VkPipeline PipelineCache::get(const Spirv& vertex, const Spirv& fragment, const std::vector<Descriptor>& descriptors,
                              VkFormat format) {
    std::string key = encode(vertex, fragment, format);
    for (const Descriptor& descriptor : descriptors)
        key += descriptor.image.sampler ? 's' : 'b';
    Entry& entry = entries_.try_emplace(std::move(key), device_).first->second;
    if (!entry.pipeline) // it works with any layout and render pass that are made alike
        entry.pipeline =
            makePipeline(entry.resources, vertex, fragment, makeBindings(entry.resources, descriptors).layout,
                         entry.resources.renderPass(format, VK_ATTACHMENT_LOAD_OP_LOAD));
    entry.used = true;
    return entry.pipeline;
}

void PipelineCache::sweep() {
    for (auto entry = entries_.begin(); entry != entries_.end();)
        entry = std::exchange(entry->second.used, false) ? std::next(entry) : entries_.erase(entry);
}

} // namespace vpfx
