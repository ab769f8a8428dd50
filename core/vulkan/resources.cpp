#include "core/vulkan/resources.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

VkBufferImageCopy cornerOf(const GpuImage& image, Size size) {
    return {0, 0, 0, {image.aspect(), 0, 0, 1}, {0, 0, 0}, {size.width, size.height, 1}};
}

} // namespace

Resources::~Resources() {
    for (; !cleanup_.empty(); cleanup_.pop_back())
        cleanup_.back()();
}

VkDeviceMemory Resources::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags needed,
                                   VkMemoryPropertyFlags liked) {
    auto info = described<VkMemoryAllocateInfo>(VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO);
    info.allocationSize = needs.size;
    info.memoryTypeIndex = device.memoryType(needs.memoryTypeBits, needed, liked);
    return make<VkDeviceMemory>(vk.AllocateMemory, info, vk.FreeMemory);
}

GpuImage Resources::image(VkFormat format, Size size) {
    if (const std::uint32_t most = device.properties.limits.maxImageDimension2D;
        std::max(size.width, size.height) > most)
        throw DeviceRefusal(
            fmt::format("an image of {}x{} is past its limit of {} a side", size.width, size.height, most));
    auto info = described<VkImageCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO);
    info.imageType = VK_IMAGE_TYPE_2D;
    info.format = format;
    info.extent = {size.width, size.height, 1};
    info.mipLevels = info.arrayLayers = 1;
    info.samples = VK_SAMPLE_COUNT_1_BIT;
    info.usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (format != depthFormat)
        info.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    GpuImage result{make<VkImage>(vk.CreateImage, info, vk.DestroyImage), VK_NULL_HANDLE, format, size};
    VkMemoryRequirements needs{};
    vk.GetImageMemoryRequirements(device.handle, result.image, &needs);
    succeed(
        vk.BindImageMemory(device.handle, result.image, allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

    auto view = described<VkImageViewCreateInfo>(VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO);
    view.image = result.image;
    view.viewType = VK_IMAGE_VIEW_TYPE_2D;
    view.format = format;
    view.subresourceRange = {result.aspect(), 0, 1, 0, 1};
    result.view = make<VkImageView>(vk.CreateImageView, view, vk.DestroyImageView);

    auto barrier = described<VkImageMemoryBarrier>(VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER);
    barrier.newLayout = VK_IMAGE_LAYOUT_GENERAL;
    barrier.srcQueueFamilyIndex = barrier.dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED;
    barrier.image = result.image;
    barrier.subresourceRange = view.subresourceRange;
    device.run([&](VkCommandBuffer commands) {
        vk.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                              nullptr, 0, nullptr, 1, &barrier);
    });
    return result;
}

HostBuffer Resources::buffer(std::size_t size, VkBufferUsageFlags usage) {
    auto info = described<VkBufferCreateInfo>(VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO);
    info.size = size;
    info.usage = usage;
    const auto handle = make<VkBuffer>(vk.CreateBuffer, info, vk.DestroyBuffer);
    VkMemoryRequirements needs{};
    vk.GetBufferMemoryRequirements(device.handle, handle, &needs);
    // The processor reads pictures back; the device reads uniforms for every pixel.
    const bool uniforms = (usage & VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT) != 0;
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                 uniforms ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    succeed(vk.BindBufferMemory(device.handle, handle, memory, 0));
    void* bytes = nullptr;
    succeed(vk.MapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, &bytes));
    return {handle, static_cast<std::uint8_t*>(bytes)};
}

VkSampler Resources::sampler(bool linear, bool repeat) {
    auto info = described<VkSamplerCreateInfo>(VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO);
    info.magFilter = info.minFilter = linear ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    info.addressModeU = info.addressModeV = info.addressModeW =
        repeat ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    return make<VkSampler>(vk.CreateSampler, info, vk.DestroySampler);
}

VkRenderPass Resources::renderPass(VkFormat format, VkAttachmentLoadOp load) {
    const VkAttachmentDescription attachment{0,
                                             format,
                                             VK_SAMPLE_COUNT_1_BIT,
                                             load,
                                             VK_ATTACHMENT_STORE_OP_STORE,
                                             VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                             VK_IMAGE_LAYOUT_GENERAL,
                                             VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference reference{0, VK_IMAGE_LAYOUT_GENERAL};
    VkSubpassDescription subpass{};
    subpass.colorAttachmentCount = 1;
    subpass.pColorAttachments = &reference;
    auto info = described<VkRenderPassCreateInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO);
    info.attachmentCount = info.subpassCount = 1;
    info.pAttachments = &attachment;
    info.pSubpasses = &subpass;
    return make<VkRenderPass>(vk.CreateRenderPass, info, vk.DestroyRenderPass);
}

VkFramebuffer Resources::framebuffer(VkRenderPass pass, const GpuImage& target) {
    auto info = described<VkFramebufferCreateInfo>(VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO);
    info.renderPass = pass;
    info.attachmentCount = info.layers = 1;
    info.pAttachments = &target.view;
    info.width = target.size.width;
    info.height = target.size.height;
    return make<VkFramebuffer>(vk.CreateFramebuffer, info, vk.DestroyFramebuffer);
}

void Resources::upload(const HostBuffer& from, const GpuImage& to) const {
    const VkBufferImageCopy region = cornerOf(to, to.size);
    device.run([&](VkCommandBuffer commands) {
        vk.CmdCopyBufferToImage(commands, from.buffer, to.image, VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    });
}

void Resources::download(const GpuImage& from, Size size, const HostBuffer& to) const {
    const VkBufferImageCopy region = cornerOf(from, size);
    device.run([&](VkCommandBuffer commands) {
        vk.CmdCopyImageToBuffer(commands, from.image, VK_IMAGE_LAYOUT_GENERAL, to.buffer, 1, &region);
    });
}

} // namespace vpfx
