// The built-in device's programs, as text. With VPFX_UPDATE=1 the snapshots in fixtures/programs are rewritten.
#include "core/execute/compiled.hpp"
#include "core/execute/listing.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

/// Of a fragment shader whose statements set `y` from the inputs `a`, `b` and `t`.
std::string programOf(std::string_view statements, std::string_view declarations = "") {
    const Files files =
        Files::onePass()
            .declare(vertexFile, "out vec3 a, b; out float t;")
            .state(vertexFile, "a = b = vec3(t = 0.5);")
            .put(tintFile,
                 fmt::format("#version 330\n#extension GL_ARB_shading_language_packing : enable\n#extension "
                             "GL_ARB_texture_gather : enable\nuniform sampler2D InSampler;\nin vec2 uv; in vec3 a, "
                             "b; in float t;\nout float y;\n{}\nvoid main() {{ {} }}\n",
                             declarations, statements));
    const AnalysisPointer analysis = sharedWorkspace().analyse(files.archive(), {});
    const std::optional<LinkedPack> linked = analysis->facts.linked();
    if (!linked)
        return "does not link: " + codesOf(analysis->report());
    const execute::Compiled compiled(
        std::make_shared<const RenderPlan>(planRender(*linked, {}, sharedWorkspace().compiler, {})));
    const glsl::Unit& unit = *analysis->facts.links()[0].fragment->unit;
    return listingOf(compiled.fragmentOf(0), [&](execute::SiteNumber site) {
        const NodeIndex node = compiled.sites[site].node;
        return node == noNode ? "nowhere" : shorten(unit.spell(unit.nodes[node]), 60);
    });
}

void checkSnapshot(std::string_view name, const std::string& text) {
    const fs::path file = fixture("programs") / name;
    if (std::getenv("VPFX_UPDATE"))
        writeFile(file, text);
    CHECK(!contains(text, "does not link"));
    CHECK(contentsOf(file) == text);
}

} // namespace

TEST_CASE("execute: each of GLSL's functions becomes the program in its snapshot") {
    std::string text;
    for (const std::string_view call :
         split("radians(t);degrees(t);sin(t);cos(t);tan(t);asin(t);acos(t);atan(t);atan(t, "
               "a.x);sinh(t);cosh(t);tanh(t);asinh(t);"
               "acosh(t);atanh(t);pow(t, "
               "a.x);exp(t);log(t);exp2(t);log2(t);sqrt(t);inversesqrt(t);abs(t);sign(t);floor(t);"
               "trunc(t);round(t);roundEven(t);ceil(t);fract(t);mod(t, a.x);min(t, a.x);max(t, a.x);clamp(t, a.x, a.y);"
               "mix(a.x, a.y, t);step(t, a.x);smoothstep(a.x, a.y, t);float(isnan(t));float(isinf(t));"
               "float(floatBitsToInt(t));length(a);distance(a, b);dot(a, b);cross(a, b).x;normalize(a).x;"
               "faceforward(a.x, b.x, t);reflect(a.xy, b.xy).x;refract(a.x, b.x, t);determinant(mat2(a, t));"
               "inverse(mat2(a, t))[0][1];outerProduct(a.xy, b.xy)[1][0];transpose(mat2(a, t))[1][0];"
               "float(any(lessThan(a.xy, b.xy)));dFdx(t);dFdy(t);fwidth(t);texture(InSampler, uv).r;"
               "textureProj(InSampler, a).r;texelFetch(InSampler, ivec2(uv), 0).r;textureGather(InSampler, uv).r;"
               "float(textureSize(InSampler, "
               "0).x);unpackHalf2x16(packHalf2x16(uv)).x;unpackUnorm2x16(packUnorm2x16(uv)).y;"
               "unpackSnorm2x16(packSnorm2x16(uv)).y",
               ';'))
        text += fmt::format("{}\n{}\n", call, programOf(fmt::format("y = {};", call)));
    checkSnapshot("functions.txt", text);
}

TEST_CASE("execute: branches, loops, calls and arrays become the programs in their snapshot") {
    std::string text;
    for (const std::string_view statements :
         {"y = 0.0; if (t > 0.5) y = a.x; else discard;",
          "y = 0.0; for (int i = 0; i < int(t); i++) { if (y > 0.5) break; y += t; }",
          "switch (int(t)) { case 0: y = 0.0; break; default: y = t; }", "y = halve(t) + halve(a.x);",
          "float list[3] = float[](0.1, t, 0.3); list[int(t)] = 0.5; y = list[int(a.x)];", "float unset; y = unset;"})
        text += fmt::format("{}\n{}\n", statements, programOf(statements, "float halve(float x) { return x / 2.0; }"));
    checkSnapshot("statements.txt", text);
}

TEST_CASE("execute: a program that is taken from an earlier plan is as if it were translated anew") {
    const Files changed = Files::twoPass().edit(tintFile, "0.9", "sqrt(uv.x) * cos(uv.y)");
    const auto anew = compiledOf(changed);
    const execute::Compiled reused(anew->plan, compiledOf(Files::twoPass()));
    const auto listed = [](const execute::Compiled& compiled, std::size_t pass) {
        return listingOf(compiled.fragmentOf(pass), [&](execute::SiteNumber site) {
            return fmt::format("{} {} {}", site, compiled.sites[site].shader, compiled.sites[site].node);
        });
    };
    CHECK(listed(reused, 0) == listed(*anew, 0));
    CHECK(listed(reused, 1) == listed(*anew, 1));
}

TEST_CASE("execute: random programs agree with the scalar evaluator") {
    // An input's length seeds the dice that make the choices after it.
    for (std::size_t length = 0; length < 40; ++length)
        CHECK_NOTHROW(fuzz("execute", std::string(length, static_cast<char>(length))));
}

} // namespace vpfx::test
