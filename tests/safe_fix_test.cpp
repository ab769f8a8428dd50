// A safe fix keeps the picture, and what help suggests ends its finding.
#include "core/analysis/fixer.hpp"
#include "tests/support/effects.hpp"

#include <random>

namespace vpfx::test {

namespace {

/// Both passes call `fade`, from one include, with edges of their own.
Files sharingFade(std::string_view first, std::string_view second) {
    return Files::twoPass()
        .put("shaders/lib/fade.glsl", "float fade(float x) { return smoothstep(LOW, HIGH, x); }\n")
        .declare(tintFile, fmt::format("{}\n#include \"lib/fade.glsl\"", first))
        .edit(tintFile, "0.9;", "fade(uv.x);")
        .declare(finishFile, fmt::format("{}\n#include \"lib/fade.glsl\"", second))
        .edit(finishFile, "(grain - 0.5)", "fade(uv.y) * 8.0 + (grain - 0.5)");
}

/// Two passes with macros, functions and an include in common, some of which are used well and some badly.
Files randomPackWithMacros(std::mt19937& dice) {
    const auto oneOf = [&](const Words& choices) { return choices[dice() % choices.size()]; };
    const auto edge = [&] {
        return oneOf({"0.1", "0.8", "0.5", "EDGE", "uv.y + 1.0", "0.5 * uv.y", "vpfx_RainStrength"});
    };
    const auto base = [&] { return oneOf({"uv.x - 0.5", "uv.y", "0.3 - uv.y"}); };
    const auto term = [&] {
        return fmt::format(
            fmt::runtime(oneOf({"smoothstep({0}, {1}, uv.x)", "RAMP({0}, {1})", "ramp({0}, {1})", "fade(uv.x)",
                                "TWICE(smoothstep({0}, {1}, uv.y))", "CUBE({2})", "POWER({2}, 2.0)",
                                "POWER(abs({2}), 3.0)", "TWICE(pow({2}, 2.0))", "sum()"})),
            edge(), edge(), base());
    };
    Files files = Files::twoPass().put("shaders/lib/shared.glsl", R"(#define RAMP(a, b) smoothstep(a, b, uv.x)
#define CUBE(a) ((a) * pow(a, 2.0))
#define POWER(a, n) pow(a, n)
#define TWICE(a) a * a
float ramp(float a, float b) { return smoothstep(a, b, uv.y); }
float fade(float x) { return smoothstep(EDGE, 0.4, x); }
float sum() { float total; total += uv.x; return total; }
)");
    for (const std::string_view shader : {tintFile, finishFile}) {
        files.declare(shader,
                      fmt::format("#define EDGE {}\n#include \"lib/shared.glsl\"", oneOf({"0.2", "0.7", "0.9"})));
        const std::string first = term();
        files.edit(
            shader, "1.0);\n}",
            fmt::format("1.0);\n    result.rg = 0.5 * result.rg + 0.4 * vec2({}, 0.9 * {});\n}}", first, term()));
    }
    return files;
}

} // namespace

TEST_CASE("safe fix: in seeded packs with macros and shared includes, fixes settle and keep the picture") {
    std::size_t fixed = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        std::mt19937 dice(seed);
        const Files files = randomPackWithMacros(dice);
        INFO(seed << '\n' << files.at(tintFile) << files.at(finishFile));
        fixed += checkSafeFixes(files, seed % 2 == 0 ? deeply() : Config()) ? 1U : 0U;
    }
    CHECK(fixed >= 15);
}

