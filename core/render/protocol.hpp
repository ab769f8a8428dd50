#pragma once

#include "core/render/plan.hpp"

namespace vpfx {

// The parent sends a RenderPlan, then FrameInputs after each Ready or Drawn, and an empty message to end the pack.

inline constexpr std::string_view renderWorkerRole = "--internal-render-worker";

struct RenderReply {
    enum Kind {
        Unavailable, ///< No Vulkan, or no such device. `text` says what to do.
        Device,      ///< `text` is its name.
        Working,     ///< On `pass`, so that a crash can be laid to it.
        Refused,     ///< `text` says why. The worker then ends.
        Ready,
        Drawn,
    };
    Kind kind = Ready;
    std::string text{};
    std::size_t pass = 0;
    std::vector<std::string> lacks{};
    Frame frame{};

    void fields(auto& io) { io(kind, text, pass, lacks, frame); }
};

/// The worker's `main`. Defined only where rendering is built.
int serveRenders();

} // namespace vpfx
