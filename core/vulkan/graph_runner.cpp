#include "core/vulkan/graph_runner.hpp"

#include "core/text/strings.hpp"

#include <cmath>
#include <cstring>

namespace vpfx {

namespace {

constexpr float unwrittenMark = -1.2345678e30F;

/// No device aligns uniform blocks to more than this.
std::size_t padded(std::size_t bytes) {
    return (bytes + 255) / 256 * 256;
}

} // namespace

GraphRunner::GraphRunner(const Device& device, std::shared_ptr<const RenderPlan> source, GraphImages& images,
                         PipelineCache& pipelines, Drafts& drafts, const DrawRequest& drawRequest,
                         const RenderDevice::Progress& progress)
    : plan(std::move(source)), checks(drawRequest.checks), images_(images), resources_(device) {
    std::size_t uniformBytes = 1;
    for (const PlannedPass& pass : plan->passes)
        for (const PlannedBinding& binding : pass.bindings)
            uniformBytes += padded(binding.bytes.size());
    uniforms_ = resources_.buffer(uniformBytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    colourPass_ = resources_.renderPass(colourFormat, VK_ATTACHMENT_LOAD_OP_LOAD);
    if (checks) {
        probeCanvas_.pass = resources_.renderPass(probeFormat, VK_ATTACHMENT_LOAD_OP_CLEAR);
        probeCanvas_.framebuffer = resources_.framebuffer(probeCanvas_.pass, images_.probe());
    }
    auto queries = described<VkQueryPoolCreateInfo>(VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO);
    queries.queryType = VK_QUERY_TYPE_TIMESTAMP;
    queries.queryCount = 2;
    if (device.timestampBits > 0)
        timestamps_ = resources_.make<VkQueryPool>(device.vk.CreateQueryPool, queries, device.vk.DestroyQueryPool);
    for (const PlannedPass& pass : plan->passes) {
        progress(built_.size());
        const Fragment fragment =
            drafts.follow(built_.size(), plan->stages[pass.fragment].code, drawRequest.allowsDraft);
        built_.push_back(build(pass, fragment, pipelines));
    }
}

bool GraphRunner::canDraw(const DrawRequest& drawRequest) const {
    const bool isExact = allOf(built_, [](const Built& built) { return built.pushed.empty(); });
    return (checks || !drawRequest.checks) && (isExact || drawRequest.allowsDraft);
}

GraphRunner::Built GraphRunner::build(const PlannedPass& pass, const Fragment& fragment, PipelineCache& pipelines) {
    std::vector<Descriptor> descriptors;
    for (const PlannedBinding& binding : pass.bindings) {
        if (binding.kind == PlannedBinding::Sampler) {
            const GpuImage& image =
                binding.image == pass.output ? images_.copyOf(binding.image) : images_.onDevice[binding.image];
            descriptors.push_back({{images_.sampler(binding.filtering), image.view, VK_IMAGE_LAYOUT_GENERAL}});
            continue;
        }
        descriptors.push_back({{}, {uniforms_.buffer, uniformsUsed_, padded(binding.bytes.size())}});
        blocks_.push_back({&binding, uniformsUsed_});

        uniformsUsed_ += padded(binding.bytes.size());
    }
    Built built{makeBindings(resources_, descriptors),
                {colourPass_, resources_.framebuffer(colourPass_, images_.onDevice[pass.output])},
                fragment.values};
    const Spirv& vertex = plan->stages[pass.vertex].code;
    const VkCullModeFlags culls = plan->geometry.cullsClockwise ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE;
    built.real = pipelines.get(vertex, fragment.code, descriptors, colourFormat, culls);
    if (checks)
        built.probe = pipelines.get(vertex, fragment.code, descriptors, probeFormat, culls);
    if (checks && pass.canDiscard)
        built.solid = pipelines.get(vertex, plan->solidFragment, descriptors, probeFormat, culls);
    return built;
}

void GraphRunner::drawTriangle(VkCommandBuffer commands, const Built& built, VkPipeline pipeline, const Canvas& canvas,
                               Size size) const {
    const Vulkan& vk = resources_.vk;
    const VkClearValue clear{{{unwrittenMark, unwrittenMark, unwrittenMark, unwrittenMark}}};
    const VkViewport viewport{0, 0, static_cast<float>(size.width), static_cast<float>(size.height), 0, 1};
    auto begin = described<VkRenderPassBeginInfo>(VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO);
    begin.renderPass = canvas.pass;
    begin.framebuffer = canvas.framebuffer;
    begin.renderArea.extent = {size.width, size.height};
    begin.clearValueCount = 1;
    begin.pClearValues = &clear;
    vk.CmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    if (built.bindings.set)
        vk.CmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, built.bindings.layout, 0, 1,
                                 &built.bindings.set, 0, nullptr);
    if (!built.pushed.empty())
        vk.CmdPushConstants(commands, built.bindings.layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                            static_cast<std::uint32_t>(std::span(built.pushed).size_bytes()), built.pushed.data());
    vk.CmdSetViewport(commands, 0, 1, &viewport);
    vk.CmdSetScissor(commands, 0, 1, &begin.renderArea);
    vk.CmdDraw(commands, plan->geometry.isQuad ? 6 : 3, 1, 0, 0);
    vk.CmdEndRenderPass(commands);
}

UnwrittenPixels::Flags GraphRunner::probe(const Built& built, VkPipeline pipeline, std::size_t components,
                                          PassOutcome& outcome) {
    const Size size = outcome.size;
    resources_.device.run(
        [&](VkCommandBuffer commands) { drawTriangle(commands, built, pipeline, probeCanvas_, size); });
    const std::uint8_t* floats = images_.readProbe(size);
    UnwrittenPixels::Flags unwritten(size.area());
    for (std::size_t at = 0; at < size.area(); ++at) {
        std::array<float, 4> pixel{};
        std::memcpy(pixel.data(), floats + at * sizeof pixel, sizeof pixel);
        if (pixel[0] == unwrittenMark) {
            unwritten[at] = 1;
        } else if (!allOf(std::span(pixel).first(components), [](float value) { return std::isfinite(value); })) {
            ++outcome.notFinite;
            outcome.notFiniteX = static_cast<std::uint32_t>(at % size.width);
            outcome.notFiniteY = static_cast<std::uint32_t>(size.height - 1 - at / size.width);
        }
    }
    return unwritten;
}

double GraphRunner::timedDraw(const Built& built, Size size) {
    const Device& device = resources_.device;
    // Drivers finish compiling at the first draw, so the second is the one to time. It writes the same pixels.
    if (!timestamps_ || (checks && !hasDrawn_))
        device.run([&](VkCommandBuffer commands) { drawTriangle(commands, built, built.real, built.canvas, size); });
    if (!timestamps_)
        return -1;
    device.run([&](VkCommandBuffer commands) {
        device.vk.CmdResetQueryPool(commands, timestamps_, 0, 2);
        device.vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, timestamps_, 0);
        drawTriangle(commands, built, built.real, built.canvas, size);
        device.vk.CmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timestamps_, 1);
    });
    std::array<std::uint64_t, 2> ticks{};
    succeed(device.vk.GetQueryPoolResults(device.handle, timestamps_, 0, 2, sizeof ticks, ticks.data(), sizeof ticks[0],
                                          VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    const std::uint64_t elapsed = (ticks[1] - ticks[0]) & ~std::uint64_t{0} >> (64 - device.timestampBits);
    return static_cast<double>(elapsed) * device.properties.limits.timestampPeriod * 1e-9;
}

Frame GraphRunner::draw(const Uniforms& uniforms, const DrawRequest& drawRequest,
                        const RenderDevice::Progress& progress) {
    for (const auto& [binding, offset] : blocks_)
        std::ranges::copy(uniforms.bytesOf(*binding, *plan), uniforms_.bytes + offset);
    Frame frame;
    frame.passes.resize(built_.size());
    UnwrittenPixels unwrittenPixels(*plan);
    for (std::size_t at = 0; at < built_.size(); ++at) {
        const PlannedPass& pass = plan->passes[at];
        if (drawRequest.isWarmUp && !pass.feedsLaterFrames)
            continue;
        progress(at);
        PassOutcome& outcome = frame.passes[at];
        outcome.size = images_.onDevice[pass.output].size;
        if (pass.reads(pass.output))
            images_.updateCopyOf(pass.output);
        if (drawRequest.checks) {
            const UnwrittenPixels::Flags unwritten = probe(built_[at], built_[at].probe, pass.components, outcome);
            outcome.missed = static_cast<std::size_t>(
                std::ranges::count(pass.canDiscard ? probe(built_[at], built_[at].solid, 0, outcome) : unwritten, 1));
            unwrittenPixels.note(pass, at, unwritten, frame.passes);
        }
        outcome.gpuSeconds = timedDraw(built_[at], outcome.size);
        if (!drawRequest.looksAt(at))
            continue;
        Image picture = images_.readBack(pass.output);
        if (drawRequest.pick)
            outcome.picked = pickFrom(picture, *drawRequest.pick);
        if (drawRequest.keeps(at))
            outcome.image = asAskedFor(std::move(picture), drawRequest);
    }
    hasDrawn_ = true;
    if (drawRequest.after)
        frame.after = images_.readBack(0);
    return frame;
}

} // namespace vpfx
