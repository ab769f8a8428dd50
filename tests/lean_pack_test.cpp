// What is shipped leaves out what its settings switch off, and has its variant's scales.
#include "core/glsl/running_code.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view glowSwitch = "#define GLOW // [on off] A glow\n";
constexpr std::string_view bothSamplers =
    "uniform sampler2D InSampler;\nuniform sampler2D HalfSampler, GrainSampler;\n";
constexpr std::string_view addGlow = "result += GAIN * texture(HalfSampler, uv) * texture(GrainSampler, uv);";

/// Two passes. The second shows half the scene, and then has the statements.
Files glowing(std::string_view top, std::string_view statements, std::string_view variant) {
    return Files::twoPass()
        .edit(graphFile, R"({"sampler_name": "Half")",
              R"({"sampler_name": "In", "target": "minecraft:scene_color"}, {"sampler_name": "Half")")
        .put(toneFile, "const float GAIN = 0.5; // [0.25 0.5]\nconst float DIM = 0.5; // [0.5 1.0]\n")
        .put(finishFile, fmt::format("#version 150\n#include \"lib/tone.glsl\"\n{}in vec2 uv;\nout vec4 result;\nvoid "
                                     "main() {{\nresult = DIM * texture(InSampler, uv);\n{}\n}}\n",
                                     top, statements))
        .put("vpfx-lint.toml", fmt::format("[variants.low]\n{}\n", variant));
}

Files glowingByMacro(std::string_view variant) {
    return glowing(std::string(glowSwitch).append(bothSamplers), fmt::format("#ifdef GLOW\n{}\n#endif", addGlow),
                   variant);
}

Files shippedLow(const Files& files) {
    files.saveAs("pack");
    const Outcome outcome = runCli({"pack", "pack", "--variant", "low", "--output", "low.zip"});
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return filesOf(readZip("low.zip", {}));
}

std::string settingsOf(const Files& files) {
    Words names;
    const std::unique_ptr<PackText> text = sharedWorkspace().outline(files.archive(), {});
    for (const ShaderSetting& setting : text->tuning.settings)
        names.push_back(setting.name);
    return join(names, " ");
}

} // namespace

TEST_CASE("running code: a constant rules out branches, what follows a return, and the functions that those call") {
    const auto [body, runs] = GENERATE(table<std::string, bool>({
        {"f();", true},
        {"", false},
        {"if (off) f();", false},
        {"if (!off) {} else f();", false},
        {"if (x > 0.0) f();", true},
        {"if (off && x > 0.0) f();", false},
        {"if (x > 0.0 && off) f();", false},
        {"if (off || x > 0.0) f();", true},
        {"bool b = off && f() > 0.0;", false},
        {"float y = off ? f() : 0.0;", false},
        {"if (!off) { return; } f();", false},
        {"if (x > 0.0) return; f();", true},
        {"for (int i = 0; i < 2; i++) { if (!off) break; } f();", true},
        {"switch (int(x)) { case 0: break; default: f(); }", true},
    }));
    const auto unit = glsl::read(
        fmt::format("const bool off = false; in float x, wanted; float f() {{ return wanted; }} void main() {{ {} }}",
                    body),
        {}, defaultProfile(), {});
    INFO(body);
    REQUIRE(unit->errors.empty());
    CHECK(glsl::namesInRunningCode(*unit).contains("wanted") == runs);
}

TEST_CASE("shipping: what a setting cuts off from the screen is left out, however the shader tests it") {
    const Scratch scratch;
    const std::string samplers(bothSamplers);
    const Files files = GENERATE_REF(
        glowingByMacro("GLOW = false"), glowingByMacro("GLOW = false").withLineEnds("\r\n"),
        glowing("const bool GLOW = true; // [on off]\n" + samplers, fmt::format("if (GLOW) {}", addGlow),
                "GLOW = false"),
        glowing("#define GLOW 1 // [0 1 2]\n" + samplers, fmt::format("if (GLOW < 1) return;\n{}", addGlow),
                "GLOW = 0"),
        glowing(std::string(glowSwitch) + samplers +
                    "vec4 glow(vec2 at) { return texture(HalfSampler, at) * texture(GrainSampler, at); }\n",
                "#ifdef GLOW\nresult += glow(uv);\n#endif", "GLOW = false"),
        glowing("#define GLOW // [on off]\n#define RAYS // [on off]\n" + samplers,
                fmt::format("#if defined(GLOW) && defined(RAYS)\n{}\n#endif", addGlow), "GLOW = false\nRAYS = false"));
    INFO(files.at(finishFile));
    const Files low = shippedLow(files);
    INFO(low.at(finishFile) << low.at(graphFile));
    Words names;
    for (const auto& [name, text] : low.texts)
        names.push_back(name);
    CHECK(join(names, " ") ==
          "pack.json post_effect/main.json shaders/finish.fsh shaders/lib/tone.glsl shaders/screen.vsh");
    for (const char* gone : {"half", "Half", "Grain", "tint"})
        CHECK(!contains(low.at(graphFile) + low.at(manifestFile), gone));
    CHECK(!contains(low.at(finishFile), "sampler2D HalfSampler"));
    CHECK(contains(settingsOf(low), "DIM"));
    CHECK(!contains(settingsOf(low), "GLOW"));
    CHECK(!contains(settingsOf(low), "RAYS"));
    CHECK(runCli({"low.zip", "--fail-on", "note"}).codes().empty());
    checkDrawsAs("low.zip", twin("c *= 0.5;"));
}

