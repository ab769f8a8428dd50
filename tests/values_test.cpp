#include "core/analysis/fixer.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

struct ValueCase {
    std::string_view statements;
    std::string_view plain;
    std::string_view deep;
    std::string_view declarations{};
};

const std::vector<ValueCase> valueCases{
    {"float a; if (uv.x < 0.5) a = 0.8; else a = 1.0; c *= a;", "", ""},
    {"float a; int n = 0; if (on) { a = 0.9; n++; } if (n > 0) c *= a;", "", "", "const bool on = false;"},
    {"float a; float b = a * 2.0; b = 1.0; c *= b;", "", ""},
    {"float a; a += 1.0; a = 0.5; c *= a;", "", ""},
    {"float last; for (int i = 0; i < 3; i++) { if (i > 0) c *= last; last = 0.9; }", "", ""},
    {"float a; c *= ignore(a);", "", "", "float ignore(float x) { return 0.9; }"},
    {"float a; fill(a); c *= a;", "", "", "void fill(inout float x) { x = 0.9; }"},
    {"vec3 a; a.x = 0.9; c *= a.y;", "U101", "U101"},
    {"float a; a = max(a, uv.x); c *= a;", "U101", "U101"},
    {"float a; c += 0.0 * a;", "U101", "U101"},
    {"float a[3]; a[0] = a[1] = 0.9; c *= a[int(uv.x * 3.0)];", "", "U101"},
    {"float a; maybe(a); c *= a;", "", "U101", "void maybe(out float x) { if (vpfx_IsDay) x = 0.9; }"},
    {"for (int i; i != -1; i *= 2) c *= 0.9;", "U101", "U101"},
    {"c *= sqrt(uv.x - 0.5);\nc += log(uv.y - 0.5);", "", "U103 U103"},
    {"c *= pow(sqrt(uv.x - 0.5) - 1.0, 1.5);", "", "U103"},
    {"c *= pow(-0.5, 2.0);", "U103", "U103"},
    {"c *= tanh(uv.x * 90.0);", "", "U103"},
    {"c *= tanh(uv.x * 40.0);", "", ""},
    {"c *= exp(log(floor(uv.x * 2.0))) + min(inversesqrt(floor(uv.y * 2.0)), 0.5);", "", ""},
    {"c *= round(floor(uv.x * 4.0) + 0.5) / 4.0 + dFdx(dFdx(uv.x * uv.x));", "", ""},
    {"c *= exp(-1.0 / d) + min(1.0 / d, 0.5);", "", ""},
    {"c += (1.0 / d) * 0.0;", "", "U103"},
    {"c *= normalize(uv - 0.5).x;", "", "U103?"},
    {"c += 0.001 / abs(uv.x - 0.5);", "", "U103?"},
    {"vec3 n = normalize(vec3(dFdx(uv.x), texture(InSampler, uv + vec2(0.0, 0.003)).g - c.g, 0.0)); c *= n;", "", ""},
    {"c *= normalize(vpfx_ViewPositionFromRaw(DepthSampler, uv + vec2(2.0, 0.0) * vpfx_InvViewSize) - "
     "vpfx_ViewPositionFromRaw(DepthSampler, uv)).x;",
     "", ""},
    {"c = vpfx_applyHeldLightGlow(uv, c);", "", ""},
    {"c *= smoothstep(0.9, 0.1, uv.x);\nc *= smoothstep(uv.y, uv.y - 0.2, 0.5);\nc *= smoothstep(uv.y + 1.0, 0.5 * "
     "uv.y, 0.7);",
     "U104", "U104"},
    {"c *= smoothstep(0.5, 0.5, uv.x);", "U104?", "U104?"},
    {"c *= 0.9;", "", "", "float unused(float x) { float a; return a + smoothstep(1.0, 0.0, x) + 1 / 2; }"},
    {"c[int(uv.x * 4.0)] = 0.0;", "", "U105"},
    {"if (uv.x > uv.y) discard; c += fwidth(c.g);", "", "U106"},
    {"c *= float(8 / int(uv.x * 4.0)) / 8.0;", "", "U107"},
    {"for (uint i = 3u; i >= 0u; i--) c *= 0.9;", "U108", "U108"},
    {"int n = 0; for (float t = 0.0; t < 0.001; t += d) if (++n > 5) c *= 0.9;", "", "U108"},
    {"int i = 0; while (i != 5) i = (i + 2) & 7; c *= 0.9;", "", "U108"},
    {"int i = 0; while (true) { if (++i > 900) break; } c *= float(i) / 1000.0;", "", ""},
    {"for (int i = 0; i < 10; i--) c *= 0.9;", "", "U110"},
    {"float z = d; z *= 2.0; z -= 1.0; c *= z;", "S120", "S120"},
    {"c *= step(0.999, raw(DepthSampler));", "S120", "S120", "float raw(sampler2D s) { return texture(s, uv).x; }"},
    {"d = 1.0 - d; if (d > 0.9999 || (d >= 0.0 && d <= 1.0)) c *= d * 2.0 - 1.0;", "", ""},
    {"c = pow(c, vec3(1 / 3));", "S121", "S121"},
    {"c *= uv.x + 1.0 / 1920.0 + 1.0 / 1080.0;", "S122?", "S122?"},
    {"c.xy *= vpfx_ViewSize / vec2(1920.0, 1080.0) * (vpfx_ViewSize.y / 1080.0);", "", ""},
    {"c *= 2 / 3 * uv.x + float(8 / 4);", "S121", "S121"},
};

} // namespace

