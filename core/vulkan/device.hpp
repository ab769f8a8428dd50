#pragma once

#include "core/image/size.hpp"
#include "core/vulkan/api.hpp"

#include <functional>

namespace vpfx {

inline constexpr VkFormat colourFormat = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat depthFormat = VK_FORMAT_D32_SFLOAT;
inline constexpr VkFormat probeFormat = VK_FORMAT_R32G32B32A32_SFLOAT;

/// One device and its queue. It lasts as long as the worker's process.
class Device {
public:
    /// `wanted` is a number or part of a name; empty takes the best. Throws Failure.
    Device(const std::string& wanted, std::uint32_t wantedFeatures);

    /// The images that this device cannot give on a screen of this size.
    [[nodiscard]] std::vector<ImageKind> lacks(Size screen, unsigned shadowMapSize) const;
    /// Records commands, runs them after all earlier ones, and waits.
    void run(const std::function<void(VkCommandBuffer)>& record) const;
    [[nodiscard]] std::uint32_t memoryType(std::uint32_t allowed, VkMemoryPropertyFlags needed,
                                           VkMemoryPropertyFlags liked) const;

    const Vulkan vk;
    VkDevice handle{};
    VkPhysicalDeviceProperties properties{};
    std::uint32_t timestampBits = 0;
    std::string missingFeature;

private:
    void choose(const std::string& wanted);
    [[nodiscard]] bool supports(VkFormat format, VkFormatFeatureFlags features) const;

    VkPhysicalDevice physical_{};
    VkQueue queue_{};
    VkCommandPool pool_{};
    VkCommandBuffer commands_{};
};

} // namespace vpfx
