#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

const std::string postEffect = "assets/demo/post_effect/look.json";
const std::string postShader = "assets/demo/shaders/post/look.fsh";

std::string postFragment(std::string_view top, std::string_view colour) {
    return fmt::format("#version 330\n{}\nuniform sampler2D InSampler;\nin vec2 texCoord;\nout vec4 fragColor;\n"
                       "void main() {{\nvec3 c = texture(InSampler, texCoord).rgb;\nfragColor = vec4({}, 1.0);\n}}\n",
                       top, colour);
}

struct PostEffect {
    std::string top;
    std::string colour;
    std::string uniforms{};
    int format = 84;
    std::string moreInputs{};
    std::string moreTargets{};
};

/// One pass of its own, and the game's blit back to the screen.
Files resourcePack(const PostEffect& effect) {
    return Files()
        .put("pack.mcmeta",
             fmt::format(R"({{"pack": {{"description": "", "min_format": {0}, "max_format": [{0}, 0]}}}})",
                         effect.format))
        .put(postShader, postFragment(effect.top, effect.colour))
        .put(postEffect, fmt::format(R"({{"targets": {{"swap": {{}}{}}}, "passes": [
            {{"vertex_shader": "minecraft:core/screenquad", "fragment_shader": "demo:post/look", "output": "swap", "uniforms": {{{}}},
             "inputs": [{{"sampler_name": "In", "target": "minecraft:main"}}{}]}},
            {{"vertex_shader": "core/screenquad", "fragment_shader": "post/blit", "output": "main", "inputs": [{{"sampler_name": "In", "target": ":swap"}}],
             "uniforms": {{"BlitConfig": [{{"type": "vec4", "value": [1, 1, 1, 1]}}]}}}}]}})",
                                     effect.moreTargets, effect.uniforms, effect.moreInputs));
}

} // namespace

TEST_CASE("import: a persistent target of Minecraft's may be stored after the screen is drawn") {
    const Scratch scratch;
    Files pack = resourcePack({.top = "uniform sampler2D PastSampler;",
                               .colour = "mix(c, texture(PastSampler, texCoord).rgb, 0.5)",
                               .moreInputs = R"(, {"sampler_name": "Past", "target": "past"})",
                               .moreTargets = R"(, "past": {"persistent": true})"});
    pack.edit(postEffect, "[1, 1, 1, 1]}]}}", R"([1, 1, 1, 1]}]}},
        {"vertex_shader": "core/screenquad", "fragment_shader": "post/blit", "output": "past", "inputs": [{"sampler_name": "In", "target": "main"}],
         "uniforms": {"BlitConfig": [{"type": "vec4", "value": [1, 1, 1, 1]}]}})");
    REQUIRE(importFrom(pack, postEffect).status == 0);
    checkFrameDrawsAs("pack", 3, twin("c *= 0.875;"));
    checkApproximates(pack.edit(postEffect, R"("persistent")", R"("clear_color": [1, 1, 1, 1], "persistent")"),
                      postEffect, "`minecraft:past` starts as");
}

TEST_CASE("import: up to Minecraft 1.12, a post effect's quad counts from the top") {
    const Scratch scratch;
    const auto [format, colour] =
        GENERATE(table<int, std::string>({{3, "c = vec3(uv.x, 1.0 - uv.y, 0.0);"}, {4, "c = vec3(uv, 0.0);"}}));
    const std::string effect = "assets/minecraft/shaders/post/place.json";
    checkImportsAs(
        Files()
            .put("pack.mcmeta", fmt::format(R"({{"pack": {{"pack_format": {}}}}})", format))
            .put(
                effect,
                R"({"targets": ["swap"], "passes": [{"name": "place", "intarget": "minecraft:main", "outtarget": "swap"},
            {"name": "blit", "intarget": "swap", "outtarget": "minecraft:main"}]})")
            .put("assets/minecraft/shaders/program/place.json", R"({"vertex": "place", "fragment": "place"})")
            .put("assets/minecraft/shaders/program/place.vsh",
                 "#version 120\nattribute vec4 Position;\nuniform mat4 ProjMat;\nuniform vec2 OutSize;\nvarying vec2 "
                 "at;\n"
                 "void main() { at = Position.xy / OutSize; gl_Position = ProjMat * vec4(Position.xy, 0.0, 1.0); }")
            .put("assets/minecraft/shaders/program/place.fsh",
                 "#version 120\nvarying vec2 at;\nvoid main() { gl_FragColor = vec4(at, 0.0, 1.0); }"),
        effect, twin(colour));
}

