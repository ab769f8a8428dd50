#include "core/port/steps.hpp"
#include "core/text/failure.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

/// One stage of a pass, and all that a step of the porter is given for it.
struct StepInputs {
    Stage stage = Stage::Fragment;
    port::Effect effect{};
    port::EffectPass pass{};
    port::Values values = port::valuesOf({Host::OldGlsl, Host::Shadertoy}, vpfxProfile());
    std::map<std::string, port::PictureAccess, std::less<>> pictures{
        {"plain", {{}, "PlainSampler"}}, {"blocky", {{.sampling = {port::Filter::Nearest}}, "BlockySampler"}}};
    port::Varyings varyings{};
};

struct StepBench {
    explicit StepBench(std::string text, StepInputs given = {})
        : inputs(std::move(given)), source{"a.fsh", std::move(text)},
          shader(source.bundled, inputs.values, vpfxProfile(), {}), job{inputs.stage,    source,
                                                                        shader,          inputs.pass,
                                                                        inputs.effect,   inputs.values,
                                                                        inputs.pictures, inputs.varyings,
                                                                        vpfxProfile()} {}

    StepInputs inputs;
    port::ShaderText source;
    port::ForeignShader shader;
    port::ShaderJob job;
    port::Notes notes;
    port::ShaderDraft draft{job, notes};
    port::ReadWriter reads{job, draft};
    port::ValueWriter values{job, reads, draft};

    [[nodiscard]] port::Meanings meanings() const { return port::meaningsOf(job, values, draft); }
    [[nodiscard]] std::string text() const { return draft.edits.result(); }
};

} // namespace

TEST_CASE("port step: the version becomes 330, with the extensions that the text needs and no outdated one") {
    StepBench old("#version 100\n#extension GL_OES_standard_derivatives : enable\nfloat a;\n");
    CHECK(port::portVersion(old.job, old.draft) == "#version 330\n");
    CHECK(old.text() == "float a;\n");

    StepBench newer("float a[2] = {1.0, 2.0};\nint b = bitCount(3);\n");
    CHECK(
        port::portVersion(newer.job, newer.draft) ==
        "#version 330\n#extension GL_ARB_shading_language_420pack : enable\n#extension GL_ARB_gpu_shader5 : enable\n");
}

TEST_CASE("port step: one output is stored as it is, and several become variables") {
    StepBench one("void main() { gl_FragData[0] = vec4(1.0); }");
    const port::Outputs only = port::portOutputs(one.job, one.draft);
    CHECK(only.declarations == "out vec4 result;\n");
    CHECK(only.several.empty());
    CHECK(one.text() == "void main() { result = vec4(1.0); }");

    StepBench two("layout(location = 1) out vec3 b;\nout vec4 outColor0;\nvoid main() { discard; }");
    const port::Outputs several = port::portOutputs(two.job, two.draft);
    CHECK(several.several == std::map<int, std::string>{{0, "outColor0"}, {1, "vec4(b, 1.0)"}});
    CHECK(two.draft.variables.at("discard") == several.isDiscarded + " = true");
    CHECK(two.text() == "void main() { discard; }");
}

TEST_CASE("port step: a declaration goes if the host's value is known, and otherwise becomes a constant") {
    StepBench bench("uniform float iTime, gain = iTime, spare;\nuniform sampler2D plain;\nvarying vec2 at;\nvoid "
                    "main() { gain; at; }",
                    {.varyings = {.ported = {{"at", port::vec2Type}}}});
    CHECK(port::portDeclarations(bench.job, bench.values, bench.draft) == "in vec2 at;\n");
    CHECK(bench.text().starts_with("const float gain = iTime; // vpfx-lint: a stand-in"));
    CHECK(bench.notes.gaps.size() == 1);

    // The value that a constant keeps is ported with the rest.
    port::portForeignNames(bench.job, bench.meanings(), bench.values, bench.draft);
    CHECK(bench.text().starts_with("const float gain = vpfx_Time;"));
}

