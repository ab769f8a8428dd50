// Nothing that could freeze the game is zipped or sent to a GPU.
#include "core/analysis/checker.hpp"
#include "core/scene/layers.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view wrongCounter =
    "int x = 0;\nfor (int y = 0; y < 3; x++) c += texture(InSampler, uv + float(x)).rgb;";
constexpr std::string_view stuckForSome = "float t = 0.0;\nwhile (t < 1.0) t += floor(uv.x * 2.0);\nc *= t;";
constexpr std::string_view wrappingCounter = "for (int i = 0; i < 10; i--) c *= 0.9;";
constexpr std::string_view unsetCounter = "for (int i; i < 4; i++) c *= 0.9;";

Outcome packWith(const Files& files, std::string_view toml, Words flags = {}) {
    Files(files).put(configFileName, toml).saveAs("p");
    flags.insert(flags.begin(), {"pack", "p"});
    return runCli(flags);
}

bool hasZip() {
    return std::any_of(fs::directory_iterator("."), {},
                       [](const auto& one) { return one.path().extension() == ".zip"; });
}

} // namespace

TEST_CASE("gate: endless loops are proved, from the text where that is enough") {
    const auto [statements, plain] = GENERATE(table<std::string_view, std::string_view>({
        {wrongCounter, "U108"},
        {"float k = 0.0; while (k != 1.0) k += 0.1; c *= k;", "U108"},
        {"for (float t = 0.0; t < 1.0; t -= 0.1) c *= 0.9;", "U108"},
        {"for (int i = 0; i != 5; i += 2) c *= 0.9;", "U108"},
        {"for (int j = 0; j < 2; j++) for (int i = 0; i < 2; j++) c *= 0.9;", "U108"},
        {"float t = uv.x; while (t < 2.0) { t -= 0.1; c += texture(InSampler, uv + t).rgb; }", ""},
        {stuckForSome, ""},
    }));
    INFO(statements);
    CHECK(codesOf(lintOf(effectOf(statements))) == plain);
    CHECK(codesOf(lintOf(effectOf(statements), deeply())) == "U108");
}

TEST_CASE("gate: loops that only look endless are not reported") {
    for (const char* statements : {
             "float k = 0.0; while (k != 1.0) k += 0.25; c *= k;",
             "for (int i = 0; i != 6; i += 2) c *= 0.9;",
             "int x = 0; for (int y = 0; y < 3; x++) if (x > 2) break; c *= 0.9;",
             "int x = 0; for (int y = 0; y < 3; x++) y = x; c *= 0.9;",
             "int x = 0; for (int y = 0; y < 3; x++) count(y); c *= 0.9;",
             "for (float t = 0.0; t < 1.0; t -= 0.1) t += 0.3; c *= 0.9;",
             "for (float t = 1.0; t < 1.0; t -= 0.1) c *= 0.5; c *= 0.9;",
             "if (uv.x > 2.0) for (float t = 0.0; t < 1.0; t -= 0.1) c *= 0.5; c *= 0.9;",
             "float t = uv.x; while (t < 2.0) t += 0.001; c *= t / 3.0;",
             "float t = -1.0 - uv.x; while (t < 2.0) t = t < -9.0 ? 3.0 : t - 0.01; c *= t / 4.0;",
         }) {
        INFO(statements);
        CHECK(codesOf(lintOf(effectOf(statements, "void count(inout int n) { n++; }"), deeply())).empty());
    }
}

TEST_CASE("gate: the fix of an endless loop ends it") {
    const auto [statements, mended] = GENERATE(table<std::string_view, std::string_view>({
        {wrongCounter, "y < 3; y++"},
        {"float k = 0.0; while (k != 1.0) k += 0.1; c *= k;", "k < 1.0"},
        {"for (float t = 0.0; t < 1.0; t -= 0.1) c *= 0.9;", "t += 0.1"},
    }));
    const Files fixed = fixedFiles(effectOf(statements), deeply(), Safety::Unsafe);
    CHECK(contains(fixed.at(tintFile), mended));
    CHECK(codesOf(lintOf(fixed, deeply())).empty());
}

