#pragma once

#include "core/execute/surface.hpp"

namespace vpfx::execute {

/// Between two pictures. Pixels that only the second leaves undefined do not count.
struct Difference {
    /// More than this many levels in some channel is easily seen.
    static constexpr int plainLevels = 4;

    /// One pixel of one of the pictures.
    struct Pixel {
        std::uint32_t texel;
        Surface::Tags tags;
    };

    Difference() = default;
    /// Of two samples.
    Difference(const Surface& before, const Surface& after);
    /// `share` is how much of the screen the pixel stands for, and `place` is where it is, as in `across` and `up`.
    void add(const Pixel& before, const Pixel& after, double share, std::array<double, 2> place);

    /// The share of the screen that is defined in both, and differs by more than so many levels.
    [[nodiscard]] double shareOver(int levels) const;

    double changed = 0;    ///< The share of the screen that differs at all.
    double moved = 0;      ///< The share that differs plainly.
    double meanLevels = 0; ///< Over the whole screen.
    int mostLevels = 0;
    double across = 0; ///< Where that is, from 0 to 1.
    double up = 0;

private:
    std::array<double, 256> definedShares_{}; ///< By the levels that they differ.
};

} // namespace vpfx::execute