TEST_CASE("import: Minecraft's post effects keep each pass's values, in the old format and the new") {
    const Scratch scratch;
    const Files old =
        Files()
            .put("assets/minecraft/shaders/post/pale.json", R"({"targets": ["swap"], "passes": [
            {"name": "shift", "intarget": "minecraft:main", "outtarget": "swap", "uniforms": [{"name": "Step", "values": [2, 0]}]},
            {"name": "shift", "intarget": "swap", "outtarget": "minecraft:main", "uniforms": [{"name": "Step", "values": [1.2, 0]}]},
            {"name": "blit", "intarget": "minecraft:main", "outtarget": "swap", "uniforms": [{"name": "ColorModulate", "values": [1, 0.5, 1, 1]}]},
            {"name": "blit", "intarget": "swap", "outtarget": "minecraft:main"},]})")
            .put(
                "assets/minecraft/shaders/program/shift.json",
                R"({"vertex": "sobel", "fragment": "moved", "uniforms": [{"name": "Gain", "values": [0.9]}, {"name": "Step", "values": [9, 9]}]})")
            .put("assets/minecraft/shaders/program/moved.fsh",
                 "#version 150\nuniform sampler2D DiffuseSampler;\nuniform vec2 Step;\nuniform float Gain;\nin vec2 "
                 "texCoord, oneTexel;\nout vec4 fragColor;\n"
                 "void main() { fragColor = texture(DiffuseSampler, texCoord + Step * oneTexel) * Gain; }");
    checkImportsAs(old, "assets/minecraft/shaders/post/pale.json",
                   twin("c = scene(uv + vec2(3.0, 0.0) * vpfx_InvViewSize) * 0.81 * vec3(1.0, 0.5, 1.0);"));
    CHECK(contains(contentsOf("pack/shaders/settings.glsl"), "const float Gain = 0.9; // ["));
    checkRefuses(Files(old).remove("assets/minecraft/shaders/program/moved.fsh"),
                 "assets/minecraft/shaders/post/pale.json", "`minecraft:moved` is not in the pack");

    const Files current =
        Files()
            .put(
                "assets/demo/post_effect/card.json",
                R"({"passes": [{"vertex_shader": "demo:post/quad", "fragment_shader": "demo:post/card", "output": "minecraft:main",
            "inputs": [{"sampler_name": "In", "target": "minecraft:main"}, {"sampler_name": "Card", "location": "demo:card", "width": 2, "height": 2}],
            "uniforms": {"Config": [{"type": "vec3", "value": [1, 1, 0.5]}, {"type": "int", "value": 4}]}}]})")
            .put("pack.mcmeta", R"({"pack": {"min_format": 97, "max_format": 97}})")
            .put("assets/demo/textures/effect/card.png", quartersPng())
            .put("assets/demo/shaders/include/sizes.glsl",
                 "layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 InSize; vec2 CardSize; };\n")
            .put("assets/demo/shaders/post/quad.vsh",
                 "#version 150\n#moj_import <minecraft:projection.glsl>\n#moj_import <demo:sizes.glsl>\nin vec4 "
                 "Position;\nout vec2 texCoord;\n"
                 "void main() { gl_Position = vec4((ProjMat * vec4(Position.xy * OutSize, 0.0, 1.0)).xy, 0.2, 1.0); "
                 "texCoord = Position.xy; }")
            .put("assets/demo/shaders/post/card.fsh",
                 "#version 330\n#moj_import <demo:sizes.glsl>\nuniform sampler2D InSampler, "
                 "CardSampler;\nlayout(std140) uniform Config { vec3 Tint; int Parts; };\n"
                 "in vec2 texCoord;\nout vec4 fragColor;\nvoid main() { fragColor = vec4(texture(InSampler, "
                 "texCoord).rgb * Tint * CardSize.x / float(Parts) * texture(CardSampler, texCoord).g, 1.0); }");
    checkImportsAs(current, ".", twin("c *= vec3(0.5, 0.5, 0.25) * step(0.5, uv.x);"));
}

