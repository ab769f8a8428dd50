#pragma once

#include "core/render/device.hpp"
#include "core/vulkan/resources.hpp"

namespace vpfx {

/// A plan's images on a screen of one size.
class GraphImages {
public:
    GraphImages(const Device& device, std::vector<PlannedImage> images, Size size);

    /// Gives the screen the scene, and the inputs too if they have changed, and the targets what they have kept.
    void load(const SceneImages& scenery, const KeptImages& kept);
    void save(KeptImages& kept);
    Image readBack(std::size_t image);
    /// A float image as large as the screen, which shows the NaNs and the unwritten pixels that 8 bits would hide.
    const GpuImage& probe();
    /// The floats of the probe's corner.
    const std::uint8_t* readProbe(Size size);

    const std::vector<PlannedImage> planned;
    const Size screen;
    std::vector<GpuImage> onDevice;
    std::vector<VkSampler> samplers;

private:
    Resources resources_;
    HostBuffer staging_;
    HostBuffer probeStaging_;
    GpuImage probe_{};
    std::size_t version_ = 0;
};

} // namespace vpfx
