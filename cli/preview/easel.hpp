#pragma once

#include "cli/preview/edition.hpp"

#include <list>
#include <mutex>

namespace vpfx::preview {

/// One request's turn at the device.
struct Errand {
    Edition edition;
    std::optional<std::size_t> screenshot;
    Cancel abandoned; ///< By the page that asked.
};

/// Shares one renderer among all tabs, and keeps their screenshots. Any thread may use it.
class Easel {
public:
    explicit Easel(Renderer& renderer) : renderer_(renderer) {}

    /// Gives the number by which to ask for it. Those that were not used for longest are forgotten.
    std::size_t addScreenshot(Image picture);

    /// Both throw Failure, or Cancelled if the errand is abandoned or its edition is outdated.
    std::optional<Frame> draw(const Errand& errand, const Drawing& drawing, Rendering& rendering);
    Trace trace(const Errand& errand, const Tracing& tracing);

private:
    struct Screenshot {
        std::size_t number;
        Image picture;
    };

    void run(const Errand& errand, const std::function<void(const Cancel&)>& work);
    void useScreenshot(std::size_t number);

    std::timed_mutex drawing_; ///< For these two.
    Renderer& renderer_;
    std::size_t screenshotInUse_ = 0;

    std::mutex mutex_;                  ///< For the rest.
    std::list<Screenshot> screenshots_; ///< From the last that was used.
    std::size_t screenshotsAdded_ = 0;
};

} // namespace vpfx::preview
