#include "core/analysis/fixer.hpp"
#include "core/glsl/unit.hpp"
#include "tests/support/agreement.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

std::shared_ptr<const glsl::Unit> unitOf(std::string text, const Limits& limits = {}) {
    return glsl::read(std::move(text), {}, defaultProfile(), limits);
}

std::string preprocessed(std::string text) {
    const auto unit = unitOf(std::move(text));
    Words words;
    for (const glsl::Token& token : unit->tokens)
        if (token.kind != glsl::Token::End)
            words.emplace_back(token.text);
    return join(words, " ");
}

/// The text that a pack's one finding marks.
std::string markedIn(const Files& files) {
    const Location where = onlyFinding(files).where;
    return fmt::format("{}:{}", where.file, where.snippet.before + '[' + where.snippet.marked + ']');
}

} // namespace

TEST_CASE("glsl: macros and conditions are expanded as the specification says") {
    CHECK(preprocessed("#define A(x, y) x##y + A(y, x)\nA(p, q)") == "pq + A ( q , p )");
    CHECK(preprocessed("#define F(x) [x]\n#define G F\nG((1, 2)) F") == "[ ( 1 , 2 ) ] F");
    CHECK(preprocessed("#define N 3\n#if N * 2 > 5 && !defined(M)\na\n#elif 1\nb\n#else\nc\n#endif") == "a");
    CHECK(preprocessed("#if 0\n#if 1\na\n#else\nb\n#endif\n#else\nc\n#endif") == "c");
    CHECK(preprocessed("#define A 1\n#undef A\nA /* b */ // c") == "A");
    CHECK(preprocessed("GL_ARB_gpu_shader5 GL_core_profile GL_LINEAR") == "1 1 GL_LINEAR");
}

TEST_CASE("glsl: types and constant values follow GLSL's rules") {
    const auto [expression, type, value] =
        GENERATE(table<std::string, std::string, double>({{"7 / 2", "int", 3},
                                                          {"7 / 2.0", "float", 3.5},
                                                          {"1u << 4", "uint", 16},
                                                          {"(vec3(1, 2, 3) * K).zy", "vec2", 6},
                                                          {"K > 1.0 ? 4 : 5", "int", 4},
                                                          {"max(K, 3.0)", "float", 3}}));
    const auto unit = unitOf(fmt::format("const float K = 2.0;\n{} x = {};", type, expression));
    const glsl::Node& node = *unit->global("x")->initialiser();
    CHECK(node.type.name() == type);
    REQUIRE(node.value);
    CHECK((*node.value)[0] == value);
}

TEST_CASE("glsl: a name means its innermost declaration, and an error does not end the reading") {
    const auto unit =
        unitOf("float a;\nvoid f(float a) { a = ; { int a = 1; a++; } a += 1.0; }\nvoid g() { a = 2.0; }");
    CHECK(unit->errors.size() == 1);
    CHECK(unit->global("a")->uses.size() == 1);
    CHECK(unit->global("f")->members[0]->uses.size() == 2);
}

TEST_CASE("glsl: the live nodes are those outside unused functions, each before its children") {
    const auto unit = unitOf("float a = 1.0;\nvoid unused() { a = 2.0; }\nvoid main() { a = 3.0 + 4.0; }");
    Words sums;
    for (const glsl::LiveNode& live : unit->live)
        if (live.kind == glsl::Node::Literal || live.kind == glsl::Node::Binary)
            sums.emplace_back(live.node->text);
    CHECK(join(sums, " ") == "1.0 + 3.0 4.0");
}

TEST_CASE("glsl: nesting and macro growth stop at their limits") {
    std::string doubling = "#define M0 x x\n";
    for (int level = 1; level < 40; ++level)
        doubling += fmt::format("#define M{} M{} M{}\n", level, level - 1, level - 1);
    CHECK(unitOf(doubling + "M39")->limit.value().limit == &Limits::shaderTokens);
    for (const char* opening : {"(", "-", "a = ", "{", "if (true) "})
        CHECK(unitOf("void main() { " + join(Words(100'000, opening), " "))->limit.value().limit ==
              &Limits::shaderNesting);
}

TEST_CASE("glsl: every fixture that compiles is read as glslang reads it") {
    std::size_t compiled = 0;
    for (const PackLocation& pack : findPacks({toText(fixture("valid")), toText(fixture("invalid"))})) {
        const AnalysisPointer analysis = sharedWorkspace().analyse(pack);
        compiled += analysis->facts.shaders.used.size();
        INFO(pack.shown);
        for (const std::string& difference : disagreements(*analysis))
            FAIL_CHECK(difference);
    }
    CHECK(compiled > 100);
}

TEST_CASE("glsl: a finding is on the declaration that it means, not on a namesake") {
    CHECK(markedIn(Files::onePass()
                       .put("shaders/a.glsl", "float f() { float result = 1.0; return result; }")
                       .edit(tintFile, "#version 150", "#version 150\n#include \"a.glsl\"")
                       .edit(tintFile, "result = texture", "vec4 lost = texture"))
              .ends_with(".fsh:out vec4 [result]"));
    CHECK(markedIn(Files::onePass().state(tintFile, "float a = 0.9; vec3 b = vec2(1.0);")).ends_with("vec3 b [=]"));
}

TEST_CASE("glsl: renaming a sampler leaves swizzles and other scopes alone") {
    const Files files =
        Files::onePass().editAll(tintFile, "InSampler", "r").declare(tintFile, "float f(vec4 r) { return r.r; }");
    const FixOutcome fixed = fixPack(files.archive(), {}, Safety::Unsafe, sharedWorkspace());
    CHECK(fixed.change.after.file(tintFile)->text() ==
          Files::onePass().declare(tintFile, "float f(vec4 r) { return r.r; }").at(tintFile));
}

TEST_CASE("glsl: one fault does not hide another") {
    CHECK(codesOf(lintOf(Files::onePass().declare(tintFile, "float fogEnd = 1.0;\nvec3 skyColor = vec3(1.0);"))) ==
          "S102 S102");
    CHECK(contains(codesOf(lintOf(Files::onePass().declare(tintFile, "#moj_import <minecraft:fog.glsl>\nfloat a = ;"))),
                   "S101"));
}

TEST_CASE("glsl: messages name the real cause") {
    const Diagnostic macro =
        onlyFinding(Files::onePass().declare(tintFile, "#define GAIN 0.5;").state(tintFile, "float a = (GAIN * 2.0);"));
    CHECK(contains(macro.message + macro.help, "GAIN"));
    CHECK(!contains(onlyFinding(Files::onePass().state(tintFile, "float a = 0.5 * vpfx_IsDay;")).help, "swizzle"));
}

} // namespace vpfx::test
