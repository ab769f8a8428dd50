#pragma once

#include "core/execute/tag.hpp"
#include "core/image/size.hpp"

#include <functional>
#include <unordered_map>
#include <vector>

namespace vpfx::execute {

/// The pairs of pixels along one side of an image that stand for all of it: the two ends, some between, and with
/// eight pairs or more, the middle. The side is cut into stretches of whole 2 by 2 blocks, and one pair of each is
/// taken.
struct SampledAxis {
    /// Says which of the pixels that were taken stands for another. It is small, and has no table and no branch, so
    /// that a loop over it runs in vector registers.
    struct Finder {
        std::int32_t evenStretches = 0;
        float perBlock = 0;                      ///< One over the number of blocks.
        std::array<std::int32_t, 4> otherCuts{}; ///< The blocks at which one of those is cut in two.

        [[nodiscard]] std::uint32_t nearest(std::uint32_t pixel) const {
            const auto block = static_cast<std::int32_t>(pixel / 2);
            auto stretch =
                static_cast<std::int32_t>((static_cast<float>((block + 1) * evenStretches) - 0.5F) * perBlock);
            for (const std::int32_t cut : otherCuts)
                stretch += block >= cut ? 1 : 0;
            return 2 * static_cast<std::uint32_t>(stretch) + pixel % 2;
        }
    };

    SampledAxis() = default;
    /// Each pair are neighbours, at a place in their stretch that `seed` picks.
    static SampledAxis inBlocks(std::uint32_t length, std::uint32_t most, std::uint32_t seed);
    /// Each pair are half their stretch apart. A `shift` of 1 moves each to where the other was.
    static SampledAxis scattered(std::uint32_t length, std::uint32_t most, double shift);

    std::vector<std::uint32_t>
        pixels;                ///< An even and an odd one for each stretch. The last is past the end of an odd length.
    std::vector<float> shares; ///< Of the side, for each of those.
    Finder finder;

private:
    /// For the stretch that begins at a block: how far along it each pixel of its pair is, from 0 to 1.
    using Places = std::function<std::array<double, 2>(int block)>;

    SampledAxis(std::uint32_t length, std::uint32_t most, const Places& placesIn);
};

/// Which pixels of each image are shaded. Their number does not depend on the screen's size.
struct Sample {
    /// Each number is a step down in `sampleSizes`.
    enum Density : std::uint32_t { Dense, Sparse, Small = 3, OneTile = 5 };

    std::uint32_t density = Dense;
    std::uint32_t seed = 0;
    /// Whether a target goes a step down for each halving of its size. That is still a larger share of its pixels than
    /// the screen's is of its own, but a small spot in it is more often missed.
    bool thinsSmallTargets = false;

    /// Single pixels, in place of blocks. In a dense sample, half as many are then in twice as many places, and come
    /// upon a small spot about as often. They have no neighbours for derivatives.
    bool isScattered = false;
    bool isWhole = false; ///< Every pixel, for a small screen.

    static bool isSmall(double scale) { return scale <= 0.5; }
    /// For a target of this scale.
    [[nodiscard]] Sample forScale(double scale) const;
};
inline constexpr auto sampleSizes = std::to_array<Size>({{64, 40}, {32, 24}, {24, 16}, {16, 16}, {16, 8}, {8, 8}});
inline constexpr Size scatteredSampleSize{40, 32};

/// An image on the device, with rows from the bottom. A texel is RGBA8, or a float for depth.
class Surface {
public:
    static constexpr std::uint32_t tileSide = 8;
    using Tags = std::array<std::uint32_t, 4>;
    using Fill = std::function<void(Surface&, std::uint32_t left, std::uint32_t bottom)>;

    /// With all of its texels, which may be another's.
    static Surface whole(Size size, std::uint32_t fill);
    static Surface over(Size size, const void* texels);
    /// With only a sample of them, which stand in for the others.
    static Surface sampled(Size size, Sample sample);
    /// With none, until they are read: then `fill` is asked for their tile. If it throws, it is asked again later.
    static Surface lazy(Size size, Fill fill);

    /// Where a texel is kept.
    std::uint32_t indexOf(std::uint32_t x, std::uint32_t y) {
        if (fill_)
            return tileAt(x, y) + y % tileSide * tileSide + x % tileSide;
        return isSampled() ? rows.finder.nearest(y) * stride() + columns.finder.nearest(x) : y * size.width + x;
    }
    [[nodiscard]] bool isLazy() const { return fill_ != nullptr; }
    [[nodiscard]] bool isSampled() const { return !columns.pixels.empty(); }
    /// The texels that it keeps of each row, unless it is lazy.
    [[nodiscard]] std::uint32_t stride() const {
        return isSampled() ? static_cast<std::uint32_t>(columns.pixels.size()) : size.width;
    }
    [[nodiscard]] const void* data() const { return borrowed_ ? borrowed_ : texels.data(); }
    /// Makes room for a tag beside each texel that it has so far.
    void keepTags() {
        tags.resize(texels.size());
        tainted = true;
    }
    [[nodiscard]] Tags tagsAt(std::uint32_t index) const { return index < tags.size() ? tags[index] : Tags{}; }
    [[nodiscard]] std::uint32_t tagAt(std::uint32_t index, std::size_t channel) const { return tagsAt(index)[channel]; }

    Size size;
    bool isDepth = false;

    bool tainted = false; ///< Whether any tag may be set.
    std::vector<std::uint32_t> texels;
    std::vector<Tags> tags;
    /// What rounding took from each channel of each texel, in 256ths of a level, plus 128. The game keeps no such
    /// thing, so it is empty except while banding is measured.
    std::vector<std::uint32_t> remainders;
    SampledAxis columns;
    SampledAxis rows;

private:
    std::uint32_t tileAt(std::uint32_t x, std::uint32_t y);

    const void* borrowed_ = nullptr;
    Fill fill_;
    /// For each square of tiles that has been read: one more than where each tile begins, and 0 until it is filled.
    static constexpr std::uint32_t tilesInASide = 16;
    std::unordered_map<std::uint32_t, std::array<std::uint32_t, std::size_t{tilesInASide} * tilesInASide>> squares_;
};

} // namespace vpfx::execute
