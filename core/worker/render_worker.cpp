#include "core/worker/render_worker.hpp"

#include "core/deep/explore.hpp"
#include "core/deep/sampled_frames.hpp"
#include "core/deep/survey.hpp"
#include "core/deep/workload.hpp"
#include "core/execute/builtin_device.hpp"
#include "core/execute/tracer.hpp"
#include "core/render/protocol.hpp"
#include "core/system/channel.hpp"
#include "core/system/heap.hpp"
#include "core/system/parallel.hpp"
#include "core/system/watchdog.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/vulkan/vulkan_device.hpp"
#include "core/worker/frame_history.hpp"
#include "core/worker/scene_image_cache.hpp"

#include <future>

namespace vpfx {

namespace {

constexpr double secondsToStart = 60; // also for each part of a frame's work that belongs to no pass

bool isOneColour(const Image& image) {
    for (std::size_t at = 0; at < image.pixels.size(); at += 4)
        if (colourDistance(image.pixels.data(), &image.pixels[at]) > 0)
            return false;
    return true;
}

bool looksAlike(const Image& a, const Image& b) {
    for (std::size_t at = 0; at < a.pixels.size(); at += 4)
        if (colourDistance(&a.pixels[at], &b.pixels[at]) > 0)
            return false;
    return true;
}

class RenderWorker : public WorkerLoop {
public:
    explicit RenderWorker(const Channel& parent) : parent_(parent) {}

    void serve() override {
        try {
            for (std::optional<std::string> kind, value; (kind = parent_.receive()) && (value = parent_.receive());) {
                try {
                    answer(decode<RenderCommand>(*kind), *value);
                } catch (const execute::CannotRun& lack) {
                    reply({.kind = RenderReply::CannotRun, .unsupported = lack.what});
                }
                watchdog_.disarm();
            }
            return;
        } catch (const Failure& failure) {
            reply({RenderReply::Unavailable, failure.what()});
        } catch (const std::exception& refusal) {
            reply({RenderReply::Refused, refusal.what()});
        }
        std::_Exit(0); // the parent starts another
    }

private:
    /// The clock stops while the parent is busy: sending may wait for it.
    void reply(const RenderReply& message) {
        watchdog_.stopClock();
        parent_.send(encode(message));
    }

    void finish(std::string_view result) {
        reply({RenderReply::Done});
        parent_.send(result);
    }

    void answer(RenderCommand request, const std::string& value) {
        switch (request) {
        case RenderCommand::Load: return load(decode<RenderPlan>(value));
        case RenderCommand::Screenshot: history_.clear(); return sceneImages_.setScreenshot(decode<Image>(value));
        case RenderCommand::Open: return finish(open(decode<DeviceRequest>(value)));
        case RenderCommand::Draw: return finish(encode(draw(decode<DrawRequest>(value))));
        case RenderCommand::Explore: return finish(encode(explore(decode<DeepRequest>(value))));
        case RenderCommand::Count: return finish(encode(count(decode<Shot>(value))));
        case RenderCommand::Trace: return finish(encode(trace(decode<TraceRequest>(value))));
        }
    }

    void boundBuiltinRun(double secondsSpent = 0) {
        const double secondsLeft = static_cast<double>(plan_->limits.deepSeconds) - secondsSpent;
        watchdog_.allowSeconds(Watchdog::Clock::Processor, secondsLeft);
        watchdog_.allowMoreBytes(plan_->limits.deviceMegabytes * megabyte);
    }

    DeepResult explore(const DeepRequest& wanted) {
        const double start = processorSeconds();
        boundBuiltinRun(wanted.secondsSpent);
        // Not `reply`: this clock counts the processor's time, and must go on.
        const auto progress = [&](double share) {
            parent_.send(encode(RenderReply{.kind = RenderReply::Advanced, .share = share}));
        };
        DeepResult found = execute::explore(builtin_.compile(plan_), wanted, surveyed_, progress);
        found.seconds = processorSeconds() - start;
        return found;
    }

    std::string open(const DeviceRequest& opening) {
        parent_.widenOutput();
        growHeapInHugePages();
        if (opening.device == builtinDevice)
            return builtin_.name();
#if VPFX_RENDER
        watchdog_.allowSeconds(Watchdog::Clock::Wall, secondsToStart);
        vulkan_ = openVulkanDevice(opening);
        return vulkan_->name();
#else
        throw Failure(
            "this vpfx-lint was built without Vulkan. Use `--device builtin`, or build it with -DVPFX_RENDER=ON");
#endif
    }

    void load(RenderPlan plan) {
        for (PlannedImage& image : plan.images) {
            if (image.kind != ImageKind::Texture)
                continue;
            const PlannedImage* known =
                plan_ ? findIf(plan_->images, [&](const PlannedImage& old) { return old.png == image.png; }) : nullptr;
            image.texture = known ? known->texture
                                  : std::make_shared<const Image>(
                                        decodePng(image.png, Pixels::Keep).image); // linting has bounded its size
            if (Size{image.texture->width, image.texture->height} != image.fixedSize)
                throw DeviceRefusal("a texture could not be decoded");
        }
        plan_ = std::make_shared<const RenderPlan>(std::move(plan));
    }

