#include "core/render/renderer.hpp"

#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <cstdlib>
#include <utility>

namespace vpfx {

namespace {

/// The images that drawing needs, and the pictures that are kept of it.
std::uint64_t bytesToDraw(const EncodedPlan& pack, const DrawRequest& drawRequest) {
    constexpr std::uint64_t workingBytes = 24; // a pixel of the scene, its depth, the screen and copies
    constexpr std::uint64_t probeBytes = 32;   // the checks' floats, or the screen's tags
    const Size screen = drawRequest.shot.size;
    constexpr std::uint64_t texelBytes = 4;
    constexpr std::uint64_t taggedTexelBytes = 20;
    std::uint64_t bytes = screen.area() * (workingBytes + (drawRequest.checks || drawRequest.marks ? probeBytes : 0));
    const auto copiesOf = [](const PlannedImage& image) { return image.framesBack > 0 ? image.framesBack + 2 : 1; };
    for (const PlannedImage& image : pack.images)
        bytes += std::uint64_t{image.sizeOn(screen).area()} * copiesOf(image) *
                 (drawRequest.marks && image.kind == ImageKind::Target ? taggedTexelBytes : texelBytes);
    for (std::size_t pass = 0; pass < pack.outputs.size() && drawRequest.thumbnail == 0; ++pass)
        bytes += drawRequest.keeps(pass) ? texelBytes * pack.images[pack.outputs[pass]].sizeOn(screen).area() : 0;
    return bytes;
}

/// Whether the R rules would say the same of both.
bool judgedAlike(const Frame& a, const Frame& b) {
    const auto faults = [](const PassOutcome& pass) {
        return std::tuple(pass.notFinite > 0, pass.leftUndefined > 0, pass.missed > 0);
    };
    return a.scene == b.scene && a.flattened == b.flattened && a.unchanged == b.unchanged &&
           std::ranges::equal(a.passes, b.passes, {}, faults, faults);
}

Frame withoutPictures(const Frame& frame) {
    Frame bare{frame.scene, {}, {}, {}, {}, {}, frame.costs, frame.flattened, frame.unchanged, frame.corner};
    bare.work = frame.work;
    for (const PassOutcome& pass : frame.passes)
        bare.passes.push_back({pass.size, pass.notFinite, pass.notFiniteX, pass.notFiniteY, pass.leftUndefined,
                               pass.missed, pass.gpuSeconds});
    return bare;
}

RenderFailure::Kind failureOf(WorkerEnd end) {
    switch (end) {
    case WorkerEnd::OutOfTime: return RenderFailure::OutOfTime;
    case WorkerEnd::OutOfMemory: return RenderFailure::OutOfMemory;
    case WorkerEnd::Crashed: break;
    }
    return RenderFailure::Crashed;
}

std::string reasonFor(const RenderFailure& failure) {
    switch (failure.kind) {
    case RenderFailure::Refused: return failure.detail;
    case RenderFailure::OutOfTime: return "it takes longer than `deep-seconds`";
    case RenderFailure::OutOfMemory: return "it takes more memory than `device-megabytes`";
    case RenderFailure::Crashed: break;
    }
    return "the built-in device crashed";
}

} // namespace

void Renderer::warmUp() {
    if (!connection_)
        connection_ = std::make_unique<Connection>(program_);
}

void Renderer::send(RenderCommand request, std::string_view value) {
    warmUp();
    connection_->worker.channel().send(encode(request));
    connection_->worker.channel().send(value);
}

std::optional<std::string> Renderer::receive(const Cancel& cancel) {
    std::optional<std::string> message;
    {
        const Cancel::Listener interrupt(cancel, [this] { connection_->worker.kill(); });
        message = connection_->worker.channel().receive();
    }
    if (cancel.requested()) {
        connection_.reset();
        throw Cancelled{};
    }
    return message;
}

std::optional<std::string> Renderer::await(RenderResult& rendering, const Cancel& cancel, const Progress& progress) {
    std::size_t pass = npos;
    while (const std::optional<std::string> message = receive(cancel)) {
        const auto reply = decode<RenderReply>(*message);
        switch (reply.kind) {
        case RenderReply::Working: pass = reply.pass; break;
        case RenderReply::Advanced: progress(reply.share); break;
        case RenderReply::Lacking: rendering.lacks = reply.lacks; break;
        case RenderReply::Unavailable: connection_.reset(); throw Failure("{}", reply.text);
        case RenderReply::Refused:
            connection_.reset();
            rendering.failure = {RenderFailure::Refused, reply.text, pass};
            return std::nullopt;
        case RenderReply::CannotRun: rendering.unsupported = {reply.unsupported}; return std::nullopt;
        case RenderReply::Done:
            if (std::optional<std::string> result = receive(cancel))
                return result;
        }
    }
    rendering.failure = {failureOf(std::exchange(connection_, nullptr)->worker.end()), "", pass};
    return std::nullopt;
}

void Renderer::openFor(std::uint32_t features) {
    const DeviceRequest wanted{device_, device_ == builtinDevice ? 0 : features};
    if (connection_ && connection_->opened == wanted)
        return;
    if (connection_ && connection_->opened) // a device's features are fixed when it is opened
        connection_.reset();
    send(RenderCommand::Open, encode(wanted));
    RenderResult outcome;
    const std::optional<std::string> name = await(outcome);
    if (!name)
        throw Failure("the Vulkan driver {} while starting. Update it, or choose another with --device, such as "
                      "`--device builtin`",
                      outcome.failure && outcome.failure->kind == RenderFailure::OutOfTime ? "hung" : "crashed");
    deviceName_ = *name;
    connection_->opened = wanted;
}

void Renderer::open(const std::string& device) {
    device_ = device;
    openFor(0);
}

DeviceKind Renderer::deviceKind() const {
    const bool isProcessor = deviceName_ == builtinDevice || contains(deviceName_, "llvmpipe");
    return isProcessor && !std::getenv("VPFX_CHECK_FIRST") ? DeviceKind::Processor : DeviceKind::Gpu;
}

EncodedPlanPointer planFor(const LinkedPack& linked, const Limits& limits, CompileService& compiler,
                           const Cancel& cancel) {
    RenderPlan plan = planRender(linked, limits, compiler, cancel);
    const bool readsEarlierFrames = plan.readsEarlierFrames();
    EncodedPlan drawable{encode(plan), plan.features, std::move(plan.images), {}, limits, readsEarlierFrames};
    for (PlannedImage& image : drawable.images)
        image.png = {};
    for (const PlannedPass& pass : plan.passes)
        drawable.outputs.push_back(pass.output);
    return std::make_shared<const EncodedPlan>(std::move(drawable));
}

void Renderer::setScreenshot(const Image& picture) {
    screenshot_ = encode(picture);
    if (connection_)
        connection_->hasScreenshot = false;
}

void Renderer::load(const EncodedPlanPointer& pack) {
    warmUp();
    if (std::exchange(connection_->loaded, pack) != pack)
        send(RenderCommand::Load, pack->bytes);
    if (!screenshot_.empty() && !std::exchange(connection_->hasScreenshot, true))
        send(RenderCommand::Screenshot, screenshot_);
}

std::optional<Frame> Renderer::draw(const EncodedPlanPointer& pack, const DrawRequest& drawRequest,
                                    RenderResult& rendering, const Cancel& cancel) {
    const Size size = drawRequest.shot.size;
    if (rendering.frames.empty()) {
        rendering.size = size;
        rendering.device = drawRequest.marks ? builtinDevice : deviceName_;
    }
    if (const std::uint64_t bytes = bytesToDraw(*pack, drawRequest); bytes > pack->limits.renderMegabytes * megabyte) {
        rendering.limit = LimitHit{&Limits::renderMegabytes, fmt::format("rendering this at {}x{} would take {} MB",
                                                                         size.width, size.height, bytes / megabyte)};
        return std::nullopt;
    }
    openFor(pack->features);
    load(pack);
    send(RenderCommand::Draw, encode(drawRequest));
    const std::optional<std::string> result = await(rendering, cancel);
    if (rendering.failure && rendering.failure->kind == RenderFailure::OutOfMemory) {
        rendering.failure.reset();
        rendering.limit = LimitHit{&Limits::deviceMegabytes, "the device ran out of memory on this frame"};
    }
    if (rendering.failure && rendering.failure->kind == RenderFailure::OutOfTime)
        rendering.failure->detail = fmt::format("{:g} s", drawRequest.timeout);
    if (!result)
        return std::nullopt;
    auto frame = decode<Frame>(*result);
    if (!anyOf(rendering.frames, [&](const Frame& earlier) { return judgedAlike(earlier, frame); }))
        rendering.frames.push_back(withoutPictures(frame));
    return frame;
}

DeepResult Renderer::explore(const EncodedPlanPointer& pack, const DeepRequest& wanted, const Progress& progress,
                             const Cancel& cancel) {
    const bool workerIsNew = !connection_;
    load(pack);
    send(RenderCommand::Explore, encode(wanted));
    RenderResult outcome;
    std::optional<std::string> result;
    try {
        result = await(outcome, cancel, progress);
    } catch (...) {
        progress(1);
        throw;
    }
    progress(1);
    if (result)
        return decode<DeepResult>(*result);
    const RenderFailure failure = outcome.failure.value();
    if (failure.kind == RenderFailure::OutOfTime || failure.kind == RenderFailure::OutOfMemory) {
        DeepResult nothing;
        nothing.ending = failure.kind == RenderFailure::OutOfTime ? DeepResult::OutOfTime : DeepResult::OutOfMemory;
        nothing.seconds = failure.kind == RenderFailure::OutOfTime ? static_cast<double>(pack->limits.deepSeconds) : 0;
        return nothing;
    }
    if (!workerIsNew) // one that had been waiting may have died of something else
        return explore(pack, wanted, progress, cancel);
    throw Failure("the pack could not be run: {}. This is a fault in vpfx-lint; please report it with the pack, and "
                  "use --no-deep meanwhile",
                  reasonFor(failure));
}

std::vector<FrameWork> Renderer::count(const EncodedPlanPointer& pack, const Shot& shot, const Cancel& cancel) {
    load(pack);
    send(RenderCommand::Count, encode(shot));
    RenderResult outcome;
    const std::optional<std::string> result = await(outcome, cancel);
    return result ? decode<std::vector<FrameWork>>(*result) : std::vector<FrameWork>();
}

Trace Renderer::trace(const EncodedPlanPointer& pack, const TraceRequest& traceRequest, const Cancel& cancel) {
    load(pack);
    send(RenderCommand::Trace, encode(traceRequest));
    RenderResult outcome;
    if (const std::optional<std::string> result = await(outcome, cancel))
        return decode<Trace>(*result);
    if (outcome.failure)
        throw Failure("the pixel could not be traced: {}. Try an earlier pass with --pass",
                      reasonFor(*outcome.failure));
    Trace nothing;
    nothing.unsupported = outcome.unsupported;
    return nothing;
}

} // namespace vpfx
