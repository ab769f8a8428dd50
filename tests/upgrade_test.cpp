// An upgraded pack is judged by its picture in each game, beside the one that it drew before.
#include "core/formats/minecraft/game_shaders.hpp"
#include "tests/support/exports.hpp"
#include "tests/support/resource_packs.hpp"

namespace vpfx::test {

namespace {

Outcome upgradeFolder(const std::string& game) {
    return runCli({"./pack", "--fix", "--unsafe-fixes", "--game", game});
}

/// Saves the files in `old` and in `pack`, and upgrades the latter.
Outcome upgraded(const Files& files, const std::string& game = "26.3") {
    for (const char* folder : {"old", "pack"}) {
        fs::remove_all(folder);
        files.saveAs(folder);
    }
    return upgradeFolder(game);
}

/// Fails the test unless the pack then draws as it did in `from` in each of these games, with no new finding, and a
/// second upgrade has nothing to do.
void checkUpgrades(const Files& files, const std::string& from, const Words& games = {"26.2", "26.3"}) {
    const Outcome outcome = upgraded(files, games.back());
    INFO(outcome.out << outcome.err);
    CHECK(contains(outcome.err, "from Minecraft " + from));
    CHECK(!contains(outcome.err, "differently"));
    CHECK(problemsOf("./pack", {"--game", games.back()}).empty());
    checkSamePicture("./pack", {"--game", from}, "old", {"--game", from});
    for (const std::string& game : games)
        checkSamePicture("./pack", {"--game", game}, "old", {"--game", from});
    const Files once = Files::from("pack");
    CHECK(!contains(upgradeFolder(games.back()).err, "upgraded `"));
    CHECK(Files::from("pack") == once);
}

Look oldLook(std::string statements, std::string declarations = "", int format = 84) {
    return {.statements = std::move(statements),
            .declarations = std::move(declarations),
            .firstFormat = format,
            .lastFormat = format};
}

/// The look as `transparency`, after a pass of this shader that has all the layers.
Files afterMerging(Look look, std::string_view shader) {
    std::vector<std::string> inputs;
    for (const auto& [name, target] : {std::pair("Main", "main"),
                                       {"Translucent", "translucent"},
                                       {"ItemEntity", "item_entity"},
                                       {"Particles", "particles"},
                                       {"Weather", "weather"},
                                       {"Clouds", "clouds"}})
        inputs.push_back(fmt::format(R"({{"sampler_name": "{0}", "target": "{1}"}},
            {{"sampler_name": "{0}Depth", "target": "{1}", "use_depth_buffer": true}})",
                                     name, target));
    look.file = transparencyFile;
    return look.files()
        .edit(transparencyFile, R"("target": "minecraft:main")", R"("target": "final")")
        .edit(transparencyFile, R"("swap": {}}, "passes": [)",
              fmt::format(R"("swap": {{}}, "final": {{}}}}, "passes": [{{"vertex_shader": "core/screenquad",
                  "fragment_shader": "{}", "output": "final", "inputs": [{}]}},)",
                          shader, join(inputs, ",\n")));
}

Look depthLook(std::string statements, const std::string& declarations = "") {
    Look look = oldLook(std::move(statements), "uniform sampler2D DepthSampler;\n" + declarations);
    look.moreInputs = mainDepthInput;
    return look;
}

Files withOwnCorners(std::string_view vertex) {
    return oldLook("c *= vec3(texCoord, 1.0);", "", 64)
        .files()
        .edit(creeperFile, "post/screenquad", "demo:post/corners")
        .put(cornersFile, vertex);
}

} // namespace

TEST_CASE("upgrade: imports become includes that are taken in once") {
    const Scratch scratch;
    Files files = oldLook("c = tone(twice(c)) * gl_FragCoord.x / ScreenSize.x;",
                          "#moj_import <demo:tone.glsl>\n#moj_import \"twice.glsl\"\n#moj_import <globals.glsl>\n"
                          "#moj_import <minecraft:projection.glsl>")
                      .files()
                      .put("assets/demo/shaders/include/tone.glsl",
                           "#version 330\n// Soft.\nvec3 tone(vec3 c) { return c / (0.5 + c); }")
                      .put("assets/demo/shaders/post/twice.glsl",
                           "#moj_import <demo:tone.glsl>\nvec3 twice(vec3 c) { return 2.0 * c; }\n");
    checkUpgrades(files, "26.1");
    CHECK(contains(contentsOf("pack/mc_26_3/assets/demo/shaders/include/tone.glsl"), "// Soft."));
    Files kept = Files::from("pack");
    std::erase_if(kept.texts, [](const auto& file) { return file.first.starts_with("mc_"); });
    CHECK(kept.remove(metaFile) == files.remove(metaFile));
}