TEST_CASE("gate: a pack that may freeze is not zipped, whatever is ignored or lowered") {
    const Scratch scratch;
    for (const std::string_view loop : {wrongCounter, stuckForSome, wrappingCounter, unsetCounter}) {
        for (const char* toml : {"", "ignore = ['U']", "[severity]\nU108 = 'note'\nU110 = 'note'\nU101 = 'note'"}) {
            const Outcome outcome = packWith(effectOf(loop), toml + std::string("\n[limits]\npixel-steps = 200000"));
            INFO(loop << toml << outcome.err);
            CHECK(outcome.status == 1);
            CHECK(contains(outcome.err, " at shaders/tint.fsh:"));
            CHECK(!hasZip());
        }
    }
    CHECK(packWith(effectOf(wrongCounter), "ignore = ['U']", {"--no-deep"}).status == 1);
}

TEST_CASE("gate: a heavy pass does not hide an endless loop in the next") {
    const Files heavy = Files::twoPass().edit(
        tintFile, "0.9;",
        "0.0;\nfor (int i = 0; i < 20000; i++) warmth += 1e-5 * texture(InSampler, uv + float(i)).r;");
    Config config = deeply();
    config.limits.pixelSteps = Limits().pixelSteps;
    config.scenes = {{"noon", {*builtinLayer("noon")}, {854, 480}}};
    CHECK(codesOf(lintOf(heavy, config)) == "U110");
    const Files stuck =
        Files(heavy).edit(finishFile, "    result =", "while (grain < 1.0) grain += floor(uv.x * 2.0);\nresult =");
    CHECK(codesOf(lintOf(stuck, config)) == "U108 U110");
}

TEST_CASE("gate: a variant that may freeze is not zipped") {
    const Scratch scratch;
    const Files files = effectOf("for (int i = 0; i < 4; i += STEP) c *= 0.9;", "#define STEP 1 // [0 1]");
    for (const Words& flags : {Words{"--variant", "still"}, Words{"--variant", "all"}, Words{"--set", "STEP=0"}}) {
        CHECK(packWith(files, "ignore = ['U']\n[variants.still]\nSTEP = 0\n", flags).status == 1);
        CHECK(!hasZip());
    }
}

TEST_CASE("gate: a heavy pack that ends is zipped, and one whose passes were not run says so") {
    const Scratch scratch;
    CHECK(packWith(effectOf("for (int i = 0; i < 1200; i++) c += 1e-4 * texture(InSampler, uv + float(i)).rgb;"), "")
              .status == 0);
    const Outcome unrun = packWith(effectOf("c *= 0.9;"), "deep = false");
    CHECK(unrun.status == 0);
    CHECK(contains(unrun.err, "the passes were not run"));
    CHECK(contains(unrun.err, "F10 and then F3+T"));
}

TEST_CASE("gate: the passes are run before a GPU gets them, whatever the settings say") {
    const Checker checker(sharedWorkspace());
    const auto clearanceOf = [&](std::string_view statements, DeviceKind device) {
        return checker.clearToDraw(checker.checkText(effectOf(statements).archive(), {}), device);
    };
    for (const std::string_view loop : {wrongCounter, stuckForSome, wrappingCounter, unsetCounter}) {
        INFO(loop);
        const DrawPermission refused = clearanceOf(loop, DeviceKind::Gpu);
        CHECK(!refused.pack);
        CHECK(contains(refused.refusal, "Mend U1"));
    }
    CHECK(clearanceOf(unsetCounter, DeviceKind::Processor).pack);
    CHECK(clearanceOf("c *= sqrt(uv.x - 0.5);", DeviceKind::Gpu).pack);
}

#if VPFX_RENDER
TEST_CASE("gate: render and --smoke check the scene that they would send to a GPU") {
    const Scratch scratch;
    const Environment asOnGpu("VPFX_CHECK_FIRST", "1");
    effectOf("float t = 0.0;\nwhile (t < 1.0) t += vpfx_RainStrength == 0.375 ? 0.0 : 1.0;\nc *= 0.9 * t;").saveAs("p");
    const auto draw = [](Words words) {
        words.insert(words.end(), {"p", "--device", "lavapipe", "--size", "32x18", "--ignore", "U108"});
        return runCli(words);
    };
    CHECK(draw({"render"}).status == 0);
    fs::remove("preview.png");
    for (const char* command : {"render", "--smoke"}) {
        const Outcome outcome = draw({command, "--scene", "RainStrength=0.375"});
        INFO(outcome.err);
        CHECK(outcome.status != 0);
        CHECK(contains(outcome.err, "U108 at shaders/tint.fsh"));
    }
    CHECK(!fs::exists("preview.png"));
}
#endif

} // namespace vpfx::test
