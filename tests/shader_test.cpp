#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/profile/prelude.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

/// "CODE file:line:column" of the one finding.
std::string faultIn(const Files& files) {
    const Diagnostic found = onlyFinding(files);
    return found.code + ' ' + placeOf(found.where);
}

Files withVersion(std::string_view line) {
    return Files::onePass().edit(tintFile, "#version 150", line);
}

} // namespace

TEST_CASE("shaders: what works in the game raises nothing") {
    const std::string fill = "void fill(out vec4 c) { c = texture(InSampler, uv); }";
    for (const Files& files : {
             withVersion("#version 330 core"),
             withVersion("#version 140"),
             withVersion("/* licence\n */\n#version 150"),
             Files::onePass().state(tintFile, "// \xB3\xA1\xBE\xB0 float fogStart = 1.0;"),
             Files::onePass().state(tintFile,
                                    "vec4 sample = vec4(fogColor + skyColor, sunAngle); mat4 gbufferProjection;"),
             Files::onePass().declare(tintFile, "#undef fogStart\nconst float fogStart = 1.0;"),
             Files::onePass().declare(tintFile, "#if 0\nuniform sampler2D OldSampler;\n#include <old>\n#endif"),
             Files::onePass().edit(tintFile, "uniform sampler2D InSampler;",
                                   "#define INPUT(n) uniform sampler2D n\nINPUT(InSampler);"),
             Files::onePass().declare(tintFile, fill).edit(tintFile, "result = ", "fill(result); vec4 unused = "),
             Files::onePass().declare(tintFile, "#moj_import <globals.glsl>").state(tintFile, "float t = GameTime;"),
             Files::onePass()
                 .declare(tintFile, "#moj_import \"lib.glsl\"")
                 .put("shaders/lib.glsl", "#version 330\nfloat one() { return 1.0; }")
                 .state(tintFile, "one();"),
             Files::onePass()
                 .declare(tintFile, "layout(std140) uniform VpfxBuiltins { vec4 vpfx_TimeInfo; };")
                 .state(tintFile, "float t = vpfx_TimeInfo.x;"),
             Files::onePass().declare(vertexFile, "out float spare;"),
             Files::onePass().put(tintFile, "#version 150\nout vec4 c;\nvoid main() { c = vec4(vpfx_Time); }"),
         }) {
        INFO(files.at(tintFile));
        CHECK(codesOf(lintOf(files)).empty());
    }
}

TEST_CASE("shaders: the prelude has the mod's layout and all of its names compile") {
    CHECK(vpfxProfile().frameBlocks.front().size == 1168);
    CHECK(vpfxProfile().offsetOf("gbufferProjection") == 208);
    std::string uses;
    for (const auto& [name, kind] : defaultProfile().prelude.names)
        if (kind != Prelude::Kind::Function && name != builtinsBlock && name != "VPFX_BUILTIN_UNIFORMS")
            uses += name + ";\n";
    CHECK(codesOf(lintOf(Files::onePass().state(tintFile, uses))).empty());
}

TEST_CASE("shaders: an error is placed in the author's file") {
    CHECK(faultIn(Files::twoPass().state(finishFile, "float k = nope;")) == "S101 shaders/finish.fsh:8:15");
    CHECK(faultIn(Files::twoPass().state(finishFile, "#line 900\n    float k = nope;")) ==
          "S101 shaders/finish.fsh:9:15");
    CHECK(faultIn(Files::twoPass().state(finishFile, "/* \u00E9\u00E9 */ float k = nope;")) ==
          "S101 shaders/finish.fsh:8:24");
    CHECK(faultIn(Files::onePass().edit(tintFile, "0.9;", "0.9")) == "S101 shaders/tint.fsh:6:20");
    CHECK(faultIn(Files::twoPass().edit(toneFile, "}", "")) == "S101 shaders/lib/tone.glsl:1:24");
    CHECK(faultIn(Files::twoPass().prefix(toneFile, utf8Bom)) == "S101 shaders/lib/tone.glsl:1:1");
    CHECK(faultIn(Files::twoPass().declare(finishFile, "#include \"lib/tone.glsl\"")) ==
          "S101 shaders/lib/tone.glsl:1:6");
}

