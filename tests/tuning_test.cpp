#include "core/tuning/other_values.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

/// Such as "A=1 [0 1] label", or the advice for a mark that failed.
std::string marksOf(std::string text) {
    const Source file("a.glsl", std::move(text));
    const Marks marks = findMarks(file);
    Words found;
    for (const SettingMark& mark : marks.sound)
        found.emplace_back(
            trim(fmt::format("{}={} [{}] {}", mark.name.text(), mark.value, join(mark.values, " "), mark.label)));
    for (const FailedMark& failed : marks.failed)
        found.push_back("! " + failed.advice);
    return join(found, "; ");
}

std::string valuesTried(std::string_view declarations, std::string_view statements) {
    const std::unique_ptr<PackText> text = sharedWorkspace().outline(effectOf(statements, declarations).archive(), {});
    return spelledOut(otherValuesToTry(text->tuning, text->shaders));
}

/// The shaders that are compiled again for a choice.
Words reachedBy(const Files& files, const Choice& choice) {
    const AnalysisPointer first = sharedWorkspace().analyse(files.archive(), {});
    Config config;
    config.choices = {choice};
    const std::unique_ptr<PackText> text =
        sharedWorkspace().retune(first->facts, config, {first->facts.shaders, {choice.name}}, {});
    Words names;
    for (const Shader& shader : text->shaders.used)
        if (shader.isChanged)
            names.emplace_back(baseName(shader.file.name()));
    return names;
}

} // namespace

TEST_CASE("tuning: a value must be of its place's type") {
    CHECK(valueAs(ValueKind::Float, "1") == "1.0");
    CHECK(valueAs(ValueKind::Float, "-.5e-2f") == "-.5e-2f");
    CHECK(valueAs(ValueKind::Unsigned, "0x10") == "16u");
    CHECK(valueAs(ValueKind::Whole, "-3") == "-3");
    CHECK(valueAs(ValueKind::Truth, "False") == "off");
    for (const char* bad : {"", "1.5", "2u", "08", "1 + 1", "1;", "99999999999", "on", "-", "0x", "1\n#error"})
        CHECK(!valueAs(ValueKind::Whole, bad));
    for (const char* bad : {"nan", "inf", "1e99", ".", "1.0.0", "0,5", "1f", "0x1p3"})
        CHECK(!valueAs(ValueKind::Float, bad));
    CHECK(!valueAs(ValueKind::Unsigned, "-1"));
    CHECK(!valueAs(ValueKind::Switch, "1"));
}

TEST_CASE("tuning: a list after a constant marks it, however the file was saved") {
    CHECK(marksOf("\xEF\xBB\xBF#define A 1 // [0 1 2] \xE5\x85\x89\r\n  # define\tB -0.5 //[-0.5\t1]\r") ==
          "A=1 [0 1 2] \xE5\x85\x89; B=-0.5 [-0.5 1]");
    CHECK(marksOf("const highp float a = 1; // [1 2.5]\nconst bool b = true; // [on off]") ==
          "a=1.0 [1 2.5]; b=on [on off]");
    CHECK(marksOf("#define A // [on off]\n  // #define B // [on off] b") == "A=on [on off]; B=off [on off] b");
    CHECK(marksOf("/* a\n*/ const int a /* b */ = 1; // [1 2]") == "a=1 [1 2]");
}

TEST_CASE("tuning: any other comment marks nothing, and a near miss gets advice") {
    for (const char* text : {"#define A 3 // [see the notes]", "#define A 3 // [3]", "//#define A 3 // [1 3]",
                             "float a = 1.0; // [1.0 2.0]", "/*\n#define A 1 // [0 1]\n*/", "/* #define A 1 // [0 1]",
                             "// [0 1]", "#define A 1 // [0 1", "a[1] = 2; // [0 1]", "/"})
        CHECK(marksOf(text).empty());
    for (const char* text :
         {"#define A 1 // [0, 1]", "#define A 1 // [0.5 1]", "#define A // [0 1]", "#define A 1 // [on off]",
          "#define A(x) 1 // [0 1]", "#define A 1 // Steps [0 1]", "const vec2 a = vec2(1); // [0 1]",
          "const int a = 1, b = 2; // [1 2]", "#define A // [off on]"})
        CHECK(marksOf(text).starts_with("! "));
}

