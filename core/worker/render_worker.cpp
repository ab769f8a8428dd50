#include "core/worker/render_worker.hpp"

#include "core/deep/explore.hpp"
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
#include "core/worker/scenery_cache.hpp"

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

class RenderWorker : public Server {
public:
    explicit RenderWorker(const Channel& parent) : parent_(parent) {}

    void serve() override {
        try {
            for (std::optional<std::string> kind, value; (kind = parent_.receive()) && (value = parent_.receive());) {
                try {
                    answer(decode<Request>(*kind), *value);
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

    void answer(Request request, const std::string& value) {
        switch (request) {
        case Request::Load: return load(decode<RenderPlan>(value));
        case Request::Screenshot: return scenery_.setScreenshot(decode<Image>(value));
        case Request::Open: return finish(open(decode<Opening>(value)));
        case Request::Draw: return finish(encode(draw(decode<Drawing>(value))));
        case Request::Explore: return finish(encode(explore(decode<Exploring>(value))));
        case Request::Count: return finish(encode(count(decode<Shot>(value))));
        case Request::Trace: {
            boundBuiltinRun();
            const auto tracing = decode<Tracing>(value);
            return finish(encode(trace(builtin_.compile(plan_), tracing, scenery_.screenshotFor(tracing.shot))));
        }
        }
    }

    void boundBuiltinRun(double secondsSpent = 0) {
        const double secondsLeft = static_cast<double>(plan_->limits.deepSeconds) - secondsSpent;
        watchdog_.allowSeconds(Watchdog::Clock::Processor, secondsLeft);
        watchdog_.allowMoreBytes(plan_->limits.deviceMegabytes * megabyte);
    }

    Exploration explore(const Exploring& wanted) {
        const double start = processorSeconds();
        boundBuiltinRun(wanted.secondsSpent);
        // Not `reply`: this clock counts the processor's time, and must go on.
        const auto progress = [&](double share) {
            parent_.send(encode(RenderReply{.kind = RenderReply::Advanced, .share = share}));
        };
        Exploration found = execute::explore(builtin_.compile(plan_), wanted, surveyed_, progress);
        found.seconds = processorSeconds() - start;
        return found;
    }

    std::string open(const Opening& opening) {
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
            work[screen] = execute::countWork(compiled, onScreen);
        });
        return work;
    }

    void addCosts(const Shot& shot, Frame& frame) {
        frame.work = count(shot);
        frame.costs = execute::Survey(builtin_.compile(plan_), shot, {}).costs;
    }

    Frame draw(const Drawing& drawing) {
        Drawer& device = vulkan_ && !drawing.marks ? *vulkan_ : builtin_;
        const Drawer::Progress progress = [&](std::size_t pass) {
            reply({RenderReply::Working, "", pass});
            watchdog_.allowSeconds(Watchdog::Clock::Wall, pass == npos ? secondsToStart : drawing.timeout);
        };
        reply({.kind = RenderReply::Lacking, .lacks = device.lacks(*plan_, drawing.shot.size)});
        watchdog_.allowMoreBytes((plan_->limits.renderMegabytes + plan_->limits.deviceMegabytes) * megabyte);
        progress(npos);
        const Conditions conditions = conditionsOf(drawing.shot, *plan_);
        auto drawn = meanwhile([&] { return &scenery_.update(*plan_, drawing.shot, conditions); });
        device.prepare(plan_, drawing, progress);
        progress(npos);
        const Scenery& scenery = *drawn.get();
        Frame frame = device.draw(scenery, Uniforms(conditions), drawing, progress);
        progress(npos);

        frame.scene = drawing.shot.name;
        if (drawing.checks) {
            // Fog can rightly hide all of the sky.
            const bool isAllSky =
                !drawing.shot.onScreenshot && allOf(scenery.view.depth, [](float depth) { return depth == 0; });
            frame.flattened = isOneColour(frame.after) && !isOneColour(scenery.view.colour) && !isAllSky;
            frame.unchanged = looksAlike(scenery.view.colour, frame.after);
            std::copy_n(frame.after.pixels.begin(), frame.corner.size(), frame.corner.begin());
        }
        if (drawing.costs)
            addCosts(drawing.shot, frame);
        if (drawing.before)
            frame.before = asAskedFor(scenery.view.colour, drawing);
        if (drawing.inputs && plan_->uses(ImageKind::SceneDepth))
            frame.depth = asAskedFor(depthPicture(scenery.view.depth, conditions), drawing);
        if (drawing.inputs && plan_->uses(ImageKind::ShadowDepth))
            frame.shadow = asAskedFor(shadowPicture(scenery.shadow), drawing);
        return frame;
    }

    const Channel& parent_;
    Watchdog watchdog_;
    const std::future<void> world_ = meanwhile([] { World::get(); });
    std::shared_ptr<const RenderPlan> plan_;
    SceneryCache scenery_;
    execute::BuiltinDevice builtin_;
    execute::SurveyMemory surveyed_;
    std::unique_ptr<Drawer> vulkan_;
};

} // namespace

std::unique_ptr<Server> renderServer(const Channel& parent) {
    return std::make_unique<RenderWorker>(parent);
}

} // namespace vpfx
