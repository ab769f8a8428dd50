#pragma once

#include "core/execute/arithmetic.hpp"

#include <cstring>

namespace vpfx::execute {

/// Reading images. Like a GPU, it places a sample to a 256th of a texel.
class Sampler : public Arithmetic {
protected:
    using Arithmetic::Arithmetic;

    void sample(const Op& op) {
        Surface& image = *machine.images[op.image];
        const auto [isLinear, repeats] = machine.filtering[op.image];
        place(machine.values[op.a], image.size.width, repeats, isLinear, x_);
        place(machine.values[op.b], image.size.height, repeats, isLinear, y_);
        const bool blends = any([&](Word lane) { return (x_.weight[lane] | y_.weight[lane]) & running[lane]; });
        loadTexels(image, blends ? 4 : 1);
        eachWanted(op, [&](Word channel, Reg to) {
            if (blends && !image.isDepth)
                blend(image, channel, machine.values[to]);
            else if (blends && channel == 0)
                blendDepths(machine.values[to]);
            else
                unpack(image, 0, channel, machine.values[to]);
            tagRead(op, image, to, [&](std::size_t lane) { return blendedTag(image, channel, blends, lane); });
        });
    }

    void gather(const Op& op) {
        constexpr std::array<std::size_t, 4> cornersInOrder{2, 3, 1, 0}; // round from the upper left
        Surface& image = *machine.images[op.image];
        const bool repeats = machine.filtering[op.image].repeat;
        place(machine.values[op.a], image.size.width, repeats, true, x_);
        place(machine.values[op.b], image.size.height, repeats, true, y_);
        loadTexels(image, 4);
        eachWanted(op, [&](Word part, Reg to) {
            const std::size_t corner = cornersInOrder[part];
            unpack(image, corner, op.channel, machine.values[to]);
            tagRead(op, image, to, [&](std::size_t lane) { return image.tagAt(indices_[corner][lane], op.channel); });
        });
    }

    void fetch(const Op& op) {
        using calculation::either;
        Surface& image = *machine.images[op.image];
        const Size size = image.size;
        const Row& x = machine.values[op.a];
        const Row& y = machine.values[op.b];
        const Row& level = machine.values[op.c];
        fill(x_.texel[0], [&](Word lane) { return std::min(x[lane], size.width - 1); });
        fill(y_.texel[0], [&](Word lane) { return std::min(y[lane], size.height - 1); });
        loadTexels(image, 1);
        eachWanted(op, [&](Word channel, Reg to) {
            unpack(image, 0, channel, machine.values[to]);
            tagRead(op, image, to, [&](std::size_t lane) { return image.tagAt(indices_[0][lane], channel); });
        });
        Row outside;
        fill(outside, [&](Word lane) {
            return either(either(x[lane] >= size.width, y[lane] >= size.height), level[lane] != 0) ? running[lane] : 0;
        });
        if (any([&](Word lane) { return outside[lane]; }))
            spoilOutside(op, outside);
    }

private:
    using Corners = std::array<Row, 4>;
    struct Axis {
        std::array<Row, 2> texel;
        Row weight; ///< Of the second, out of 256.
    };

    /// Calls `visit(position, register)` for those of the four results that are used.
    template <class Visit>
    void eachWanted(const Op& op, Visit visit) {
        for (Word position = 0; position < 4; ++position)
            if (const Reg to = machine.program[op.writes][position]; to != 0)
                visit(position, to);
    }

    static void place(const Row& coordinate, Word length, bool repeats, bool isLinear, Axis& axis) {
        const auto side = static_cast<float>(length);
        const auto last = static_cast<std::int32_t>(length - 1);
        const std::int32_t beforeFirst = repeats ? last : 0;
        const std::int32_t afterLast = repeats ? 0 : last;
        const float shift = isLinear ? 128.5F : 256;
        const Word weightBits = isLinear ? 255 : 0;
        // Each step is a loop by itself: together, their bounds would become branches.
        Row within = coordinate;
        const auto change = [&](auto step) {
            fill(within, [&](Word lane) { return step(std::bit_cast<float>(within[lane])); });
        };
        if (repeats)
            change([](float x) { return x - std::floor(x); });
        change([](float x) { return x > 0 ? x : 0; });
        change([](float x) { return x < 1 ? x : 1; });
        change([&](float x) { return static_cast<std::int32_t>(static_cast<double>(x * side * 256) + shift); });
        const auto second = [&](Word lane) { return static_cast<std::int32_t>(within[lane] >> 8U); };
        fill(axis.texel[0],
             [&](Word lane) { return second(lane) == 0 ? beforeFirst : std::min(second(lane) - 1, last); });
        fill(axis.texel[1], [&](Word lane) { return second(lane) > last ? afterLast : second(lane); });
        fill(axis.weight, [&](Word lane) { return within[lane] & weightBits; });
    }

    /// The corners are the lower left, the lower right, the upper left and the upper right.
    void loadTexels(Surface& image, std::size_t corners) {
        if (image.isLazy())
            locateOneByOne(image, corners);
        else
            locate(image, corners);
        load(image.data(), corners, texels_); // only now: locating can make a lazy image grow
        if (!image.remainders.empty())
            load(image.remainders.data(), corners, remainders_);
    }

    void load(const void* words, std::size_t corners, Corners& result) const {
        const auto* bytes = static_cast<const char*>(words);
        for (std::size_t corner = 0; corner < corners; ++corner) {
            VPFX_UNROLLED
            for (std::size_t lane = 0; lane < lanes; ++lane)
                std::memcpy(&result[corner][lane], bytes + std::size_t{indices_[corner][lane]} * sizeof(Word),
                            sizeof(Word));
        }
    }