TEST_CASE("shaders: an error in a shared include is reported once with its chain") {
    Files files =
        Files::twoPass().edit(toneFile, "3.0", "three").put("shaders/all.glsl", "#include \"lib/tone.glsl\"\n");
    const Diagnostic found =
        onlyFinding(files.declare(vertexFile, "#include \"all.glsl\"").declare(tintFile, "#include \"all.glsl\""));
    CHECK(placeOf(found.where) == "shaders/lib/tone.glsl:2:31");
    REQUIRE(found.related.size() == 2);
    CHECK(placeOf(found.related[0].where) == "shaders/all.glsl:1:1");
    CHECK(placeOf(found.related[1].where) == "shaders/screen.vsh:3:1");
}

TEST_CASE("shaders: follow-on errors are dropped and independent ones kept") {
    CHECK(codesOf(lintOf(Files::onePass().state(tintFile, "vec3 a = colr.rgb;\nvec3 b = colr.xyz * 2.0;"))) == "S101");
    CHECK(codesOf(lintOf(Files::onePass().state(tintFile, "float a = nope;\nvec2 b = vec3(1.0);"))) == "S101 S101");
    CHECK(codesOf(lintOf(Files::onePass().state(
              tintFile, "float fogStart = 1.0;\nfogStart += 1.0;\nfloat z = nope;"))) == "S102 S101");
}

TEST_CASE("shaders: ignoring a specific code shows the general failure") {
    Config config;
    config.ignore = {"S102", "S103", "S113", "S114"};
    for (const char* code : {"S102", "S103", "S113", "S114"}) {
        INFO(code);
        CHECK(codesOf(lintOf(Files::from(fixture("invalid") / code / "pack"), config)).starts_with("S101"));
    }
}

TEST_CASE("shaders: each way to get the version wrong is S103") {
    for (const char* line :
         {"", "\n#version 150", "#version 120", "#version 151", "#version 400", "#version 460",
          "#version 330 compatibility", "#version 300 es", "\xEF\xBB\xBF#version 150", "#version 150\n#version 150"}) {
        INFO(line);
        CHECK(onlyFinding(withVersion(line)).code == "S103");
    }
    CHECK(onlyFinding(Files::onePass().prefix(vertexFile, "/* licence\n */\n")).code == "S103");
}

TEST_CASE("shaders: samplers are checked for each pass that uses the shader") {
    Files files = Files::twoPass().edit(graphFile, "demo:finish", "demo:tint").remove(finishFile).remove(toneFile);
    files.edit(graphFile, ",\n        {\"sampler_name\": \"Grain\", \"texture\": \"Grain\"}", "")
        .edit(manifestFile, "\"textures\"", "\"$schema\"");
    const Diagnostic found = onlyFinding(files);
    CHECK(found.message == "pass `finish` has no input for the sampler `InSampler`");
    REQUIRE(found.related.size() == 1);
    CHECK(found.related[0].where.file == graphFile);
}

TEST_CASE("shaders: varyings are numbered as the game numbers them") {
    const auto withMatrix = [](std::string_view where) {
        return Files::onePass()
            .declare(vertexFile, "out mat3 m;")
            .declare(tintFile, "in mat3 m;")
            .edit(vertexFile, where, "m = mat3(1.0);" + std::string(where));
    };
    CHECK(codesOf(lintOf(withMatrix("uv = "))) == "S107");
    CHECK(codesOf(lintOf(withMatrix("gl_Position"))).empty());
    CHECK(onlyFinding(Files::onePass().declare(vertexFile, "in vec3 Position;")).code == "S106");
    CHECK(onlyFinding(Files::onePass().declare(tintFile, "out vec4 second;")).code == "S107");
}

TEST_CASE("shaders: a pass that can discard keeps the one under it alive") {
    Files files = Files::twoPass().edit(graphFile, R"("output": "demo:half")", R"("output": "minecraft:main")");
    files.edit(graphFile, R"("target": "demo:half")", R"("target": "minecraft:scene_color")")
        .edit(graphFile, R"("demo:half": {"scale": 0.5})", "");
    CHECK(codesOf(lintOf(files)) == "G105");
    CHECK(codesOf(lintOf(files.state(finishFile, "if (uv.x > 0.5) discard;"))).empty());
}

TEST_CASE("shaders: a depth input is an error once a block forces the fallback") {
    Files files = Files::from(fixture("invalid/G112/pack"));
    CHECK(onlyFinding(files).severity == Severity::Note);
    const PackReport forced = lintOf(files.declare(tintFile, "uniform SamplerInfo { vec2 OutSize; };"));
    CHECK(codesOf(forced) == "G112 S116");
    CHECK(forced.diagnostics[0].severity == Severity::Error);
}

} // namespace vpfx::test