TEST_CASE("safe fix: edges are swapped only where they fall in every use") {
    const std::string falling = "#define LOW 0.8\n#define HIGH 0.2";
    CHECK(checkSafeFixes(sharingFade(falling, "#define LOW 0.3\n#define HIGH 0.0"), {}));
    CHECK(!checkSafeFixes(sharingFade(falling, "#define LOW 0.0\n#define HIGH 0.3"), deeply()));

    const Files seenToFall = sharingFade(falling, "#define LOW (uv.x + 0.5)\n#define HIGH (0.5 * uv.x)");
    CHECK(!checkSafeFixes(seenToFall, {}));
    CHECK(checkSafeFixes(seenToFall, deeply()));

    for (const char* statements : {"float r = max(c.r - 0.5, 0.0); c = vec3(smoothstep(r, r * 0.5, length(uv - 0.5)));",
                                   "c *= smoothstep(0.5, vpfx_RainStrength + 0.1, uv.x);",
                                   "c.rg *= smoothstep(vec2(0.8, 0.1), vec2(0.2, 0.9), uv);"}) {
        INFO(statements);
        CHECK(fixedFiles(effectOf(statements), deeply(), Safety::Unsafe) == effectOf(statements));
    }
}

TEST_CASE("safe fix: abs goes round the base where it is spelled, and only if every use is a square") {
    const Files cube = effectOf("c += CUBE(uv.x - 0.5);", "#define CUBE(a) ((a) * pow(a, 2.0))");
    CHECK(contains(fixedFiles(cube, deeply()).at(tintFile), "((a) * pow(abs(a), 2.0))"));
    CHECK(checkSafeFixes(cube, deeply()));
    CHECK(!checkSafeFixes(effectOf("c += P(uv.x - 0.5, 2.0) + P(uv.y - 0.5, 3.0);", "#define P(a, n) pow(a, n)"),
                          deeply()));
}

TEST_CASE("safe fix: a report calls no fix safe that changes the picture") {
    const Scratch scratch;
    const auto isCalledSafe = [](const Files& files) {
        files.saveAs("demo");
        return Json(runCli({"demo", "--format", "json"}).out)["packs/0/diagnostics/0/fix/safe"].boolean;
    };
    CHECK(isCalledSafe(effectOf("float sum; sum += 0.5; c *= sum;")));
    CHECK(!isCalledSafe(effectOf("add(c);", "void add(out vec3 x) { x += 0.1; }")));
    CHECK(!isCalledSafe(Files::twoPass().edit(graphFile, "scale", "Scale")));
}

TEST_CASE("help: each expression that it suggests ends its finding") {
    for (const std::string statements : {"c += pow(uv.x - 0.5, 2.0);",
                                         "c += pow(uv.x - 0.5, 3.0);",
                                         "c += pow(uv.x - 0.5, 1.5);",
                                         "c += 0.01 * pow(uv.x - 0.5, -2.0);",
                                         "c += pow(d, floor(uv.x));",
                                         "c = pow(c - 0.5, vec3(2.2));",
                                         "c += sqrt(uv.x - 0.5);",
                                         "c += inversesqrt(uv.x - 0.5);",
                                         "c += log(uv.x - 0.5);",
                                         "c += log2(d);",
                                         "c += asin(uv.x * 2.0);",
                                         "c += acos(uv.x * 2.0);",
                                         "c += atanh(uv.x * 2.0);",
                                         "c += acosh(uv.x);",
                                         "c += normalize(floor(c));",
                                         "c += atan(d, floor(uv.x));",
                                         "c += d / floor(uv.x);",
                                         "c /= floor(c);",
                                         "c += mod(uv.x, floor(uv.y));",
                                         "c += acos(dot(normalize(c + 0.1), normalize(vec3(uv, 1.0))));",
                                         "c *= smoothstep(0.8, 0.3, uv.x);",
                                         "c *= 0.5 * smoothstep(uv.y + 1.0, 0.5 * uv.y, 0.7);",
                                         "c *= smoothstep(0.5, vpfx_RainStrength + 0.1, uv.x);",
                                         "c *= c[int(uv.x * 4.0)];",
                                         "c *= c[uint(uv.x * 4.0)];",
                                         "c *= texelFetch(InSampler, ivec2(gl_FragCoord.xy) + 40, 0).rgb;",
                                         "c *= texelFetch(InSampler, ivec2(0), 2).rgb;",
                                         "c *= float((int(uv.x * 9.0) - 5) % 3);",
                                         "int n = int(uv.x * 9.0) - 5; n %= 3; c *= float(n);",
                                         "c *= float(8 / int(uv.x * 4.0));",
                                         "c.rg *= vec2(uvec2(8u) % uvec2(uv * 4.0));",
                                         "c *= float(1 << int(uv.x * 64.0));",
                                         "c *= float(uint(uv.x * 9.0 - 5.0));",
                                         "c *= float(int(uv.x * 1e12) & 1);",
                                         "c *= 1 / 2;"}) {
        INFO(statements);
        Files files = effectOf(statements);
        const PackReport report = lintOf(files, deeply());
        REQUIRE(report.diagnostics.size() == 1);
        const Diagnostic& found = report.diagnostics[0];
        INFO(found.help);
        const std::size_t begin = found.help.rfind("write `");
        REQUIRE(begin != npos);
        const std::string suggested(split(std::string_view(found.help).substr(begin), '`').at(1));
        files.put(tintFile,
                  std::string(files.at(tintFile)).replace(found.where.span.begin, found.where.span.size(), suggested));
        CHECK(gradesOf(lintOf(files, deeply())).empty());
    }
}