TEST_CASE("upgrade: what only OpenGL takes is mended") {
    const Scratch scratch;
    for (const auto& [statements, declarations] : std::vector<std::pair<std::string, std::string>>{
             {"c *= gain + none;", "uniform float gain = 0.7, none;"},
             {"c *= 0.5;", "uniform sampler2D SpareSampler;\nin vec2 spare;"},

             {"c *= 0.5;", "layout(std140) uniform Spare { vec3 unread; };"},
             {"c = read(InSampler2);",
              "#define InSampler2 InSampler\n#define read(sampler) \\\n  texture(sampler, gl_FragCoord.yx / 99.0).rgb"},
             {"c *= ProjMat[0][0] * 30.0;", "layout(std140) uniform Projection { mat4 ProjMat; };"}}) {
        INFO(declarations);
        checkUpgrades(oldLook(statements, declarations).files(), "26.1");
    }
    upgraded(
        oldLook("c *= 0.5;", "uniform sampler2D SpareSampler;\nvec4 never() { return texture(SpareSampler, vec2(0)); }")
            .files());
    CHECK(problemsOf("./pack", {"--game", "26.3"}) == "S105");
}

TEST_CASE("upgrade: `Globals` gets each game's layout, under the author's names") {
    const Scratch scratch;
    checkUpgrades(oldLook("c *= GlintAlpha * gl_FragCoord.x / size.x;",
                          "layout(std140) uniform Globals { vec2 size; float GlintAlpha; };", 69)
                      .files(),
                  "1.21.9", {"1.21.11", "26.1", "26.2", "26.3"});
    checkUpgrades(oldLook("c *= GlintAlpha;", "#moj_import <minecraft:globals.glsl>")
                      .files()
                      .put("assets/minecraft/shaders/include/globals.glsl",
                           "#version 330\nlayout(std140) uniform Globals { ivec3 a; vec3 b; vec2 ScreenSize; float "
                           "GlintAlpha; };\n"),
                  "26.1");
}

TEST_CASE("upgrade: values land where they did") {
    const Scratch scratch;
    Look look = oldLook("c *= Tint * float(Count) / 4.0;",
                        "layout(std140) uniform Look { vec3 Tint; float Unused; int Count; };");
    look.uniforms =
        R"("Look": [{"name": "Tint", "type": "vec3", "value": [1, 0.5, 0.5]}, {"name": "Count", "type": "int", "value": 3}])";
    checkUpgrades(look.files(), "26.1");
}

TEST_CASE("upgrade: depth runs the way that the shader expects") {
    const Scratch scratch;
    const Look look = depthLook(
        "c *= far(DepthSampler) ? 0.3 : 0.1 / (1.0 - texelFetch(DepthSampler, ivec2(gl_FragCoord.xy), 0).r) / 40.0;",
        "bool far(sampler2D s) { return texture(s, gl_FragCoord.xy / vec2(textureSize(s, 0))).r == 1.0; }");
    checkUpgrades(afterMerging(look, "post/transparency"), "26.1");
    checkUpgrades(
        afterMerging(depthLook("c *= isSky(texCoord) ? 0.3 : 1.0;", "#moj_import \"sky.glsl\""), "post/transparency")
            .put("assets/demo/shaders/post/sky.glsl",
                 "bool isSky(vec2 uv) { return texture(DepthSampler, uv).r == 1.0; }\n"),
        "26.1");
    checkUpgrades(depthLook("c *= texture(DepthSampler, texCoord).r * 0.5;").files(),
                  "26.1"); // cleared, for the creeper
}

TEST_CASE("upgrade: a quad's vertex shader draws the triangle") {
    const Scratch scratch;
    const Words games{"1.21.9", "26.2", "26.3", "26.4"};
    checkUpgrades(oldLook("c *= texCoord.x;", "", 64).files(), "1.21.6", games);
    checkUpgrades(
        withOwnCorners("#version 150\n#moj_import <minecraft:projection.glsl>\nin vec4 Position;\n"
                       "layout(std140) uniform SamplerInfo { vec2 OutSize; };\nout vec2 texCoord;\nvoid main() {\n"
                       "gl_Position = vec4((ProjMat * vec4(Position.xy * OutSize, 0.0, 1.0)).xy, 0.2, 1.0);\n"
                       "texCoord = Position.xy;\n}\n"),
        "1.21.6", games);
    checkUpgrades(withOwnCorners("#version 150\nin vec4 Position;\nout vec2 texCoord;\nvoid main() {\n"
                                 "vec2[] corners = vec2[](vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1));\n"
                                 "gl_Position = vec4(corners[gl_VertexID] * 2.0 - 1.0, 0.0, 1.0);\n"
                                 "texCoord = clamp(Position.xy, 0.1, 0.9);\n}\n"),
                  "1.21.6", games);
    checkUpgrades(oldLook("c = texture(InSampler, texCoord + 5.0 * oneTexel).rgb;", "in vec2 oneTexel;", 64)
                      .files()
                      .edit(creeperFile, "post/screenquad", "post/sobel"),
                  "1.21.6", games);
}