TEST_CASE("import: a post effect's ids mean just one file or target each") {
    const Scratch scratch;
    const Files dimmed = resourcePack({"", "c * 0.8"});
    const std::string negative = postFragment("", "1.0 - c");
    checkImportsAs(
        Files(dimmed).put("assets/other/shaders/post/blit.fsh", negative).put("_old/" + postShader, negative),
        postEffect, twin("c *= 0.8;"));
    checkImportsAs(Files(dimmed).put("assets/minecraft/shaders/post/blit.fsh", negative), postEffect,
                   twin("c = 1.0 - c * 0.8;"));
    checkRefuses(Files(dimmed).edit(postEffect, "demo:post/look", "post/look"), postEffect,
                 "`minecraft:post/look` is not in the pack");
    checkRefuses(Files(dimmed).edit(postEffect, ":swap", "demo:swap"), postEffect, "reads `demo:swap`");
    checkRefuses(resourcePack({.top = "", .colour = "c", .moreTargets = R"(, "main": {})"}), postEffect,
                 "hides the screen");
}

TEST_CASE("import: a post effect is read as the newest game finds it, with that game's overlays") {
    const Scratch scratch;
    const Files pack =
        resourcePack({"", "c * 0.8"})
            .put("new/" + postShader, postFragment("", "c.bgr"))
            .put("old/" + postShader, postFragment("", "1.0 - c"))
            .put("pack.mcmeta", R"({"pack": {"min_format": 69, "max_format": 200}, "overlays": {"entries": [
            {"directory": "new", "min_format": 85, "max_format": 200}, {"directory": "old", "min_format": 69, "max_format": 75}]}})");
    checkImportsAs(pack, postEffect, twin("c = c.bgr;"));
    checkImportsAs(Files(pack).put("new/" + postEffect, "{}"), postEffect, twin("c *= 0.8;"));
    checkImportsAs(Files(pack).put("old/" + postEffect, pack.at(postEffect)), "old/" + postEffect,
                   twin("c = 1.0 - c;"));
}

TEST_CASE("import: a post effect's depth is reversed from 26.2 on") {
    const Scratch scratch;
    const auto [format, sky] = GENERATE(table<int, std::string>({{84, "1.0"}, {88, "0.0"}, {97, "0.0"}}));
    checkImportsAs(
        resourcePack(
            {"uniform sampler2D DepthSampler, OwnSampler;",
             fmt::format("texture(DepthSampler, texCoord).r == {0} ? vec3(texture(OwnSampler, texCoord).r == {0}) : c",
                         sky),
             "", format,
             R"(, {"sampler_name": "Depth", "target": "main", "use_depth_buffer": true}, {"sampler_name": "Own", "target": "swap", "use_depth_buffer": true})"}),
        postEffect, twin("if (d == 0.0) c = vec3(1.0);"));
}

TEST_CASE("import: a target that no pass has drawn has its clear colour") {
    const Scratch scratch;
    const std::string colour = GENERATE("[1.0, 0.8, 0.4, 1.0]", "-13210", "4294954086");
    checkImportsAs(resourcePack({"uniform sampler2D PaperSampler;", "c * texture(PaperSampler, texCoord).rgb", "", 84,
                                 R"(, {"sampler_name": "Paper", "target": "paper"})",
                                 fmt::format(R"(, "paper": {{"clear_color": {}}})", colour)}),
                   postEffect, twin("c *= vec3(1.0, 0.8, 0.4);"));
}