TEST_CASE("shipping: a setting keeps its mark unless it can no longer be changed") {
    const Scratch scratch;
    const Files files = glowingByMacro("GLOW = false")
                            .edit(tintFile, "warmth = 0.9", "warmth = WARMTH")
                            .declare(tintFile, "#include \"lib/tone.glsl\"")
                            .prefix(toneFile, "#define WARMTH 0.9 // [0.8 0.9] How warm\n#define SWAP // [on off]\n")
                            .edit(finishFile, "#ifdef GLOW", "#ifdef SWAP\nresult = result.bgra;\n#endif\n#ifdef GLOW");
    const Files low = shippedLow(files);
    CHECK(contains(low.at(toneFile), "#define WARMTH 0.9 // How warm\n#define SWAP // [on off]\n"));
    CHECK(contains(low.at(finishFile), "//#define GLOW // A glow\n"));
    fs::remove_all("pack");
    CHECK(shippedLow(glowingByMacro("DIM = 1.0")).texts.contains(tintFile));
}

TEST_CASE("shipping: a sampler that another shader still reads keeps its input, which then shows the scene") {
    const Scratch scratch;
    const Files files =
        glowing("#include \"lib/half.glsl\"\nuniform sampler2D InSampler, GrainSampler;\n",
                "result *= texture(HalfSampler, uv) * texture(GrainSampler, uv);", "GLOW = false")
            .put("shaders/lib/half.glsl", std::string(glowSwitch) + "uniform sampler2D HalfSampler;\n")
            .edit(graphFile, R"("inputs": [{)", R"("inputs": [{"sampler_name": "Half", "texture": "Grain"}, {)")
            .declare(tintFile, "#include \"lib/half.glsl\"")
            .edit(tintFile, "warmth, 1.0);", "warmth, 1.0);\n#ifdef GLOW\nresult *= texture(HalfSampler, uv);\n#endif");
    CHECK(contains(shippedLow(files).at(graphFile), R"({"sampler_name": "Half", "target": "minecraft:scene_color"})"));
    CHECK(largestDistance(drawn("low.zip"), drawn("pack", {"--variant", "low"})) == 0);
}

TEST_CASE("editions: a pass that is switched off is no finding, and costs nothing") {
    const Scratch scratch;
    glowingByMacro("GLOW = false")
        .state(tintFile,
               "vec4 sum = vec4(0.0); for (int i = 0; i < 6000; i++) sum += texture(InSampler, uv + float(i) * 1e-5);")
        .edit(tintFile, "warmth, 1.0);", "warmth, 1.0) * sum / 6000.0;")
        .saveAs("pack");
    CHECK(contains(runCli({"pack/"}).codes(), "U110"));
    CHECK(runCli({"pack/", "--variant", "low"}).codes().empty());
    for (const std::string& device : devices) {
        const Json report(
            runCli({"render", "pack", "--variant", "low", "--device", device, "--size", "64x36", "--format", "json"})
                .out);
        CHECK(report["packs/0/diagnostics"].children.empty());
        CHECK(report["packs/0/render/target_bytes"].number == 0);
        CHECK(report["packs/0/render/passes/0/switched_off"].boolean);
        CHECK(report["packs/0/render/passes/0/share"].number == 0);
        CHECK(report["packs/0/render/passes/1/share"].number == 1);
    }
}

TEST_CASE("editions: a variant's scales are judged, drawn and shipped") {
    const Scratch scratch;
    const Files files = glowingByMacro("scales.\"demo:half\" = 0.125");
    CHECK(contains(shippedLow(files).at(graphFile), R"({"scale": 0.125})"));
    checkDrawsAs("pack", Files(files).edit(graphFile, "0.5", "0.125"), {"--variant", "low"});
    CHECK(contains(runCli({"settings", "pack"}).out, "demo:half at 0.125"));

    // At its own scale of 1 this is sound.
    Files(files)
        .edit(graphFile, R"({"scale": 0.5})", "{}")
        .edit(tintFile, "InSampler, uv", "InSampler, gl_FragCoord.xy / vpfx_ViewSize")
        .saveAs("corner");
    const Json report(runCli({"corner", "--format", "json"}).out);
    CHECK(report["packs/0/diagnostics/0/code"].text == "U113");
    CHECK(report["packs/0/diagnostics/0/variant"].text == "low");

    for (const auto& [line, words] : {std::pair("scales.\"demo:halve\" = 0.5", "did you mean `demo:half`"),
                                      {"scales.\"demo:half\" = 2", "at most 1"}}) {
        writeFile("pack/vpfx-lint.toml", fmt::format("[variants.low]\n{}\n", line));
        const Outcome outcome = runCli({"pack/"});
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, "vpfx-lint.toml:2"));
        CHECK(contains(outcome.err, words));
    }
}

} // namespace vpfx::test
