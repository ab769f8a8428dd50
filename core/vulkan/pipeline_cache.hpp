#pragma once

#include "core/render/plan.hpp"
#include "core/vulkan/pipeline.hpp"

#include <map>

namespace vpfx {

/// Building a pipeline is most of what a changed pack costs, so each is kept while a plan needs it.
class PipelineCache {
public:
    explicit PipelineCache(const Device& device) : device_(device) {}

    VkPipeline get(const Spirv& vertex, const Spirv& fragment, const std::vector<Descriptor>& descriptors,
                   VkFormat format);
    /// Destroys those that were not asked for since the last call.
    void sweep();

private:
    struct Entry {
        explicit Entry(const Device& device) : resources(device) {}
        Resources resources;
        VkPipeline pipeline{};
        bool used = false;
    };
    const Device& device_;
    std::map<std::string, Entry> entries_;
};

} // namespace vpfx