TEST_CASE("upgrade: a picture that changes is told of") {
    const Scratch scratch;
    const Outcome outcome =
        upgraded(withOwnCorners("#version 150\nin vec4 Position;\nout vec2 texCoord;\nvoid main() {\n"
                                "gl_Position = vec4(Position.xy - 1.0, 0.0, 1.0);\ntexCoord = Position.xy;\n}\n"));
    CHECK(contains(outcome.err, "of the screen differently in Minecraft 26.3"));
}

TEST_CASE("upgrade: `transparency` becomes `end_of_frame` if it only changes the picture") {
    const Scratch scratch;
    const Files graded = afterMerging(oldLook("c = c.bgr;"), "post/transparency");
    checkUpgrades(graded, "26.1");
    checkSamePicture("./pack", {"--scene", "layers"}, "old", {"--scene", "layers"});
    CHECK(problemsOf("./pack").empty());

    const Files ownMerge =
        afterMerging(depthLook("c *= min((1.0 - texture(DepthSampler, texCoord).r) * 300.0, 1.0);"), "demo:merge")
            .put("assets/demo/shaders/merge.fsh",
                 minecraft::gamesShader(minecraft::gameNamed("26.1"), minecraft::ResourceId("post/transparency"),
                                        Stage::Fragment)
                     .value_or(minecraft::GameShader())
                     .text);
    checkUpgrades(ownMerge, "26.1");

    const std::string red =
        "#version 330\nuniform sampler2D MainSampler, TranslucentSampler;\nin vec2 texCoord;\nout vec4 colour;\n"
        "void main() { colour = texture(MainSampler, texCoord); colour.r += texture(TranslucentSampler, texCoord).a; "
        "}\n";
    const Files watery = afterMerging(oldLook("c = c.bgr;"), "demo:red").put("assets/demo/shaders/red.fsh", red);
    CHECK(contains(upgraded(watery).err, "was not upgraded: it treats water"));
    CHECK(Files::from("pack") == watery);
}

TEST_CASE("upgrade: a pack that claims no older game is changed in place") {
    const Scratch scratch;
    const Files old = afterMerging(oldLook("c *= texCoord.x;"), "post/transparency");
    upgraded(Files(old).put(metaFile, metaOf(97, 97)));
    CHECK(problemsOf("./pack").empty());
    CHECK((isFile(toPath("pack") / effectFile) && !isTaken(toPath("pack") / transparencyFile) &&
           !isTaken("pack/mc_26_3")));
    old.saveAs("before");
    checkSamePicture("./pack", {}, "before", {});
}

TEST_CASE("upgrade: the range is written as each of its games wants it") {
    const Scratch scratch;
    for (
        const char* meta :
        {R"({"pack": {"pack_format": 63, "description": "x"}})",
         R"({"pack": {"pack_format": 64, "supported_formats": {"min_inclusive": 46, "max_inclusive": 64}, "description": "x"},
                                 "overlays": {"entries": [{"directory": "old", "formats": [46, 55]}]}})",
         "\xEF\xBB\xBF{\r\n  \"pack\": {\r\n    \"pack_format\": 64,\r\n    \"description\": \"x\"\r\n  }\r\n}\r\n"}) {
        INFO(meta);
        checkUpgrades(oldLook("c *= 0.5;", "", 64).files().put(metaFile, meta), "1.21.6");
        CHECK(problemsOf("./pack").empty());
    }
    checkUpgrades(oldLook("c *= 0.5;").files().put(metaFile, metaOf(84, 999)), "26.1");
    CHECK(contains(contentsOf("pack/pack.mcmeta"), R"("min_format": 97, "max_format": 999)"));
}

