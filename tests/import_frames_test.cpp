// Imports that keep buffers from frame to frame, and ports whose targets get another scale.
#include "core/port/target_plan.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

Files isfWithPasses(std::string_view passes, std::string_view statements) {
    return isfFilter(
        fmt::format(R"({}, "PASSES": [{}])", isfInput, passes),
        fmt::format("void main() {{ vec4 c = IMG_THIS_PIXEL(inputImage);\n{}\ngl_FragColor = c; }}", statements));
}

std::string toyInput(int channel, std::string_view type, std::string_view id, std::string_view more = "") {
    return fmt::format(
        R"({{"channel": {}, "type": "{}", "id": "{}", {} "sampler": {{"filter": "linear", "wrap": "clamp", "vflip": "true", "srgb": "false"}}}})",
        channel, type, id, more);
}

/// Its output has its name as its id.
std::string toyTab(std::string_view name, std::string_view colour, const Words& inputs) {
    return fmt::format(R"({{"name": "{0}", "type": "{1}", "inputs": [{2}], "outputs": [{{"id": "{0}", "channel": 0}}],
        "code": "void mainImage(out vec4 c, in vec2 p) {{\r\nvec2 uv = p / iResolution.xy;\r\nc = {3};\r\n}}"}})",
                       name, name == "Image" ? "image" : "buffer", join(inputs, ", "), colour);
}

std::string toyJson(const Words& tabs) {
    return fmt::format(
        R"({{"ver": "0.1", "info": {{"name": "Echo", "username": "the vpfx-lint project"}}, "renderpass": [{}]}})",
        join(tabs, ", "));
}

/// Gives every target this scale.
void rescale(const std::string& folder, double scale) {
    const Archive files = Files::from(folder).archive();
    std::string config = "[variants.other.scales]\n";
    const std::unique_ptr<Pack> pack = readPack(files, {});
    for (const Target& target : pack->graph.targets())
        config += fmt::format("\"{}\" = {}\n", target.id.text, scale);
    writeFile(fs::path(folder) / "vpfx-lint.toml", config);
}

} // namespace

TEST_CASE("target plan: a kept picture is copied only if the last frame's is still to be read") {
    using port::TargetPlan;
    const TargetPlan direct({{0, {.earlier = {1}}}, {1, {.drawn = {0}}}, {2, {.drawn = {1}}}}, 2, "x");
    CHECK(direct.outputOf(1) == "x:kept_1");
    CHECK(direct.copiesAfter(1).empty());
    CHECK(direct.outputOf(2) == "minecraft:main");

    const TargetPlan copied({{0, {}}, {1, {.drawn = {0}, .earlier = {0}}}, {2, {.drawn = {1}}}, {3, {.drawn = {0, 2}}}},
                            3, "x");
    CHECK(copied.drawnFor(1, 0) == "x:buffer_1");
    CHECK(copied.copiesAfter(1).at(0).to == "x:kept_1");
    CHECK(copied.outputOf(2) == "x:buffer_1");
    CHECK(copied.drawnFor(3, 0) == "x:kept_1");

    const TargetPlan shown({{0, {.earlier = {0}}}}, 0, "x");
    CHECK(shown.copiesAfter(0).size() == 2);
    CHECK(shown.copiesAfter(0).at(1).to == "minecraft:main");
}

