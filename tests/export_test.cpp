// An export is judged by its picture, beside its source's.
#include "cli/templates.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/exports.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view exportedEffect = "exported/assets/minecraft/post_effect/end_of_frame.json";

std::string exportedShader(std::string_view name) {
    return contentsOf(toPath(fmt::format("exported/assets/demo/shaders/{}", name)));
}

Files fadingTrail() {
    return Files::trail().edit(rules::blendFile, "exp(-vpfx_DeltaTime)", "0.6");
}

} // namespace

TEST_CASE("export: what the game gives too keeps the picture") {
    const Scratch scratch;
    for (const char* statements :
         {"c *= gl_FragCoord.x * vpfx_InvViewSize.x;", "c = vec3(vpfx_ZNear / max(d, 0.001) / 50.0);",
          "c *= fract(vpfx_CameraPos * 0.37);", "c = texture(InSampler, uv * 0.3).rgb;",
          "c *= texture(InSampler, uv).a;", "if (uv.x > 0.4) discard; c = 1.0 - c * (1.0 - d);",
          "c *= vpfx_SceneInfo.x / 100.0;", "vec2 ScreenSize = vec2(0.5); c.rg *= ScreenSize * vpfx_ViewSize / 50.0;",
          "\n#ifdef vpfx_ViewSize\nc = c.bgr;\n#endif\n"}) {
        INFO(statements);
        checkExports(effectOf(statements));
    }
}

TEST_CASE("export: a scaled target is read as before, in every way") {
    const Scratch scratch;
    for (const char* second :
         {"c = texture(HalfSampler, uv * 1.4 - 0.2).rgb;", "c = textureLod((HalfSampler), uv.yx, 0.0).rgb;",
          "c = texelFetch(HalfSampler, ivec2(uv * vec2(textureSize(HalfSampler, 0) - 1) + 0.013), 0).rgb;",
          "c = vec3(vec2(textureSize(HalfSampler, 0)) / 40.0, 0.0);",
          "c = textureOffset(HalfSampler, uv, ivec2(3, -2)).rgb;",
          "c = textureProj(HalfSampler, vec3(uv, 1.0 + uv.x)).rgb;",
          "c = textureProjLod(HalfSampler, vec4(uv, 0, 2), 0.0).rgb;",
          "c = texelFetchOffset(HalfSampler, ivec2(gl_FragCoord.xy) / 8, 0, ivec2(1, 1)).rgb;"}) {
        INFO(second);
        checkExports(ScaledPack{.second = second}.files());
    }
    checkExports(ScaledPack{.second = "c = textureGather(HalfSampler, uv * 1.1).rgb;"}.files().edit(
        finishFile, "330\n", "330\n#extension GL_ARB_texture_gather : require\n"));
}

TEST_CASE("export: a scaled target is drawn as before") {
    const Scratch scratch;
    for (const char* scale : {"0.5", "0.3", "0.125", "0.001"}) {
        INFO(scale);
        checkExports(ScaledPack{.first = "result = vec4(gl_FragCoord.xy / 30.0, uv.x, 1.0);", .scale = scale}.files());
    }
    checkExports(ScaledPack{.first = "result = vec4(fwidth(uv * uv) * 9.0, 0.0, 1.0);", .scale = "0.33"}.files());
    checkExports(ScaledPack{.first = "result = vec4(gl_FragCoord.xy / 90.0, 0.0, 1.0);"}.files().declare(
        tintFile, "vec4 doubled = 2.0 * gl_FragCoord;\n#define gl_FragCoord doubled"));
    const Outcome drawn = runCli({"render", "exported", "--device", "builtin", "--output", "out.png"});
    CHECK(!contains(drawn.out, "R104"));
}

