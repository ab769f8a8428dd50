#include "core/analysis/fixer.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

Files afterPorting(const Files& files) {
    Files result;
    for (const auto& [name, entry] :
         fixPack(files.archive(), {}, Safety::Unsafe, sharedWorkspace()).change.after.entries)
        result.put(name, entry.text());
    return result;
}

void checkDraws(const Files& files) {
    const Scratch scratch;
    files.saveAs("demo");
    const Outcome drawn = runCli({"render", "demo", "--device", "builtin", "--size", "64x36", "--fail-on", "warning"});
    INFO(files.at(tintFile) << files.at(vertexFile) << drawn.out << drawn.err);
    CHECK(drawn.status == 0);
}

void checkPortsAs(const Files& files, std::string_view twinLines) {
    const Scratch scratch;
    const Files ported = afterPorting(files);
    INFO(ported.at(tintFile) << ported.at(graphFile));
    ported.saveAs("demo");
    checkDrawsAs("demo", twin(twinLines));
    CHECK(codesOf(lintOf(ported)).empty());
}

/// The second pass's one input is the first's target.
Files twoForeignPasses(std::string_view first, std::string_view second) {
    return Files::onePass()
        .edit(manifestFile, R"("custom_targets": false)", R"("custom_targets": true)")
        .put(tintFile, first)
        .put(finishFile, second)
        .put(graphFile, R"({"targets": {"effect:first": {}}, "passes": [
  {"id": "first", "vertex_shader": "demo:screen", "fragment_shader": "demo:tint", "output": "effect:first",
   "inputs": [{"sampler_name": "In", "target": "minecraft:scene_color"}]},
  {"id": "second", "vertex_shader": "demo:screen", "fragment_shader": "demo:finish", "output": "minecraft:main",
   "inputs": [{"sampler_name": "First", "target": "effect:first"}]}]})");
}

constexpr std::string_view invertShader =
    "#version 110\nuniform sampler2D DiffuseSampler;\nvarying vec2 texCoord;\nuniform float Amount;\n"
    "void main() { gl_FragColor = mix(texture2D(DiffuseSampler, texCoord), vec4(1.0), Amount); }\n";

} // namespace

TEST_CASE("port: each foreign effect gets one finding for each shader, and ports in one fix") {
    const auto [style, host] =
        GENERATE(table<std::string, std::string>({{"shadertoy", "Shadertoy"}, {"iris", "Iris"}, {"old", ""}}));
    std::size_t effects = 0;
    for (const fs::directory_entry& item : fs::directory_iterator(fixture("port") / style)) {
        if (item.path().extension() != ".fsh")
            continue;
        INFO(item.path());
        ++effects;
        Files files = Files::onePass().put(tintFile, contentsOf(item.path()));
        const fs::path vertex = fs::path(item.path()).replace_extension(".vsh");
        if (isFile(vertex))
            files.put(vertexFile, contentsOf(vertex));
        const PackReport report = lintOf(files);
        CHECK(codesOf(report) == (isFile(vertex) ? "S123 S123" : "S123"));
        CHECK(contains(report.diagnostics.at(0).message, host));
        checkDraws(afterPorting(files));
    }
    CHECK(effects >= 10);
}

TEST_CASE("port: comments stay, and names change by scope") {
    const std::string ported =
        afterPorting(Files::onePass().put(tintFile, contentsOf(fixture("port/shadertoy/marcher.fsh")))).at(tintFile);
    CHECK(ported.starts_with("#version 330\r\n"));
    CHECK(contains(ported, "#version 330\r\n/* A ball in fog.\r\n * SPDX-License-Identifier: MIT */"));
    CHECK(contains(ported, "const vec4 iMouse = vec4(0.0); // vpfx-lint: a stand-in"));
    CHECK(contains(ported, "sky.mySkyColor*sky.mySunAngle, myFogColor"));
    const std::string scoped =
        afterPorting(
            Files::onePass().put(
                tintFile,
                "float f(float iTime) { return iTime; }\nvoid mainImage(out vec4 c, vec2 p) { c = vec4(f(iTime)); }"))
            .at(tintFile);
    CHECK(contains(scoped, "float f(float iTime) { return iTime; }"));
    CHECK(contains(scoped, "f(vpfx_Time)"));
}

