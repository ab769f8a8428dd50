#include "cli/preview/easel.hpp"

#include "core/text/failure.hpp"

#include <future>

namespace vpfx::preview {

namespace {

constexpr std::size_t mostScreenshots = 16;
constexpr std::size_t mostScreenshotBytes = 512 * megabyte;
constexpr std::chrono::milliseconds glance(20);
/// Stopping work costs the worker, with its device and its scene. So work that nobody wants may end by itself first.
constexpr std::chrono::milliseconds grace(1500);

bool isUnwanted(const Errand& errand) {
    return errand.abandoned.requested() || errand.edition.outdated.requested();
}

} // namespace

std::size_t Easel::addScreenshot(Image picture) {
    const std::lock_guard lock(mutex_);
    screenshots_.push_front({++screenshotsAdded_, std::move(picture)});
    std::size_t count = 0;
    std::size_t bytes = 0;
    screenshots_.remove_if([&](const Screenshot& one) {
        bytes += one.picture.pixels.size();
        return ++count > 1 && (count > mostScreenshots || bytes > mostScreenshotBytes);
    });
    return screenshotsAdded_;
}

void Easel::useScreenshot(std::size_t number) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find(screenshots_, number, &Screenshot::number);
    if (found == screenshots_.end())
        throw Failure("newer screenshots have taken this one's place. Drop it on the page again");
    screenshots_.splice(screenshots_.begin(), screenshots_, found);
    if (std::exchange(screenshotInUse_, number) != number)
        renderer_.setScreenshot(found->picture);
}

void Easel::run(const Errand& errand, const std::function<void(const Cancel&)>& work) {
    std::unique_lock lock(drawing_, std::defer_lock);
    // By the system's clock, since ThreadSanitizer does not see a wait by the steady one.
    while (!isUnwanted(errand) && !lock.try_lock_until(std::chrono::system_clock::now() + glance)) {
    }
    if (isUnwanted(errand))
        throw Cancelled{};
    if (errand.screenshot)
        useScreenshot(*errand.screenshot);

    if (!hasThreads()) // the page allows the grace there
        return work(errand.abandoned);

    const Cancel stop;
    std::future<void> watcher;
    std::promise<void> ended; // it goes before the watcher, and so wakes it
    watcher = std::async(std::launch::async, [&, end = ended.get_future()] {
        for (auto wait = grace; end.wait_for(wait) == std::future_status::timeout; wait = glance)
            if (isUnwanted(errand))
                return stop.request();
    });
    work(stop);
}

std::optional<Frame> Easel::draw(const Errand& errand, const Drawing& drawing, Rendering& rendering) {
    std::optional<Frame> frame;
    run(errand, [&](const Cancel& stop) { frame = renderer_.draw(errand.edition.plan, drawing, rendering, stop); });
    return frame;
}

Trace Easel::trace(const Errand& errand, const Tracing& tracing) {
    Trace trace;
    run(errand, [&](const Cancel& stop) { trace = renderer_.trace(errand.edition.plan, tracing, stop); });
    return trace;
}

} // namespace vpfx::preview
