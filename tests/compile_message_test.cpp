// One mistake gives one message, in the author's terms.
#include "tests/support/effects.hpp"

namespace vpfx::test {

TEST_CASE("messages: a const that is made of a changing value is told to lose the word") {
    const std::string version = GENERATE("150", "330");
    const Files files =
        effectOf(
            "const float shade = 1.0 - vpfx_RainStrength;\nconst float root = sqrt(uv.x);\nc *= shade * root * dim;",
            "const float dim = 1.0 - 0.5 * vpfx_RainStrength;")
            .edit(tintFile, "150", version);
    const Diagnostic found = onlyFinding(files);
    CHECK(found.message ==
          "`dim` is `const`, but is made of `vpfx_RainStrength`, which is not known until the shader runs");
    CHECK(found.help == "remove the word `const`");
    CHECK(fixedFiles(files, {}) == Files(files).editAll(tintFile, "const ", ""));
}

TEST_CASE("messages: a function with the name of one of GLSL's own is told so") {
    const Diagnostic found = onlyFinding(
        effectOf("c *= distance(uv, vec2(0.5));", "float distance(vec2 a, vec2 b) { return abs(a.x - b.x); }"));
    CHECK(found.message == "GLSL has a function `distance` of its own");
}

TEST_CASE("messages: every int that is used as a uint is one mistake") {
    const Files files = effectOf("uint n = 7;\nn = n * 3 + 1;\nn ^= 5;\nc *= float(mixed(2) >> 3) + float(n);",
                                 "uint mixed(uint x) { return x * 747796405; }");
    const Diagnostic found = onlyFinding(files);
    CHECK(textAt(files, found.where) == "747796405");
    CHECK(found.help.starts_with("write `747796405u`"));
}

TEST_CASE("messages: calls with the same wrong arguments are one mistake, which names their types") {
    CHECK(onlyFinding(effectOf("c *= texture(InSampler, c).r;\nc *= texture(InSampler, c * 0.5).r;")).message ==
          "no function `texture` takes these arguments: `(sampler2D, vec3)`");
    CHECK(contains(onlyFinding(effectOf("bool on = 1;")).help, "x != 0"));
    CHECK(contains(onlyFinding(effectOf("int n = uv.x;")).help, "int(x)"));
}

TEST_CASE("messages: version 330 is suggested only where it would help") {
    const Files located = effectOf("").edit(tintFile, "out vec4", "layout(location = 0) out vec4");
    CHECK(contains(onlyFinding(located).help, "#version 330"));
    CHECK(codesOf(lintOf(Files(located).edit(tintFile, "150", "330"))).empty());
    CHECK(!contains(onlyFinding(effectOf("float list[2] = {0.5, 0.6}; c *= list[0];")).help, "#version 330"));
}

} // namespace vpfx::test
