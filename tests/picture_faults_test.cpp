// S127, S128 and U119 to U122: each on what it must find, and on sound code that looks like that.
#include "core/deep/colour_table.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

void checkGrades(const std::vector<std::pair<std::string_view, std::string_view>>& cases) {
    for (const auto& [statements, grades] : cases) {
        INFO(statements);
        CHECK(
            gradesOf(lintOf(
                effectOf(
                    statements,
                    "vec3 at(float x, float y) { return texture(InSampler, uv + vec2(x, y) * vpfx_InvViewSize).rgb; }"),
                deeply())) == grades);
    }
}

/// A neutral table of 4 slices a row, or with `isSmooth` a gradient of the same size.
PlannedImage tableOf(std::uint32_t width, std::uint32_t height, bool isSmooth) {
    constexpr std::uint32_t side = 16;
    Image image = Image::blank(width, height);
    for (std::uint32_t y = 0; y < height; ++y) {
        for (std::uint32_t x = 0; x < width; ++x) {
            const std::array colour =
                isSmooth ? std::array{x * 255 / width, y * 255 / height, 0U, 255U}
                         : std::array{x % side * 17, y % side * 17, (y / side * (width / side) + x / side) * 17, 255U};
            std::ranges::transform(colour, &image.pixels[4 * (std::size_t{y} * width + x)],
                                   [](std::uint32_t level) { return static_cast<std::uint8_t>(level); });
        }
    }
    return {.kind = ImageKind::Texture, .fixedSize = {width, height}, .texture = std::make_shared<const Image>(image)};
}

} // namespace

TEST_CASE("S127: a colour matrix that tints grey only as it is written") {
    checkGrades({{"c = mat3(0.7, 0.3, 0.0, 0.1, 0.9, 0.0, 0.0, 0.2, 0.8) * c;", "S127?"},
                 {"c = c * mat3(0.7, 0.3, 0.0, 0.1, 0.9, 0.0, 0.0, 0.2, 0.8);", ""},
                 {"c = mat3(0.393, 0.349, 0.272, 0.769, 0.686, 0.534, 0.189, 0.168, 0.131) * c;", ""}});
}

TEST_CASE("S128: a step that is measured by the other axis") {
    checkGrades({{"c = texture(InSampler, uv + vec2(0.0, 2.0 * vpfx_InvViewSize.x)).rgb;", "S128?"},
                 {"c = texture(InSampler, uv + vec2(2.0 / vpfx_ViewSize.y, 0.0)).rgb;", "S128?"},
                 {"c = at(0.0, 2.0);", ""},
                 {"c = texture(InSampler, uv + vec2(0.0, 0.01 * vpfx_ViewSize.x / vpfx_ViewSize.y)).rgb;", ""}});
}

TEST_CASE("U119: a colour table is told by its slices") {
    CHECK(execute::colourTableIn(tableOf(256, 16, false)).value_or(execute::ColourTable()).hasSeams ==
          std::array{true, false});
    const execute::ColourTable square = execute::colourTableIn(tableOf(64, 64, false)).value_or(execute::ColourTable());
    CHECK(square.sliceSide == 16);
    CHECK(square.hasSeams == std::array{true, true});
    CHECK(!execute::colourTableIn(tableOf(256, 16, true)));
    CHECK(!execute::colourTableIn(tableOf(48, 32, false)));
}

TEST_CASE("U120: a blur whose weights do not add up") {
    checkGrades({{"c = (at(-1.0, 0.0) + c + at(1.0, 0.0)) * 0.3;", "U120?"},
                 {"c = vec3(0.0); for (int x = -2; x <= 2; x++) c += at(float(x), 0.0) / 4.0;", "U120?"},
                 {"c = (at(-1.0, 0.0) + c + at(1.0, 0.0)) / 3.0;", ""},
                 {"c = (at(-1.0, 0.0) + c + at(1.0, 0.0)) / 3.0 * 0.8;", ""}, // dimmed afterwards
                 {"c = (at(-1.0, 0.0) + c + at(1.0, 0.0)) * 0.3 / 0.9;", ""}, // evened out later
                 {"c = 2.9 * c - at(-1.0, 0.0) - at(1.0, 0.0);", ""},         // it sharpens
                 {"c = 0.45 * (c + at(1.0, 0.0));", ""}});
}

TEST_CASE("U121: a value made from a varying that sits on a step") {
    checkGrades({{"c *= mod(floor(uv.y * vpfx_ViewSize.y + 0.5), 2.0);", "U121"},
                 {"c *= float(int(uv.x * vpfx_ViewSize.x - 0.5) & 1);", "U121"},
                 {"c *= 1.0 - 0.1 * step(0.5, fract(uv.y * vpfx_ViewSize.y));", "U121?"},
                 {"float f = fract(uv.x * vpfx_ViewSize.x) - 0.5; c *= 0.9 + 0.05 * (float(f > 0.0) - float(f < 0.0));",
                  "U121?"},
                 {"if (c != at(1.0, 0.0)) c *= mod(floor(uv.y * vpfx_ViewSize.y + 0.5), 2.0);", "U121"},
                 {"c *= mod(floor(uv.y * vpfx_ViewSize.y), 2.0);", ""},
                 {"c *= mod(floor(gl_FragCoord.y + 0.5), 2.0);", ""},
                 {"c *= step(0.5, uv.x);", ""},
                 {"vec2 p = uv * vpfx_ViewSize - 0.5, w = fract(p), n = floor(p) - p; c = 0.9 * mix(at(n.x, 0.0), "
                  "at(n.x + 1.0, 0.0), w.x);",
                  ""}});
}

TEST_CASE("U121: a step that shows only on a larger screen is found there") {
    const Diagnostic found =
        lintOf(
            effectOf("c -= (vpfx_ViewSize.y > 1000.0 ? 0.1 : 0.025) * mod(floor(uv.y * vpfx_ViewSize.y + 0.5), 2.0);"),
            deeply())
            .diagnostics.at(0);
    CHECK(found.code == "U121");
    CHECK(found.witness.value().scene == "hd");
}

TEST_CASE("U121: a comparison is named as one, and marked whole") {
    const Diagnostic found =
        lintOf(effectOf("vec2 edge = vec2(0.5); if (fract(uv.y * vpfx_ViewSize.y) > edge.x) c = vec3(0.0);"), deeply())
            .diagnostics.at(0);
    CHECK(contains(found.message, "the step of this comparison"));
    CHECK(found.where.snippet.marked == "fract(uv.y * vpfx_ViewSize.y) > edge.x");
}

TEST_CASE("U122: a whole quotient of sizes that a GPU's division leaves just short") {
    checkGrades({{"c *= 0.9 * floor(vpfx_ViewSize.x / float(textureSize(InSampler, 0).x));", "U122?"},
                 {"float cells = vpfx_ViewSize.x / 61.0; c *= 0.05 * float(int(cells));", "U122?"},
                 {"c *= 0.9 * floor(vpfx_ViewSize.x / float(textureSize(InSampler, 0).x) + 0.001);", ""},
                 {"float x = floor(vpfx_ViewSize.x / 854.0), y = floor(vpfx_ViewSize.y / 480.0); c *= 0.1 * min(x, y);",
                  "U122?"},
                 {"c *= 0.9 + 0.0 * floor(vpfx_ViewSize.x / 61.0);", ""},
                 {"c *= 0.1 * floor(vpfx_ViewSize.y / 240.0);", ""}});
}

} // namespace vpfx::test