TEST_CASE("port: a misnamed main is not Shadertoy's entry point") {
    const std::string head = GENERATE("void mainImage()", "void mainImage(void)", "void mainSound()");
    CHECK(codesOf(lintOf(Files::onePass().edit(tintFile, "void main()", head))) == "S101");
}

TEST_CASE("port: a stray name keeps its code, and gains the advice and the fix") {
    const Files clean = Files::onePass().edit(tintFile, "0.9", "0.9 - vpfx_RainStrength");
    const Files undeclared = Files::onePass().edit(tintFile, "0.9", "0.9 - rainStrength");
    for (const Files& files : {undeclared, Files(undeclared).declare(tintFile, "uniform float rainStrength;")}) {
        const Diagnostic found = onlyFinding(files);
        CHECK(found.code == "S101");
        CHECK(contains(found.help, "`rainStrength` is `vpfx_RainStrength`"));
        CHECK(afterPorting(files) == clean);
    }
    CHECK(afterPorting(Files::onePass().declare(tintFile, "uniform vec3 sunPosition;")) == Files::onePass());
    CHECK(onlyFinding(Files::onePass().edit(tintFile, "150", "120")).code == "S103");
}

TEST_CASE("port: depth and far are what Iris's formulas expect") {
    checkPortsAs(Files::onePass().put(
                     tintFile, irisFragment("uniform sampler2D depthtex0;\nuniform float near, far;",
                                            "gl_FragColor = vec4(2.0 * near / (far + near - (texture2D(depthtex0, "
                                            "texcoord).r * 2.0 - 1.0) * (far - near)));")),
                 "c = vec3(2.0 * vpfx_ZNear / (192.0 + vpfx_ZNear - (1.0 - 2.0 * d) * (192.0 - vpfx_ZNear)));");
}

TEST_CASE("port: in a pack too, a shader has its host's macros, and the depth at the screen's middle") {
    checkPortsAs(Files::onePass().put(
                     tintFile, "void mainImage(out vec4 c, vec2 p) {\nc = texture(iChannel0, p / iResolution.xy);\n"
                               "#if defined GL_ES && HW_PERFORMANCE\nc *= 0.5;\n#endif\n}"),
                 "c *= 0.5;");
    checkPortsAs(Files::onePass().put(tintFile, irisFragment("uniform float centerDepthSmooth;",
                                                             "gl_FragColor = c * (1.0 - centerDepthSmooth) * 200.0;")),
                 "c *= texture(DepthSampler, vec2(0.5)).r * 200.0;");
}

TEST_CASE("port: a shader that two sizes share is right at both") {
    const Files files = twoForeignPasses("void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, "
                                         "texture(iChannel0, vec2(0.5)).b * 0.0 + iResolution.y / 80.0, 1.0);\n"
                                         "if (iResolution.y > 30.0) c.rb = texture(iChannel0, vec2(0.75)).rb; }",
                                         "")
                            .edit(graphFile, "demo:finish", "demo:tint")
                            .remove(finishFile)
                            .edit(graphFile, "\"effect:first\": {}", R"("effect:first": {"scale": 0.5})");
    checkPortsAs(files, "c = vec3(0.75, uv.y, 0.25);");
}

TEST_CASE("port: a later pass gets the output that it names, whichever input the author wired") {
    const std::string first = irisFragment(
        "", "/* DRAWBUFFERS:016 */\ngl_FragData[0] = vec4(0.5);\ngl_FragData[1] = c.gbra;\ngl_FragData[2] = c.bgra;");
    checkPortsAs(twoForeignPasses(first, replaceAll(irisFragment("", "gl_FragColor = c;"), "colortex0", "gaux3")),
                 "c = c.bgr;");
    checkPortsAs(twoForeignPasses(first, irisFragment("uniform sampler2D colortex1;",
                                                      "gl_FragColor = c * texture2D(colortex1, texcoord);")),
                 "c = c.gbr * 0.5;");
    const Files alone = Files::onePass().put(
        tintFile, irisFragment("", "/* DRAWBUFFERS:60 */\ngl_FragData[0] = vec4(1.0);\ngl_FragData[1] = c.bgra;"));
    checkPortsAs(alone, "c = c.bgr;");
    CHECK(contains(afterPorting(alone).at(tintFile),
                   "// vpfx-lint: this pass stores `colortex0`, and no later one reads `colortex6`"));
}

