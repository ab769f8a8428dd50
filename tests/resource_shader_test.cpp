// A resource pack's shaders, and the values that they are given, in each game.
#include "tests/support/resource_packs.hpp"

namespace vpfx::test {

namespace {

std::string valueOf(std::string_view type, std::string_view numbers, std::string_view name = "") {
    return fmt::format(R"({{"name": "{}", "type": "{}", "value": {}}})", name, type, numbers);
}

Files withBlock(std::string_view members, std::string_view factor, const Words& values, int format = 97) {
    return Look{.statements = fmt::format("c *= {};", factor),
                .declarations = fmt::format("layout(std140) uniform Look {{ {} }};", members),
                .uniforms = fmt::format(R"("Look": [{}])", join(values, ", ")),
                .firstFormat = format,
                .lastFormat = format}
        .files();
}

Files inFormat(int format, std::string statements, std::string declarations = "") {
    return Look{.statements = std::move(statements),
                .declarations = std::move(declarations),
                .firstFormat = format,
                .lastFormat = format}
        .files();
}

Files withVertexShader(Files files, std::string_view effect, std::string_view text) {
    return files.put(cornersFile, text).edit(effect, "core/screenquad", "demo:post/corners");
}

} // namespace

TEST_CASE("resource shaders: values fit their block by type, count, padding and order") {
    const std::string one = valueOf("float", "1");
    const std::string three = valueOf("vec3", "[1, 1, 1]");
    CHECK(findingsOf(withBlock("float A; float B;", "A * B", {valueOf("vec2", "[1, 1]")})).empty());
    CHECK(findingsOf(withBlock("bool A;", "A ? 1.0 : 0.5", {valueOf("int", "1")})).empty());
    CHECK(findingsOf(withBlock("float A;", "A + 0.5", {valueOf("int", "0")})).empty());
    CHECK(findingsOf(withBlock("float A; float B;", "A * B", {one})) == "M107!");
    CHECK(findingsOf(withBlock("float A; float B;", "A", {one})) == "M107?");
    CHECK(findingsOf(withBlock("float A;", "A", {one, one})) == "M107!");
    CHECK(findingsOf(withBlock("float A[2];", "A[1]", {one, one})) == "M107!");
    CHECK(findingsOf(withBlock("vec3 A; float B;", "A * B", {three, one})).empty());
    CHECK(findingsOf(withBlock("vec3 A; float B;", "A * B", {three, one}, 88)) == "M107!");
    CHECK(findingsOf(withBlock("float A; float B;", "A - B",
                               {valueOf("float", "0", "B"), valueOf("float", "1", "A")})) == "M107!");
    CHECK(findingsOf(Look{.uniforms = fmt::format(R"("Spare": [{}])", one)}.files()) == "M107!");
    CHECK(findingsOf(withBlock("float A;", "A", {one}).edit(effectFile, R"("Look")", R"("Loko")")) == "S108");
    CHECK(findingsOf(withBlock("float A;", "sqrt(A - 0.5)", {valueOf("int", "1")}), deeply()) == "M107!");
}

TEST_CASE("resource shaders: a missing list of values is written from the block, for each game's padding") {
    for (const int format : {84, 97}) {
        const Files files = inFormat(format, "c = (M * vec4(c * A * B * float(N), 1.0)).rgb * L[1];",
                                     "layout(std140) uniform Look { vec3 A; float B; int N; mat4 M; float L[2]; };");
        CHECK(findingsOf(files) == (format == 97 ? "S108" : "S108!"));
        CHECK(findingsOf(fixedFiles(files, {}, Safety::Unsafe)).empty());
    }
}

TEST_CASE("resource shaders: SamplerInfo is wrong only where a size that is read differs") {
    const auto reading = [](std::string_view members, std::string_view name, std::string_view target) {
        return findingsOf(inFormat(97, fmt::format("c *= gl_FragCoord.x / {}.x;", name),
                                   fmt::format("layout(std140) uniform SamplerInfo {{ {} }};", members))
                              .edit(effectFile, R"("swap": {})", target));
    };
    CHECK(reading("vec2 InSize; vec2 OutSize;", "OutSize", R"("swap": {})").empty());
    CHECK(reading("vec2 InSize; vec2 OutSize;", "OutSize", R"("swap": {"width": 64})") == "M108!");
    CHECK(reading("vec2 OutSize; vec2 InSize; vec2 MoreSize;", "InSize", R"("swap": {})").empty());
    CHECK(reading("vec2 OutSize; vec2 InSize; vec2 MoreSize;", "MoreSize", R"("swap": {})") == "M108!");
}

TEST_CASE("resource shaders: each file that is for another version is one finding") {
    const Files old = inFormat(84, "c *= Loose * GameTime * TONE;",
                               "#moj_import <minecraft:globals.glsl>\nuniform float Loose = 1.0;\n#define TONE 0.5");
    CHECK(findingsOf(old).empty());
    CHECK(findingsOf(Files(old).put(metaFile, metaOf(84, 97))) == "M113!26.2,26.3");
    CHECK(findingsOf(Files(old).put(metaFile, metaOf(97, 97))) == "M113");
    CHECK(findingsOf(inFormat(84, "c *= GameTime;", "#include <minecraft:globals.glsl>")) == "M113");
    CHECK(findingsOf(inFormat(84, "c *= Unset;", "uniform float Unset;")) == "M113!");
    CHECK(findingsOf(Look().files().edit(lookFile, "#extension", "//")) == "M113");
    CHECK(findingsOf(Look().files().edit(lookFile, "330", "120")) == "M113");
    CHECK(findingsOf(
              inFormat(97, "", "#include <demo:a.glsl>").put("assets/demo/shaders/include/a.glsl", "#version 330\n")) ==
          "M113");
    CHECK(findingsOf(inFormat(97, "c *= absent;", "uniform float Loose;")) == "M113 S101");
    CHECK(findingsOf(sampleResourcePack().editAll(cornersFile, "gl_VertexIndex", "gl_VertexID")) == "M113");
}

TEST_CASE("resource shaders: only the quad of 1.21.6 has a position") {
    constexpr std::string_view quad = "#version 150\nin vec4 Position;\nout vec2 texCoord;\nvoid main() {\ntexCoord = "
                                      "Position.xy;\ngl_Position = vec4(texCoord * 2.0 - 1.0, 0.0, 1.0);\n}\n";
    CHECK(
        findingsOf(
            inFormat(64, "c *= 0.8;").put(cornersFile, quad).edit(creeperFile, "post/screenquad", "demo:post/corners"),
            deeply())
            .empty());
    CHECK(findingsOf(withVertexShader(inFormat(84, "c *= 0.8;"), creeperFile, quad), deeply()) == "M113");
}

TEST_CASE("resource shaders: where only an OpenGL driver decides, it is a warning") {
    for (const char* statements : {"c *= texture2D(InSampler, texCoord).r;", "uint n = 1; c *= float(n);",
                                   "const float k = c.r; c *= k;", "c *= float(bitCount(3));"}) {
        INFO(statements);
        CHECK(findingsOf(inFormat(84, statements)) == "S101!");
    }
    CHECK(findingsOf(inFormat(84, "c *= HALF;", "#define HALF \\\r\n  0.5")).empty());
    CHECK(findingsOf(inFormat(84, "c = c.xy;")) == "S101");
    CHECK(findingsOf(inFormat(84, "c *= 0.8")) == "S101");
    CHECK(findingsOf(
              inFormat(84, "float sampler = 0.8; c *= sampler;", "uniform sampler2D SpareSampler;\nin vec2 spare;"))
              .empty());
    CHECK(findingsOf(inFormat(88, "", "uniform sampler2D SpareSampler;")) == "S104!26.2");
}

TEST_CASE("resource shaders: from 26.3 varyings meet by location") {
    CHECK(findingsOf(Look().files().editAll(lookFile, "texCoord", "at")).empty());
    CHECK(findingsOf(Look().files().edit(lookFile, "0) in", "1) in")) == "S106");
    CHECK(findingsOf(Look().files().edit(lookFile, "0) in", "0) flat in")) == "S106");
    CHECK(findingsOf(Look().files().edit(lookFile, "0) out", "1) out")) == "S109");
    CHECK(findingsOf(inFormat(84, "").editAll(lookFile, "texCoord", "at")) == "S106");
}

TEST_CASE("resource shaders: depth and Globals are each game's own") {
    const auto testing = [](int first, int last, std::string_view test) {
        return findingsOf(
            Look{.statements = fmt::format("float d = texture(DepthSampler, texCoord).r; if ({}) c *= 0.5;", test),
                 .declarations = "uniform sampler2D DepthSampler;",
                 .moreInputs = std::string(mainDepthInput),
                 .firstFormat = first,
                 .lastFormat = last,
                 .file = transparencyFile}
                .files());
    };
    CHECK(testing(84, 84, "d >= 1.0").empty());
    CHECK(testing(84, 84, "d <= 0.0") == "S120!");
    CHECK(testing(84, 84, "0.05 / max(d, 1e-6) > 9.0 || 0.05 / d > 9.0") == "S120!");
    CHECK(testing(84, 88, "d >= 1.0") == "S120!26.2");
    CHECK(testing(84, 88, "d >= 1.0 || d <= 0.0").empty());
    constexpr const char* globals =
        "layout(std140) uniform Globals { vec2 ScreenSize; float GlintAlpha; float GameTime; };";
    CHECK(findingsOf(inFormat(69, "c *= GameTime;", globals)).empty());
    CHECK(findingsOf(inFormat(75, "c *= GameTime;", globals)) == "S119!");
    CHECK(findingsOf(fixedFiles(inFormat(97, "c *= GameTime * ScreenSize.x;"), {}, Safety::Unsafe)).empty());
}

TEST_CASE("resource shaders: running an effect finds what it finds in any pack, in each effect") {
    Files files = Look().files();
    files.put("assets/demo/post_effect/root.json", replaceAll(files.at(effectFile), "post/look", "post/root"));
    files.put("assets/demo/shaders/post/root.fsh",
              Look{.statements = "c *= sqrt(texCoord.x - 0.5);"}.files().at(lookFile));
    const PackReport report = lintOf(files, deeply());
    REQUIRE(codesOf(report) == "U103");
    CHECK(has(report.diagnostics[0].witness.value_or(Witness()).sceneFlags, "demo:root"));
    CHECK(findingsOf(Look{.statements = "for (float x = 0.0; x != 0.25; x += 0.1) c *= 0.9;"}.files(), deeply())
              .starts_with("U108"));
}

TEST_CASE("resource shaders: a target may serve the screen, and then the next frame") {
    const auto copy = [](std::string_view from, std::string_view to) {
        return fmt::format(R"(, {{"vertex_shader": "core/screenquad", "fragment_shader": "core/blit_screen",
"output": "{1}", "inputs": [{{"sampler_name": "In", "target": "{0}"}}]}})",
                           from, to);
    };
    Files files = Look{.statements = "c = mix(c, texture(PastSampler, texCoord).rgb, 0.5);",
                       .declarations = "uniform sampler2D PastSampler;",
                       .moreInputs = R"({"sampler_name": "Past", "target": "past"})"}
                      .files();
    files.edit(effectFile, R"("swap": {})", R"("swap": {}, "past": {"persistent": true}, "next": {})")
        .edit(effectFile, "]}]}}]}",
              "]}]}}" + copy("past", "next") + copy("next", "swap") + copy("main", "next") + copy("next", "past") +
                  "]}");
    CHECK(findingsOf(files, deeply()) == "G105!");
}

TEST_CASE("resource shaders: what hangs on marks that core shaders draw is only a note") {
    Files files = Look{.statements = "c *= sqrt(texelFetch(InSampler, ivec2(0), 0).r - 1.5);"}.files();
    CHECK(findingsOf(files, deeply()) == "U103!");
    CHECK(findingsOf(files.put("assets/minecraft/shaders/core/particle.fsh", "marks"), deeply()) == "M114? U103?");
}

TEST_CASE("resource shaders: an effect that reads a layer is run where that has something in it") {
    const Look look{.statements = "c *= sqrt(0.1 - texture(InSampler, texCoord).a);",
                    .firstFormat = 84,
                    .lastFormat = 84,
                    .file = transparencyFile};
    const PackReport report = lintOf(look.files().edit(transparencyFile, "minecraft:main", "clouds"), deeply());
    REQUIRE(codesOf(report) == "U103");
    CHECK(report.diagnostics[0].witness.value_or(Witness()).scene == "layers");
}

} // namespace vpfx::test
