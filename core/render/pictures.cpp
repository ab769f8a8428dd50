#include "core/render/pictures.hpp"

#include <cstring>

namespace vpfx {

Image resized(const Image& image, Size size) {
    Image result = Image::blank(size.width, size.height);
    for (std::size_t y = 0; y < size.height; ++y) {
        const std::size_t top = y * image.height / size.height;
        const std::size_t bottom = std::max(top + 1, (y + 1) * image.height / size.height);
        for (std::size_t x = 0; x < size.width; ++x) {
            const std::size_t left = x * image.width / size.width;
            const std::size_t right = std::max(left + 1, (x + 1) * image.width / size.width);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                std::size_t sum = 0;
                for (std::size_t row = top; row < bottom; ++row)
                    for (std::size_t column = left; column < right; ++column)
                        sum += image.at(column, row)[channel];
                result.at(x, y)[channel] = static_cast<std::uint8_t>(sum / ((bottom - top) * (right - left)));
            }
            result.at(x, y)[3] = 255;
        }
    }
    return result;
}

Image enlarged(const Image& image, Size size) {
    Image large = Image::blank(size.width, size.height);
    for (std::size_t y = 0; y < size.height; ++y)
        for (std::size_t x = 0; x < size.width; ++x)
            std::copy_n(image.at(x * image.width / size.width, y * image.height / size.height), 4, large.at(x, y));
    return large;
}

Image channelOf(Image picture, std::string_view name) {
    const auto channel = static_cast<std::size_t>(std::ranges::find(channelNames, name) - channelNames.begin());
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4)
        std::memset(&picture.pixels[at], picture.pixels[at + channel], 3);
    return picture;
}

Image compare(const Image& picture, const Image& reference, Comparison& comparison) {
    comparison.referenceSize = {reference.width, reference.height};
    if (picture.width != reference.width || picture.height != reference.height)
        return {};
    Image marked = picture;
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4) {
        std::uint8_t* pixel = &marked.pixels[at];
        const int distance = colourDistance(pixel, &reference.pixels[at]);
        comparison.largest = std::max(comparison.largest, distance);
        std::memset(pixel, (pixel[0] + pixel[1] + pixel[2]) / 9, 3);
        if (distance > comparison.tolerance) {
            ++comparison.differing;
            pixel[0] = static_cast<std::uint8_t>(std::min(160 + 4 * distance, 255));
            pixel[1] = pixel[2] = 0;
        }
    }
    return marked;
}

} // namespace vpfx
