#pragma once

#include "core/execute/tag.hpp"
#include "core/pack/flow.hpp"

#include <functional>
#include <vector>

namespace vpfx::execute {

/// The 2 by 2 blocks along one side of an image that stand for all of it: the two ends, the middle, and some between.
struct Sampling {
    Sampling() = default;
    /// `seed` moves those between.
    Sampling(std::uint32_t length, std::uint32_t most, std::uint32_t seed);

    std::vector<std::uint32_t> pixels;  ///< Two for each block. The last is past the end of an odd length.
    std::vector<float> shares;          ///< Of the side, for each of those.
    std::vector<std::uint32_t> nearest; ///< For each pixel of the side, the index of the one that stands for it.
};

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
    static Surface sampled(Size size, std::uint32_t seed);
    /// With none, until they are read: then `fill` is asked for their tile. If it throws, it is asked again later.
    static Surface lazy(Size size, Fill fill);

    /// Where a texel is kept.
    std::uint32_t indexOf(std::uint32_t x, std::uint32_t y) {
        if (fill_)
            return tileAt(x, y) + y % tileSide * tileSide + x % tileSide;
        return columns.nearest.empty() ? y * size.width + x : rows.nearest[y] * stride_ + columns.nearest[x];
    }
    [[nodiscard]] bool isWhole() const { return !fill_ && columns.nearest.empty(); }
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
    bool linear = true;
    bool repeat = false;
    bool tainted = false; ///< Whether any tag may be set.
    std::vector<std::uint32_t> texels;
    std::vector<Tags> tags;
    Sampling columns;
    Sampling rows;

private:
    std::uint32_t tileAt(std::uint32_t x, std::uint32_t y);

    const void* borrowed_ = nullptr;
    std::uint32_t stride_ = 0;
    Fill fill_;
    std::vector<std::uint32_t> tiles_; ///< One more than where each begins; 0 until it is filled.
};

} // namespace vpfx::execute
