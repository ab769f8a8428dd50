#include "core/vulkan/pipeline.hpp"

#include "core/shader/draft_shader.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

VkPipelineShaderStageCreateInfo makeStage(Resources& resources, VkShaderStageFlagBits stage, const Spirv& code) {
    auto module = described<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    module.codeSize = code.size() * sizeof code[0];
    module.pCode = code.data();
    auto info = described<VkPipelineShaderStageCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO);
    info.stage = stage;
    info.module =
        resources.make<VkShaderModule>(resources.vk.CreateShaderModule, module, resources.vk.DestroyShaderModule);
    info.pName = "main";
    return info;
}

void requireWithinLimits(const VkPhysicalDeviceLimits& limits, const std::vector<Descriptor>& descriptors) {
    std::size_t samplers = 0;
    for (const Descriptor& descriptor : descriptors) {
        samplers += descriptor.image.sampler ? 1 : 0;
        if (descriptor.block.range > limits.maxUniformBufferRange)
            throw DeviceRefusal(
                fmt::format("a uniform block is past its limit of {} bytes", limits.maxUniformBufferRange));
    }
    if (const std::size_t most =
            std::min(limits.maxPerStageDescriptorSamplers, limits.maxPerStageDescriptorSampledImages);
        samplers > most)
        throw DeviceRefusal(fmt::format("{} samplers are past its limit of {}", samplers, most));
    if (descriptors.size() - samplers > limits.maxPerStageDescriptorUniformBuffers)
        throw DeviceRefusal(
            fmt::format("the uniform blocks are past its limit of {}", limits.maxPerStageDescriptorUniformBuffers));
}

} // namespace

Bindings makeBindings(Resources& resources, const std::vector<Descriptor>& descriptors) {
    const Vulkan& vk = resources.vk;
    requireWithinLimits(resources.device.properties.limits, descriptors);
    const auto count = static_cast<std::uint32_t>(descriptors.size());
    std::vector<VkDescriptorSetLayoutBinding> slots;
    slots.reserve(count);
    for (std::uint32_t at = 0; at < count; ++at)
        slots.push_back({at,
                         descriptors[at].image.sampler ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                                                       : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
                         1, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT, nullptr});
    auto setInfo = described<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
    setInfo.bindingCount = count;
    setInfo.pBindings = slots.data();
    const auto setLayout =
        resources.make<VkDescriptorSetLayout>(vk.CreateDescriptorSetLayout, setInfo, vk.DestroyDescriptorSetLayout);
    auto layout = described<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
    layout.setLayoutCount = 1;
    layout.pSetLayouts = &setLayout;
    const VkPushConstantRange ofDraft{VK_SHADER_STAGE_FRAGMENT_BIT, 0, DraftShader::mostBytes};
    layout.pushConstantRangeCount = 1;
    layout.pPushConstantRanges = &ofDraft;
    Bindings bindings{resources.make<VkPipelineLayout>(vk.CreatePipelineLayout, layout, vk.DestroyPipelineLayout)};
    if (count == 0)
        return bindings;

    const std::array<VkDescriptorPoolSize, 2> sizes{
        {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, count}, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count}}};
    auto pool = described<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
    pool.maxSets = 1;
    pool.poolSizeCount = 2;
    pool.pPoolSizes = sizes.data();
    auto allocation = described<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
    allocation.descriptorPool =
        resources.make<VkDescriptorPool>(vk.CreateDescriptorPool, pool, vk.DestroyDescriptorPool);
    allocation.descriptorSetCount = 1;
    allocation.pSetLayouts = &setLayout;
    succeed(vk.AllocateDescriptorSets(resources.device.handle, &allocation, &bindings.set));
    for (std::uint32_t at = 0; at < count; ++at) {
        auto write = described<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
        write.dstSet = bindings.set;
        write.dstBinding = at;
        write.descriptorCount = 1;
        write.descriptorType = slots[at].descriptorType;
        write.pImageInfo = &descriptors[at].image;
        write.pBufferInfo = &descriptors[at].block;
        vk.UpdateDescriptorSets(resources.device.handle, 1, &write, 0, nullptr);
    }
    return bindings;
}

VkPipeline makePipeline(Resources& resources, const Spirv& vertex, const Spirv& fragment, VkPipelineLayout layout,
                        VkRenderPass pass, VkCullModeFlags culls) {
    const std::array stages{makeStage(resources, VK_SHADER_STAGE_VERTEX_BIT, vertex),
                            makeStage(resources, VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
    const auto attributes =
        described<VkPipelineVertexInputStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO);
    auto assembly =
        described<VkPipelineInputAssemblyStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO);
    assembly.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    auto viewport = described<VkPipelineViewportStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO);
    viewport.viewportCount = viewport.scissorCount = 1;
    auto raster =
        described<VkPipelineRasterizationStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO);
    raster.frontFace = VK_FRONT_FACE_CLOCKWISE; // row 0 is the bottom, so this is anticlockwise to the player
    raster.cullMode = culls;
    raster.lineWidth = 1;
    auto samples =
        described<VkPipelineMultisampleStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO);
    samples.rasterizationSamples = VK_SAMPLE_COUNT_1_BIT;
    VkPipelineColorBlendAttachmentState channels{};
    channels.colorWriteMask =
        VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    auto blend =
        described<VkPipelineColorBlendStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO);
    blend.attachmentCount = 1;
    blend.pAttachments = &channels;
    const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    auto dynamic = described<VkPipelineDynamicStateCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO);
    dynamic.dynamicStateCount = 2;
    dynamic.pDynamicStates = changing.data();

    auto info = described<VkGraphicsPipelineCreateInfo>(VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO);
    info.stageCount = 2;
    info.pStages = stages.data();
    info.pVertexInputState = &attributes;
    info.pInputAssemblyState = &assembly;
    info.pViewportState = &viewport;
    info.pRasterizationState = &raster;
    info.pMultisampleState = &samples;
    info.pColorBlendState = &blend;
    info.pDynamicState = &dynamic;
    info.layout = layout;
    info.renderPass = pass;
    VkPipeline pipeline{};
    succeed(
        resources.vk.CreateGraphicsPipelines(resources.device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    return resources.own(pipeline, resources.vk.DestroyPipeline);
}

} // namespace vpfx