TEST_CASE("upgrade: a file keeps its line ends, and a second upgrade goes on from the first") {
    const Scratch scratch;
    checkUpgrades(oldLook("c *= 0.5;").files().withLineEnds("\r\n"), "26.1");
    const std::string shader = contentsOf(toPath("pack/mc_26_3") / lookFile);
    CHECK(std::ranges::count(shader, '\n') == std::ranges::count(shader, '\r'));
    CHECK(contains(upgradeFolder("26.4").err, "from Minecraft 26.3 to 26.4"));
    CHECK(problemsOf("./pack", {"--game", "26.4"}).empty());
    checkSamePicture("./pack", {"--game", "26.4"}, "old", {});
}

TEST_CASE("upgrade: what cannot be carried over is listed, and left as it is") {
    const Scratch scratch;
    const Files broken = oldLook("c *= unknown;").files();
    CHECK(contains(upgraded(broken).err, "has a fault in Minecraft 26.1 too. Mend S101"));
    CHECK(Files::from("pack") == broken);

    const std::string core = "assets/minecraft/shaders/core/terrain.fsh";
    CHECK(contains(upgraded(oldLook("c *= 0.5;").files().put(core, "#version 330\n")).err, "core/terrain.fsh"));

    const std::string own = fmt::format("mine/{}", lookFile);
    const Files begun =
        oldLook("c *= 0.5;")
            .files()
            .put(metaFile,
                 metaOf(84, 97,
                        R"("overlays": {"entries": [{"directory": "mine", "min_format": 97, "max_format": 97}]})"))
            .put(own, "#version 330\n// half done\nout vec4 c;\nvoid main() { c = vec4(1.0); }\n");
    CHECK(contains(upgraded(begun).err, "which is never overwritten"));
    CHECK(Files::from("pack") == begun);
}

TEST_CASE("upgrade: a folder that has the overlay's name is left alone") {
    const Scratch scratch;
    const std::string draft = fmt::format("mc_26_3/{}", lookFile);
    checkUpgrades(oldLook("c *= 0.5;").files().put(draft, "// a draft"), "26.1");
    CHECK(contentsOf(toPath("pack/" + draft)) == "// a draft");
}

TEST_CASE("upgrade: --effect chooses one, and no other fix reaches an older game's files") {
    const Scratch scratch;
    const std::string_view spider = "assets/minecraft/post_effect/spider.json";
    Files files = oldLook("c *= 1 / 2 + texCoord.x;").files();
    files.put(spider, replaceAll(files.at(creeperFile), "post/look", "post/web"))
        .put("assets/demo/shaders/post/web.fsh", files.at(lookFile));
    files.saveAs("pack");
    const Outcome outcome = runCli({"./pack", "--fix", "--unsafe-fixes", "--game", "26.3", "--effect", "spider"});
    CHECK(contains(outcome.err, "upgraded `minecraft:spider` from"));
    CHECK(contentsOf("pack/assets/demo/shaders/post/web.fsh") == files.at(lookFile));
    CHECK(contains(upgradeFolder("26.3").err, "upgraded `minecraft:creeper` from"));
    CHECK(contentsOf(toPath("pack") / lookFile) == files.at(lookFile));
}

TEST_CASE("upgrade: an export for an older game is upgraded, though it has layouts already") {
    const Scratch scratch;
    const Files source =
        ScaledPack{.first = "result = texture(InSampler, uv) * min(texture(DepthSampler, uv).r * 300.0, 1.0);"}
            .files()
            .declare(tintFile, "uniform sampler2D DepthSampler;")
            .edit(manifestFile, R"("scene_depth": false)", R"("scene_depth": true)")
            .edit(
                graphFile, R"("inputs": [)",
                R"("inputs": [{"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true},)");
    REQUIRE(exportFrom(source, {"--game", "26.1"}).status == 1);
    checkUpgrades(Files::from("exported"), "26.1");
    REQUIRE(exportFrom(source).status == 0);
    checkUpgrades(Files::from("exported"), "26.3", {"26.4"});
}

TEST_CASE("upgrade: only --unsafe-fixes with a game makes it, and --diff shows it") {
    const Scratch scratch;
    const Files files = oldLook("c *= 0.5;").files();
    files.saveAs("pack");
    runCli({"./pack", "--fix", "--game", "26.3"});
    runCli({"./pack", "--fix", "--unsafe-fixes"});
    CHECK(contains(runCli({"./pack", "--diff", "--unsafe-fixes", "--game", "26.3"}).out,
                   "+layout(location = 0) in vec2 texCoord;"));
    CHECK(Files::from("pack") == files);
    CHECK(contains(runCli({"./pack", "--game", "26.3"}).out, "--fix --unsafe-fixes"));
}

} // namespace vpfx::test
