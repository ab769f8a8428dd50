#include "core/hosts/credits.hpp"
#include "tests/support/program.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

/// `pattern` for each number from 1, in which `{0}` is that number and `{1}` the one before.
std::string numbered(int count, std::string_view pattern) {
    std::string text;
    for (int number = 1; number <= count; ++number)
        text += fmt::format(fmt::runtime(pattern), number, number - 1);
    return text;
}

Outcome importOf(const Files& files, const std::string& name = "effect.frag") {
    const Scratch scratch;
    files.saveAs(".");
    return runCli({"import", name, "pack"});
}

Outcome importOf(std::string_view top, std::string_view body) {
    return importOf(Files().put("effect.frag", irisFragment(top, body)));
}

void checkRefused(const Outcome& outcome, std::string_view why) {
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, why));
}

} // namespace

TEST_CASE("port limits: a long read is ported whole, or refused") {
    const auto readWith = [](int terms) {
        const std::string sums = numbered(terms / 20, " + (0.0" + numbered(19, " + 0.0") + ")");
        return importOf("", "gl_FragColor = texture2D(colortex0, texcoord" + sums + ");");
    };
    CHECK(readWith(1500).status == 0);
    checkRefused(readWith(2500), "more than 4096 words and signs");
}

TEST_CASE("port limits: a row of Iris profiles is followed to its end, or refused") {
    const auto through = [](int profiles) {
        return importOf(Files()
                            .put("shaders/final.fsh", irisFragment("", "gl_FragColor = c;"))
                            .put("shaders/composite.fsh", irisFragment("", "gl_FragColor = c;"))
                            .put("shaders/shaders.properties", "profile.P0 = !program.composite\n" +
                                                                   numbered(profiles, "profile.P{0} = profile.P{1}\n")),
                        "shaders");
    };
    CHECK(contains(through(60).err, "`composite` was left out"));
    checkRefused(through(70), "more than 64 others");
}

TEST_CASE("port limits: a row of macros for a sampler is written out, or refused") {
    const auto through = [](int macros) {
        return importOf("#define NAME0 colortex0\n" + numbered(macros, "#define NAME{0} NAME{1}\n"),
                        fmt::format("gl_FragColor = texture2D(NAME{}, texcoord);", macros));
    };
    CHECK(through(10).status == 0);
    checkRefused(through(40), "more than 16 macros in a row");
}

TEST_CASE("port limits: a corner that is handed back through too many variables is refused") {
    const auto through = [](int variables) {
        std::string steps;
        for (int at = variables; at > 0; --at)
            steps += fmt::format("v{} = v{};\n", at, at - 1);
        const std::string vertex =
            fmt::format("#version 120\nvarying vec2 texcoord;\nvec2 v0 = vec2(0.0);\n{}void main() {{\n"
                        "for (int i = 0; i < 99; i++) {{\n{}v0 = gl_MultiTexCoord0.xy;\n}}\ntexcoord = "
                        "v{};\ngl_Position = ftransform();\n}}\n",
                        numbered(variables, "vec2 v{0} = vec2(0.0);\n"), steps, variables);
        return importOf(Files().put("effect.frag", irisFragment("", "gl_FragColor = c;")).put("effect.vert", vertex));
    };
    CHECK(through(20).status == 0);
    checkRefused(through(40), "more than 32 variables or functions");
}

TEST_CASE("port limits: more parameters than RetroArch takes are refused") {
    const std::string shader = numbered(1025, "#pragma parameter P{0} \"A knob\" 0.5 0.0 1.0 0.1\n") +
                               "#if defined(VERTEX)\nattribute vec4 VertexCoord;\nvoid main() {}\n#elif "
                               "defined(FRAGMENT)\nvoid main() {}\n#endif\n";
    checkRefused(importOf(Files().put("effect.glsl", shader), "effect.glsl"),
                 "more than 1024 `#pragma parameter` lines");
}

TEST_CASE("port limits: credits that are cut short say so") {
    port::Credits credits;
    for (int file = 1; file <= 40; ++file)
        port::addCreditsIn(fmt::format("// Author: contributor {} of many\n", file), credits);
    CHECK(credits.author.ends_with("of many; and others"));
}

TEST_CASE("port: a `mainImage` that takes nothing is not called as Shadertoy's") {
    const Outcome outcome = importOf(Files().put("effect.frag", "void mainImage() { gl_FragColor = vec4(iTime); }\n"));
    INFO(outcome.err);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err + outcome.out, "has no `main` function"));
}

} // namespace vpfx::test