TEST_CASE("port: a branch that is switched off works once it is switched on") {
    const Files files = Files::onePass().put(
        tintFile,
        irisFragment("#define WET 0\n#if WET\nuniform sampler2D depthtex0;\nuniform float nightVision;\n#endif",
                     "#if WET\nfloat fogStart = step(1.0, texture2D(depthtex0, texcoord).r);\ngl_FragData[0] = c * "
                     "fogStart + nightVision;\ngl_FragData[1] = vec4(1.0);\n#else\ngl_FragData[0] = c;\n#endif"));
    const Scratch scratch;
    afterPorting(files).edit(tintFile, "WET 0", "WET 1").saveAs("demo");
    checkDrawsAs("demo", twin("c *= float(d == 0.0);"));
}

TEST_CASE("port: a varying that nothing gives is no 0: the advice is to bring its vertex shader") {
    const Files files = Files::onePass().put(
        tintFile, irisFragment("varying vec2 blurCoord;", "gl_FragColor = c * texture2D(colortex0, blurCoord);"));
    const Diagnostic found = onlyFinding(files);
    CHECK(!found.fix);
    CHECK(contains(found.help, "needs `blurCoord` from its own vertex shader"));
    checkPortsAs(
        Files(files).put(vertexFile,
                         "#version 120\nvarying vec2 blurCoord, texcoord;\nvoid main() { gl_Position = ftransform(); "
                         "texcoord = clamp(gl_MultiTexCoord0.xy, 0.0, 1.0); blurCoord = texcoord.yx; }"),
        "c *= scene(uv.yx);");
}

TEST_CASE("port: a texture on a Shadertoy channel stands upright and repeats") {
    const Files files =
        Files::onePass()
            .put("textures/card.png", quartersPng())
            .edit(manifestFile, R"("capabilities")",
                  R"("textures": {"card": {"path": "textures/card.png", "filter": "nearest"}}, "capabilities")")
            .edit(graphFile, R"("inputs": [)", R"("inputs": [{"sampler_name": "Card", "texture": "card"},)")
            .put(tintFile, "void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; c = texture(iChannel0, "
                           "uv) * texture(iChannel1, uv + 2.0).b * 2.0 / iChannelResolution[1].x; }");
    checkPortsAs(files, "c *= step(uv.y, 0.5);");
}

TEST_CASE("port: the game's own post effects are converted, old and new") {
    const std::string graph = GENERATE(R"({"targets": ["swap"], "passes": [
        {"name": "pale", "intarget": "minecraft:main", "outtarget": "swap", "uniforms": [{"name": "Amount", "values": [0.25]}]},
        {"name": "blit", "intarget": "swap", "outtarget": "minecraft:main"}]})",
                                       R"({"targets": {"swap": {}}, "passes": [
        {"vertex_shader": "minecraft:core/screenquad", "fragment_shader": "other:post/pale", "output": "swap",
         "inputs": [{"sampler_name": "Diffuse", "target": "minecraft:main"}], "uniforms": [{"name": "Amount", "values": [0.25]}]},
        {"vertex_shader": "minecraft:core/screenquad", "fragment_shader": "minecraft:post/blit", "output": "minecraft:main",
         "inputs": [{"sampler_name": "In", "target": "swap"}]}]})");
    const Files files = Files::onePass().put(graphFile, graph).put("shaders/program/pale.fsh", invertShader);
    CHECK(contains(codesOf(lintOf(files)), "S123"));
    const Files ported = afterPorting(files);
    const Scratch scratch;
    ported.saveAs("demo");
    checkDrawsAs("demo", twin("c = mix(c, vec3(1.0), 0.25);"));

    const PackReport stuck = lintOf(Files(files).remove("shaders/program/pale.fsh"));
    CHECK(anyOf(stuck.diagnostics, [](const Diagnostic& found) {
        return found.code == "S123" && !found.fix && contains(found.help, "is not in the pack");
    }));
}

} // namespace vpfx::test