TEST_CASE("tuning: each value that shapes the code is tried, and the ends of other lists") {
    constexpr std::string_view macro = "#define N 2 // [3 0 2 1 4]";
    constexpr std::string_view constant = "const int N = 2; // [3 0 2 1 4]";
    CHECK(valuesTried(macro, "c *= float(N);") == "N=0, N=4");
    CHECK(valuesTried(constant, "for (int i = 0; i < 3; i++) c *= float(N);") == "N=0, N=4");
    for (const char* statements :
         {"for (int i = 0; i < N + 1; i++) c *= 0.5;", "int n = N * 2; while (n-- > 0) c *= 0.5;", "float a[N + 1];",
          "if (N == 1) c = c.bgr;", "c *= uv[N];", "for (int i = 0; i < 9; i++) { if (i > N) break; c *= 0.5; }"}) {
        INFO(statements);
        CHECK(valuesTried(macro, statements) == "N=0, N=4, N=1, N=3");
        CHECK(valuesTried(constant, statements) == "N=0, N=4, N=1, N=3");
    }
    CHECK(valuesTried(std::string(macro) + "\n#define HIGH (N > 2)\n#if HIGH\n#endif", "") == "N=0, N=4, N=1, N=3");
    CHECK(valuesTried(std::string(constant) +
                          "\nfloat f(int n) { float x = 1.0; for (int i = 0; i < n; i++) x *= 0.5; return x; }",
                      "c *= f(N);") == "N=0, N=4, N=1, N=3");
}

TEST_CASE("tuning: settings take turns, and a list that #if switches off is not tried") {
    CHECK(valuesTried("#define A 1.0 // [0 1 2.0]\n#define B // [on off]", "#ifdef B\nc *= A;\n#endif") ==
          "A=0, B=off, A=2.0");
    CHECK(valuesTried("#define UNUSED 1 // [0 1]", "").empty());
    CHECK(valuesTried("#if 0\n#define N 16 // [8 16]\n#else\n#define N 4 // [2 4]\n#endif", "") == "N=2");
}

TEST_CASE("tuning: only the shaders that a setting reaches are compiled again") {
    const Files files = Files::twoPass()
                            .put("shaders/set.glsl",
                                 "#define Q 1 // [0 1]\nconst float GAIN = 0.5; // [0.5 1]\n//#define X // [on off]\n"
                                 "#if Q == 0\n#define WARMTH 0.8\n#else\n#define WARMTH 0.9\n#endif\n")
                            .edit(tintFile, "0.9", "WARMTH")
                            .declare(tintFile, "#include \"set.glsl\"")
                            .edit(finishFile, "tone(", "GAIN * tone(")
                            .declare(finishFile, "#include \"set.glsl\"");
    CHECK(reachedBy(files, {"Q", "0"}) == Words{"tint.fsh"});
    CHECK(reachedBy(files, {"GAIN", "1"}) == Words{"finish.fsh"});
    CHECK(reachedBy(files, {"X", "on"}).empty());
    CHECK(reachedBy(Files(files)
                        .declare(tintFile, "#include \"once.glsl\"\n#include \"once.glsl\"")
                        .put("shaders/once.glsl", "#ifndef ONCE\n#define ONCE\nconst int N = 1; // [1 2]\n#endif\n"),
                    {"N", "2"})
              .empty());
    // These leave the code as it was, and yet do not compile.
    for (const char* directives : {"#if X\n#endif", "#define X 2", "#ifdef X\n#error no\n#endif"})
        CHECK(has(reachedBy(Files(files).declare(finishFile, directives), {"X", "on"}), "finish.fsh"));
}

} // namespace vpfx::test