TEST_CASE("port step: each word from outside has one meaning, and the author's have none") {
    StepBench bench(
        "float f(float iTime) { return iTime; }\nvoid main() { lerp(texture2D(plain, known), iTime, sin(1.0)); }");
    bench.draft.variables["known"] = "known";
    const port::Meanings meanings = bench.meanings();
    std::vector<std::pair<std::string_view, port::Meaning>> found;
    for (std::size_t at = 0; at < meanings.size(); ++at)
        if (meanings[at] != port::Meaning::None)
            found.emplace_back(bench.shader.words[at].text, meanings[at]);
    using enum port::Meaning;
    CHECK(found ==
          decltype(found){
              {"lerp", Function}, {"texture2D", Read}, {"plain", Picture}, {"known", Variable}, {"iTime", Value}});
}

TEST_CASE("port step: a read goes to VPFX's sampler only where that does what the host's does") {
    StepBench bench("void main() { texture2D(plain, texture2D(blocky, vec2(0.5)).xy); }");
    CHECK(port::portReads(bench.job, bench.meanings(), bench.reads, bench.draft).empty());
    CHECK(bench.text() == "void main() { texture(PlainSampler, readBlocky(vec2(0.5)).xy); }");
    CHECK(bench.reads.samplerDeclarations() == "uniform sampler2D BlockySampler;\nuniform sampler2D PlainSampler;\n");
    REQUIRE(bench.reads.functionDefinitions().size() == 1);
    CHECK(contains(bench.reads.functionDefinitions()[0], "vec4 readBlocky(vec2 at)"));
}

TEST_CASE("port step: pictures that are handed on go by a number, unless all are plain") {
    const std::string function = "vec4 f(sampler2D s) { return texture2D(s, vec2(0.5)); }\n";
    StepBench plain(function + "void main() { f(plain); }");
    CHECK(port::portReads(plain.job, plain.meanings(), plain.reads, plain.draft).empty());
    CHECK(plain.text() == "vec4 f(sampler2D s) { return texture(s, vec2(0.5)); }\nvoid main() { f(PlainSampler); }");

    StepBench mixed(function + "void main() { f(plain); f(blocky); }");
    CHECK(contains(port::portReads(mixed.job, mixed.meanings(), mixed.reads, mixed.draft),
                   "const int plain = 0;\nconst int blocky = 1;\n"));
    CHECK(mixed.text().starts_with("vec4 f(int s) { return readPicture(s, vec2(0.5)); }"));
}

TEST_CASE("port step: a value stands in the text if it is a plain name, and otherwise gets a variable") {
    StepBench bench("void main() { frac(iTime) * iResolution.xy * iFrame * saturate(iMouse); }");
    CHECK(contains(port::portForeignNames(bench.job, bench.meanings(), bench.values, bench.draft), "#define saturate"));
    CHECK(bench.text() == "void main() { fract(vpfx_Time) * vpfx_ViewSize * iFrame * saturate(iMouse); }");
    CHECK(bench.values.definitions.starts_with(
        "int iFrame = int(vpfx_FrameIndex);\nconst vec4 iMouse = vec4(0.0); // vpfx-lint: "));
}

TEST_CASE("port step: a value that is made of others is defined after them, and their gaps count") {
    using port::Expression;
    StepBench bench(
        "void main() { outer; }",
        {.values = {{"inner", {"1.0 + 1.0", port::floatType, "a gap"}},
                    {"outer",
                     {Expression::of("#0 * @size.x + #1(vec2(0.5)).r",
                                     {{Expression::OtherValue, "inner"}, {Expression::PictureRead, "blocky"}}),
                      port::floatType}}}});
    CHECK(bench.values.spell("outer") == "outer");
    CHECK(bench.values.definitions == "const float inner = 1.0 + 1.0; // vpfx-lint: a gap\nfloat outer = inner * "
                                      "vpfx_ViewSize.x + readBlocky(vec2(0.5)).r;\n");
    CHECK(bench.notes.gaps.at("a gap") == port::Liveness::Live);
}

