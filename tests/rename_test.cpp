#include "core/assist/names.hpp"
#include "tests/support/typed.hpp"

namespace vpfx::test {

namespace {

/// Declarations and statements for the tint shader. Each `@` is one name, each `$` is its namesake, and `|` the cursor.
struct Spelt {
    std::string_view declarations;
    std::string_view statements;
    std::string_view name = "old";

    [[nodiscard]] std::string with(std::string_view first) const {
        const std::string text = fmt::format("{}\nvoid main() {{\n{}\n", declarations, statements);
        return replaceAll(replaceAll(text, "@", first), "$", name);
    }
    [[nodiscard]] Typed typed() const { return {tintFile, "void main() {", with(name)}; }
};

void checkRenames(const Spelt& spelt) {
    INFO(spelt.with(spelt.name));
    CHECK(spelt.typed().renamed("fresh").at(tintFile) ==
          Files::twoPass().edit(tintFile, "void main() {", replaceAll(spelt.with("fresh"), "|", "")).at(tintFile));
}

} // namespace

TEST_CASE("rename: it follows a name across files, and leaves its namesakes") {
    CHECK(Typed(finishFile, "tone(", "to|ne(").renamed("curve") ==
          Files::twoPass().edit(finishFile, "tone(", "curve(").edit(toneFile, "tone(", "curve("));
    CHECK(Typed(graphFile, R"("Half")", R"("Ha|lf")").renamed("Small") ==
          Files::twoPass().edit(graphFile, "Half", "Small").editAll(finishFile, "HalfSampler", "SmallSampler"));
    checkRenames({"float other(float $) { return $; }", "float @ = 1.0; |@ += 1.0;"});
    checkRenames({"float @(float x) { return x; }\nfloat $(vec2 x) { return x.x; }", "|@(1.0); $(uv);"});
    checkRenames({"#define TWICE(|@) (@ + @)\nconst float $ = 1.0;", "float x = TWICE($);"});
    checkRenames({"layout($ = 1) out vec4 more;\nconst float |@ = 1.0;", "float x = @;", "location"});
}

TEST_CASE("rename: it reaches twins and uses in every branch, from either side") {
    for (
        const Spelt& spelt : std::initializer_list<Spelt>{
            {"#if 1\nconst int |@ = 4;\n#else\nconst int @ = 8;\n#endif", "int n = @;"},
            {"#if 1\nconst int @ = 4;\n#elif 2\nconst int |@ = 8;\n#else\nconst int @ = 9;\n#endif", ""},
            {"#if 0\n#define @ 4\n#else\n#define @ 8\n#endif\n#if 0\n#if defined(@) && @ > 1\n#undef @\n#endif\n#endif",
             "int n = |@;"},
            {"#ifdef A\n#define @ 4\n#else\nconst int |@ = 8;\n#endif", "int n = @;"},
            {"#define B\n#ifdef B\nconst int |@ = 4;\n#else\nconst int @ = 8;\nconst int more = @;\n#endif", ""},
            {"#ifdef A\nfloat @(float x) { return x; }\n#else\nfloat @(float x) { return -x; }\n#endif", "|@(1.0);"},
            {"", "#ifdef A\nfloat @ = 1.0;\n#else\nfloat |@ = 2.0;\n#endif\n@ += 1.0;"},
            {"#ifdef A\nfloat f(float $) { return $; }\n#endif", "float |@ = 2.0;\n#ifdef A\n@ = f(@);\n#endif"},
            {"const float |@ = 1.0;\n#ifdef A\nfloat f() { float $ = 2.0; return $; }\nfloat g() { return @; }\n#endif",
             ""},
            {"struct S { float |@; };\nstruct T { float $; };",
             "#ifdef A\nS s; T t;\n#endif\n#ifdef A\n#if 1\ns.@ = 1.0;\n#else\ns.@ = t.$;\n#endif\n#endif"},
            {"struct S { float |@; };", "S s;\n#if 0\ns.@ = uv.$;\n#endif", "x"},
            {"#ifdef A\nconst float @ = 1.0;\n#endif", "#ifdef A\nfloat y = |@;\n#endif"},
            {"const float |@ = 1.0;\n#define NEVER_USED (@ * 2.0)", "// $\n#if 0\nfloat y = (@ + ;\n#endif"},
            {"//#define @ // [on off]", "#ifdef |@\n#endif"},
            {"// #define |@ // [on off]", "#ifndef @\n#endif"}})
        checkRenames(spelt);
}

TEST_CASE("rename: a setting's marks, and a shader that no pass uses yet, go along") {
    const auto named = [](const std::string& name) {
        const std::string mark = "const float " + name + " = 0.5; // [0.5 1.0]";
        return Files::twoPass()
            .declare(tintFile, mark)
            .prefix(toneFile, mark + '\n')
            .put("shaders/draft.fsh",
                 "#version 150\n#include \"lib/tone.glsl\"\nvoid main() { float x = " + name + "; }\n");
    };
    CHECK(Typed(tintFile, "GAIN", "GA|IN", named("GAIN")).renamed("LIFT") == named("LIFT"));
}

TEST_CASE("rename: a sampler under an #if that is off goes with its input") {
    const Files files = Files::twoPass().edit(finishFile, "uniform sampler2D GrainSampler;",
                                              "#ifdef A\nuniform sampler2D GrainSampler;\n#endif");
    CHECK(Typed(graphFile, R"("sampler_name": "Grain")", R"("sampler_name": "Gr|ain")", files).renamed("Noise") ==
          Files(files)
              .edit(graphFile, R"("sampler_name": "Grain")", R"("sampler_name": "Noise")")
              .editAll(finishFile, "GrainSampler", "NoiseSampler"));
}

TEST_CASE("rename: where it cannot be sure, it refuses and says why") {
    const auto refusal = [](const Spelt& spelt) { return spelt.typed().refusal(); };
    CHECK(contains(refusal({"#define JOIN(a, b) a##b\nconst float |@ = 1.0;", "#if 0\nfloat y = JOIN(o, ld);\n#endif"}),
                   "`##`"));
    CHECK(contains(refusal({"#define JOIN(a, b) a##b\n#define |@ 1.0", "float y = JOIN(o, ld);"}), "`##`"));
    CHECK(contains(refusal({"#define BOTH(a) (a + a##2)\nconst float |@ = 1.0, old2 = 2.0;", "float y = BOTH(@);"}),
                   "`##`"));
    CHECK(contains(refusal({"#define USE @\nfloat f(float @) { return USE; }", "float |@ = 1.0; float y = USE;"}),
                   "two different things"));
    CHECK(contains(refusal({"struct S { float |@; };\nstruct T { float @; };\n#define GET(s) s.@", ""}),
                   "shaders/tint.fsh:7"));
    CHECK(contains(refusal({"uniform |Globals { ivec3 a; };", ""}), "by its name"));
    CHECK(contains(refusal({"#ifdef |VULKAN\n#endif", ""}), "nothing in this pack declares"));
    CHECK(contains(Typed(tintFile, "0.9", "vpfx_Ti|me").refusal(), "built in"));
}

TEST_CASE("rename: a name that is taken in any branch is refused") {
    for (const char* name : {"uv", "vec3", "two words", "gl_x", "a__b"})
        CHECK(!Typed(tintFile, "warmth", "warm|th").refusal(name).empty());
    for (const Spelt& spelt :
         std::initializer_list<Spelt>{{"const float |@ = 1.0;\n#if 0\nconst float fresh = 2.0;\n#endif", ""},
                                      {"#if 0\n#define fresh 2.0\n#endif", "float |@;"},
                                      {"", "float |@;\n#if 0\nfloat fresh;\n#endif"},
                                      {"struct S { float |@, fresh; };", ""},
                                      {"const float |@ = 1.0;\n#define SCALE(fresh) (fresh * @)", ""},
                                      {"const float fresh = 1.0;\n#define USE fresh", "float |@; float y = USE;"}})
        CHECK(contains(spelt.typed().refusal(), "already a name"));
    checkRenames({"float other(float fresh) { return fresh; }", "float |@;"});
    const Files spare = Files::twoPass()
                            .edit(finishFile, "uniform sampler2D GrainSampler;", "")
                            .editAll(finishFile, "GrainSampler", "HalfSampler");
    CHECK(contains(Typed(graphFile, R"("Half")", R"("Ha|lf")", spare).refusal("Grain"), "already has an input"));
}

TEST_CASE("rename: on the name of a file, the file moves") {
    CHECK(Typed(graphFile, "demo:tint", "demo:ti|nt").renamed("post/warm") ==
          Files::twoPass().edit(graphFile, "demo:tint", "demo:post/warm").move(tintFile, "shaders/post/warm.fsh"));
    CHECK(lintOf(Typed(finishFile, "tone.glsl", "to|ne.glsl").renamed("curves.glsl")).diagnostics.empty());
    CHECK(contains(Typed(graphFile, "demo:tint", "demo:ti|nt").refusal("finish"), "is taken"));
    CHECK(contains(Typed(graphFile, "demo:tint", "demo:ti|nt").refusal("../x"), "not a path"));
}

TEST_CASE("rename: a definition is the twin that is on") {
    const Typed typed = Spelt{"#if 0\nconst int @ = 4;\n#else\nconst int @ = 8;\n#endif", "int n = |@;"}.typed();
    const assist::Name name(typed.cursor);
    CHECK(name.uses().size() == 3);
    CHECK(contains(locate(name.definitions().at(0)).snippet.after, "8"));
}

TEST_CASE("rename: a name under more branches than `branch-readings` is refused, and says so") {
    const auto under = [](int branches) {
        std::string statements = "float old| = 0.0;\n#if 0\n";
        for (int branch = 1; branch <= branches; ++branch)
            statements += fmt::format("#elif MODE == {0}\nold += {0}.0;\n", branch);
        return Typed(tintFile, "void main() {", "#define MODE 0\nvoid main() {\n" + statements + "#endif\n").refusal();
    };
    CHECK(under(60).empty());
    CHECK(contains(under(70), "raise `branch-readings`"));
}

} // namespace vpfx::test
