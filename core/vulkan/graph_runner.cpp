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

/// Pictures run from the top, and the game's targets from the bottom.
void copyFlipped(const std::uint8_t* from, std::uint8_t* to, Size size) {
    const std::size_t row = std::size_t{4} * size.width;
    for (std::size_t y = 0; y < size.height; ++y)
        std::memcpy(to + y * row, from + (size.height - 1 - y) * row, row);
}

std::size_t countMarked(const std::vector<bool>& pixels) {
    return static_cast<std::size_t>(std::count(pixels.begin(), pixels.end(), true));
}

/// Follows which pixels of each custom target no pass has written by the time that it is read.
class UndefinedPixels {
public:
    void write(std::size_t image, std::size_t pass, std::vector<bool> unwritten) {
        const auto [target, first] = targets_.try_emplace(image, State{pass, unwritten});
        for (std::size_t at = 0; !first && at < unwritten.size(); ++at)
            target->second.pixels[at] = target->second.pixels[at] && unwritten[at];
    }
    void read(std::size_t image, std::vector<PassOutcome>& outcomes) const {
        if (const auto target = targets_.find(image); target != targets_.end()) {
            std::size_t& count = outcomes[target->second.firstPass].leftUndefined;
            count = std::max(count, countMarked(target->second.pixels));
        }
    }

private:
    struct State {
        std::size_t firstPass;
        std::vector<bool> pixels;
    };
    std::map<std::size_t, State> targets_;
};

} // namespace

