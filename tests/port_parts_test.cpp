#include "core/hosts/credits.hpp"
#include "core/hosts/formula.hpp"
#include "core/port/conditions.hpp"
#include "core/port/corners.hpp"
#include "core/port/edge_search.hpp"
#include "core/port/layout.hpp"
#include "core/port/plain_words.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

TEST_CASE("port: a condition on the host's macros is decided, and one on the author's stays") {
    const auto settled = [](std::string_view text) {
        return port::settle(text, {{"ON", "2"}, {"OFF", std::nullopt}}, {});
    };
    CHECK(settled("#if ON > 1\na\n#else\nb\n#endif\nON\n") == "a\n2\n");
    CHECK(settled("#ifdef OFF\na\n#elif MINE\nb\n#elif defined(ON)\nc\n#else\nd\n#endif\n") ==
          "#if MINE\nb\n#else\nc\n#endif\n");
    CHECK(settled("#if defined OFF && MINE\n#if MINE\na\n#endif\n#endif\nb") == "b");
    CHECK(settled("#if defined(ON) && MINE // why\na\n#endif\n") == "#if 1 && MINE // why\na\n#endif\n");
    CHECK(settled("#if 0\na\n#endif\n") == "#if 0\na\n#endif\n");
    CHECK(settled("#define OFF\n#ifdef OFF\na\n#endif\n") == "#define OFF\n#ifdef OFF\na\n#endif\n");
    CHECK(port::withoutEmptyBranches("a\n\n\n#if A\n#ifdef B\n#else\n#endif\n#endif\n#if C\n// c\n#endif\n") ==
          "a\n\n#if C\n// c\n#endif\n");
}

TEST_CASE("port: a search is a loop whose reads hang on colours, and no other loop or branch") {
    const auto searches = [](std::string_view body) {
        const port::ForeignShader shader(
            fmt::format("uniform sampler2D s; uniform float reach; varying vec2 at;\n"
                        "float grey(vec3 c) {{ return c.g; }}\nfloat level(vec2 p) {{ return texture2D(s, p).r; }}\n"
                        "void main() {{ float sum = 0.0; vec2 p = at; {} gl_FragColor = vec4(sum); }}",
                        body),
            {}, vpfxProfile(), {});
        return port::searchesByColour(shader.unit());
    };
    CHECK(searches("while (texture2D(s, p).r > 0.5) p += 0.1;"));
    CHECK(searches("for (int i = 0; i < 9; ++i) { if (sum < 0.5) sum = grey(texture2D(s, p).rgb); p += 0.1; }"));
    CHECK(searches("bool isOn = level(p) > 0.5; for (int i = 0; i < 9; ++i) if (isOn) sum += texture2D(s, p).r;"));
    CHECK(!searches("for (float x = 0.0; x < reach; ++x) if (x > at.x) sum += texture2D(s, p + x).r;"));
    CHECK(!searches(
        "for (int i = 0; i < textureSize(s, 0).x; ++i) { sum += texture2D(s, p).r; if (sum > 1.0) sum = 1.0; }"));
    CHECK(!searches("if (level(p) > 0.5) sum = texture2D(s, p + 0.1).r;"));
}

TEST_CASE("port: a macro that is only another spelling is written out") {
    CHECK(port::inPlainWords("#define IN varying\n#define P mediump\n#define get(s) READ(s)\n#define READ "
                             "texture2D\n#define Source tex\nprecision highp float;\n"
                             "uniform sampler2D tex;\nIN P vec2 at;\nvec4 c = get(Source);\n",
                             {}) == "uniform sampler2D tex;\nvarying vec2 at;\nvec4 c = texture2D(tex);\n");
    for (const std::string kept : {"#define PRECISE\n#ifdef PRECISE\n#endif\n",
                                   "#if A\n#define DIR in\n#else\n#define DIR out\n#endif\nDIR vec2 a;\n"})
        CHECK(port::inPlainWords(kept, {}) == kept);
}

TEST_CASE("port: declarations are found behind an #if too, and parameters are not") {
    const std::string text = "layout(location = 2) flat out vec2 a[3], b;\nvoid f(in float x,\nout float y) {}\n#if "
                             "0\nuniform float c = max(1.0, 2.0);\n#endif\n"
                             "#define D uniform float d;\nuniform Block { vec2 e; };";
    const port::Declarations declarations(text, {});
    const std::vector<port::Declaration>& found = declarations.all;
    REQUIRE(found.size() == 3);
    CHECK((found[0].location == 2 && found[0].isFlat && found[0].storage == port::Declaration::Out));
    CHECK((found[0].variables.at(0).brackets == "[3]" && found[0].variables.at(1).brackets.empty()));
    CHECK(found[1].variables.at(0).initialiser.value_or(Span()).of(text) == "max(1.0, 2.0)");
    CHECK((found[2].block == "Block" && found[2].variables.at(0).name.is("e")));
}

