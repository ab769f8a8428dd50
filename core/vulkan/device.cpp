#include "core/vulkan/device.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/vulkan/features.hpp"

namespace vpfx {

namespace {

int rankOf(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
}

} // namespace

void Device::choose(const std::string& wanted) {
    std::uint32_t count = 0;
    vk.EnumeratePhysicalDevices(vk.instance, &count, nullptr);
    std::vector<VkPhysicalDevice> devices(count);
    vk.EnumeratePhysicalDevices(vk.instance, &count, devices.data());
    const std::string part = lower(wanted) == "lavapipe" ? "llvmpipe" : lower(wanted); // the name that it gives itself
    const bool byNumber = wanted.size() == 1 && isDigit(wanted[0]);
    std::vector<std::string> names;
    for (VkPhysicalDevice device : devices) {
        VkPhysicalDeviceProperties found{};
        vk.GetPhysicalDeviceProperties(device, &found);
        const bool usable = found.apiVersion >= VK_API_VERSION_1_2;
        const bool matches =
            byNumber ? wanted == std::to_string(names.size()) : contains(lower(found.deviceName), part);
        names.push_back(
            fmt::format("{}: {}{}", names.size(), found.deviceName, usable ? "" : " (older than Vulkan 1.2)"));
        if (usable && matches && (!physical_ || rankOf(found.deviceType) > rankOf(properties.deviceType))) {
            physical_ = device;
            properties = found;
        }
    }
    if (!physical_ && wanted.empty())
        throw Failure("rendering needs Vulkan 1.2. Update the graphics driver of one of these: {}", join(names, "; "));
    if (!physical_)
        throw Failure("no usable Vulkan device matches {}. Give --device `builtin`, a number or part of a name: {}",
                      quote(wanted), join(names, "; "));
}

Device::Device(const std::string& wanted, std::uint32_t wantedFeatures) {
    choose(wanted);
    std::uint32_t count = 0;
    vk.GetPhysicalDeviceQueueFamilyProperties(physical_, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vk.GetPhysicalDeviceQueueFamilyProperties(physical_, &count, families.data());
    const auto* family = findIf(
        families, [](const VkQueueFamilyProperties& one) { return (one.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0; });
    if (!family)
        throw Failure("{} cannot draw. Choose another device with --device", properties.deviceName);
    timestampBits = family->timestampValidBits;

    const float priority = 1;
    auto queue = described<VkDeviceQueueCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO);
    queue.queueFamilyIndex = static_cast<std::uint32_t>(family - families.data());
    queue.queueCount = 1;
    queue.pQueuePriorities = &priority;
    const Features features(vk, physical_, wantedFeatures);
    missingFeature = features.missing;
    auto info = described<VkDeviceCreateInfo>(VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO);
    info.queueCreateInfoCount = 1;
    info.pQueueCreateInfos = &queue;
    features.addTo(info);
    if (vk.CreateDevice(physical_, &info, nullptr, &handle) != VK_SUCCESS)
        throw Failure("{} could not be opened. Update its driver, or choose another device with --device",
                      properties.deviceName);
    vk.GetDeviceQueue(handle, queue.queueFamilyIndex, 0, &queue_);

    auto pool = described<VkCommandPoolCreateInfo>(VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO);
    pool.queueFamilyIndex = queue.queueFamilyIndex;
    succeed(vk.CreateCommandPool(handle, &pool, nullptr, &pool_));
    auto buffer = described<VkCommandBufferAllocateInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO);
    buffer.commandPool = pool_;
    buffer.commandBufferCount = 1;
    succeed(vk.AllocateCommandBuffers(handle, &buffer, &commands_));
}

bool Device::supports(VkFormat format, VkFormatFeatureFlags features) const {
    VkFormatProperties found{};
    vk.GetPhysicalDeviceFormatProperties(physical_, format, &found);
    return (found.optimalTilingFeatures & features) == features;
}

std::vector<ImageKind> Device::lacks(Size screen, unsigned shadowMapSize) const {
    const VkPhysicalDeviceLimits& limits = properties.limits;
    const bool fits = screen.width <= std::min(limits.maxImageDimension2D, limits.maxFramebufferWidth) &&
                      screen.height <= std::min(limits.maxImageDimension2D, limits.maxFramebufferHeight);
    const bool depth = supports(depthFormat, VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT | VK_FORMAT_FEATURE_TRANSFER_DST_BIT);
    std::vector<ImageKind> missing;
    if (!fits || !supports(colourFormat,
                           VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT))
        missing = {ImageKind::SceneColor, ImageKind::Target};
    if (!fits || !depth)
        missing.push_back(ImageKind::SceneDepth);
    if (!depth || limits.maxImageDimension2D < shadowMapSize)
        missing.push_back(ImageKind::ShadowDepth);
    return missing;
}

void Device::run(const std::function<void(VkCommandBuffer)>& record) const {
    auto barrier = described<VkMemoryBarrier>(VK_STRUCTURE_TYPE_MEMORY_BARRIER);
    barrier.srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT;
    barrier.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT | VK_ACCESS_HOST_READ_BIT;
    const auto begin = described<VkCommandBufferBeginInfo>(VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO);
    succeed(vk.ResetCommandPool(handle, pool_, 0));
    succeed(vk.BeginCommandBuffer(commands_, &begin));
    record(commands_);
    vk.CmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                          VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, nullptr,
                          0, nullptr);
    succeed(vk.EndCommandBuffer(commands_));
    auto submit = described<VkSubmitInfo>(VK_STRUCTURE_TYPE_SUBMIT_INFO);
    submit.commandBufferCount = 1;
    submit.pCommandBuffers = &commands_;
    succeed(vk.QueueSubmit(queue_, 1, &submit, VK_NULL_HANDLE));
    succeed(vk.QueueWaitIdle(queue_));
}

std::uint32_t Device::memoryType(std::uint32_t allowed, VkMemoryPropertyFlags needed,
                                 VkMemoryPropertyFlags liked) const {
    VkPhysicalDeviceMemoryProperties memory{};
    vk.GetPhysicalDeviceMemoryProperties(physical_, &memory);
    for (const VkMemoryPropertyFlags wanted : {needed | liked, needed})
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type)
            if ((allowed >> type & 1U) != 0 && (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
                return type;
    throw DeviceRefusal("it has no suitable memory");
}

} // namespace vpfx