    /// One for each of `estimatedScreens`.
    std::vector<FrameWork> count(const Shot& shot) {
        boundBuiltinRun();
        const execute::Compiled& compiled = builtin_.compile(plan_);
        std::vector<FrameWork> work(estimatedScreens.size());
        inParallel(work.size(), [&](std::size_t screen) {
            Shot onScreen = shot;
            onScreen.size = estimatedScreens.at(screen).size;
            work[screen] = execute::countWork(compiled, execute::shotToSample(onScreen, *plan_));
        });
        return work;
    }

    void addCosts(const Shot& shot, Frame& frame) {
        frame.work = count(shot);
        frame.costs = execute::Survey(builtin_.compile(plan_), execute::shotToSample(shot, *plan_), {}).costs;
    }

    KeptImages& earlierFramesOf(const DrawRequest& drawRequest, RenderDevice& device,
                                const RenderDevice::Progress& progress) {
        return history_.imagesFor(plan_, drawRequest, [&](const Shot& shot, KeptImages& kept) {
            const DrawRequest warmUp{.shot = shot,
                                     .after = false,
                                     .marks = drawRequest.marks,
                                     .marked = drawRequest.marked,
                                     .isWarmUp = true};
            progress(npos);
            const SceneValues conditions = sceneValuesOf(shot, *plan_);
            device.draw(sceneImages_.update(*plan_, shot, conditions), Uniforms(conditions), kept, warmUp, progress);
        });
    }

    Trace trace(const TraceRequest& wanted) {
        boundBuiltinRun();
        const execute::Compiled& compiled = builtin_.compile(plan_);
        const auto traceWith = [&](const KeptImages* kept) {
            return execute::trace(compiled, wanted, sceneImages_.screenshotFor(wanted.shot), kept);
        };
        const std::optional<KeptImages> played =
            wanted.playback ? history_.playedIn(*wanted.playback, *plan_, wanted.shot.size) : std::nullopt;
        try {
            return traceWith(played ? &*played : nullptr);
        } catch (const execute::SpreadsTooFar&) {
            const DrawRequest wholeFrames{.shot = wanted.shot, .marks = true};
            builtin_.prepare(plan_, wholeFrames, [](std::size_t) {});
            return traceWith(&earlierFramesOf(wholeFrames, builtin_, [](std::size_t) {}));
        }
    }

    Frame draw(const DrawRequest& drawRequest) {
        RenderDevice& device = vulkan_ && !drawRequest.marks ? *vulkan_ : builtin_;
        const RenderDevice::Progress progress = [&](std::size_t pass) {
            reply({RenderReply::Working, "", pass});
            watchdog_.allowSeconds(Watchdog::Clock::Wall, pass == npos ? secondsToStart : drawRequest.timeout);
        };
        reply({.kind = RenderReply::Lacking, .lacks = device.lacks(*plan_, drawRequest.shot.size)});
        watchdog_.allowMoreBytes((plan_->limits.renderMegabytes + plan_->limits.deviceMegabytes) * megabyte);
        progress(npos);
        const SceneValues conditions = sceneValuesOf(drawRequest.shot, *plan_);
        const auto drawScene = [&] { return &sceneImages_.update(*plan_, drawRequest.shot, conditions); };
        auto drawn = inBackground(drawScene);
        device.prepare(plan_, drawRequest, progress);
        progress(npos);
        drawn.get();
        KeptImages& kept = earlierFramesOf(drawRequest, device, progress);
        progress(npos);
        const SceneImages& sceneImages = *drawScene(); // again, if a warm-up has drawn other moments
        Frame frame = device.draw(sceneImages, Uniforms(conditions), kept, drawRequest, progress);
        progress(npos);

        frame.scene = drawRequest.shot.name;
        if (drawRequest.checks) {
            // Fog can rightly hide all of the sky.
            const bool isAllSky = !drawRequest.shot.onScreenshot && allOf(sceneImages.view.depth, [&](float depth) {
                return depth == sceneImages.depthOfSky;
            });
            frame.flattened = isOneColour(frame.after) && !isOneColour(sceneImages.view.colour) && !isAllSky;
            frame.unchanged = looksAlike(sceneImages.view.colour, frame.after);
            std::copy_n(frame.after.pixels.begin(), frame.corner.size(), frame.corner.begin());
        }
        if (drawRequest.costs)
            addCosts(drawRequest.shot, frame);
        if (drawRequest.before)
            frame.before = asAskedFor(sceneImages.view.colour, drawRequest);
        if (drawRequest.inputs && plan_->uses(ImageKind::SceneDepth))
            frame.depth = asAskedFor(depthPicture(sceneImages.view.depth, conditions), drawRequest);
        if (drawRequest.inputs && plan_->uses(ImageKind::ShadowDepth))
            frame.shadow = asAskedFor(shadowPicture(sceneImages.shadow), drawRequest);
        return frame;
    }

    const Channel& parent_;
    Watchdog watchdog_;
    const std::future<void> world_ = inBackground([] { World::get(); });
    std::shared_ptr<const RenderPlan> plan_;
    SceneImageCache sceneImages_;
    FrameHistory history_;
    execute::BuiltinDevice builtin_;
    execute::SurveyCache surveyed_;
    std::unique_ptr<RenderDevice> vulkan_;
};

} // namespace

std::unique_ptr<WorkerLoop> renderServer(const Channel& parent) {
    return std::make_unique<RenderWorker>(parent);
}

} // namespace vpfx