TEST_CASE("port: a declaration is found after a lone macro, and after branches whose braces do not pair") {
    const port::Declarations declarations(
        "#define SETUP float a;\nSETUP\nuniform float b;\n#if A\nvoid f(int x) {\n#else\nvoid f() {\n#endif\n}\n"
        "varying vec2 c[2];\nuniform Cut {\n#if A\nfloat d;\n#endif\n};",
        {});
    REQUIRE(declarations.all.size() == 2);
    CHECK(declarations.all[0].variables.at(0).name.is("b"));
    CHECK(declarations.all[1].variables.at(0).type.name() == "vec2[2]");
}

TEST_CASE("port: a name is live, possible or unused, and a fixed value rules branches out") {
    const port::ForeignShader shader(
        "float unreached() { return a; }\nfloat later() { return b; }\nconst int SETTING = 0;\n"
        "void main() {\nif (PASS == 1) c; else d;\nif (SETTING == 1) e;\n#ifdef MORE\nlater();\n#endif\nfloat f = 1.0; "
        "f;\n}",
        {{"PASS", {.code = "1", .type = port::intType, .kind = port::Value::FixedForPass, .number = 1}}}, vpfxProfile(),
        {});
    using enum port::Liveness;
    for (const auto& [name, use] : std::map<std::string, port::Liveness>{
             {"a", None}, {"b", Possible}, {"c", Live}, {"d", None}, {"e", Live}, {"f", None}}) {
        INFO(name);
        CHECK(shader.useOf(name) == use);
    }
}

TEST_CASE("port: what a vertex shader does with its corners is followed by component") {
    const auto verdictOn = [](std::string_view lines) {
        const port::Values values = port::valuesOf({Host::OldGlsl}, vpfxProfile());
        const port::ForeignShader shader(
            fmt::format("varying vec2 v;\nvec2 cut(vec2 a) {{ return min(a, 0.5); }}\nvoid main() {{ gl_Position = "
                        "ftransform(); vec2 t = gl_MultiTexCoord0.xy; {} }}",
                        lines),
            values, vpfxProfile(), {});
        const port::CornerUse use = port::cornerUseOf(shader, values);
        return fmt::format("{}{}{}", use.isBent ? "bent " : "", use.movesQuad ? "moved " : "", join(use.twisted, ","));
    };
    CHECK(verdictOn("v = mat2(0, 1, 1, 0) * t * sin(1.0) + 0.5;").empty());
    CHECK(verdictOn("v = cut(t);") == "bent ");
    CHECK(verdictOn("v = cut((gl_TextureMatrix * gl_MultiTexCoord0).xy);") == "bent ");
    CHECK(verdictOn("v = t; if (t.x > 0.5) v.x = 0.5;") == "bent ");
    CHECK(verdictOn("v = cut(t + t.yx);") == "bent v");
    CHECK(verdictOn("v = normalize(t);") == "bent v");
    CHECK(verdictOn("gl_Position.y = -gl_Position.y;") == "moved ");
    CHECK(verdictOn("gl_Position = vec4(t * 2.0 - 1.0, 0.0, 1.0);").empty());
}

TEST_CASE("port: equal texts share a file, and a file that is not ported keeps its own") {
    const Archive existing =
        Files().put("a.glsl", "old\r\n").put("b.glsl", "old\n").put("b_2.glsl", "other\n").archive();
    port::FileSet files(&existing, {"a.glsl"});
    CHECK(files.add("a.glsl", "new\n") == "a.glsl");
    CHECK(files.add("a.glsl", "newer\n") == "a_2.glsl");
    CHECK(files.add("a.glsl", "new\n") == "a.glsl");
    CHECK(files.add("b.glsl", "old\n") == "b.glsl");
    CHECK(files.add("b.glsl", "new\n") == "b_3.glsl");
    CHECK(files.files().size() == 3);
}

TEST_CASE("port: formulas have the usual precedence, and a broken one is none") {
    const auto valueOf = [](std::string_view text) {
        const std::optional<port::Formula> formula = port::parseFormula(text);
        return formula ? port::evaluate(
                             *formula,
                             [](std::string_view name) { return name == "W" ? std::optional(10.0) : std::nullopt; })
                       : std::nullopt;
    };
    CHECK(valueOf("max(floor($W / 4), 1) - 2 * -3 - 1") == 7);
    CHECK(valueOf("!0 && (W > 11 || 1)") == 1);
    for (const char* broken : {"", "1 +", "(1", "1 2", "H", "nope(1)"})
        CHECK(!valueOf(broken));
    CHECK(!valueOf(std::string(100'000, '(')));
    CHECK(port::parseFormula("m.0.3")->text == "m.0.3");
}

TEST_CASE("port: credits are read from a file's opening comments") {
    port::Credits credits;
    port::addCreditsIn("/*\n * A glow\n * Author: first one\n * under the GNU General Public License\n */", credits);
    port::addCreditsIn("// by second one\n// SPDX-License-Identifier: MIT\n", credits);
    port::addCreditsIn("// By Second One\n", credits);
    CHECK(credits.author == "first one; second one");
    CHECK(credits.licence == "GPL; MIT");
}

} // namespace vpfx::test
