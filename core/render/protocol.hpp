#pragma once

#include "core/render/frame.hpp"
#include "core/render/requests.hpp"
#include "core/render/trace.hpp"

namespace vpfx {

// Each request is two messages: its kind, and then its value. All but Load and Screenshot are answered.

inline constexpr std::string_view renderWorkerRole = "--internal-render-worker";
inline constexpr std::string_view builtinDevice = "builtin";

enum class RenderCommand : char { Load, Screenshot, Open, Draw, Explore, Count, Trace };

struct DeviceRequest {
    std::string device;
    std::uint32_t features = 0;

    bool operator==(const DeviceRequest&) const = default;
    void fields(auto& io) { io(device, features); }
};

/// A Done is followed by a message that holds the result: the device's name, a Frame, a DeepResult, the counted
/// work or a Trace.
struct RenderReply {
    enum Kind {
        Working,     ///< On `pass`, so that a crash can be blamed on it.
        Advanced,    ///< `--deep` has done `share` of its work.
        Lacking,     ///< The images in `lacks`.
        Unavailable, ///< No Vulkan, or no such device. `text` says what to do.
        Refused,     ///< `text` says why. The worker then ends.
        CannotRun,   ///< The built-in device lacks `unsupported`.
        Done,
    };
    Kind kind = Done;
    std::string text{};
    std::size_t pass = 0;
    std::vector<ImageKind> lacks{};
    Unsupported unsupported{};
    double share = 0;

    void fields(auto& io) { io(kind, text, pass, lacks, unsupported, share); }
};

} // namespace vpfx