TEST_CASE("import: ISF's persistent buffers last") {
    const Scratch scratch;
    constexpr std::string_view kept = R"({"TARGET": "past", "PERSISTENT": true})";
    REQUIRE(importFrom(isfWithPasses(kept, "c = mix(c, IMG_THIS_PIXEL(past), 0.5);"), "My Filter.fs").status == 0);
    checkFrameDrawsAs("pack", 3, twin("c *= 0.875;"));

    // Its frames count from its own start, whatever its buffers then hold.
    REQUIRE(importFrom(isfWithPasses(kept, "c = FRAMEINDEX == 0 ? c : IMG_THIS_PIXEL(past) * 0.5;"), "My Filter.fs")
                .status == 0);
    checkFrameDrawsAs("pack", 3, twin("c *= 0.25;"));
    checkDrawsAs("pack", twin("c *= 0.5;"), {"--warm-up", "1", "--start", "white"});

    REQUIRE(importFrom(
                isfWithPasses(R"({"TARGET": "sum", "PERSISTENT": true, "WIDTH": 1, "HEIGHT": 1}, {})",
                              "c = PASSINDEX == 0 ? IMG_PIXEL(sum, vec2(0.5)) + 0.2 : c * IMG_PIXEL(sum, vec2(0.5));"),
                "My Filter.fs")
                .status == 0);
    checkFrameDrawsAs("pack", 3, twin("c *= 0.6;"));
    CHECK(contains(contentsOf("pack/post_effect/main.json"), R"("scale": 0.0001)"));

    checkApproximates(isfWithPasses(R"({"TARGET": "past", "PERSISTENT": true, "FLOAT": true})",
                                    "c = mix(c, IMG_THIS_PIXEL(past), 0.5);"),
                      "My Filter.fs", "`past` is kept with more than 8 bits");
}

TEST_CASE("import: libretro's earlier sources and its feedback last") {
    const Scratch scratch;
    const Files third = Files().put(
        "a.glsl", libretroShader("uniform sampler2D Prev2Texture;", "0.25 + 0.5 * texture2D(Prev2Texture, at)"));
    REQUIRE(importFrom(third, "a.glsl").status == 0);
    checkFrameDrawsAs("pack", 3, twin("c = vec3(0.25);"));
    checkFrameDrawsAs("pack", 4, twin("c = 0.25 + 0.5 * c;"));
    CHECK(!contains(contentsOf("pack/post_effect/main.json"), "kept_4"));

    Files fed = Files()
                    .put("a.glsl", libretroShader("uniform sampler2D FeedbackTexture;",
                                                  "mix(texture2D(Texture, at), texture2D(FeedbackTexture, at), 0.5)"))
                    .put("b.glsl", libretroShader("", "texture2D(Texture, at)"))
                    .put("a.glslp", "shaders = 2\nshader0 = a.glsl\nshader1 = b.glsl\nfeedback_pass = 0");
    REQUIRE(importFrom(fed, "a.glslp").status == 0);
    checkFrameDrawsAs("pack", 2, twin("c *= 0.75;"));
    // A pass that draws the screen has no buffer to keep.
    REQUIRE(importFrom(fed.edit("a.glslp", "shaders = 2", "shaders = 1"), "a.glslp").status == 0);
    checkFrameDrawsAs("pack", 1, twin(""));
}

TEST_CASE("import: Shadertoy's JSON has its buffers run in the order of their letters") {
    const Scratch scratch;
    const std::string json =
        toyJson({toyTab("Image", "half(texture(iChannel2, uv)) + half(texture(iChannel0, uv))",
                        {toyInput(2, "buffer", "Buffer B"), toyInput(0, "buffer", "Buffer A")}),
                 toyTab("Buffer B", "iFrame < 1 ? texture(iChannel0, uv) : half(texture(iChannel1, uv))",
                        {toyInput(0, "webcam", "cam"), toyInput(1, "buffer", "Buffer B")}),
                 toyTab("Buffer A", "texture(iChannel0, uv)", {toyInput(0, "buffer", "Buffer B")}),
                 R"({"name": "Common", "type": "common", "code": "vec4 half(vec4 c) { return 0.5 * c; }"})"});
    const std::string wrapped =
        replaceAll(GENERATE(as<std::string>(), "@", "[@]", R"({"Shader": @})", R"({"shaders": [@]})"), "@", json);
    checkApproximates(Files().put("toy.json", replaceAll(wrapped, "half", "halved")), "toy.json",
                      "`Buffer B` is kept with more than 8 bits");
    checkFrameDrawsAs("pack", 1, twin("c *= 0.5;"));
    checkFrameDrawsAs("pack", 2, twin("c *= 0.75;"));
    CHECK(contains(contentsOf("pack/shaders/common.glsl"), "vec4 halved("));
    const Json manifest(contentsOf("pack/pack.json"));
    CHECK(manifest["author"].text == "the vpfx-lint project");
    CHECK(manifest["metadata/license"].text == "CC BY-NC-SA 3.0");
}

