// What the game's own renderer draws, for a resource pack and on VPFX's fallback, on each device.
#include "core/image/png.hpp"
#include "tests/support/resource_packs.hpp"

namespace vpfx::test {

namespace {

Image renderedOn(const std::string& device, const Files& files, const Words& flags = {}) {
    const Scratch scratch;
    files.saveAs("pack");
    Words arguments{"render", "pack", "--device", device, "--size", "64x36", "--output", "out.png"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Outcome outcome = runCli(arguments);
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return pictureIn("out.png");
}

/// The pack draws what a VPFX pack with these statements does.
void checkDrawsAs(const Files& files, std::string_view statements, const Words& flags = {}, int tolerance = 1) {
    INFO(statements);
    for (const std::string& device : devices) {
        INFO(device);
        CHECK(largestDistance(renderedOn(device, files, flags), renderedOn(device, effectOf(statements))) <= tolerance);
    }
}

Files withGamesShader(std::string_view shader, std::string uniforms) {
    return Look{.uniforms = std::move(uniforms)}.files().remove(lookFile).edit(effectFile, "demo:post/look", shader);
}

Files readingTarget(std::string_view members, std::string statements) {
    const Look look{.statements = std::move(statements),
                    .declarations = "uniform sampler2D OwnSampler;",
                    .moreInputs = R"({"sampler_name": "Own", "target": "own"})"};
    return look.files().edit(effectFile, R"("swap": {})", fmt::format(R"("swap": {{}}, "own": {{{}}})", members));
}

} // namespace

TEST_CASE("resource pictures: each game draws the same look") {
    for (const int format : {64, 69, 75, 84, 88, 97})
        checkDrawsAs(Look{.statements = "c *= texCoord.y;", .firstFormat = format, .lastFormat = format}.files(),
                     "c *= uv.y;");
}

TEST_CASE("resource pictures: the sky is 1 and then 0, and its alpha is 0") {
    for (const int format : {84, 88}) {
        const Look look{
            .statements = fmt::format(
                "c.r = float(texture(DepthSampler, texCoord).r == {}.0); c.g = texture(InSampler, texCoord).a;",
                format == 84 ? 1 : 0),
            .declarations = "uniform sampler2D DepthSampler;",
            .moreInputs = std::string(mainDepthInput),
            .firstFormat = format,
            .lastFormat = format,
            .file = transparencyFile};
        checkDrawsAs(look.files(), "c.r = float(d == 0.0); c.g = float(d > 0.0);");
    }
}

TEST_CASE("resource pictures: targets have their sizes and their clear colours") {
    checkDrawsAs(readingTarget(R"("clear_color": -16744193)", "c = texture(OwnSampler, texCoord).rgb;"),
                 "c = vec3(0.0, 128.0 / 255.0, 1.0);");
    checkDrawsAs(readingTarget(R"("clear_color": [1, 0.5, 0, 1])", "c = texture(OwnSampler, texCoord).rgb;"),
                 "c = vec3(1.0, 127.0 / 255.0, 0.0);", {}, 0);
    checkDrawsAs(readingTarget(R"("width": 16, "clear_color": 0)", "c.rg = vec2(textureSize(OwnSampler, 0)) / 64.0;"),
                 "c.rg = vec2(16.0, 36.0) / 64.0;");
}

TEST_CASE("resource pictures: a texture's top row is at 0, and a missing one is the game's pattern") {
    const Look look{.statements = "c = texture(PaperSampler, vec2(0.1, texCoord.y)).rgb;",
                    .declarations = "uniform sampler2D PaperSampler;",
                    .moreInputs = R"({"sampler_name": "Paper", "location": "demo:paper", "width": 9, "height": 9})"};
    const Image redOverBlue{1, 2, {255, 0, 0, 255, 0, 0, 255, 255}};
    checkDrawsAs(look.files().put("assets/demo/textures/effect/paper.png", encodePng(redOverBlue)),
                 "c = uv.y < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);");
    const Image missing = renderedOn("builtin", look.files());
    CHECK(missing.pixels.front() != missing.pixels.at(missing.pixels.size() - 4));
}

TEST_CASE("resource pictures: the game's own shaders") {
    checkDrawsAs(withGamesShader("post/invert", R"("InvertConfig": [{"type": "float", "value": 0.8}])"),
                 "c = mix(c, 1.0 - c, 0.8);");
    checkDrawsAs(
        withGamesShader(
            "post/color_convolve",
            R"("ColorConfig": [{"type": "vec3", "value": [0, 1, 0]}, {"type": "vec3", "value": [0, 0, 1]}, {"type": "vec3", "value": [1, 0, 0]}])"),
        "c = mix(vec3(dot(c.gbr, vec3(0.3, 0.59, 0.11))), c.gbr, 1.8);");
    checkDrawsAs(
        withGamesShader("post/box_blur",
                        R"("BlurConfig": [{"type": "vec2", "value": [1, 0]}, {"type": "float", "value": 2}])")
            .edit(effectFile, R"("minecraft:main")", R"("minecraft:main", "bilinear": true)"),
        "c = vec3(0.0); for (int i = -2; i <= 2; ++i) c += texture(InSampler, uv + vec2(i, 0) / 64.0).rgb / 5.0;", {},
        2);
}

TEST_CASE("resource pictures: a clockwise triangle draws nothing") {
    const Files culled = sampleResourcePack().edit(cornersFile, "gl_VertexIndex & 1, gl_VertexIndex >> 1",
                                                   "gl_VertexIndex >> 1, gl_VertexIndex & 1");
    checkDrawsAs(culled, "c = vec3(0.0);");
}

TEST_CASE("resource pictures: only the scene `layers` has anything in the layers, or that glows") {
    constexpr std::string_view outlineFile = "assets/minecraft/post_effect/entity_outline.json";
    const Files outline = Look{.file = outlineFile}.files().put(outlineFile, "{}");
    const Files clouds = Look{.firstFormat = 84, .lastFormat = 84, .file = transparencyFile}.files().edit(
        transparencyFile, "minecraft:main", "clouds");
    checkDrawsAs(outline, "");
    checkDrawsAs(clouds, "c = vec3(0.0);");
    for (const Files& files : {outline, clouds}) {
        const Image layered = renderedOn("builtin", files, {"--scene", "layers"});
        CHECK(largestDistance(layered, renderedOn("builtin", files)) > 100);
        CHECK(largestDistance(layered, renderedOn(devices.back(), files, {"--scene", "layers"})) <= 1);
    }
}

TEST_CASE("resource pictures: a glow that lingers is the same on each device") {
    const Files dream = Files::from(fixture("valid/resource_dream"));
    const Words turning{"--scene", "motion.yaw=90", "--frames", "4"};
    const Image picture = renderedOn("builtin", dream, turning);
    CHECK(largestDistance(picture, renderedOn(devices.back(), dream, turning)) <= 3);
    CHECK(largestDistance(picture,
                          renderedOn("builtin",
                                     Files(dream).edit(effectFile, R"("persistent": true)", R"("clear_color": 0)"),
                                     turning)) > 3);
}

TEST_CASE("fallback: a pack that is forced onto it is drawn as it would be there, and says so") {
    const Files chained =
        effectOf("c *= Gain;", "layout(std140) uniform Look { float Gain; };")
            .edit(graphFile, R"("output")", R"("uniforms": {"Look": [{"type": "float", "value": 0.5}]}, "output")");
    checkDrawsAs(chained, "c *= 0.5;");
    const Files fallback = Files::twoPass().edit(graphFile, R"("id": "tint")", R"("id": "Tint")");
    CHECK(largestDistance(renderedOn("builtin", fallback), renderedOn("builtin", Files::twoPass())) > 8);
    CHECK(largestDistance(renderedOn("builtin", fallback), renderedOn(devices.back(), fallback)) <= 2);
    const Scratch scratch;
    fallback.saveAs("pack");
    const Outcome outcome = runCli({"render", "pack", "--device", "builtin", "--size", "16x9"});
    CHECK(contains(outcome.out + outcome.err, "is drawn as it would be there"));
}

} // namespace vpfx::test
