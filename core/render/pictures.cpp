#include "core/render/pictures.hpp"

#include "core/text/strings.hpp"

#include <cstring>

namespace vpfx {

namespace {

/// Five by seven dots, a row a number, for the letters that the labels need.
struct Glyph {
    char letter;
    std::array<std::uint8_t, 7> rows;
};
constexpr auto glyphs = std::to_array<Glyph>({
    {'a', {14, 17, 17, 31, 17, 17, 17}}, {'b', {30, 17, 17, 30, 17, 17, 30}}, {'c', {14, 17, 16, 16, 16, 17, 14}},
    {'e', {31, 16, 16, 30, 16, 16, 31}}, {'f', {31, 16, 16, 30, 16, 16, 16}}, {'g', {14, 17, 16, 23, 17, 17, 15}},
    {'h', {17, 17, 17, 31, 17, 17, 17}}, {'i', {14, 4, 4, 4, 4, 4, 14}},      {'n', {17, 25, 25, 21, 19, 19, 17}},
    {'o', {14, 17, 17, 17, 17, 17, 14}}, {'r', {30, 17, 17, 30, 20, 18, 17}}, {'s', {15, 16, 16, 14, 1, 1, 30}},
    {'t', {31, 4, 4, 4, 4, 4, 4}},       {'u', {17, 17, 17, 17, 17, 17, 14}}, {'v', {17, 17, 17, 17, 17, 10, 4}},
    {'d', {30, 17, 17, 17, 17, 17, 30}}, {'k', {17, 18, 20, 24, 20, 18, 17}}, {'l', {16, 16, 16, 16, 16, 16, 31}},
    {'m', {17, 27, 21, 21, 17, 17, 17}}, {'w', {17, 17, 17, 21, 21, 27, 17}}, {'y', {17, 17, 10, 4, 4, 4, 4}},
    {'_', {0, 0, 0, 0, 0, 0, 31}},       {':', {0, 4, 0, 0, 0, 4, 0}},        {'+', {0, 4, 4, 31, 4, 4, 0}},
});
constexpr std::size_t dotSize = 2;

void writeLabel(Image& sheet, std::size_t left, std::size_t top, std::size_t right, std::string_view text) {
    for (const char letter : text) {
        const Glyph* glyph = findIf(glyphs, [&](const Glyph& one) { return one.letter == letter; });
        for (std::size_t y = 0; glyph && y < 7 * dotSize; ++y)
            for (std::size_t x = 0; x < 5 * dotSize && left + x < right; ++x)
                if ((glyph->rows[y / dotSize] >> (4 - x / dotSize) & 1) != 0)
                    std::memset(sheet.at(left + x, top + y), 230, 3);
        left += 6 * dotSize;
    }
}

} // namespace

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

Image contactSheet(const std::vector<Frame>& frames) {
    constexpr std::uint32_t columns = 4;
    constexpr std::uint32_t gap = 6;
    constexpr std::uint32_t heading = 28;
    const std::uint32_t width = frames.front().before.width;
    const std::uint32_t height = frames.front().before.height;
    const auto rows = static_cast<std::uint32_t>((2 * frames.size() + columns - 1) / columns);
    Image sheet = Image::blank(columns * (width + gap) + gap, rows * (height + heading) + gap);
    std::fill(sheet.pixels.begin(), sheet.pixels.end(), std::uint8_t{28});
    for (std::size_t cell = 0; cell < 2 * frames.size(); ++cell) {
        const Frame& frame = frames[cell / 2];
        const Image& picture = cell % 2 == 0 ? frame.before : frame.after;
        const std::size_t left = gap + cell % columns * (width + gap);
        const std::size_t top = heading + cell / columns * (height + heading);
        writeLabel(sheet, left, top - 19, left + width, frame.scene + (cell % 2 == 0 ? ": before" : ": after"));
        for (std::size_t y = 0; y < height; ++y)
            std::memcpy(sheet.at(left, top + y), picture.at(0, y), std::size_t{4} * width);
    }
    return sheet;
}

} // namespace vpfx
