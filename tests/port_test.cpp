#include "core/analysis/fixer.hpp"
#include "tests/support/program.hpp"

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

TEST_CASE("port: OpenGL's depth is caught once the shader is ported") {
    const Files files =
        Files::onePass().put(tintFile, "#version 120\nuniform sampler2D colortex0, depthtex0;\nvarying vec2 texcoord;\n"
                                       "void main() { gl_FragColor = texture2D(colortex0, texcoord) * "
                                       "(texture2D(depthtex0, texcoord).r * 2.0 - 1.0); }\n");
    CHECK(codesOf(lintOf(afterPorting(files))) == "S120");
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
    CHECK(contains(ported.at("shaders/program/pale_2.fsh"), "const float Amount = float(0.25);"));
    checkDraws(ported);

    const PackReport stuck = lintOf(Files(files).remove("shaders/program/pale.fsh"));
    CHECK(anyOf(stuck.diagnostics, [](const Diagnostic& found) {
        return found.code == "S123" && !found.fix && contains(found.help, "is not in the pack");
    }));
}

} // namespace vpfx::test
