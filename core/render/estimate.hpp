#pragma once

#include "core/image/size.hpp"
#include "core/render/site.hpp"

#include <array>
#include <string_view>
#include <vector>

namespace vpfx {

// How long a frame may take on players' GPUs, from the work that the built-in device counted and the GPUs' published
// peak rates. docs/frame-time.md gives the method.

/// For a whole frame. An operation is what one of a GPU's lanes does in one cycle.
struct Work {
    double fewestOperations = 0; ///< If the driver fuses all products with sums, and hoists all that no pixel changes.
    double mostOperations = 0;   ///< If it does neither.
    double reads = 0;
    double bytes = 0; ///< To and from memory.

    Work& operator+=(const Work& more);
};

struct SiteWork {
    Site site;
    Work work;
};

struct PassWork {
    Work all;
    std::vector<SiteWork> sites; ///< Without their bytes.

    void fields(auto& io) { io(all, sites); }
};

/// One for each pass, up to the first that the built-in device could not run to its end.
using FrameWork = std::vector<PassWork>;

struct EstimatedScreen {
    std::string_view name;
    Size size;
};
inline constexpr auto estimatedScreens =
    std::to_array<EstimatedScreen>({{"1080p", {1920, 1080}}, {"4K", {3840, 2160}}});

struct Gpu {
    std::string_view name;
    double lanes;
    double textureUnits;
    double gigahertz;
    double gigabytesASecond;
};
/// From the slowest.
inline constexpr auto estimatedGpus = std::to_array<Gpu>({{"Intel Iris Xe (integrated)", 768, 48, 1.3, 51.2},
                                                          {"GeForce GTX 1650", 896, 56, 1.665, 128},
                                                          {"GeForce RTX 4070", 5888, 184, 2.475, 504}});

struct TimeRange {
    double lowMs = 0;
    double highMs = 0;
};

/// Of one pass.
TimeRange estimateTime(const Work& work, const Gpu& gpu);
TimeRange estimateTime(const FrameWork& frame, const Gpu& gpu);
/// For weighing lines against each other: the milliseconds that a GPU's lanes and its texture units are busy, added up.
double busyTime(const Work& work, const Gpu& gpu);

} // namespace vpfx