TEST_CASE("port: an expression's arguments stay as they are, whatever signs they hold") {
    using port::Expression;
    const Expression code = Expression::of("f(#0, @corner)", {"@size #1"});
    CHECK(code.parts == std::vector<Expression::Part>{
                            {Expression::Text, "f(@size #1, "}, {Expression::Corner, ""}, {Expression::Text, ")"}});
    CHECK(!code.has(Expression::PassSize));
    CHECK(Expression::of("@size") == Expression::PassSize);
    CHECK(Expression::of("#0#1", {Expression::Corner, ""}) == Expression::Corner);
}

TEST_CASE("port step: a vertex shader gets a new main only if it must run at a quad's corners") {
    StepBench straight("void main() {}", {.stage = Stage::Vertex, .varyings = {.corners = {.readsCorner = true}}});
    CHECK(straight.values.spell("gl_Vertex") == "vec4(corner, 0.0, 1.0)");
    const port::NewMain none = port::newVertexMain(straight.job, straight.values, straight.draft);
    CHECK(none.text.empty());
    CHECK(none.globals.starts_with("vec2 corner = vec2(gl_VertexID & 1"));

    StepBench bent("void main() {}",
                   {.stage = Stage::Vertex,
                    .varyings = {.ported = {{"at", port::vec2Type}}, .corners = {true, true, false, {"at"}}}});
    const port::NewMain quad = port::newVertexMain(bent.job, bent.values, bent.draft);
    CHECK(timesSpelled(quad.text, quad.oldMain) == 3);
    CHECK(contains(quad.gap, "`at` at three corners"));
}

TEST_CASE("port step: a fragment shader gets a new main to choose, change or clear what is stored") {
    StepBench plain("void main() {}");
    CHECK(port::newFragmentMain(plain.job, {"result"}, plain.values, plain.draft).text.empty());

    StepBench chosen("void main() {}", {.pass = {.storage = {.channels = 3}, .output = {1}}});
    CHECK(port::newFragmentMain(chosen.job, {"result", port::vec4Type, {{0, "a"}, {1, "b"}}, "gone"}, chosen.values,
                                chosen.draft)
              .text == "void main() {\n    shade();\n    result = b;\n    result.a = 1.0; // its buffer has no more "
                       "channels\n    if (gone) result = vec4(0.0);\n}\n");
}

TEST_CASE("port step: the author's names make way for the prelude's, for Vulkan's and for the new code's") {
    StepBench bench(
        "float round(float x) { return x; }\nvoid main() { float fogColor, sample, texture, mine; round(fogColor); }");
    bench.draft.introduced.emplace("texture");
    port::renameOwnNames(bench.job, {.oldMain = "shade"}, false, bench.draft);
    CHECK(bench.text() == "float myRound(float x) { return x; }\nvoid shade() { float myFogColor, mySample, myTexture, "
                          "mine; myRound(myFogColor); }");
}

TEST_CASE("port step: a word of a macro that is the host's in one use and the author's in another is right in both, or "
          "refused") {
    StepBench time("#define NOW iTime\nfloat f(float iTime) { return NOW; }\nvoid main() { f(NOW); }");
    CHECK(contains(port::portShader(time.job, time.notes).body, "#define NOW iTime\n"));

    StepBench picture(
        "#define SEEN texture(plain, vec2(0.5))\nvec4 f(sampler2D plain) { return SEEN; }\nvoid main() { SEEN; }");
    CHECK(contains(port::portShader(picture.job, picture.notes).body,
                   "readPicture(plain, vec2(0.5))\nvec4 f(int plain)"));

    StepBench fog(
        "uniform vec3 fogColor;\n#define FOG fogColor\nvec3 f(vec3 fogColor) { return FOG; }\nvoid main() { f(FOG); }",
        {.values = port::valuesOf({Host::Iris}, vpfxProfile())});
    CHECK_THROWS_AS(port::portShader(fog.job, fog.notes), Failure);
}

} // namespace vpfx::test
