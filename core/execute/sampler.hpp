#pragma once

#include "core/execute/arithmetic.hpp"

namespace vpfx::execute {

/// Reading images. Like a GPU, it places a sample to a 256th of a texel.
class Sampler : public Arithmetic {
protected:
    using Arithmetic::Arithmetic;

    void read(const Op& op) {
        Surface& image = *m.images[op.detail];
        std::size_t corners = 1;
        if (op.kind == Op::Fetch) {
            placeFetch(op, image.size);
        } else {
            place(m.values[op.a], image.size.width, image, x_);
            place(m.values[op.b], image.size.height, image, y_);
            corners = any([&](Word lane) { return (x_.weight[lane] | y_.weight[lane]) & running[lane]; }) ? 4 : 1;
        }
        for (std::size_t corner = 0; corner < corners; ++corner)
            locate(image, x_.texel[corner % 2], y_.texel[corner / 2], indices_[corner]);
        const auto* bytes = static_cast<const char*>(image.data());
        for (std::size_t corner = 0; corner < corners; ++corner)
            for (std::size_t lane = 0; lane < lanes; ++lane)
                std::memcpy(&texels_[corner][lane], bytes + std::size_t{indices_[corner][lane]} * sizeof(Word),
                            sizeof(Word));
        const bool outside = std::exchange(faulted, false);
        for (Word channel = 0; channel < 4; ++channel) {
            if (const Reg to = listOf(op)[channel]; to != 0) {
                blend(image, channel, corners, m.values[to]);
                m.tagged[to] = 0;
                if (outside || image.tainted || anyTagged(op))
                    tagChannel(op, image, channel, corners, outside);
            }
        }
    }

private:
    struct Axis {
        std::array<Row, 2> texel;
        Row weight; ///< Of the second, out of 256.
    };

    static void place(const Row& coordinate, Word length, const Surface& image, Axis& axis) {
        const auto side = static_cast<float>(length);
        const auto last = static_cast<std::int32_t>(length - 1);

        const std::int32_t below = image.repeat ? last : 0;
        const std::int32_t above = image.repeat ? 0 : last;
        const float shift = image.linear ? 128.5F : 256;
        const Word blends = image.linear ? 255 : 0;
        // Each step is a loop by itself: together, their bounds would become branches.
        Row within = coordinate;
        const auto change = [&](auto step) {
            fill(within, [&](Word lane) { return step(std::bit_cast<float>(within[lane])); });
        };
        if (image.repeat)
            change([](float x) { return x - std::floor(x); });
        change([](float x) { return x > 0 ? x : 0; });
        change([](float x) { return x < 1 ? x : 1; });
        change([&](float x) { return static_cast<std::int32_t>(static_cast<double>(x * side * 256) + shift); });
        const auto second = [&](Word lane) { return static_cast<std::int32_t>(within[lane] >> 8U); };
        fill(axis.texel[0], [&](Word lane) { return second(lane) == 0 ? below : std::min(second(lane) - 1, last); });
        fill(axis.texel[1], [&](Word lane) { return second(lane) > last ? above : second(lane); });
        fill(axis.weight, [&](Word lane) { return within[lane] & blends; });
    }

    void placeFetch(const Op& op, Size size) {
        const Row& x = m.values[op.a];
        const Row& y = m.values[op.b];
        const Row& level = m.values[op.c];
        fill(x_.texel[0], [&](Word lane) { return std::min(x[lane], size.width - 1); });
        fill(y_.texel[0], [&](Word lane) { return std::min(y[lane], size.height - 1); });
        fill(faults, [&](Word lane) {
            return grave(either(either(x[lane] >= size.width, y[lane] >= size.height), level[lane] != 0),
                         Fault::Range) &
                   running[lane];
        });
        faulted = any([&](Word lane) { return faults[lane]; });
        outside_ = faults;
        if (!faulted)
            return;
        fill(faults, [&](Word lane) {
            return std::max(tagsOf(op.a)[lane], tagsOf(op.b)[lane]) >= tag::Grave ? 0 : faults[lane];
        });
        const std::array<double, 2> sides{static_cast<double>(size.width), static_cast<double>(size.height)};
        remember(op, any([&](Word lane) { return level[lane] & running[lane]; }) ? std::span<const double>() : sides);
    }

    void locate(Surface& image, const Row& x, const Row& y, Row& indices) {
        if (const Word width = image.size.width; image.isWhole())
            return fill(indices, [&](Word lane) { return y[lane] * width + x[lane]; });
        indices.fill(0);
        eachLane(active(), [&](std::size_t lane) { indices[lane] = image.indexOf(x[lane], y[lane]); });
    }

    void blend(const Surface& image, Word channel, std::size_t corners, Row& result) const {
        const auto at = [&](std::size_t corner, Word lane) { return texels_[corner][lane] >> (8 * channel) & 255U; };
        if (image.isDepth && channel == 0)
            result = texels_[0];
        else if (image.isDepth)
            result.fill(std::bit_cast<Word>(channel == 3 ? 1.0F : 0.0F));
        else if (corners == 1)
            fill(result, [&](Word lane) { return static_cast<float>(static_cast<std::int32_t>(at(0, lane))) / 255; });
        else
            fill(result, [&](Word lane) {
                const Word across = x_.weight[lane];
                const Word low = at(0, lane) * (256 - across) + at(1, lane) * across;
                const Word high = at(2, lane) * (256 - across) + at(3, lane) * across;
                return static_cast<float>(
                           static_cast<std::int32_t>(low * (256 - y_.weight[lane]) + high * y_.weight[lane])) /
                       (255.0F * 65536);
            });
    }

    void tagChannel(const Op& op, const Surface& image, Word channel, std::size_t corners, bool outside) {
        const Reg to = listOf(op)[channel];
        const Row& x = tagsOf(op.a);
        const Row& y = tagsOf(op.b);
        Row own{};
        if (image.tainted) {
            eachLane(active(), [&](std::size_t lane) {
                for (std::size_t corner = 0; corner < corners; ++corner)
                    if ((corner % 2 == 0 || x_.weight[lane] != 0) && (corner < 2 || y_.weight[lane] != 0) &&
                        indices_[corner][lane] < image.tags.size())
                        own[lane] = std::max(own[lane], image.tags[indices_[corner][lane]][channel]);
            });
        }
        if (outside) { // most GPUs give zero there
            fill(own, [&](Word lane) { return faults[lane] != 0 ? faults[lane] | tag::at(op.site, lane) : own[lane]; });
            fill(m.values[to], [&](Word lane) { return outside_[lane] != 0 ? 0 : m.values[to][lane]; });
        }
        setTags(to, [&](Word lane) {
            const Word all = std::max({x[lane], y[lane], own[lane]}) & running[lane];
            return all < tag::Slight ? 0 : all;
        });
    }

    Axis x_{};
    Axis y_{};
    Row outside_{};
    std::array<Row, 4> indices_{};
    std::array<Row, 4> texels_{};
};

} // namespace vpfx::execute