TEST_CASE("export: a sampler takes its layout wherever it is handed") {
    const Scratch scratch;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"vec3 at(sampler2D s, vec2 p) { return texture(s, p).rgb; }",
         "c = at(HalfSampler, uv) * at(GrainSampler, uv * 3.1);"},
        {"vec3 at(vec2, sampler2D);\nvec3 twice(in sampler2D t) { return at(uv, t) + at(uv.yx, t); }\n"
         "vec3 at(vec2 p, sampler2D s) { return texture(s, p).rgb; }",
         "c = twice(HalfSampler) / 2.0;"},
        {"vec3 at(sampler2D tex) { return texture(tex, uv).rgb; }\nvec3 at(vec3 tex) { return tex.bgr; }",
         "vec3 tex = at(HalfSampler); c = at(tex * 1.0) + at(c);"},
        {"#define TAP(s, o) texture(s, uv + o).rgb\n#define TWO(s) (TAP(s, 0.1) + TAP((s), -0.1))",
         "c = TWO(HalfSampler) / 2.0;"},
        {"#define SOURCE HalfSampler\n#define AGAIN SOURCE\n#define READ texture", "c = READ(AGAIN, uv).rgb;"},
        {"#define TAP(o) texture(s, uv + o).rgb\nvec3 at(sampler2D s) { return TAP(0.2); }\n#define AT at",
         "c = AT(HalfSampler);"},
        {"#define TAP(name) texture(name##Sampler, uv * 1.3).rgb", "c = TAP(Half) * TAP(Grain);"},
        {"vec3 at(sampler2D HalfSampler) { return texture(HalfSampler, uv * 1.7).rgb; }",
         "c = at(GrainSampler) * at(HalfSampler);"},
        {"", "c = texture(\n#ifdef A\nGrainSampler,\n#else\nHalfSampler,\n#endif\nuv).rgb;"},
        {"vec3 at(\n#ifdef A\nfloat a,\n#else\nvec2 p,\n#endif\nsampler2D s) { return texture(s, uv).rgb; }",
         "c = at(uv,\n#ifndef A\nHalfSampler\n#else\nGrainSampler\n#endif\n);"},
        {"", "c = abs(vpfx_ColoredLightVolumeAtlasUv(vec3(uv, 0.0) * 9.0)).xyx * texture(HalfSampler, uv).rgb;"},
    };
    for (const auto& [declarations, second] : cases) {
        INFO(declarations);
        checkExports(ScaledPack{.second = second, .declarations = declarations}.files());
    }
    const Outcome unknown = exportFrom(
        ScaledPack{.second = "c = texture(PICK(0), uv).rgb;", .declarations = "#define PICK(i) HalfSampler"}.files());
    CHECK(unknown.status == 2);
    CHECK(contains(unknown.err, "Write the sampler's name there"));
}

TEST_CASE("export: a texture repeats, and blends across its seams") {
    const Scratch scratch;
    for (const char* filter : {"nearest", "linear"}) {
        INFO(filter);
        checkExports(
            ScaledPack{.second = "c = texture(GrainSampler, uv * 3.07 - 1.51).rgb * texture(HalfSampler, uv).a;"}
                .files()
                .edit(manifestFile, "nearest", filter));
    }
}

TEST_CASE("export: a shader that serves passes of two sizes is written once") {
    const Scratch scratch;
    Files files = fadingTrail().edit(graphFile, R"("persistent": true)", R"("persistent": true, "scale": 0.5)");
    checkExports(files, {"--warm-up", "3"});
    CHECK(contains(exportedShader("include/copy.glsl"), "texture("));
    CHECK(!contains(exportedShader("copy.fsh") + exportedShader("copy_2.fsh"), "texture("));
}

TEST_CASE("export: earlier frames need no keeping pass") {
    const Scratch scratch;
    for (const char* kind : {"persistent", "history"}) {
        for (const char* frames : {"0", "1", "4"}) {
            INFO(kind << frames);
            const Outcome outcome = exportFrom(fadingTrail().edit(graphFile, "persistent", kind), {"--no-deep"});
            REQUIRE(outcome.status == 0);
            checkSamePicture("exported", {"--warm-up", frames}, "source", {"--warm-up", frames});
        }
        CHECK(!contains(contentsOf(exportedEffect), "keep"));
        CHECK(problemsOf("exported", {"--no-deep"}).empty());
    }
}