GraphRunner::GraphRunner(const Device& device, const RenderPlan& plan, std::function<void(std::size_t)> working)
    : plan_(plan), working_(std::move(working)), resources_(device) {
    working_(npos);
    makeImages();
    std::size_t uniformBytes = 1;
    for (const PlannedPass& pass : plan_.passes)
        for (const PlannedBinding& binding : pass.bindings)
            uniformBytes += padded(binding.bytes.size());
    uniforms_ = resources_.buffer(uniformBytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    colourPass_ = resources_.renderPass(colourFormat, VK_ATTACHMENT_LOAD_OP_LOAD);
    probeCanvas_.pass = resources_.renderPass(probeFormat, VK_ATTACHMENT_LOAD_OP_CLEAR);
    probeCanvas_.framebuffer = resources_.framebuffer(probeCanvas_.pass, probeImage_);
    auto queries = described<VkQueryPoolCreateInfo>(VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO);
    queries.queryType = VK_QUERY_TYPE_TIMESTAMP;
    queries.queryCount = 2;
    if (device.timestampBits > 0)
        timestamps_ = resources_.make<VkQueryPool>(device.vk.CreateQueryPool, queries, device.vk.DestroyQueryPool);
    for (const PlannedPass& pass : plan_.passes) {
        working_(built_.size());
        built_.push_back(build(pass));
    }
}

void GraphRunner::makeImages() {
    const Size screen = plan_.images.front().size;
    probeImage_ = resources_.image(probeFormat, screen);
    std::size_t largest = screen.area() * 4 * sizeof(float);
    for (const PlannedImage& planned : plan_.images)
        largest = std::max(largest, planned.size.area() * 4);
    staging_ = resources_.buffer(largest, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    for (const PlannedImage& planned : plan_.images) {
        images_.push_back(resources_.image(planned.isDepth() ? depthFormat : colourFormat, planned.size));
        samplers_.push_back(resources_.sampler(planned.linear, planned.repeat));
        // The game leaves a new target undefined. Magenta makes a pixel that nothing wrote easy to see.
        constexpr std::array<std::uint8_t, 4> magenta{255, 0, 255, 255};
        if (planned.kind == PlannedImage::Texture)
            std::memcpy(staging_.bytes, planned.texture.pixels.data(), planned.texture.pixels.size());
        else
            for (std::size_t at = 0; at < planned.size.area() * 4; ++at)
                staging_.bytes[at] = planned.isDepth() ? 0 : magenta[at % 4];
        resources_.upload(staging_, images_.back());
    }
}

GraphRunner::Built GraphRunner::build(const PlannedPass& pass) {
    std::vector<Descriptor> descriptors;
    for (const PlannedBinding& binding : pass.bindings) {
        if (binding.kind == PlannedBinding::Sampler) {
            descriptors.push_back({{samplers_[binding.image], images_[binding.image].view, VK_IMAGE_LAYOUT_GENERAL}});
            continue;
        }
        descriptors.push_back({{}, {uniforms_.buffer, uniformsUsed_, padded(binding.bytes.size())}});
        blocks_.push_back({&binding, uniformsUsed_});
        std::memcpy(uniforms_.bytes + uniformsUsed_, binding.bytes.data(), binding.bytes.size());
        uniformsUsed_ += padded(binding.bytes.size());
    }
    Built built{makeBindings(resources_, descriptors),
                {colourPass_, resources_.framebuffer(colourPass_, images_[pass.output])}};
    built.real = makePipeline(resources_, pass.vertex, pass.fragment, built.bindings.layout, colourPass_);
    built.probe = makePipeline(resources_, pass.vertex, pass.fragment, built.bindings.layout, probeCanvas_.pass);
    if (pass.canDiscard)
        built.solid =
            makePipeline(resources_, pass.vertex, plan_.solidFragment, built.bindings.layout, probeCanvas_.pass);
    return built;
}

void GraphRunner::load(const FrameInputs& inputs) {
    for (const auto& [binding, offset] : blocks_) {
        const std::string& bytes = binding->kind == PlannedBinding::Builtins  ? inputs.builtins
                                   : binding->kind == PlannedBinding::Globals ? inputs.globals
                                                                              : binding->bytes;
        std::memcpy(uniforms_.bytes + offset, bytes.data(), std::min(bytes.size(), binding->bytes.size()));
    }
    for (std::size_t at = 0; at < images_.size(); ++at) {
        const std::size_t bytes = images_[at].size.area() * 4;
        switch (plan_.images[at].kind) {
        case PlannedImage::Main:
        case PlannedImage::SceneColor:
            copyFlipped(inputs.colour.pixels.data(), staging_.bytes, images_[at].size);
            break;
        case PlannedImage::SceneDepth: std::memcpy(staging_.bytes, inputs.depth.data(), bytes); break;
        case PlannedImage::ShadowDepth: std::memcpy(staging_.bytes, inputs.shadow.data(), bytes); break;
        case PlannedImage::LightVolume: std::memcpy(staging_.bytes, inputs.lightVolume.pixels.data(), bytes); break;
        default: continue;
        }
        resources_.upload(staging_, images_[at]);
    }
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
    vk.CmdSetViewport(commands, 0, 1, &viewport);
    vk.CmdSetScissor(commands, 0, 1, &begin.renderArea);
    vk.CmdDraw(commands, 3, 1, 0, 0);
    vk.CmdEndRenderPass(commands);
}

std::vector<bool> GraphRunner::probe(const Built& built, VkPipeline pipeline, std::size_t components,
                                     PassOutcome& outcome) {
    const Size size = outcome.size;
    resources_.device.run(
        [&](VkCommandBuffer commands) { drawTriangle(commands, built, pipeline, probeCanvas_, size); });
    resources_.download(probeImage_, size, staging_);
    std::vector<bool> unwritten(size.area());
    for (std::size_t at = 0; at < size.area(); ++at) {
        std::array<float, 4> pixel{};
        std::memcpy(pixel.data(), staging_.bytes + at * sizeof pixel, sizeof pixel);
        if (pixel[0] == unwrittenMark) {
            unwritten[at] = true;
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

Image GraphRunner::readBack(const GpuImage& image) {
    resources_.download(image, image.size, staging_);
    Image picture = Image::blank(image.size.width, image.size.height);
    copyFlipped(staging_.bytes, picture.pixels.data(), image.size);
    return picture;
}

Frame GraphRunner::draw(const FrameInputs& inputs) {
    working_(npos);
    load(inputs);
    Frame frame;
    frame.passes.resize(built_.size());
    UndefinedPixels undefined;
    for (std::size_t at = 0; at < built_.size(); ++at) {
        working_(at);
        const PlannedPass& pass = plan_.passes[at];
        PassOutcome& outcome = frame.passes[at];
        outcome.size = images_[pass.output].size;
        for (const PlannedBinding& binding : pass.bindings)
            if (binding.kind == PlannedBinding::Sampler)
                undefined.read(binding.image, frame.passes);
        std::vector<bool> unwritten = probe(built_[at], built_[at].probe, pass.components, outcome);
        outcome.missed = countMarked(pass.canDiscard ? probe(built_[at], built_[at].solid, 0, outcome) : unwritten);
        if (pass.output != 0)
            undefined.write(pass.output, at, std::move(unwritten));
        outcome.gpuSeconds = timedDraw(built_[at], outcome.size);
        if (plan_.keepPassImages)
            outcome.image = readBack(images_[pass.output]);
    }
    frame.after = readBack(images_.front());
    return frame;
}

} // namespace vpfx