TEST_CASE("import: a block's values go by their places, and those that do not fit are listed") {
    const Scratch scratch;
    checkImportsAs(
        resourcePack(
            {"layout(std140) uniform Grade { mat4 Mixer; };", "(Mixer * vec4(c, 1.0)).rgb",
             R"("Grade": [{"type": "matrix4x4", "value": [0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1]}])"}),
        postEffect, twin("c = c.gbr;"));
    PostEffect tinted{
        "layout(std140) uniform Grade { vec3 Tint; float Gain; };", "c * Tint * Gain",
        R"("Grade": [{"name": "Gain", "type": "vec3", "value": [1, 1, 0.5]}, {"name": "Tint", "type": "float", "value": 0.5}])",
        97};
    checkImportsAs(resourcePack(tinted), postEffect, twin("c *= vec3(0.5, 0.5, 0.25);"));
    checkApproximates(resourcePack(tinted).edit(postEffect, R"("float")", R"("int")"), postEffect,
                      "do not fit it at `Gain`");
    checkApproximates(resourcePack(tinted).edit(postEffect, R"("Grade")", R"("Grades")"), postEffect,
                      "do not fit it at `Tint`");
    checkRefuses(resourcePack(tinted).edit(postEffect, "[1, 1, 0.5]", "[1, 1]"), postEffect,
                 "a `vec3` takes a list of 3 numbers");
    tinted.format = 88;
    checkApproximates(resourcePack(tinted), postEffect, "do not fit it at `Gain`");
    checkApproximates(
        resourcePack({"layout(std140) uniform SamplerInfo { vec2 OutSize, InSize, Spare; };", "c * Spare.x"}),
        postEffect, "do not fit it at `Spare`");
    checkApproximates(resourcePack({"uniform float Time;", "c * Time"}), postEffect, "`Time` is outside any block");
    checkApproximates(resourcePack({"", "c"}).edit(postEffect, "BlitConfig", "Other"), postEffect,
                      "is given no `BlitConfig`");
}

TEST_CASE("import: a post effect's includes are the pack's own, or else the game's") {
    const Scratch scratch;
    checkImportsAs(
        resourcePack({"#include <minecraft:globals.glsl>\n#include \"matrix.glsl\"\n#include <globals.glsl>",
                      "c * (mat2_rotate_z(1.5707963) * gl_FragCoord.xy).x / ScreenSize.y * step(GameTime, 1.0)", "",
                      97}),
        postEffect, twin("c *= uv.y;"));
    checkImportsAs(
        resourcePack({"#moj_import <demo:globals.glsl>\n#moj_import <demo:globals.glsl>\n#moj_import \"near.glsl\"",
                      "c * gain * other"})
            .put("assets/demo/shaders/include/globals.glsl", "const float gain = 0.8;\n")
            .put("assets/demo/shaders/post/near.glsl", "const float other = 0.5;\n"),
        postEffect, twin("c *= 0.4;"));
    checkRefuses(resourcePack({"#moj_import <fog.glsl>", "c"}), postEffect,
                 "`minecraft:fog.glsl`, which is not in the pack");

    const PostEffect written{"layout(std140) uniform Globals { ivec3 CameraBlockPos; float GlintAlpha; vec3 "
                             "CameraOffset; float GameTime; vec2 ScreenSize; };",
                             "c * GlintAlpha * gl_FragCoord.x / ScreenSize.x", "", 97};
    checkImportsAs(resourcePack(written), postEffect, twin("c *= 0.75 * uv.x;"));
    checkRefuses(resourcePack(written).edit(postShader, "float GlintAlpha; vec3 CameraOffset;",
                                            "vec3 CameraOffset; float GlintAlpha;"),
                 postEffect, "declares `Globals` otherwise");
}

TEST_CASE("import: from 26.3 a post effect's varyings go by location") {
    const Scratch scratch;
    const Files pack =
        resourcePack({"layout(location = 1) in vec2 first;", "c * first.x", "", 97})
            .edit(postShader, "\nin vec2 texCoord", "\nlayout(location = 0) in vec2 texCoord")
            .edit(postEffect, "minecraft:core/screenquad", "demo:post/look")
            .put("assets/demo/shaders/post/look.vsh",
                 "#version 330\nlayout(location = 0) out vec2 first;\nlayout(location = 1) out vec2 second;\n"
                 "void main() { first = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0; second = vec2(0.5); "
                 "gl_Position = vec4(first * 2.0 - 1.0, 0.0, 1.0); }\n");
    checkImportsAs(pack, postEffect, twin("c *= 0.5;"));
}

TEST_CASE("import: a key that the game ignores is said") {
    const Scratch scratch;
    const Outcome outcome = importFrom(
        resourcePack({"", "c"}).edit(postEffect, R"("output": "swap")", R"("output": "swap", "blend": true)"),
        postEffect);
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.err, "`blend` is not one of the game's"));
    checkApproximates(resourcePack({"", "c"}).edit(postEffect, R"(":swap")", R"(":swap", "Bilinear": true)"),
                      postEffect, "the game ignores the key `Bilinear`");
}

} // namespace vpfx::test
