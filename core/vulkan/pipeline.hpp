#pragma once

#include "core/render/plan.hpp"
#include "core/vulkan/resources.hpp"

namespace vpfx {

/// What a pass's shaders read: a descriptor set and its layout.
struct Bindings {
    VkPipelineLayout layout{};
    VkDescriptorSet set{}; ///< Null if they read nothing.
};

/// One of the two is set.
struct Descriptor {
    VkDescriptorImageInfo image{};
    VkDescriptorBufferInfo block{};
};

Bindings makeBindings(Resources& resources, const std::vector<Descriptor>& descriptors);

/// With no attributes, blending or depth.
VkPipeline makePipeline(Resources& resources, const Spirv& vertex, const Spirv& fragment, VkPipelineLayout layout,
                        VkRenderPass pass, VkCullModeFlags culls);

} // namespace vpfx
