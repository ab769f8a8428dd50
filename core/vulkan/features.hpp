#pragma once

#include "core/vulkan/api.hpp"

#include <string>
#include <vector>

namespace vpfx {

/// The optional features to open a device with: the game's, and those that a pack's shaders need.
class Features {
public:
    /// `wanted` has a bit for each Feature::Kind.
    Features(const Vulkan& vk, VkPhysicalDevice device, std::uint32_t wanted);
    Features(const Features&) = delete;
    Features& operator=(const Features&) = delete;

    void addTo(VkDeviceCreateInfo& info) const;

    std::string missing; ///< One that is wanted, and that the device does not have.

private:
    struct Chain {
        Chain();
        Chain(const Chain&) = delete;
        Chain& operator=(const Chain&) = delete;
        /// By Feature::Kind.
        std::vector<VkBool32*> switches();

        VkPhysicalDeviceFeatures2 first;
        VkPhysicalDeviceVulkan11Features second;
        VkPhysicalDeviceVulkan12Features third;
        VkPhysicalDeviceShaderDemoteToHelperInvocationFeaturesEXT demote;
    };

    Chain enabled_;
    std::vector<const char*> extensions_;
};

} // namespace vpfx