TEST_CASE("values: each kind of fault is found, and its harmless neighbours are not") {
    for (const ValueCase& one : valueCases) {
        INFO(one.statements);
        CHECK(gradesOf(lintOf(effectOf(one.statements, one.declarations))) == one.plain);
        CHECK(gradesOf(lintOf(effectOf(one.statements, one.declarations), deeply())) == one.deep);
    }
}

TEST_CASE("values: trace shows each witness's fault again") {
    const Scratch scratch;
    std::size_t witnesses = 0;
    for (const ValueCase& one : valueCases) {
        effectOf(one.statements, one.declarations).saveAs("demo");
        for (const Diagnostic& found : lintOf(Files::from("demo"), deeply()).diagnostics) {
            if (!found.witness)
                continue;
            ++witnesses;
            const Outcome traced =
                runCli({"trace", "demo", "--scene", found.witness->scene, "--pass", found.witness->passArgument,
                        "--pixel", fmt::format("{},{}", found.witness->x, found.witness->y)});
            INFO(one.statements << traced.out << traced.err);
            CHECK(contains(traced.out, found.code + ": "));
        }
    }
    CHECK(witnesses > 15);
}

TEST_CASE("values: the clear fixes mend their faults") {
    const auto [statements, declarations, mended] = GENERATE(table<std::string, std::string, std::string>(
        {{"vec3 sum; sum += c; c = sum;", "", "vec3 sum = vec3(0.0);"},
         {"add(c);", "void add(out vec3 x) { x += 0.1; }", "void add(inout vec3 x)"},
         {"c *= smoothstep(0.8, 0.3, uv.x) * FADE(uv.y);", "#define FADE(x) smoothstep(1.0, 0.0, x)",
          "(1.0 - smoothstep(0.3, 0.8, uv.x)) * FADE"},
         {"c *= 1 / 2;", "", "c *= 1.0 / 2.0;"},
         {"if (d == 1.0) c *= 0.9;", "", "if (d <= 0.0)"}}));
    const Archive fixed =
        fixPack(effectOf(statements, declarations).archive(), {}, Safety::Unsafe, sharedWorkspace()).change.after;
    INFO(fixed.file(tintFile)->text());
    CHECK(contains(fixed.file(tintFile)->text(), mended));
    CHECK(codesOf(sharedWorkspace().analyse(fixed, deeply())->report()).empty());
}

TEST_CASE("values: the sample packs and the templates have no finding about values") {
    const Scratch scratch;
    for (const char* name : {"minimal", "multipass", "depth", "settings", "trail"})
        REQUIRE(runCli({"init", name, "--template", name}).status == 0);
    const Outcome outcome = runCli({"--select", "U,S12", "--fail-on", "note", ".", toText(fixture("valid"))});
    INFO(outcome.out);
    CHECK(outcome.status == 0);
}

TEST_CASE("values: the result does not depend on the processors") {
    const Scratch scratch;
    effectOf("c *= sqrt(uv.x - 0.5);").saveAs("demo");
    const Outcome all = runCli({"demo", "--format", "json"});
    CHECK(runShell("taskset -c 0 $VPFX demo --format json").out == all.out);
    const Json report(all.out);
    CHECK(report["packs/0/diagnostics/0/witness/operands/0"].number < 0);
    CHECK(report["packs/0/diagnostics/0/witness/share"].number == Approx(0.5).margin(0.05));
}

TEST_CASE("values: an endless loop never reaches a device, and a U finding replaces its R102") {
    const Scratch scratch;
    effectOf("float t = 0.0; while (t < 0.001) t += d; c *= 1.0 - t;").saveAs("endless");
    CHECK(contains(runCli({"render", "endless", "--deep", "--device", "builtin"}).err, "was not rendered"));
    effectOf("c *= sqrt(uv.x - 0.5);").saveAs("root");
    const Words smoke{"root", "--deep", "--smoke", "--device", "builtin", "--size", "32x18", "--scene", "all"};
    CHECK(runCli(smoke).codes() == "U103");
    writeFile("vpfx-lint.toml", "ignore = ['U']\n");
    CHECK(runCli(smoke).codes() == "R102");
}

TEST_CASE("trace: lines come with their values, and a long loop is folded") {
    const Scratch scratch;
    effectOf("float sum = 0.0;\nfor (int i = 0; i < 100; i++)\n    sum += twice(i);\nc = vec3(sum / 19800.0);",
             "float twice(int n) { return 2.0 * float(n); }")
        .saveAs("demo");
    const Outcome text = runCli({"trace", "demo", "--pixel", "3,4"});
    INFO(text.out);
    CHECK(contains(text.out, "sum = 9900"));
    CHECK(contains(text.out, "96 more turns"));
    CHECK(contains(text.out, "stored 128, 128, 128, 255"));
    const Json json(runCli({"trace", "demo", "--pixel", "3,4", "--format", "json"}).out);
    CHECK(json["lines/1/values/0/name"].text == "sum");
    CHECK(json["lines/1/line"].number == 8);
    CHECK(json["first_undefined"].is(json::Type::Null));
    CHECK(contains(runCli({"trace", "demo", "--pixel", "854,0"}).err, "to 853,479"));
    CHECK(contains(runCli({"trace", "demo", "--pixel", "1,1", "--pass", "tnit"}).err, "did you mean `tint`?"));
}

} // namespace vpfx::test
