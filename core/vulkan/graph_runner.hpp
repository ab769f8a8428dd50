#pragma once

#include "core/vulkan/pipeline.hpp"

namespace vpfx {

/// One pack on a device. Each pass is drawn as the game draws it, and also into a float image, the probe, which shows
/// the NaNs and the unwritten pixels that 8-bit storage would hide.
class GraphRunner {
public:
    /// `working` is told each pass that is about to be built or drawn, and npos for what belongs to none.
    GraphRunner(const Device& device, const RenderPlan& plan, std::function<void(std::size_t)> working);

    Frame draw(const FrameInputs& inputs);

private:
    struct Canvas {
        VkRenderPass pass{};
        VkFramebuffer framebuffer{};
    };
    struct Built {
        Bindings bindings;
        Canvas canvas;
        VkPipeline real{};
        VkPipeline probe{};
        VkPipeline solid{};
    };
    struct Block {
        const PlannedBinding* binding;
        std::size_t offset;
    };

    void makeImages();
    Built build(const PlannedPass& pass);
    void load(const FrameInputs& inputs);
    void drawTriangle(VkCommandBuffer commands, const Built& built, VkPipeline pipeline, const Canvas& canvas,
                      Size size) const;
    /// Marks the pixels that the pipeline leaves unwritten.
    std::vector<bool> probe(const Built& built, VkPipeline pipeline, std::size_t components, PassOutcome& outcome);
    double timedDraw(const Built& built, Size size);
    Image readBack(const GpuImage& image);

    const RenderPlan& plan_;
    std::function<void(std::size_t)> working_;
    Resources resources_;
    HostBuffer staging_;
    HostBuffer uniforms_;
    std::size_t uniformsUsed_ = 0;
    std::vector<Block> blocks_;
    std::vector<GpuImage> images_;
    std::vector<VkSampler> samplers_;
    GpuImage probeImage_{};
    Canvas probeCanvas_;
    VkRenderPass colourPass_{};
    VkQueryPool timestamps_{};
    std::vector<Built> built_;
};

} // namespace vpfx
