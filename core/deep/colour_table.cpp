#include "core/deep/colour_table.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// Whether neighbours differ much more across the slices' edges than within the slices.
bool jumpsBetweenSlices(const Image& picture, std::uint32_t sliceSide, std::size_t axis) {
    constexpr double leastLevels = 16;
    constexpr double leastRatio = 2.5;
    constexpr std::uint32_t mostLinesRead = 32;
    const std::uint32_t length = axis == 0 ? picture.width : picture.height;
    const std::uint32_t lines = axis == 0 ? picture.height : picture.width;
    struct Mean {
        double sum = 0;
        double count = 0;
    };
    Mean atEdges;
    Mean within;
    for (std::uint32_t line = 0; line < lines; line += lines / mostLinesRead + 1) {
        const auto texel = [&](std::uint32_t at) { return axis == 0 ? picture.at(at, line) : picture.at(line, at); };
        for (std::uint32_t at = 1; at < length; ++at) {
            Mean& mean = at % sliceSide == 0 ? atEdges : within;
            mean.sum += colourDistance(texel(at - 1), texel(at));
            ++mean.count;
        }
    }
    return atEdges.count > 0 &&
           atEdges.sum / atEdges.count > std::max(leastLevels, leastRatio * within.sum / within.count);
}

} // namespace

std::optional<ColourTable> colourTableIn(const PlannedImage& image) {
    constexpr std::uint32_t leastSide = 4;
    if (!image.texture)
        return std::nullopt;
    const Size size = image.fixedSize;
    const auto side = static_cast<std::uint32_t>(std::lround(std::cbrt(static_cast<double>(size.area()))));
    if (side < leastSide || std::size_t{side} * side * side != size.area() || size.width % side != 0 ||
        size.height % side != 0)
        return std::nullopt;
    const ColourTable table{side,
                            {jumpsBetweenSlices(*image.texture, side, 0), jumpsBetweenSlices(*image.texture, side, 1)}};
    return table.hasSeams[0] || table.hasSeams[1] ? std::optional(table) : std::nullopt;
}

} // namespace vpfx::execute
