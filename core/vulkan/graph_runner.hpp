#pragma once

#include "core/vulkan/drafts.hpp"
#include "core/vulkan/graph_images.hpp"
#include "core/vulkan/pipeline_cache.hpp"

namespace vpfx {

/// One plan on a device. Each pass is drawn as the game draws it, and for the checks also into the probe.
class GraphRunner {
public:
    GraphRunner(const Device& device, std::shared_ptr<const RenderPlan> source, GraphImages& images,
                PipelineCache& pipelines, Drafts& drafts, const DrawRequest& drawRequest,
                const RenderDevice::Progress& progress);

    [[nodiscard]] bool canDraw(const DrawRequest& drawRequest) const;
    Frame draw(const Uniforms& uniforms, const DrawRequest& drawRequest, const RenderDevice::Progress& progress);

    const std::shared_ptr<const RenderPlan> plan;
    const bool checks;

private:
    struct Canvas {
        VkRenderPass pass{};
        VkFramebuffer framebuffer{};
    };
    struct Built {
        Bindings bindings;
        Canvas canvas;
        DraftShader::Values pushed;
        VkPipeline real{};
        VkPipeline probe{};
        VkPipeline solid{};
    };
    struct Block {
        const PlannedBinding* binding;
        std::size_t offset;
    };

    Built build(const PlannedPass& pass, const Fragment& fragment, PipelineCache& pipelines);
    void drawTriangle(VkCommandBuffer commands, const Built& built, VkPipeline pipeline, const Canvas& canvas,
                      Size size) const;
    /// Marks the pixels that the pipeline leaves unwritten.
    UnwrittenPixels::Flags probe(const Built& built, VkPipeline pipeline, std::size_t components, PassOutcome& outcome);
    double timedDraw(const Built& built, Size size);

    GraphImages& images_;
    Resources resources_;
    HostBuffer uniforms_;
    std::size_t uniformsUsed_ = 0;
    std::vector<Block> blocks_;
    Canvas probeCanvas_;
    VkRenderPass colourPass_{};
    VkQueryPool timestamps_{};
    std::vector<Built> built_;
    bool hasDrawn_ = false;
};

} // namespace vpfx
