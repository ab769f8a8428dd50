#include "core/hosts/credits.hpp"
#include "core/hosts/cube_file.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/readers.hpp"
#include "core/image/png.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

Colour throughCurves(const Table& curves, const Colour& colour) {
    Colour result = curves.placeOf(colour);
    for (std::size_t at = 0; at < 3; ++at) {
        const std::size_t low = std::min(static_cast<std::size_t>(result[at]), curves.size - 2);
        result[at] = std::lerp(double{curves.rows[low][at]}, double{curves.rows[low + 1][at]},
                               result[at] - static_cast<double>(low));
    }
    return result;
}

Colour throughCube(const Table& cube, const Colour& colour) {
    const Colour place = cube.placeOf(colour);
    Colour sum{};
    for (unsigned corner = 0; corner < 8; ++corner) {
        double weight = 1;
        std::size_t row = 0;
        for (std::size_t axis = 3; axis-- > 0;) {
            const std::size_t cell =
                std::min(static_cast<std::size_t>(place[axis]), cube.size - 2) + (corner >> axis & 1U);
            weight *= 1 - std::abs(place[axis] - static_cast<double>(cell));
            row = row * cube.size + cell;
        }
        for (std::size_t at = 0; at < 3; ++at)
            sum[at] += weight * cube.rows[row][at];
    }
    return sum;
}

void paint(std::uint8_t* pixel, const Colour& colour) {
    for (std::size_t at = 0; at < 3; ++at)
        pixel[at] = static_cast<std::uint8_t>(std::lround(std::clamp(colour[at], 0.0, 1.0) * 255));
}

Effect gradingEffect(std::string_view functions, const Image& picture) {
    const std::string text = fmt::format(R"(#version 330
uniform sampler2D scene;
uniform sampler2D table;
in vec2 texCoord;
out vec4 result;

{}
void main() {{
    vec3 colour = texture(scene, texCoord).rgb;
    result = vec4(mix(colour, graded(colour), STRENGTH), 1.0);
}}
)",
                                         functions);
    return {.passes = {{.name = "grade",
                        .fragment = {"shaders/grade.fsh", text},
                        .pictures = {{"scene", {}}, {"table", {Picture::Texture}}}}},
            .textures = {{"lut", encodePng(picture)}},
            .parameters = {{"STRENGTH", floatType, "How much of the grade shows", {rangeAround(1, 0, 1, 0.25)}}}};
}

Effect effectOfCurves(const Table& curves) {
    constexpr std::uint32_t levels = 256;
    Image picture = Image::blank(levels, 1);
    for (std::uint32_t x = 0; x < levels; ++x)
        paint(picture.at(x, 0), throughCurves(curves, {x / 255.0, x / 255.0, x / 255.0}));
    return gradingEffect(
        R"(// textures/lut.png has a pixel for each level, with what that level becomes in each channel.
vec3 graded(vec3 colour) {
    vec3 at = (colour * 255.0 + 0.5) / 256.0;
    return vec3(texture(table, vec2(at.r, 0.5)).r, texture(table, vec2(at.g, 0.5)).g, texture(table, vec2(at.b, 0.5)).b);
}
)",
        picture);
}

std::string vectorText(const Colour& colour) {
    return fmt::format("vec3({}, {}, {})", floatText(colour[0]), floatText(colour[1]), floatText(colour[2]));
}

