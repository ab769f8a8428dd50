#include "core/assist/colours.hpp"
#include "core/assist/help.hpp"
#include "core/assist/outline.hpp"
#include "core/assist/readings.hpp"
#include "core/formats/vpfx/snippets.hpp"
#include "core/json/spot.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/typed.hpp"

namespace vpfx::test {

TEST_CASE("assist: a cursor knows its word, its symbol and its place in JSON") {
    const Typed inShader(tintFile, "1.0, warmth", "1.0, warm|th");
    CHECK(inShader.cursor.word() == "warmth");
    REQUIRE(inShader.cursor.symbol());
    CHECK(inShader.cursor.symbol()->type.name() == "float");
    CHECK(inShader.cursor.passes().size() == 1);
    const Typed inGraph(graphFile, R"("scale": 0.5})", R"("sca|)");
    const JsonSpot spot = spotIn(inGraph.cursor.file, inGraph.cursor.offset);
    CHECK(spot.path == std::vector<std::string>{"targets", "demo:half"});
    CHECK(spot.onKey);
}

TEST_CASE("assist: hover says what a sampler reads, and a call which argument is being typed") {
    CHECK(contains(hoverAt(Typed(finishFile, "texture(HalfSampler", "texture(Half|Sampler").cursor), "demo:half"));
    CHECK(contains(hoverAt(Typed(tintFile, "0.9", "vpfx_Ti|me").cursor), "float vpfx_Time"));
    CHECK(hoverAt(Typed(tintFile, "0.9", "noth|ing").cursor).empty());
    const assist::CallHelp call = callAt(Typed(tintFile, "0.9;", "clamp(mix(0.0, 1.0, 0.5), 0.0, |").cursor);
    CHECK(call.signatures.at(0).label.starts_with("T clamp("));
    CHECK(call.parameter == 2);
}

TEST_CASE("assist: completion offers what is in scope, and nothing declared later") {
    const Words before = Typed(tintFile, "    float warmth", "    w|\n    float warmth").labels();
    CHECK(has(before, "uv"));
    CHECK(!has(before, "warmth"));
    CHECK(has(Typed(tintFile, "    result =", "    w|\n    result =").labels(), "warmth"));
    CHECK(!has(Typed(tintFile, "0.9;", "uv.|").labels(), "z"));
}

TEST_CASE("assist: signature help has the ways to construct a type") {
    const auto labelsFor = [](std::string_view typed) {
        Words labels;
        for (const assist::Signature& signature : callAt(Typed(tintFile, "0.9;", typed).cursor).signatures)
            labels.push_back(signature.label);
        return labels;
    };
    CHECK(labelsFor("vec3(|") == Words{"vec3(float x, float y, float z)", "vec3(vec2 xy, float z)",
                                       "vec3(float x, vec2 yz)", "vec3(float all)", "vec3(vec4 longer)"});
    CHECK(has(labelsFor("ivec4(1, |"), "ivec4(ivec3 xyz, int w)"));
    CHECK(has(labelsFor("mat2(|"), "mat2(vec2 column0, vec2 column1)"));
    CHECK(labelsFor("dot(|").at(0).starts_with("float dot("));
}

TEST_CASE("assist: directives follow a #, and snippets begin a line") {
    CHECK(has(Typed(tintFile, "in vec2", "#in|\nin vec2").labels(), "include"));
    CHECK(!has(Typed(tintFile, "in vec2", "#|\nin vec2").labels(), "mix"));
    CHECK(has(Typed(tintFile, "    result =", "    s|\n    result =").labels(), "sky_test"));
    CHECK(!has(Typed(tintFile, "0.9", "s|").labels(), "sky_test"));
    CHECK(!has(Typed(tintFile, "in vec2", "s|\nin vec2").labels(), "sky_test"));
}

TEST_CASE("assist: each snippet compiles in a shader with names of its own, once the fixes have added its inputs") {
    const Files start = Files::twoPass()
                            .editAll(tintFile, "uv", "where")
                            .editAll(finishFile, "uv", "where")
                            .editAll(vertexFile, "uv", "where")
                            .edit(tintFile, "    float warmth", "    vec3 rgb = vec3(0.5);\n    float warmth");
    std::size_t count = 0;
    for (const std::string before : {"    float warmth", "in vec2"}) {
        for (const assist::Suggestion& snippet : snippetsAt(Typed(tintFile, before, "|\n" + before, start).cursor)) {
            INFO(snippet.text);
            const Files fixed =
                fixedFiles(Files(start).edit(tintFile, before, snippet.text + '\n' + before), {}, Safety::Unsafe);
            CHECK(contains(fixed.at(tintFile), snippet.text));
            CHECK(!lintOf(fixed).reaches(Severity::Warning));
            ++count;
        }
    }
    CHECK(count > 10);
}

TEST_CASE("assist: a swatch is a constant of numbers from 0 to 1, and keeps its type") {
    constexpr std::string_view text =
        "const vec3 A = vec3(1, 0.5, .25), B = vec3(0.2);\nconst vec4 C = vec4(0.0, 0.0, 1.0, 0.5);\n"
        "const vec3 D = vec3(1.1, 0, 0), E = vec3(-0.5, 0, 0), F = vec3(1, 1, 1) * 2.0, G = vec3(A.r, 0, 0);\n"
        "vec3 h = vec3(0, 0, 0); // const vec3 I = vec3(0.0);\nconst vec3 J = vec3(0.1, ";
    const std::vector<assist::Swatch> swatches = assist::swatchesIn(text);
    REQUIRE(swatches.size() == 3);
    CHECK(swatches[0].span.of(text) == "vec3(1, 0.5, .25)");
    CHECK(swatches[0].colour == assist::Rgba{1, 0.5, 0.25, 1});
    CHECK(swatches[2].colour[3] == 0.5);
    CHECK(assist::colourText("vec3(0.2)", {1, 0.50196, 0, 0.5}) == "vec3(1.0, 0.502, 0.0)");
    CHECK(assist::colourText("vec4(0.2)", {1, 0.25, 0, 0.5}) == "vec4(1.0, 0.25, 0.0, 0.5)");
}

TEST_CASE("assist: code is dimmed only if it is off in every shader that has it") {
    const Files files =
        Files::twoPass()
            .put("shaders/both.glsl", "#ifndef BOTH\r\n#define BOTH\r\n#ifdef TINT // own\r\nint a;\r\n#elif 1\r\nint "
                                      "b;\r\n#else\r\n  int c;\r\n#if 0\r\nint d;\r\n#endif\r\n#endif\r\n#endif\r\n")
            .declare(tintFile, "#define TINT\n#include \"both.glsl\"\n#include \"both.glsl\"")
            .declare(finishFile, "#include \"both.glsl\"");
    const Typed typed("shaders/both.glsl", "int a", "|int a", files);
    const std::vector<Span> off = assist::switchedOffIn(typed.cursor.shadersHere(), typed.cursor.file);
    REQUIRE(off.size() == 1);
    CHECK(off[0].of(typed.cursor.file.text()) == "int c;\r\n#if 0\r\nint d;\r\n#endif");
}

TEST_CASE("assist: an outline lists a graph's targets and passes") {
    Words names;
    for (const assist::Heading& heading : outlineOf(Typed(graphFile, "{", "|{").cursor))
        names.push_back(heading.name);
    CHECK(names == Words{"demo:half", "tint", "finish"});
}

} // namespace vpfx::test
