#pragma once

#include "core/render/device.hpp"
#include "core/vulkan/resources.hpp"
#include <map>
#include <optional>

namespace vpfx {

/// A plan's images on a screen of one size.
class GraphImages {
public:
    GraphImages(const Device& device, std::vector<PlannedImage> images, Size size);

    /// Gives the screen the scene, and the inputs too if they have changed, and the targets what they have kept.
    void load(const SceneImages& scenery, const KeptImages& kept);
    void save(KeptImages& kept);
    Image readBack(std::size_t image);
    VkSampler sampler(Filtering filtering);
    /// What a pass reads in place of its own output. It holds what that held at the last update.
    const GpuImage& copyOf(std::size_t image);
    void updateCopyOf(std::size_t image);
    /// A float image as large as any target, which shows the NaNs and the unwritten pixels that 8 bits would hide.
    const GpuImage& probe();
    /// The floats of the probe's corner.
    const std::uint8_t* readProbe(Size size);

    const std::vector<PlannedImage> planned;
    const Size screen;
    std::vector<GpuImage> onDevice;

private:
    Resources resources_;
    HostBuffer staging_;
    HostBuffer probeStaging_;
    GpuImage probe_{};
    std::map<std::pair<bool, bool>, VkSampler> samplers_;
    std::map<std::size_t, GpuImage> copies_;
    std::optional<std::size_t> version_; ///< Of the scene that was loaded last.
};

} // namespace vpfx
