#include "core/render/renderer.hpp"

#include "core/render/pictures.hpp"
#include "core/scene/scene.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// The images that drawing needs, and the pictures that are kept of it.
std::size_t bytesToRender(const Pack& pack, const RenderRequest& request) {
    constexpr std::size_t workingBytes = 56; // a pixel of the scene, its depth, the screen, the float probe and copies
    const std::size_t screen = request.size.area();
    std::size_t bytes = screen * (workingBytes + 8 * request.frames * request.scenes.size());
    for (const Target& target : pack.targets)
        bytes += targetBytes(target, request.size);
    for (const Texture& texture : pack.textures)
        bytes += 4 * pngHeader(texture.file->text()).area();
    return bytes + (request.keepPassImages ? 4 * screen * pack.passes.size() : 0);
}

FrameInputs inputsFor(const RenderPlan& plan, const RenderRequest& request, const SceneChoice& scene,
                      std::size_t frame) {
    const bool shadows = plan.uses(PlannedImage::ShadowDepth);
    const Conditions conditions = conditionsFor(Overlay(scene.layers), {request.size, request.time, frame, shadows});
    View view = request.input && !plan.uses(PlannedImage::SceneDepth) ? View{} : drawView(conditions);
    return {request.input ? resized(*request.input, request.size) : std::move(view.colour),
            plan.uses(PlannedImage::SceneDepth) ? std::move(view.depth) : std::vector<float>(),
            shadows ? drawShadowMap(conditions) : std::vector<float>(),
            plan.uses(PlannedImage::LightVolume) ? drawLightVolume(conditions) : Image(),
            builtinsBytes(conditions),
            globalsBytes(conditions)};
}

} // namespace

void Renderer::send(std::string_view message) {
    if (VPFX_RENDER == 0)
        throw Failure("this vpfx-lint was built without rendering. Build it with -DVPFX_RENDER=ON");
    if (!worker_)
        worker_ = std::make_unique<Worker>(program_, std::string(renderWorkerRole));
    worker_->channel().send(message);
}

std::optional<RenderReply> Renderer::await(Rendering& result, double timeout) {
    for (std::size_t pass = npos;;) {
        const std::optional<std::string> message = worker_->channel().receive();
        if (!message) {
            const bool late = std::exchange(worker_, nullptr)->end() == WorkerEnd::OutOfTime;
            if (result.device.empty())
                throw Failure("the Vulkan driver {} while starting. Update it, or choose another with --device",
                              late ? "hung" : "crashed");
            result.failure = {late ? RenderFailure::OutOfTime : RenderFailure::Crashed, fmt::format("{:g} s", timeout),
                              pass};
            return std::nullopt;
        }
        auto reply = decode<RenderReply>(*message);
        switch (reply.kind) {
        case RenderReply::Unavailable: worker_.reset(); throw Failure("{}", reply.text);
        case RenderReply::Device:
            sawDevice_ = true;
            result.device = reply.text;
            result.lacks = reply.lacks;
            break;
        case RenderReply::Working: pass = reply.pass; break;
        case RenderReply::Refused:
            worker_.reset();
            result.failure = {RenderFailure::Refused, reply.text, pass};
            return std::nullopt;
        default: return reply;
        }
    }
}

void Renderer::requireDevice(const std::string& device) {
    if (sawDevice_)
        return;
    RenderPlan nothing;
    nothing.device = device;
    send(encode(nothing));
    Rendering ignored;
    await(ignored, 0);
}

Rendering Renderer::render(const LinkedPack& linked, const Limits& limits, const RenderRequest& request) {
    const Pack& pack = linked.pack;
    Rendering result;
    result.size = request.size;
    for (const Target& target : pack.targets)
        result.targetBytes += targetBytes(target, request.size);
    if (const std::size_t bytes = bytesToRender(pack, request); bytes > limits.renderMegabytes * megabyte) {
        result.limit =
            LimitHit{&Limits::renderMegabytes, fmt::format("rendering this at {}x{} would take {} MB",
                                                           request.size.width, request.size.height, bytes / megabyte)};
        return result;
    }
    RenderPlan plan = planRender(linked, request.size);
    plan.device = request.device;
    plan.timeout = request.timeout;
    plan.keepPassImages = request.keepPassImages;
    if (anyOf(plan.passes, [](const PlannedPass& pass) { return pass.canDiscard; })) {
        const CompileTicket solid =
            compiler_.submit({Stage::Fragment, "#version 150\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n",
                              limits.compileSeconds, limits.compileMegabytes, pack.profile.compilerLimits});
        plan.solidFragment = solid.result().spirv;
    }
    send(encode(plan));

    for (std::size_t count = 0; count < request.scenes.size() * request.frames; ++count) {
        const SceneChoice& scene = request.scenes[count / request.frames];
        FrameInputs inputs =
            inputsFor(plan, request, scene, count % request.frames); // while the worker builds pipelines
        if (count == 0 && !await(result, request.timeout))
            break;
        send(encode(inputs));
        std::optional<RenderReply> reply = await(result, request.timeout);
        if (!reply)
            break;
        if (!result.frames.empty())
            for (PassOutcome& outcome : result.frames.back().passes)
                outcome.image = {};
        reply->frame.scene = scene.name;
        reply->frame.before = std::move(inputs.colour);
        result.frames.push_back(std::move(reply->frame));
    }
    if (worker_)
        send("");
    return result;
}

} // namespace vpfx