Effect effectOfCube(const Table& cube) {
    // A colour beyond 0..1 must be kept, or its neighbours in the table would be bent. So 8 bits cover a wider range.
    constexpr double widestRange = 2;
    double darkest = 0;
    double brightest = 1;
    for (const auto& row : cube.rows) {
        darkest = std::min(darkest, double{std::ranges::min(row)});
        brightest = std::max(brightest, double{std::ranges::max(row)});
    }
    const bool isCut = brightest - darkest > widestRange;
    darkest = isCut ? 0 : darkest;
    brightest = isCut ? 1 : brightest;

    const std::size_t size = cube.size;
    const auto across = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(size))));
    Image picture = Image::blank(static_cast<std::uint32_t>(size * across),
                                 static_cast<std::uint32_t>(size * ((size + across - 1) / across)));
    for (std::size_t row = 0; row < cube.rows.size(); ++row) {
        Colour colour{};
        for (std::size_t at = 0; at < 3; ++at)
            colour[at] = (cube.rows[row][at] - darkest) / (brightest - darkest);
        const std::size_t blue = row / (size * size);
        paint(picture.at(blue % across * size + row % size, blue / across * size + row / size % size), colour);
    }
    const bool hasDomain = cube.lowest != Table().lowest || cube.highest != Table().highest;
    const std::string place =
        hasDomain ? fmt::format("(colour - {0}) / ({1} - {0})", vectorText(cube.lowest), vectorText(cube.highest))
                  : "colour";
    const bool isWide = darkest < 0 || brightest > 1;
    const std::string result = isWide ? fmt::format("clamp(mix(vec3({}), vec3({}), found), 0.0, 1.0)",
                                                    floatText(darkest), floatText(brightest))
                                      : "found";
    Effect effect = gradingEffect(
        fmt::format(
            R"(// textures/lut.png has a square for each step of blue. In each, red grows to the right and green downwards.
const int STEPS = {};
const int SQUARES_ACROSS = {};

vec3 inSquare(int blue, vec2 redAndGreen) {{
    vec2 corner = vec2(blue % SQUARES_ACROSS, blue / SQUARES_ACROSS) * float(STEPS);
    return texture(table, (corner + redAndGreen + 0.5) / vec2(textureSize(table, 0))).rgb;
}}

vec3 graded(vec3 colour) {{
    vec3 cell = clamp({}, 0.0, 1.0) * float(STEPS - 1);
    int blue = min(int(cell.b), STEPS - 2);
    vec3 found = mix(inSquare(blue, cell.rg), inSquare(blue + 1, cell.rg), cell.b - float(blue));
    return {};
}}
)",
            size, across, place, result),
        picture);
    if (isCut)
        effect.passes[0].gaps.emplace_back("the table has colours far beyond 0..1, which a PNG cannot hold, so they "
                                           "are cut. Export it for a display such as sRGB");
    return effect;
}

/// A table of this size that does to each colour what the function does.
Table cubeOf(std::size_t size, const std::function<Colour(const Colour&)>& grade) {
    Table cube{size};
    const auto level = [&](std::size_t cell) {
        return static_cast<double>(cell % size) / static_cast<double>(size - 1);
    };
    for (std::size_t row = 0; row < size * size * size; ++row) {
        const Colour colour = grade({level(row), level(row / size), level(row / size / size)});
        cube.rows.push_back(
            {static_cast<float>(colour[0]), static_cast<float>(colour[1]), static_cast<float>(colour[2])});
    }
    return cube;
}

/// Eight squares of 64 pixels each way, as many other programs take.
constexpr std::size_t usualSize = 64;

} // namespace

Effect readCube(Collection& files, const std::string& path) {
    const std::string text = files.textOf(path, &Limits::unpackedMegabytes);
    const CubeFile file = parseCube(text, path);
    Effect effect;
    if (file.cube.size == 0) {
        effect = effectOfCurves(file.curves);
    } else if (file.curves.size == 0) {
        effect = effectOfCube(file.cube);
    } else {
        effect = effectOfCube(cubeOf(usualSize, [&](const Colour& colour) {
            return throughCube(file.cube, throughCurves(file.curves, colour));
        }));
        effect.passes[0].gaps.emplace_back(
            "the table's curves and its cube were joined into one cube of 64 steps, so steep curves are coarser");
    }
    for (const std::string& keyword : file.keywords)
        listIfLost(WordList::Cube, keyword, "", baseName(path), effect);
    effect.title = file.title;
    addCreditsIn(text, effect.credits);
    return effect;
}

Effect neutralTable() {
    return effectOfCube(cubeOf(usualSize, [](const Colour& colour) { return colour; }));
}

} // namespace vpfx::port
