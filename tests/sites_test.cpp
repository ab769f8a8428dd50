// A finding, and each line of a trace, is at the very node.
#include "core/shader/lean_prelude.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

/// The text of the one finding under `--deep`, and of each place that is folded into it.
Words blamedIn(std::string_view statements, std::string_view declarations = "") {
    const Files files = effectOf(statements, declarations);
    const PackReport report = lintOf(files, deeply());
    INFO(statements);
    REQUIRE(report.diagnostics.size() == 1);
    Words texts{textAt(files, report.diagnostics[0].where)};
    for (const LocatedRelated& related : report.diagnostics[0].related)
        if (related.kind == Relation::SameMistake)
            texts.push_back(textAt(files, related.where));
    return texts;
}

std::string traceOf(const Files& files, const Words& flags = {}) {
    const Scratch scratch;
    files.saveAs("demo");
    Words arguments{"trace", "demo", "--pixel", "3,4"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Outcome outcome = runCli(arguments);
    INFO(outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
}

} // namespace

TEST_CASE("sites: a call is told from its like on the same line") {
    CHECK(blamedIn("c *= smoothstep(0.0, 1.0, 0.5) * smoothstep(uv.y + 1.0, 0.5 * uv.y, 0.7);") ==
          Words{"smoothstep(uv.y + 1.0, 0.5 * uv.y, 0.7)"});
    CHECK(blamedIn("c *= sqrt(sqrt(2.0) * sqrt(uv.y) + sqrt(uv.x - 0.5));") == Words{"sqrt(uv.x - 0.5)"});
    CHECK(blamedIn("c *= uv.x / 2.0 + d / floor(uv.y) * 0.0 + uv.y / 3.0;") == Words{"d / floor(uv.y)"});
    CHECK(blamedIn("c[int(uv.y)] = c[int(uv.x * 4.0)] + c[int(uv.y * 2.0)];") == Words{"c[int(uv.x * 4.0)]"});
    CHECK(blamedIn("c *= ROOT(uv.y) + ROOT(uv.x - 0.5);", "#define ROOT(x) sqrt(x)") == Words{"ROOT(uv.x - 0.5)"});
    CHECK(blamedIn("c *= sqrt(-1.0);") == Words{"sqrt(-1.0)"});
    CHECK(blamedIn("c *= bad;", "const float bad = log(-2.0);") == Words{"log(-2.0)"});
}

TEST_CASE("sites: a function that never runs changes nothing, even one that gives an array its size") {
    const std::string_view statements = "weights[0] = uv.x; c *= sqrt(weights[0] - 0.5);";
    CHECK(blamedIn(statements, "float weights[1]; float idle(float x); float idle(float x) { return sqrt(x); }") ==
          Words{"sqrt(weights[0] - 0.5)"});
    CHECK(blamedIn(statements, "float weights[]; void idle() { weights[3] = 0.0; }") ==
          Words{"sqrt(weights[0] - 0.5)"});
}

TEST_CASE("sites: a variable is told from others of its line, name and shape") {
    CHECK(blamedIn("float a, b; c *= a + b;") == Words{"a", "b"});
    CHECK(blamedIn("float a, b; a = 0.5; if (uv.x > 0.5) b = 0.5; c *= a + b;") == Words{"b"});
    const Files twoOfOneName = effectOf("{ float a = 0.5; c *= a; } { float a; if (uv.x > 0.5) a = 0.5; c *= a; }");
    CHECK(placeOf(lintOf(twoOfOneName, deeply()).diagnostics.at(0).where) == "shaders/tint.fsh:8:36");
    CHECK(codesOf(lintOf(effectOf("S s; c *= s.d;", "struct S { float p, q, r, d; };"))) == "U101");
}

TEST_CASE("sites: each operation of the sample packs has a node of its own") {
    for (const fs::directory_entry& pack : fs::directory_iterator(fixture("valid"))) {
        INFO(pack.path());
        const AnalysisPointer analysis = sharedWorkspace().analyse(Files::from(pack.path()).archive(), {});
        const std::optional<LinkedPack> linked = analysis->drawable();
        const RenderPlan plan = linked ? planRender(*linked, {}, sharedWorkspace().compiler, {}) : RenderPlan();
        CHECK(!plan.stages.empty());
        for (const PlannedStage& stage : plan.stages) {
            CHECK(!stage.sites.instructions.empty());
            CHECK(stage.sites.unpaired == 0);
        }
    }
}

TEST_CASE("sites: trace shows the lines that ran, and all of the author's variables") {
    const std::string shown =
        traceOf(effectOf("float param = 0.25;\nif (uv.x > 0.9)\n    c = vec3(0.125);\nc *= param;"));
    CHECK(contains(shown, "param = 0.25"));
    CHECK(!contains(shown, "0.125"));
    CHECK(!contains(traceOf(effectOf("c *= tanh(1.0 / d) * tanh(uv.x * 500.0);")), "screen.vsh"));
}

TEST_CASE("sites: trace names the pass that a fault came from") {
    const Files files = Files::twoPass().edit(tintFile, "0.9", "sqrt(uv.x - 0.5)");
    CHECK(contains(traceOf(files), "pass `tint`"));
    CHECK(Json(traceOf(files, {"--format", "json"}))["first_undefined/pass"].text == "tint");
}

TEST_CASE("sites: a shader without the prelude's unused parts keeps its lines and those that it uses") {
    const AnalysisPointer analysis =
        sharedWorkspace().analyse(effectOf("c *= length(vpfx_ViewPositionFromRaw(DepthSampler, uv));").archive(), {});
    const std::string whole = analysis->facts.links()[0].fragment->prepared.forCompiler();
    const std::string lean = withLeanPrelude(whole, defaultProfile()).value_or(whole);
    CHECK(lean.size() < whole.size());
    CHECK(std::ranges::count(lean, '\n') == std::ranges::count(whole, '\n'));
    CHECK(contains(lean, "vec3 vpfx_ViewPositionFromRaw("));
    CHECK(!contains(lean, "vpfx_applyHeldLightGlow"));
}

} // namespace vpfx::test