TEST_CASE("export: each pass reads the scene as it was, though others have drawn on the screen") {
    const Scratch scratch;
    Files files = ScaledPack{.first = "result = 1.0 - texture(InSampler, uv);",
                             .second = "if (uv.x < 0.5) discard; c = texture(HalfSampler, uv.yx).rgb;"}
                      .files();
    files.editAll(graphFile, R"("demo:half": {"scale": 0.5})", "")
        .edit(graphFile, R"("output": "demo:half")", R"("output": "minecraft:main")")
        .edit(graphFile, R"("target": "demo:half")", R"("target": "minecraft:scene_color")");
    checkExports(files);
}

TEST_CASE("export: a triangle that goes round clockwise is turned, even if only running it shows that") {
    const Scratch scratch;
    checkExports(effectOf("c *= uv.x;")
                     .edit(vertexFile, "gl_VertexID & 1, gl_VertexID >> 1", "gl_VertexID >> 1, gl_VertexID & 1"));
    const Files hidden =
        effectOf("c *= uv.x;")
            .edit(vertexFile, "gl_VertexID & 1, gl_VertexID >> 1", "corner()")
            .declare(vertexFile, "ivec2 corner() { return ivec2(gl_VertexID >> 1, gl_VertexID & 1); }");
    REQUIRE(exportFrom(hidden).status == 0);
    checkSamePicture("exported", {}, "source", {});
}

TEST_CASE("export: varyings get locations however they are declared") {
    const Scratch scratch;
    Files files = effectOf("c *= vec3(tint, level * other.x);", "#define IO in\n#include \"io.glsl\"")
                      .put("shaders/io.glsl", "IO vec2 tint, other;\nlayout(location = 7) flat IO float level;\n")
                      .declare(vertexFile, "#define IO out\n#include \"io.glsl\"")
                      .edit(vertexFile, "gl_Position", "tint = uv.yx; other = vec2(0.8); level = 0.9; gl_Position");
    for (const std::string_view file : {vertexFile, tintFile})
        files.edit(file, "#version 150", "#version 330\n#extension GL_ARB_separate_shader_objects : require");
    checkExports(files);
}

TEST_CASE("export: a varying is `flat` in both stages if it is in the fragment shader") {
    const Scratch scratch;
    checkExports(effectOf("c *= float(steps) / 4.0 * level;", "flat in int steps;\nin float level;")
                     .declare(vertexFile, "out int steps;\nflat out float level;")
                     .edit(vertexFile, "gl_Position", "steps = 3; level = uv.x; gl_Position"));
}

TEST_CASE("export: the scene shows where only another value of a setting discards") {
    const Scratch scratch;
    REQUIRE(exportFrom(effectOf("#ifdef HOLE\nif (uv.x < 0.5) discard;\n#endif\nc *= d;", "//#define HOLE // [on off]"))
                .status == 0);
    checkSamePicture("exported", {"--set", "HOLE=on"}, "source", {"--set", "HOLE=on"});
}

TEST_CASE("export: a picture that differs though nothing is stood in for gives status 1") {
    const Scratch scratch;
    const Outcome outcome = exportFrom(
        effectOf("c *= GlintAlpha;", "layout(std140) uniform Globals { vec2 ScreenSize; float GlintAlpha; };"));
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.err, "of the screen differently"));
}

