// Packs that once took minutes, gigabytes or the whole stack.
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

/// One line for each step from 0, with `{0}` as its number and `{1}` as the next.
std::string repeated(std::string_view line, int times) {
    std::string text;
    for (int step = 0; step < times; ++step)
        text += fmt::format(fmt::runtime(line), step, step + 1);
    return text;
}

/// Each pass reads the one before, and all use the pack's one shader.
Files chainOf(Files files, int passes) {
    Words targets;
    Words list;
    for (int pass = 0; pass < passes; ++pass) {
        const bool isLast = pass + 1 == passes;
        if (!isLast)
            targets.push_back(fmt::format(R"("demo:t{}": {{"scale": 0.05}})", pass));
        list.push_back(fmt::format(
            R"({{"id": "p{}", "vertex_shader": "demo:screen", "fragment_shader": "demo:tint", "output": "{}", "inputs": [{{"sampler_name": "In", "target": "{}"}}]}})",
            pass, isLast ? "minecraft:main" : fmt::format("demo:t{}", pass),
            pass == 0 ? "minecraft:scene_color" : fmt::format("demo:t{}", pass - 1)));
    }
    return files.edit(manifestFile, R"("custom_targets": false)", R"("custom_targets": true)")
        .put(graphFile,
             fmt::format(R"({{"targets": {{{}}}, "passes": [{}]}})", join(targets, ",\n"), join(list, ",\n")));
}

Config onlyValues() {
    Config config = deeply();
    config.select = {"U", "Z"};
    return config;
}

} // namespace

TEST_CASE("bounds: long chains of values are followed to their end") {
    const std::string mirrors = "vec3 r0 = normalize(c + 0.1);\n" + repeated("vec3 r{1} = reflect(r{0}, r{0});\n", 60);
    CHECK(gradesOf(lintOf(effectOf(mirrors + "if (uv.x > 2.0) c *= acos(dot(r60, r60));"), deeply())) == "U103?");
    CHECK(codesOf(lintOf(effectOf("float v0;\n" + repeated("float v{1} = v{0};\n", 2000) + "c *= v2000;"))) == "U101");
    const std::string calls =
        "float f0(float x) { return x; }\n" + repeated("float f{1}(float x) {{ return f{0}(x) + f{0}(x); }}\n", 12);
    CHECK(codesOf(lintOf(effectOf("float a; c *= f12(a);", calls))) == "U101");
}

TEST_CASE("bounds: a rule that runs out of steps says so, and the others go on") {
    Config config;
    config.limits.ruleMegasteps = 1;
    const Files files = effectOf("float a;\n" + repeated("if (uv.x > 0.{0}) a += 1.0;\n", 600) +
                                 "c *= a * smoothstep(1.0, 0.0, uv.x);");
    const PackReport report = lintOf(files, config);
    CHECK(codesOf(report) == "Z106 U104");
    CHECK(contains(report.diagnostics.at(0).help, "rule-megasteps"));
}

TEST_CASE("bounds: the rules can be cancelled") {
    const AnalysisPointer analysis = sharedWorkspace().analyse(Files::onePass().archive(), {});
    const Cancel cancel;
    cancel.request();
    CHECK_THROWS_AS(judge(rules::builtinRules(), analysis->facts, cancel), Cancelled);
}

TEST_CASE("bounds: passes that share a shader share its program") {
    const AnalysisPointer analysis = sharedWorkspace().analyse(chainOf(Files::onePass(), 200).archive(), {});
    const std::optional<LinkedPack> linked = analysis->drawable();
    CHECK((linked ? planRender(*linked, {}, sharedWorkspace().compiler, {}).stages.size() : 0) == 2);
}

TEST_CASE("bounds: a fault is found at the end of the longest runs of passes") {
    const Files files = chainOf(Files::onePass().edit(tintFile, "0.9", "sqrt(uv.x - 0.5)"), 1200);
    CHECK(gradesOf(lintOf(files, onlyValues())) == "U103");
}

TEST_CASE("bounds: the other passes are run beside one that the device cannot run") {
    const Files files =
        Files::twoPass()
            .edit(tintFile, "#version 150", "#version 150\n#extension GL_ARB_texture_query_lod : enable")
            .edit(tintFile, "0.9", "textureQueryLOD(InSampler, uv).x");
    CHECK(gradesOf(lintOf(Files(files).edit(finishFile, "(grain - 0.5)", "sqrt(uv.x - 0.5)"), deeply())) ==
          "U103 U112?");
    // What stands in for its picture proves nothing.
    CHECK(gradesOf(lintOf(Files(files).edit(finishFile, "(grain - 0.5)", "sqrt(texture(HalfSampler, uv).r - 0.9)"),
                          deeply())) == "U112?");
}

#if !VPFX_SANITIZED // a sanitizer's own memory would count
TEST_CASE("bounds: --deep says which of its limits ended it") {
    const Files heavy = chainOf(
        Files::onePass().edit(tintFile, "0.9;", "0.9; for (int i = 0; i < 9000; i++) warmth = sin(warmth + uv.x);"),
        1000);
    for (const Limit limit : {&Limits::deviceMegabytes, &Limits::deepSeconds, &Limits::deepMegasteps}) {
        INFO(specOf(limit).key);
        Config config;
        config.deep = true;
        config.select = {"U112"};
        config.limits.*limit = 1;
        const PackReport report = lintOf(heavy, config);
        REQUIRE(codesOf(report) == "U112");
        CHECK(contains(report.diagnostics[0].help, specOf(limit).key));
    }
}
#endif

} // namespace vpfx::test
