#include "core/hosts/credits.hpp"
#include "core/hosts/formula.hpp"
#include "core/hosts/readers.hpp"
#include "core/image/png.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <cmath>

namespace vpfx::port {

namespace {

using Colour = std::array<double, 3>;

/// Three curves or a cube of colours, red first.
struct Table {
    std::size_t size = 0; ///< 0 if the file has none of this kind.
    Colour lowest{0, 0, 0};
    Colour highest{1, 1, 1};
    std::vector<std::array<float, 3>> rows{};

    /// Where a colour lies in it, in cells.
    [[nodiscard]] Colour placeOf(Colour colour) const {
        for (std::size_t at = 0; at < 3; ++at)
            colour[at] = std::clamp((colour[at] - lowest[at]) / (highest[at] - lowest[at]), 0.0, 1.0) *
                         static_cast<double>(size - 1);
        return colour;
    }
};

struct CubeFile {
    std::string title;
    Table curves;
    Table cube;
};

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

class CubeParser {
public:
    explicit CubeParser(const std::string& path) : path_(path) {}

    CubeFile parse(std::string_view text) && {
        for (std::size_t at = 0; at < text.size(); at = nextLine(text, at)) {
            ++line_;
            const std::string_view line = trim(Span{at, nextLine(text, at)}.of(text));
            if (!line.empty() && !line.starts_with('#'))
                readLine(line);
        }
        const std::size_t wanted = file_.curves.size + cubeRows();
        if (wanted == 0)
            throw Failure("{} has no `LUT_3D_SIZE` or `LUT_1D_SIZE`. Export it again as a .cube file", quote(path_));
        if (const std::size_t found = file_.curves.rows.size() + file_.cube.rows.size(); found != wanted)
            throw Failure("{} has {}, and its size asks for {}. It was cut short: download or export it again",
                          quote(path_), counted(found, "colour"), wanted);
        return std::move(file_);
    }

private:
    [[nodiscard]] std::size_t cubeRows() const { return file_.cube.size * file_.cube.size * file_.cube.size; }

    [[noreturn]] void refuse(std::string_view problem) const {
        throw Failure("line {} of {} {}. Export the table again as a .cube file", line_, quote(path_), problem);
    }

    [[nodiscard]] Colour numbersIn(std::string_view text, std::size_t count) const {
        Colour numbers{};
        for (std::size_t at = 0; at < count; ++at) {
            text = trim(text);
            const std::string_view word = text.substr(0, text.find_first_of(" \t"));
            const std::optional<double> number = leadingNumber(word);
            if (!number || contains(word, ",") || std::abs(*number) > 1e30)
                refuse(fmt::format("should have {}, with a point for the decimals", counted(count, "number")));
            numbers[at] = *number;
            text.remove_prefix(word.size());
        }
        return numbers;
    }

    [[nodiscard]] std::size_t sizeIn(std::string_view text, double largest) const {
        const double size = numbersIn(text, 1)[0];
        if (size < 2 || size > largest || !file_.curves.rows.empty() || !file_.cube.rows.empty())
            refuse(fmt::format("should give a size from 2 to {}, before the colours", largest));
        return static_cast<std::size_t>(size);
    }

    void readRow(std::string_view line) {
        const Colour colour = numbersIn(line, 3);
        Table& table = file_.curves.rows.size() < file_.curves.size ? file_.curves : file_.cube;
        if (&table == &file_.cube && table.rows.size() == cubeRows())
            refuse("has a colour more than the table's size asks for");
        if (anyOf(std::array{0U, 1U, 2U}, [&](std::size_t at) { return table.lowest[at] >= table.highest[at]; }))
            refuse("follows a domain whose lowest value is not below its highest");
        table.rows.push_back(
            {static_cast<float>(colour[0]), static_cast<float>(colour[1]), static_cast<float>(colour[2])});
    }

    void readLine(std::string_view line) {
        constexpr double largestCube = 129;
        constexpr double longestCurve = 65536;
        const std::string_view word = line.substr(0, line.find_first_of(" \t"));
        const std::string_view rest = trim(line.substr(word.size()));
        if (!isUpper(word[0]) && !isLower(word[0])) {
            readRow(line);
        } else if (word == "TITLE") {
            file_.title = replaceBadBytes(replaceAll(rest, "\"", ""));
        } else if (word == "LUT_3D_SIZE") {
            file_.cube.size = sizeIn(rest, largestCube);
        } else if (word == "LUT_1D_SIZE") {
            file_.curves.size = sizeIn(rest, longestCurve);
        } else if (word == "DOMAIN_MIN") {
            file_.curves.lowest = file_.cube.lowest = numbersIn(rest, 3);
        } else if (word == "DOMAIN_MAX") {
            file_.curves.highest = file_.cube.highest = numbersIn(rest, 3);
        } else if (word == "LUT_1D_INPUT_RANGE" || word == "LUT_3D_INPUT_RANGE") {
            Table& table = word == "LUT_1D_INPUT_RANGE" ? file_.curves : file_.cube;
            table.lowest.fill(numbersIn(rest, 2)[0]);
            table.highest.fill(numbersIn(rest, 2)[1]);
        }
    }

    const std::string& path_;
    CubeFile file_;
    std::size_t line_ = 0;
};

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
            .parameters = {{"STRENGTH", floatType, "How much of the grade shows", {rangeAround(1, 0, 1)}}}};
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
    const CubeFile file = CubeParser(path).parse(text);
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
    effect.title = file.title;
    addCreditsIn(text, effect.credits);
    return effect;
}

Effect neutralTable() {
    return effectOfCube(cubeOf(usualSize, [](const Colour& colour) { return colour; }));
}

} // namespace vpfx::port
