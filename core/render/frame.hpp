#pragma once

#include "core/archive/limits.hpp"
#include "core/image/png.hpp"
#include "core/image/size.hpp"
#include "core/profile/image_kind.hpp"
#include "core/render/cost.hpp"
#include "core/render/estimate.hpp"
#include "core/render/pixel.hpp"

namespace vpfx {

// What came of rendering a pack, as plain data for the rules and the report.

/// What one pass has at the spot that was asked about.
struct Picked {
    Pixel pixel;
    std::array<std::uint8_t, 4> colour{};
    bool isStriped = false;
    std::optional<Pixel> nearestFault{}; ///< If this pass runs a marked site: the nearest pixel that it spoils.
};

struct PassOutcome {
    Size size;
    std::size_t notFinite = 0;    ///< Pixels that hold NaN or infinity.
    std::uint32_t notFiniteX = 0; ///< One of them, counted from the top left.
    std::uint32_t notFiniteY = 0;
    std::size_t leftUndefined = 0; ///< For a custom target's first pass: pixels that no pass writes before it is read.
    std::size_t missed = 0;        ///< Pixels that the triangle does not cover.
    double gpuSeconds = -1;        ///< Negative if the device has no timestamps.
    Image image{};                 ///< Kept only when asked for.
    Picked picked{};

    void fields(auto& io) {
        io(size, notFinite, notFiniteX, notFiniteY, leftUndefined, missed, gpuSeconds, image, picked);
    }
};

struct Frame {
    std::string scene;
    Image before;
    Image after;
    Image depth; ///< As a picture, when asked for and if the pack reads it.
    Image shadow;
    std::vector<PassOutcome> passes;
    std::vector<Cost> costs; ///< When asked for, and as far as the built-in device can run the passes.
    bool flattened = false;  ///< The picture is all `corner`, though the scene is not one colour.
    bool unchanged = false;
    std::array<std::uint8_t, 3> corner{};
    std::size_t marked = 0;        ///< Pixels, of the final picture or else of the last that was kept.
    std::vector<FrameWork> work{}; ///< With the costs: one for each of `estimatedScreens`.

    void fields(auto& io) {
        io(scene, before, after, depth, shadow, passes, costs, flattened, unchanged, corner, marked, work);
    }
};

struct RenderFailure {
    enum Kind { Refused, OutOfTime, OutOfMemory, Crashed };
    Kind kind;
    std::string detail;
    std::size_t pass; ///< npos if it was in none.
};

/// The final picture against a reference.
struct Comparison {
    std::string reference;
    std::string differenceFile;
    Size size;
    Size referenceSize;
    int tolerance = 0;
    int largest = 0;
    std::size_t differing = 0; ///< Pixels past the tolerance.
};

struct RenderResult {
    std::string device;
    std::vector<ImageKind> lacks; ///< The images that the device cannot give.
    Size size;

    std::vector<Frame> frames; ///< Without their pictures, and of a scene only those that show something new.
    std::vector<Unsupported> unsupported;
    std::optional<RenderFailure> failure;
    std::optional<LimitHit> limit;
    std::vector<Comparison> comparisons;
};

} // namespace vpfx
