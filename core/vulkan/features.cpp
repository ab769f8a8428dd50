#include "core/vulkan/features.hpp"

#include "core/shader/reflection.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

Features::Chain::Chain()
    : first(described<VkPhysicalDeviceFeatures2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2)),
      second(described<VkPhysicalDeviceVulkan11Features>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES)),
      third(described<VkPhysicalDeviceVulkan12Features>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES)),
      demote(described<decltype(demote)>(
          VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DEMOTE_TO_HELPER_INVOCATION_FEATURES_EXT)) {
    first.pNext = &second;
    second.pNext = &third;
}

std::vector<VkBool32*> Features::Chain::switches() {
    VkPhysicalDeviceFeatures& core = first.features;
    return {&core.shaderFloat64,
            &core.shaderInt64,
            &core.shaderInt16,
            &third.shaderFloat16,
            &third.shaderInt8,
            &demote.shaderDemoteToHelperInvocation,
            &core.shaderClipDistance,
            &core.shaderCullDistance,
            &core.geometryShader,
            &core.sampleRateShading,
            &core.shaderImageGatherExtended};
}

Features::Features(const Vulkan& vk, VkPhysicalDevice device, std::uint32_t wanted) {
    std::uint32_t count = 0;
    vk.EnumerateDeviceExtensionProperties(device, nullptr, &count, nullptr);
    std::vector<VkExtensionProperties> offered(count);
    vk.EnumerateDeviceExtensionProperties(device, nullptr, &count, offered.data());
    const auto enable = [&](const char* name) {
        const bool has = anyOf(
            offered, [&](const VkExtensionProperties& one) { return std::string_view(one.extensionName) == name; });
        if (has)
            extensions_.push_back(name);
        return has;
    };
    enable("VK_KHR_portability_subset"); // which a driver such as MoltenVK insists on
    Chain present;
    if ((wanted >> Feature::Demote & 1U) != 0 && enable(VK_EXT_SHADER_DEMOTE_TO_HELPER_INVOCATION_EXTENSION_NAME)) {
        present.third.pNext = &present.demote;
        enabled_.third.pNext = &enabled_.demote;
    }
    vk.GetPhysicalDeviceFeatures2(device, &present.first);
    enabled_.second.shaderDrawParameters = present.second.shaderDrawParameters;
    enabled_.first.features.robustBufferAccess = present.first.features.robustBufferAccess;
    for (const Feature& feature : allFeatures())
        if ((wanted >> feature.kind & 1U) != 0 &&
            (*enabled_.switches()[feature.kind] = *present.switches()[feature.kind]) == VK_FALSE)
            missing = feature.what;
}

void Features::addTo(VkDeviceCreateInfo& info) const {
    info.pNext = &enabled_.first;
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions_.size());
    info.ppEnabledExtensionNames = extensions_.data();
}

} // namespace vpfx
