#include "cli/preview/shared_renderer.hpp"

#include "core/system/wire.hpp"
#include "core/text/failure.hpp"

#include <future>

namespace vpfx::preview {

namespace {

constexpr std::size_t mostScreenshots = 16;
constexpr std::size_t mostScreenshotBytes = 512 * megabyte;
constexpr std::chrono::milliseconds glance(20);
/// Stopping work costs the worker, with its device and its scene. So work that nobody wants may end by itself first.
constexpr std::chrono::milliseconds grace(1500);

bool isUnwanted(const RenderRequest& renderRequest) {
    return renderRequest.abandoned.requested() || renderRequest.revision.outdated.requested();
}

} // namespace

std::size_t SharedRenderer::addScreenshot(Image picture) {
    constexpr Hash numbers = 1'000'000'000;
    const auto number = static_cast<std::size_t>(hashOf(picture) % numbers) + 1;
    const std::lock_guard lock(mutex_);
    screenshots_.remove_if([&](const Screenshot& one) { return one.number == number; });
    screenshots_.push_front({number, std::move(picture)});
    std::size_t count = 0;
    std::size_t bytes = 0;
    screenshots_.remove_if([&](const Screenshot& one) {
        bytes += one.picture.pixels.size();
        return ++count > 1 && (count > mostScreenshots || bytes > mostScreenshotBytes);
    });
    return number;
}

void SharedRenderer::useScreenshot(std::size_t number) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(screenshots_, number, &Screenshot::number);
    if (found == screenshots_.end())
        throw Failure("newer screenshots have taken this one's place. Drop it on the page again");
    screenshots_.splice(screenshots_.begin(), screenshots_, found);
    if (std::exchange(screenshotInUse_, number) != number)
        renderer_.setScreenshot(found->picture);
}

void SharedRenderer::run(const RenderRequest& renderRequest, const std::function<void(const Cancel&)>& work) {
    std::unique_lock lock(drawRequest_, std::defer_lock);
    // By the system's clock, since ThreadSanitizer does not see a wait by the steady one.
    while (!isUnwanted(renderRequest) && !lock.try_lock_until(std::chrono::system_clock::now() + glance)) {
    }
    if (isUnwanted(renderRequest))
        throw Cancelled{};
    if (renderRequest.screenshot)
        useScreenshot(*renderRequest.screenshot);

    if (!hasThreads()) // the page allows the grace there
        return work(renderRequest.abandoned);

    const Cancel stop;
    std::future<void> observer;
    std::promise<void> ended; // it goes before the watcher, and so wakes it
    observer = std::async(std::launch::async, [&, end = ended.get_future()] {
        for (auto wait = grace; end.wait_for(wait) == std::future_status::timeout; wait = glance)
            if (isUnwanted(renderRequest))
                return stop.request();
    });
    work(stop);
}

std::optional<Frame> SharedRenderer::draw(const RenderRequest& renderRequest, const DrawRequest& drawRequest,
                                          RenderResult& rendering) {
    std::optional<Frame> frame;
    run(renderRequest,
        [&](const Cancel& stop) { frame = renderer_.draw(renderRequest.revision.plan, drawRequest, rendering, stop); });
    return frame;
}

Trace SharedRenderer::trace(const RenderRequest& renderRequest, const TraceRequest& traceRequest) {
    Trace trace;
    run(renderRequest,
        [&](const Cancel& stop) { trace = renderer_.trace(renderRequest.revision.plan, traceRequest, stop); });
    return trace;
}

} // namespace vpfx::preview
