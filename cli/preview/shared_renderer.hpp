#pragma once

#include "cli/preview/revision.hpp"

#include <list>
#include <mutex>

namespace vpfx::preview {

/// What the page wants drawn or traced.
struct RenderRequest {
    Revision revision;
    std::optional<std::size_t> screenshot;
    Cancel abandoned; ///< By the page that asked.
};

/// Shares one renderer among all tabs, and keeps their screenshots. Any thread may use it.
class SharedRenderer {
public:
    explicit SharedRenderer(Renderer& renderer) : renderer_(renderer) {}

    /// Gives the number by which to ask for it, which comes from its pixels. Those that were not used for longest are
    /// forgotten.
    std::size_t addScreenshot(Image picture);

    /// Both throw Failure, or Cancelled if the request is abandoned or its revision is outdated.
    std::optional<Frame> draw(const RenderRequest& renderRequest, const DrawRequest& drawRequest,
                              RenderResult& rendering);
    Trace trace(const RenderRequest& renderRequest, const TraceRequest& traceRequest);

private:
    struct Screenshot {
        std::size_t number;
        Image picture;
    };

    void run(const RenderRequest& renderRequest, const std::function<void(const Cancel&)>& work);
    void useScreenshot(std::size_t number);

    std::timed_mutex drawRequest_; ///< For these two.
    Renderer& renderer_;
    std::size_t screenshotInUse_ = 0;

    std::mutex mutex_;                  ///< For the rest.
    std::list<Screenshot> screenshots_; ///< From the last that was used.
};

} // namespace vpfx::preview
