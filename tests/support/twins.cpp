#include "tests/support/twins.hpp"

namespace vpfx::test {

Files twin(std::string_view lines) {
    Files files = Files::onePass();
    std::string samplers = "InSampler";
    const auto addDepth = [&](std::string_view name, std::string_view capability) {
        samplers += fmt::format(", {}Sampler", name);
        files.edit(manifestFile, fmt::format(R"("{}": false)", capability), fmt::format(R"("{}": true)", capability))
            .edit(graphFile, R"("inputs": [)",
                  fmt::format(
                      R"("inputs": [{{"sampler_name": "{}", "target": "vulkanpostfx:{}", "use_depth_buffer": true}},)",
                      name, capability));
    };
    addDepth("Depth", "scene_depth");
    if (contains(lines, "ShadowSampler")) {
        addDepth("Shadow", "shadow_depth");
        files.edit(manifestFile, R"("capabilities")",
                   R"("targets": {"shadow_depth": "vulkanpostfx:shadow_depth"}, "capabilities")");
    }
    return files.put(
        tintFile,
        fmt::format(
            "#version 150\nuniform sampler2D {};\nin vec2 uv;\nout vec4 result;\n"
            "vec3 scene(vec2 at) {{ return texture(InSampler, at).rgb; }}\nvoid main() {{\nvec3 c = scene(uv);\n"
            "float d = texture(DepthSampler, uv).r;\n{}\nresult = vec4(c, 1.0);\n}}\n",
            samplers, lines));
}

Image drawn(const std::string& folder, const Words& flags, const std::string& size) {
    Words arguments{"render", folder, "--device", "builtin", "--size", size, "--output", "drawn.png"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Outcome outcome = runCli(arguments);
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    return pictureIn("drawn.png");
}

void checkDrawsAs(const std::string& folder, const Files& expected, const Words& flags, const std::string& size) {
    const Image picture = drawn(folder, flags, size);
    fs::remove_all("twin");
    expected.saveAs("twin");
    const Image reference = drawn("twin", {}, size);
    std::size_t wrong = 0;
    for (std::size_t at = 0; at < picture.pixels.size(); at += 4)
        wrong += colourDistance(&picture.pixels[at], &reference.pixels[at]) > 2 ? 1U : 0U;
    CHECK(wrong <= picture.area() / 200);
}

void checkFrameDrawsAs(const std::string& folder, int frame, const Files& expected) {
    INFO("frame " << frame);
    checkDrawsAs(folder, expected, {"--warm-up", std::to_string(frame - 1)});
}

Outcome importFrom(const Files& foreign, const std::string& source, const Words& flags) {
    fs::remove_all("foreign");
    fs::remove_all("pack");
    foreign.saveAs("foreign");
    Words arguments{"import", "foreign/" + source, "pack"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return runCli(arguments);
}

void checkImportsAs(const Files& foreign, const std::string& source, const Files& expected) {
    const Outcome outcome = importFrom(foreign, source);
    INFO(outcome.out << outcome.err << expected.at(tintFile));
    REQUIRE(outcome.status == 0);
    checkDrawsAs("pack", expected);
}

void checkApproximates(const Files& foreign, const std::string& source, std::string_view words) {
    const Outcome outcome = importFrom(foreign, source);
    INFO(outcome.out << outcome.err << words);
    REQUIRE(outcome.status == 1);
    const std::vector<std::string_view> lines = split(outcome.out, '\n');
    const std::string_view* listed = findIf(lines, [&](std::string_view line) { return contains(line, words); });
    REQUIRE(listed);
    const std::vector<std::string_view> place = split(*listed, ':');
    const std::string text = contentsOf(toPath(place.at(0)));
    const std::string_view marked = split(text, '\n').at(std::stoul(std::string(place.at(1))) - 1);
    CHECK(contains(marked, "// vpfx-lint: "));
    CHECK(contains(marked, words));
}

void checkRefuses(const Files& foreign, const std::string& source, std::string_view words) {
    const Outcome outcome = importFrom(foreign, source);
    INFO(outcome.out << outcome.err << words);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.out + outcome.err, words));
    CHECK(!fs::exists("pack"));
}

Files isfFilter(std::string_view header, std::string_view code) {
    return Files().put("My Filter.fs",
                       fmt::format("/*{{\"CREDIT\": \"the vpfx-lint project\", {}}}*/\n{}\n", header, code));
}

std::string libretroShader(std::string_view top, std::string_view colour, std::string_view position) {
    return fmt::format(
        "#if defined(VERTEX)\nattribute vec4 VertexCoord, TexCoord;\nuniform mat4 MVPMatrix;\nvarying vec2 at;\n"
        "void main() {{ gl_Position = {}; at = TexCoord.xy; }}\n#elif defined(FRAGMENT)\nuniform sampler2D Texture;\n"
        "uniform vec2 TextureSize;\nvarying vec2 at;\n{}\nvoid main() {{ gl_FragColor = {}; }}\n#endif\n",
        position, top, colour);
}

std::string quartersPng() {
    return encodePng({2, 2, {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255}});
}

std::string irisFragment(std::string_view top, std::string_view body) {
    return fmt::format("#version 120\nuniform sampler2D colortex0;\nvarying vec2 texcoord;\n{}\nvoid main() {{\nvec4 c "
                       "= texture2D(colortex0, texcoord);\n{}\n}}\n",
                       top, body);
}

} // namespace vpfx::test