TEST_CASE("export: includes, imports and blocks of the author's own are carried over") {
    const Scratch scratch;
    const std::string globals = "ivec3 block; vec3 offset; vec2 size; float GlintAlpha;";
    for (const auto& [statements, declarations] : std::vector<std::pair<std::string, std::string>>{
             {"c *= GlintAlpha * vpfx_ViewSize.x / ScreenSize.x;", "#moj_import <minecraft:globals.glsl>"},
             {"c *= GlintAlpha * gl_FragCoord.x / size.x;", "layout(std140) uniform Globals { " + globals + " };"},
             {"c *= g.GlintAlpha * vpfx_ViewSize.y / g.size.x;",
              "layout(std140) uniform Globals { " + globals + " } g;"},
             {"c *= gl_FragCoord.x * scene.z;",
              "layout(std140) uniform VpfxBuiltins { vec4 time; vec4 view; vec4 scene; };"},
             {"c = halve(c);", "#moj_import \"lib/a.glsl\"\n#moj_import \"lib/a.glsl\""},
             {"c = halve(c);", "#include \"lib/My Half.txt\""}}) {
        INFO(declarations);
        Files files = effectOf(statements, declarations);
        if (contains(declarations, "a.glsl\""))
            files.put("shaders/lib/a.glsl", "#version 150\nvec3 halve(vec3 c) { return c / 2.0; }");
        if (contains(declarations, "My Half"))
            files.put("shaders/lib/My Half.txt", "vec3 halve(vec3 c) { return c / 2.0; }");
        checkExports(files);
    }
}

TEST_CASE("export: a pack on the mod's fallback keeps its values and sizes") {
    const Scratch scratch;
    Files files = ScaledPack{.second = "c = texture(HalfSampler, uv).rgb * Tint * Gain * HalfSize.x / OutSize.x;",
                             .declarations = "layout(std140) uniform SamplerInfo { vec2 OutSize; vec2 HalfSize; };\n"
                                             "layout(std140) uniform Look { vec3 Tint; float Unused; float Gain; };"}
                      .files()
                      .edit(graphFile, R"("id": "finish",)",
                            R"("id": "finish", "uniforms": {"Look": [{"type": "vec3", "value": [1, 0.5, 0.2]},
                                                                     {"type": "float", "value": 1.8}]},)");
    REQUIRE(exportFrom(files).status == 0);
    CHECK(problemsOf("exported").empty());
    checkSamePicture("exported", {}, "source", {});

    const Outcome cut = exportFrom(files.edit(finishFile, "vec2 HalfSize;", "\n#if 1\nvec2 HalfSize;\n#endif\n"));
    CHECK(cut.status == 2);
    CHECK(contains(cut.err, "Write that block out plainly"));
}

TEST_CASE("export: comments stay, and settings stay settings") {
    const Scratch scratch;
    const Files files =
        ScaledPack{.second = "c = texture(GrainSampler, uv).rgb * gain; // the grain\n#ifdef SOFT\n"
                             "c = texture(HalfSampler, uv).rgb * gain;\n#endif",
                   .declarations = "//#define SOFT // [on off]\nconst float gain = 0.8; // [0.5 0.8] Gain"}
            .files();
    checkExports(files);
    CHECK(contains(exportedShader("finish.fsh"), "// the grain"));
    checkSamePicture("exported", {"--set", "SOFT=on", "--set", "gain=0.5"}, "source",
                     {"--set", "SOFT=on", "--set", "gain=0.5"});
    REQUIRE(exportFrom(files, {"--set", "gain=0.5"}).status == 0);
    CHECK(contains(exportedShader("finish.fsh"), "gain = 0.5; // [0.5 0.8] Gain"));
}