TEST_CASE("help: what it suggests for an odd power and for `%` keeps the meaning") {
    const auto drawsAs = [](std::string_view suggested, std::string_view meant) {
        return frameOf(
                   effectOf(fmt::format("int n = int(uv.x * 9.0) - 5; float x = uv.x - 0.5; c = vec3({});", suggested)),
                   "noon")
                   .after.pixels ==
               frameOf(effectOf(fmt::format("int n = int(uv.x * 9.0) - 5; float x = uv.x - 0.5; c = vec3({});", meant)),
                       "noon")
                   .after.pixels;
    };
    const auto helpFor = [](std::string_view statements) {
        return lintOf(effectOf(statements), deeply()).diagnostics.at(0).help;
    };
    CHECK(contains(helpFor("float x = uv.x - 0.5; c += pow(x, 3.0);"), "`(sign(x) * pow(abs(x), 3.0))`"));
    CHECK(drawsAs("0.5 + 4.0 * (sign(x) * pow(abs(x), 3.0))", "0.5 + 4.0 * x * x * x"));
    CHECK(contains(helpFor("int n = int(uv.x * 9.0) - 5; c *= float(n % 3);"), "`(n - n / 3 * 3 + 3) % 3`"));
    CHECK(drawsAs("0.4 * float((n - n / 3 * 3 + 3) % 3)", "0.4 * float((n + 9) % 3)"));
}

TEST_CASE("safe fix: maths outside its domain has a fix, which is unsafe where the picture is a guess") {
    for (const char* statements : {"c += sqrt(uv.x - 0.5);", "c += log(uv.x - 0.5);", "c += acos(uv.x * 2.0);",
                                   "c += normalize(floor(c));", "c += pow(uv.x - 0.5, 1.5);", "c /= floor(c);"}) {
        INFO(statements);
        const Files files = effectOf(statements);
        CHECK(fixedFiles(files, deeply()) == files);
        CHECK(codesOf(lintOf(fixedFiles(files, deeply(), Safety::Unsafe), deeply())).empty());
    }
}

TEST_CASE("safe fix: faults that meet in one value are all found, so that one round fixes them") {
    constexpr std::size_t count = 300;
    std::string statements;
    for (std::size_t line = 0; line < count; ++line)
        statements += "c += 0.001 * pow(uv.x - 0.5, 2.0);\n";
    Config config = deeply();
    config.limits.fixRounds = 2;
    CHECK(fixPack(effectOf(statements).archive(), config, Safety::Safe, sharedWorkspace()).applied.size() == count);
}

} // namespace vpfx::test
