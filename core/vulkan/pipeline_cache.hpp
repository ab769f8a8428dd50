#pragma once

#include "core/render/plan.hpp"
#include "core/vulkan/pipeline.hpp"

#include <map>

namespace vpfx {

/// Building a pipeline is most of what a changed pack costs, so each is kept while a plan needs it, and a little
/// longer.
class PipelineCache {
public:
    explicit PipelineCache(const Device& device) : device_(device) {}

    VkPipeline get(const Spirv& vertex, const Spirv& fragment, const std::vector<Descriptor>& descriptors,
                   VkFormat format, VkCullModeFlags culls);
    /// Call it after each plan. Destroys those that none of the last few asked for.
    void sweep();

private:
    struct Entry {
        explicit Entry(const Device& device) : resources(device) {}
        Resources resources;
        VkPipeline pipeline{};
        std::size_t lastPlan = 0;
    };
    const Device& device_;
    std::map<std::string, Entry> entries_;
    std::size_t plans_ = 0;
};

} // namespace vpfx