TEST_CASE("export: each stand-in is listed, is marked at its line, and is as at noon") {
    const Scratch scratch;
    for (const Builtin& builtin : defaultProfile().builtins) {
        if (builtin.kind != Builtin::Value && builtin.kind != Builtin::Matrix)
            continue;
        for (const std::string_view name : {builtin.name, builtin.alias}) {
            if (name.empty())
                continue;
            INFO(name);
            const std::string value = builtin.kind == Builtin::Matrix
                                          ? fmt::format("({} * vec4(uv, 0.5, 1.0)).xyz", name)
                                      : builtin.type == "vec2" ? fmt::format("{}.xyx", name)
                                                               : fmt::format("vec3({})", name);
            const Outcome outcome =
                exportFrom(effectOf(fmt::format("c = 0.5 + 0.4 * sin({} * 0.7);", value)), {"--no-deep"});
            const bool isExact = anyOf(std::array{"ViewSize", "CameraPos", "ZNear", "ColoredLight"},
                                       [&](const char* part) { return contains(name, part); });
            REQUIRE(outcome.status == (isExact ? 0 : 1));
            CHECK(contains(outcome.out, fmt::format("`{}`", name)) == !isExact);
            CHECK(contains(exportedShader("tint.fsh"), fmt::format("0.7); // vpfx-lint: `{}`", name)) == !isExact);
            const Words atOneTime{"--time", "120", "--scene", "GameTime=120"};
            checkSamePicture("exported", atOneTime, "source", atOneTime);
        }
    }
}

TEST_CASE("export: a stand-in in code that is switched off is listed, and changes no status") {
    const Scratch scratch;
    const Outcome outcome =
        exportFrom(effectOf("c *= 0.5;\n#ifdef PULSE\nc *= sin(vpfx_Time);\n#endif", "//#define PULSE // [on off]"));
    CHECK(outcome.status == 0);
    CHECK(contains(outcome.out, "only with code that is now switched off: `vpfx_Time`"));
    CHECK(problemsOf("exported", {"--set", "PULSE=on"}).empty());
}

TEST_CASE("export: each game gets an effect that it runs") {
    const Scratch scratch;
    const Files scaled = ScaledPack().files();
    const Files deep = effectOf("if (d == 0.0) c *= uv.x;");
    for (const std::string& game : gameVersions()) {
        INFO(game);
        for (const Files* files : {&scaled, &deep}) {
            const Outcome outcome = exportFrom(*files, {"--game", game, "--no-deep"});
            INFO(outcome.out << outcome.err);
            CHECK(outcome.status == (files == &deep && game != "26.3" && game != "26.4" ? 1 : 0));
            CHECK(problemsOf("exported", {"--no-deep"}).empty());
            checkSamePicture("exported", {}, "source", {});
        }
    }
    const Outcome named = exportFrom(scaled, {"--effect", "demo:soft"});
    CHECK(contains(named.err, "/posteffect add @s demo:soft"));
    CHECK(isFile("exported/assets/demo/post_effect/soft.json"));
    CHECK(exportFrom(scaled, {"--effect", "demo:soft", "--game", "26.1"}).status == 2);
    CHECK(exportFrom(scaled, {"--effect", "../up"}).status == 2);
}

TEST_CASE("export: importing it again gives the same picture") {
    const Scratch scratch;
    for (const Files& files :
         {Files::twoPass(), effectOf("c *= 1.0 - d * 9.0;"), fadingTrail(),
          effectOf("c *= gl_FragCoord.x / 90.0;", "vec4 doubled = 2.0 * gl_FragCoord;\n#define gl_FragCoord doubled"),
          ScaledPack{.second = "c = at(HalfSampler);",
          .declarations = "vec4 fetchPicture(int picture, ivec2 texel, int level) { return vec4(0.0); }\n"
                          "vec3 at(sampler2D s) { return texture(s, uv).rgb + texelFetch(s, ivec2(0), 0).rgb / 4.0; }"}
              .files()}) {
        REQUIRE(exportFrom(files, {"--no-deep"}).status == 0);
        fs::remove_all("again");
        const Outcome imported = runCli({"import", std::string(exportedEffect), "again", "--no-deep"});
        INFO(imported.out << imported.err);
        CHECK(imported.status == 0);
        checkSamePicture("again", {"--warm-up", "2"}, "source", {"--warm-up", "2"});
        CHECK(exportFrom(Files::from("again")).status == 0);
    }
}

