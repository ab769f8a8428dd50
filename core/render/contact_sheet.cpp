#include "core/render/contact_sheet.hpp"

#include "core/text/strings.hpp"

#include <cstring>

namespace vpfx {

namespace {

/// Five by seven dots, a row a number.
struct Glyph {
    char letter;
    std::array<std::uint8_t, 7> rows;
};
constexpr auto glyphs = std::to_array<Glyph>({
    {'a', {14, 17, 17, 31, 17, 17, 17}}, {'b', {30, 17, 17, 30, 17, 17, 30}}, {'c', {14, 17, 16, 16, 16, 17, 14}},
    {'d', {30, 17, 17, 17, 17, 17, 30}}, {'e', {31, 16, 16, 30, 16, 16, 31}}, {'f', {31, 16, 16, 30, 16, 16, 16}},
    {'g', {14, 17, 16, 23, 17, 17, 15}}, {'h', {17, 17, 17, 31, 17, 17, 17}}, {'i', {14, 4, 4, 4, 4, 4, 14}},
    {'j', {7, 2, 2, 2, 2, 18, 12}},      {'k', {17, 18, 20, 24, 20, 18, 17}}, {'l', {16, 16, 16, 16, 16, 16, 31}},
    {'m', {17, 27, 21, 21, 17, 17, 17}}, {'n', {17, 25, 25, 21, 19, 19, 17}}, {'o', {14, 17, 17, 17, 17, 17, 14}},
    {'p', {30, 17, 17, 30, 16, 16, 16}}, {'q', {14, 17, 17, 17, 21, 18, 13}}, {'r', {30, 17, 17, 30, 20, 18, 17}},
    {'s', {15, 16, 16, 14, 1, 1, 30}},   {'t', {31, 4, 4, 4, 4, 4, 4}},       {'u', {17, 17, 17, 17, 17, 17, 14}},
    {'v', {17, 17, 17, 17, 17, 10, 4}},  {'w', {17, 17, 17, 21, 21, 27, 17}}, {'x', {17, 17, 10, 4, 10, 17, 17}},
    {'y', {17, 17, 10, 4, 4, 4, 4}},     {'z', {31, 1, 2, 4, 8, 16, 31}},     {'0', {14, 17, 19, 21, 25, 17, 14}},
    {'1', {4, 12, 4, 4, 4, 4, 14}},      {'2', {14, 17, 1, 2, 4, 8, 31}},     {'3', {30, 1, 1, 14, 1, 1, 30}},
    {'4', {2, 6, 10, 18, 31, 2, 2}},     {'5', {31, 16, 30, 1, 1, 17, 14}},   {'6', {6, 8, 16, 30, 17, 17, 14}},
    {'7', {31, 1, 2, 4, 8, 8, 8}},       {'8', {14, 17, 17, 14, 17, 17, 14}}, {'9', {14, 17, 17, 15, 1, 2, 12}},
    {'_', {0, 0, 0, 0, 0, 0, 31}},       {':', {0, 4, 0, 0, 0, 4, 0}},        {'+', {0, 4, 4, 31, 4, 4, 0}},
    {'-', {0, 0, 0, 31, 0, 0, 0}},       {'=', {0, 0, 31, 0, 31, 0, 0}},      {'.', {0, 0, 0, 0, 0, 0, 4}},
});

/// Where a label goes, and the side of its dots in pixels.
struct LabelBox {
    std::size_t left;
    std::size_t top;
    std::size_t right;
    std::size_t dot;
};

void writeLabel(Image& sheet, LabelBox box, std::string_view text) {
    for (const char letter : text) {
        const Glyph* glyph = findIf(glyphs, [&](const Glyph& one) { return one.letter == toLower(letter); });
        for (std::size_t y = 0; glyph && y < 7 * box.dot; ++y)
            for (std::size_t x = 0; x < 5 * box.dot && box.left + x < box.right; ++x)
                if ((glyph->rows[y / box.dot] >> (4 - x / box.dot) & 1) != 0)
                    std::memset(sheet.at(box.left + x, box.top + y), 230, 3);
        box.left += 6 * box.dot;
    }
}

} // namespace

Image contactSheet(const std::vector<Frame>& frames) {
    const bool isOnePair = frames.size() == 1;
    const std::uint32_t width = frames.front().before.width;
    const std::uint32_t height = frames.front().before.height;
    // A pair is shown at half of a page's width or less, so its lettering grows with it.
    const std::uint32_t dot = isOnePair ? std::max(2U, width / 256) : 2;
    const std::uint32_t columns = isOnePair ? 2 : 4;
    const std::uint32_t gap = 3 * dot;
    const std::uint32_t heading = 14 * dot;
    const auto rows = static_cast<std::uint32_t>((2 * frames.size() + columns - 1) / columns);
    Image sheet = Image::blank(columns * (width + gap) + gap, rows * (height + heading) + gap);
    std::fill(sheet.pixels.begin(), sheet.pixels.end(), std::uint8_t{28});
    for (std::size_t cell = 0; cell < 2 * frames.size(); ++cell) {
        const Frame& frame = frames[cell / 2];
        const bool isBefore = cell % 2 == 0;
        const std::size_t left = gap + cell % columns * (width + gap);
        const std::size_t top = heading + cell / columns * (height + heading);
        const std::string label = (isOnePair ? "" : frame.scene + ": ") + (isBefore ? "before" : "after");
        writeLabel(sheet, {left, top - 19 * dot / 2, left + width, dot}, label);
        for (std::size_t y = 0; y < height; ++y)
            std::memcpy(sheet.at(left, top + y), (isBefore ? frame.before : frame.after).at(0, y),
                        std::size_t{4} * width);
    }
    return sheet;
}

} // namespace vpfx