    void locate(const Surface& image, std::size_t corners) {
        if (image.isSampled()) {
            for (std::size_t side = 0; side < (corners == 1 ? 1 : 2); ++side) {
                takeStandIns(x_.texel[side], image.columns.finder);
                takeStandIns(y_.texel[side], image.rows.finder);
            }
        }
        const Word stride = image.stride();
        for (std::size_t corner = 0; corner < corners; ++corner)
            fill(indices_[corner], [&, &x = x_.texel[corner % 2], &y = y_.texel[corner / 2]](Word lane) {
                return y[lane] * stride + x[lane];
            });
    }

    static void takeStandIns(Row& texels, const SampledAxis::Finder finder) {
        fill(texels, [&](Word lane) { return finder.nearest(texels[lane]); });
    }

    void locateOneByOne(Surface& image, std::size_t corners) {
        for (std::size_t corner = 0; corner < corners; ++corner) {
            indices_[corner].fill(0);
            eachLane(active(), [&](std::size_t lane) {
                indices_[corner][lane] = image.indexOf(x_.texel[corner % 2][lane], y_.texel[corner / 2][lane]);
            });
        }
    }

    static Word levelIn(const Row& texels, Word channel, Word lane) { return texels[lane] >> (8 * channel) & 255U; }

    static float levelAsNumber(const Row& texels, Word channel, Word lane) {
        return static_cast<float>(static_cast<std::int32_t>(levelIn(texels, channel, lane))) / 255;
    }

    [[nodiscard]] float blended(const Corners& texels, Word channel, Word lane) const {
        const Word across = x_.weight[lane];
        const Word up = y_.weight[lane];
        const Word low =
            levelIn(texels[0], channel, lane) * (256 - across) + levelIn(texels[1], channel, lane) * across;
        const Word high =
            levelIn(texels[2], channel, lane) * (256 - across) + levelIn(texels[3], channel, lane) * across;
        return static_cast<float>(static_cast<std::int32_t>(low * (256 - up) + high * up)) / (255.0F * 65536);
    }

    /// `read` gives a lane's value from the texels, and likewise from their remainders.
    template <class Read>
    void readColour(const Surface& image, Row& result, Read read) const {
        fill(result, [&](Word lane) { return read(texels_, lane); });
        if (!image.remainders.empty())
            fill(result, [&](Word lane) {
                return std::bit_cast<float>(result[lane]) + (read(remainders_, lane) - 128.0F / 255) / 256;
            });
    }

    void unpack(const Surface& image, std::size_t corner, Word channel, Row& result) const {
        if (!image.isDepth)
            readColour(image, result,
                       [&](const Corners& texels, Word lane) { return levelAsNumber(texels[corner], channel, lane); });
        else if (channel == 0)
            result = texels_[corner];
        else
            result.fill(std::bit_cast<Word>(channel == 3 ? 1.0F : 0.0F));
    }

    void blend(const Surface& image, Word channel, Row& result) const {
        readColour(image, result, [&](const Corners& texels, Word lane) { return blended(texels, channel, lane); });
    }

    void blendDepths(Row& result) const {
        fill(result, [&](Word lane) {
            const auto depthIn = [&](std::size_t corner) { return std::bit_cast<float>(texels_[corner][lane]); };
            const auto between = [](float from, float to, Word weight) {
                return from + (to - from) * static_cast<float>(static_cast<std::int32_t>(weight)) / 256;
            };
            return between(between(depthIn(0), depthIn(1), x_.weight[lane]),
                           between(depthIn(2), depthIn(3), x_.weight[lane]), y_.weight[lane]);
        });
    }

    /// The worst of the texels that have some weight.
    [[nodiscard]] Word blendedTag(const Surface& image, Word channel, bool blends, std::size_t lane) const {
        Word worst = 0;
        for (std::size_t corner = 0; corner < (blends ? 4 : 1); ++corner)
            if ((corner % 2 == 0 || x_.weight[lane] != 0) && (corner < 2 || y_.weight[lane] != 0))
                worst = std::max(worst, image.tagAt(indices_[corner][lane], channel));
        return worst;
    }

    /// The result is undefined if a texel or a coordinate is.
    template <class TagOfTexels>
    void tagRead(const Op& op, const Surface& image, Reg to, TagOfTexels tagOfTexels) {
        machine.tagged[to] = 0;
        if (!image.tainted && !hasTaggedOperand(op))
            return;
        Row own{};
        if (image.tainted)
            eachLane(active(), [&](std::size_t lane) { own[lane] = tagOfTexels(lane); });
        setTags(to, [&, &x = tagsOf(op.a), &y = tagsOf(op.b)](Word lane) {
            const Word worst = std::max({x[lane], y[lane], own[lane]}) & running[lane];
            return tag::isUndefined(worst) ? worst : 0;
        });
    }

    /// Most GPUs give zero outside the image.
    void spoilOutside(const Op& op, const Row& outside) {
        const Word fault = graveFaultOf(op);
        fill(faults, [&, &x = tagsOf(op.a), &y = tagsOf(op.b)](Word lane) {
            return tag::isGrave(std::max(x[lane], y[lane])) ? 0 : fault & outside[lane];
        });
        eachWanted(op, [&](Word /*channel*/, Reg to) {
            Row& value = machine.values[to];
            fill(value, [&](Word lane) { return value[lane] & ~outside[lane]; });
            setTags(to, [&, &read = tagsOf(to)](Word lane) {
                return faults[lane] != 0 ? freshTag(op.site, lane) : read[lane];
            });
        });
        rememberFaults(op);
    }

    Axis x_{};
    Axis y_{};
    Corners indices_{};
    Corners texels_{};
    Corners remainders_{};
};

} // namespace vpfx::execute