TEST_CASE("export: the templates, the cookbook and the sample packs all export, with no error") {
    const Scratch scratch;
    std::vector<fs::path> packs;
    for (const fs::directory_entry& recipe : fs::directory_iterator(fs::path(VPFX_SOURCE) / "docs/cookbook"))
        packs.push_back(recipe.path());
    for (const char* name : {"bloom_chain", "cinematic", "depth_atmosphere", "film_grade"})
        packs.push_back(fixture("valid") / name);
    for (const std::string_view name : cli::templateNames) {
        REQUIRE(runCli({"init", std::string(name), "--template", std::string(name)}).status == 0);
        if (isFile(toPath(name) / "pack.json"))
            packs.push_back(toPath(name));
    }
    for (const fs::path& pack : packs) {
        INFO(pack);
        fs::remove_all("exported");
        CHECK(runCli({"export", toText(pack), "exported", "--no-deep"}).status < 2);
        CHECK(problemsOf("exported", {"--no-deep"}).empty());
    }
}

TEST_CASE("export: it overwrites nothing, and writes nothing that the gate stops") {
    const Scratch scratch;
    REQUIRE(exportFrom(Files::twoPass()).status == 0);
    const Files first = Files::from("exported");
    CHECK(runCli({"export", "source", "exported"}).status == 2);
    CHECK(Files::from("exported") == first);
    CHECK(runCli({"export", "source", "source/inside"}).status == 2);
    CHECK(contains(runCli({"export", "exported", "twice"}).err, "a resource pack already"));

    const Outcome zipped = runCli({"export", "source", "out/My Look.zip"});
    CHECK(zipped.status == 0);
    CHECK(contains(zipped.err, "`resourcepacks`"));
    CHECK(problemsOf("out/My Look.zip").empty());
    const std::string bytes = contentsOf("out/My Look.zip");
    CHECK(runCli({"export", "source", "out/My Look.zip", "--game", "26.1"}).status == 2);
    CHECK(contentsOf("out/My Look.zip") == bytes);

    for (const char* statements : {"c *= unknown;", "while (c.r >= 0.0) c.g += 0.1;"}) {
        const Outcome refused = exportFrom(effectOf(statements).put("vpfx-lint.toml", R"(ignore = ["S", "U"])"));
        CHECK(refused.status == 2);
        CHECK(contains(refused.err, "nothing was written"));
        CHECK(!isTaken("exported"));
    }
}

TEST_CASE("export: a zip lacks what its settings switch off, and a variant has its own values") {
    const Scratch scratch;
    ScaledPack{.second = "#ifdef SOFT\nc = texture(HalfSampler, uv).rgb;\n#endif",
               .declarations = "#define SOFT // [on off]"}
        .files()
        .put("vpfx-lint.toml", "[variants.off]\nSOFT = false\n[variants.low.scales]\n\"demo:half\" = 0.25\n")
        .saveAs("source");
    CHECK(contains(runCli({"export", "source", "off.zip", "--variant", "off"}).err,
                   "off.zip leaves out 2 of the 3 passes"));
    checkSamePicture("off.zip", {}, "source", {"--variant", "off"});
    REQUIRE(runCli({"export", "source", "low", "--variant", "low"}).status == 0);
    checkSamePicture("low", {}, "source", {"--variant", "low"});
}

TEST_CASE("export: line ends make no difference") {
    const Scratch scratch;
    REQUIRE(exportFrom(Files::twoPass()).status == 0);
    const Files plain = Files::from("exported");
    Files windows = Files::twoPass();
    for (const std::string_view file : {vertexFile, tintFile, finishFile, toneFile})
        windows.editAll(file, "\n", "\r\n");
    REQUIRE(exportFrom(windows).status == 0);
    CHECK(Files::from("exported") == plain);
}

} // namespace vpfx::test