TEST_CASE("import: Shadertoy's inputs become the scene, a picture beside the JSON, or a listed stand-in") {
    const Scratch scratch;
    const auto withSecond = [](std::string_view type, std::string_view file) {
        return Files().put("toy.json",
                           toyJson({toyTab("Image", "texture(iChannel1, uv) * texture(iChannel0, vec2(0.25))",
                                           {toyInput(0, type, "1", fmt::format(R"("filepath": "/media/a/{}",)", file)),
                                            toyInput(1, "texture", "2", R"("filepath": "/media/a/street.jpg",)")})}));
    };
    checkImportsAs(withSecond("texture", "four.png").put("four.png", quartersPng()), "toy.json",
                   twin("c.rg = vec2(0.0);"));
    checkApproximates(withSecond("texture", "four.png"), "toy.json", "noise stands in");
    checkApproximates(withSecond("keyboard", ""), "toy.json", "the type `keyboard`");
    checkApproximates(withSecond("texture", "four.png").editAll("toy.json", R"("srgb": "false")", R"("srgb": "true")"),
                      "toy.json", "`srgb`");
    checkRefuses(Files().put("toy.json", toyJson({toyTab("Buffer A", "vec4(1.0)", {})})), "toy.json", "no Image tab");
    checkRefuses(Files().put("toy.json", fmt::format("[{0}, {0}]", toyJson({}))), "toy.json", "holds 2 shaders");
}

TEST_CASE("import: a ported pass draws the same picture when its target gets another scale") {
    const Scratch scratch;
    // A gradient is the same at any scale, but for half a texel at the edges.
    constexpr std::string_view gradient = "vec4(gl_FragCoord.xy / RENDERSIZE, 0.0, 1.0)";
    const auto isf = [&](std::string_view size) {
        return isfWithPasses(
            fmt::format(R"({{"TARGET": "first", {}}}, {{}})", size),
            fmt::format("c = PASSINDEX == 0 ? {} : IMG_PIXEL(first, IMG_SIZE(first) * isf_FragNormCoord);", gradient));
    };
    const auto [files, source] = GENERATE_REF(table<Files, std::string>({
        {isf(R"("WIDTH": "$WIDTH/2", "HEIGHT": "$HEIGHT/2")"), "My Filter.fs"},
        {isf(R"("WIDTH": "$WIDTH", "HEIGHT": "$HEIGHT/2")"), "My Filter.fs"},
        {Files().put("toy.json", toyJson({toyTab("Buffer A", "vec4(uv, 0.0, 1.0)", {}),
                                          toyTab("Image", "texelFetch(iChannel0, ivec2(p), 0)",
                                                 {toyInput(0, "buffer", "Buffer A")})})),
         "toy.json"},
        {Files()
             .put("a.glsl",
                  libretroShader("uniform vec2 OutputSize;",
                                 "vec4(gl_FragCoord.x / OutputSize.x, 1.0 - gl_FragCoord.y / OutputSize.y, 0.0, 1.0)"))
             .put("b.glsl", libretroShader("", "texture2D(Texture, at)"))
             .put("a.glslp", "shaders = 2\nshader0 = a.glsl\nshader1 = b.glsl"),
         "a.glslp"},
    }));
    REQUIRE(importFrom(files, source).status < 2);
    twin("c = vec3(uv, 0.0);").saveAs("twin");
    rescale("pack", GENERATE(0.3, 0.75));
    INFO(source);
    CHECK(largestDistance(drawn("pack", {"--variant", "other"}, "400x300"), drawn("twin", {}, "400x300")) <= 4);
}

} // namespace vpfx::test
