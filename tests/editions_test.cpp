#include "core/engine/editions.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view usualSettings =
    "#define QUALITY 1 // [0 1 2] Steps\nconst float gain = 0.8; // [0.2 0.5 0.8]\n"
    "#define SWAP // [on off]\n//#define DARK // [on off]";

Files tunedEffect(std::string_view more = "") {
    return effectOf(
        "c *= gain * (1.0 - 0.1 * float(QUALITY));\n#ifdef SWAP\nc = c.bgr;\n#endif\n#ifdef DARK\nc *= 0.5;\n#endif\n" +
            std::string(more),
        usualSettings);
}

Config tryingAll() {
    Config config = deeply();
    config.triesOtherValues = true;
    return config;
}

/// Runs a command on a folder `p` with these files and this config.
Outcome runOn(const Files& files, std::string_view toml, const Words& arguments) {
    Files(files).put(configFileName, toml).saveAs("p");
    return runCli(arguments);
}

std::string zipped(const fs::path& zip, std::string_view file) {
    return std::string(readZip(zip, {}).file(file)->text());
}

} // namespace

TEST_CASE("editions: what only another value shows is one warning, which names the values") {
    const PackReport report = lintOf(tunedEffect("#if QUALITY != 1\nc *= absent;\n#endif"), tryingAll());
    REQUIRE(codesOf(report) == "S101");
    CHECK(report.diagnostics[0].severity == Severity::Warning);
    CHECK(report.diagnostics[0].settings == std::map<std::string, std::string>{{"QUALITY", "0"}});
    CHECK(report.diagnostics[0].message.ends_with("(with QUALITY=0, or with QUALITY=2)"));
    CHECK(gradesOf(lintOf(tunedEffect(), tryingAll())).empty());
    const PackReport shared = lintOf(tunedEffect("c *= sqrt(gain * uv.x - 0.1);"), tryingAll());
    REQUIRE(codesOf(shared) == "U103");
    CHECK(shared.diagnostics[0].settings.empty());
}

TEST_CASE("editions: an independent mistake of another value shows beside an error") {
    const PackReport report = lintOf(tunedEffect("c *= first;\n#ifdef DARK\nc *= second;\n#endif"), tryingAll());
    CHECK(report.count(Severity::Error) == 1);
    CHECK(report.count(Severity::Warning) == 1);
}

TEST_CASE("editions: a light pack's other values are run in every scene, and the witness has the value") {
    const PackReport report =
        lintOf(tunedEffect("#ifdef DARK\nc *= sqrt(3000.0 - gl_FragCoord.x);\n#endif"), tryingAll());
    REQUIRE(codesOf(report) == "U103");
    CHECK(has(report.diagnostics[0].witness.value_or(Witness()).sceneFlags, "DARK=on"));
}

TEST_CASE("editions: an input that only some values read is no finding") {
    for (const char* mark : {"#define GRAIN // [on off]", "//#define GRAIN // [on off]"}) {
        const Files files = Files::twoPass()
                                .declare(finishFile, mark)
                                .edit(finishFile, "float grain = ", "float grain = 0.5;\n#ifdef GRAIN\ngrain = ")
                                .edit(finishFile, "4.0).r;", "4.0).r;\n#endif");
        CHECK(codesOf(lintOf(files, tryingAll())).empty());
    }
}

TEST_CASE("editions: a fault shows in a pass that the value reaches only through a target") {
    const Files files =
        Files::twoPass()
            .declare(tintFile, "const float LIFT = 0.5; // [0.0 0.5]")
            .edit(tintFile, "result =", "result = vec4(LIFT) +")
            .edit(finishFile, "float grain = ", "float grain = sqrt(texture(HalfSampler, uv).g - 0.4) * ");
    const PackReport report = lintOf(files, tryingAll());
    REQUIRE(codesOf(report) == "U103");
    CHECK(report.diagnostics[0].where.file == finishFile);
    CHECK(report.diagnostics[0].settings.at("LIFT") == "0.0");
}

TEST_CASE("editions: a pass that would draw the same is not run again, and the picture is the same for it") {
    const auto withGain = [](const char* value) {
        return Files::twoPass()
            .declare(finishFile, fmt::format("const float GAIN = {}; // [0.5 0.9]", value))
            .edit(finishFile, "tone(", "GAIN * tone(");
    };
    Workspace& workspace = sharedWorkspace();
    const auto run = [&](const Files& files, DeepRequest::Role role) {
        const AnalysisPointer analysis = workspace.analyse(files.archive(), {});
        const std::optional<LinkedPack> linked = analysis->runnable();
        double seconds = 0;
        return linked ? workspace.explore(*linked, {}, {{}, role}, seconds, {}) : DeepResult();
    };
    const DeepResult first = run(withGain("0.9"), DeepRequest::First);
    const DeepResult recalled = run(withGain("0.5"), DeepRequest::Variant);
    CHECK(first.passesRun == 40);
    CHECK(recalled.passesRun == 20);
    CHECK(recalled.pictures != first.pictures);
    CHECK(recalled.pictures == run(withGain("0.5"), DeepRequest::Alone).pictures);
}

TEST_CASE("editions: past the limit, a note names what was left untried") {
    Config config = tryingAll();
    config.limits.otherValues = 4;
    const PackReport report = lintOf(tunedEffect("#if QUALITY == 2\nc *= absent;\n#endif"), config);
    REQUIRE(gradesOf(report) == "U112?");
    CHECK(report.diagnostics[0].message.ends_with("left untried: QUALITY=2"));
}

TEST_CASE("editions: a fix is safe only if it is so for every value") {
    const auto edged = [](const char* list) {
        return effectOf("c *= smoothstep(EDGE, 0.5, uv.x);", fmt::format("const float EDGE = 0.8; // [{}]", list));
    };
    CHECK(fixedFiles(edged("0.2 0.8"), tryingAll()) == edged("0.2 0.8"));
    CHECK(contains(fixedFiles(edged("0.6 0.8"), tryingAll()).at(tintFile), "1.0 - smoothstep(0.5, EDGE"));
    const Files good = tunedEffect("#ifdef DARK\nc *= 0.9;\nc *= 0.8;\n#endif");
    CHECK(fixedFiles(Files(good).edit(tintFile, "c *= 0.9;", "c *= 0.9"), tryingAll()) == good);
}

TEST_CASE("editions: --set changes each mark, but not the files, and places stay those of the saved text") {
    const Scratch scratch;
    const Files files =
        effectOf("c *= float(N)\nc *= 0.5;", "#if 1\n#define N 1 // [1 2]\n#else\n#define N 3 // [3 4]\n#endif");
    const std::string text = runOn(files, "", {"preprocess", "p", "tint", "--set", "N=1000"}).out;
    CHECK(timesSpelled(text, "1000") == 2);
    CHECK(runCli({"p", "--format", "json", "--set", "N=1000"}).out == runCli({"p", "--format", "json"}).out);
    CHECK(runCli({"p", "--fix", "--set", "N=1000"}).status == 0);
    CHECK(contentsOf(fs::path("p") / tintFile) == replaceAll(files.at(tintFile), "(N)", "(N);"));
}

TEST_CASE("editions: the list has each setting's value, place and label") {
    const Scratch scratch;
    const Json list(
        runOn(tunedEffect(), "[variants.low]\nSWAP = false", {"settings", "p", "--format", "json", "--set", "gain=1"})
            .out);
    CHECK(list["settings/0/label"].text == "Steps");
    CHECK(list["settings/1/value"].text == "1.0");
    CHECK(list["settings/1/line"].number == list["settings/0/line"].number + 1);
    CHECK(list["variants/0/settings/SWAP"].text == "off");
    const Outcome twins = runOn(
        effectOf("", "#if 0\n#define N 1 // [1 2] \x1b[2J\n#else\n#define N 3 // [3 4]\n#endif\n#define M 1 // [0, 1]"),
        "", {"settings", "p"});
    CHECK(contains(twins.out, "N        3      1 2 3 4"));
    CHECK(!contains(twins.out, "\x1b"));
    CHECK(contains(twins.err, "`M` is not a setting"));
}

TEST_CASE("editions: a bad name or value is status 2, with its line") {
    const Scratch scratch;
    const auto refusal = [](std::string_view toml, const Words& flags) {
        Words arguments{"p"};
        arguments.insert(arguments.end(), flags.begin(), flags.end());
        const Outcome outcome = runOn(tunedEffect(), toml, arguments);
        CHECK(outcome.status == 2);
        return outcome.err;
    };
    CHECK(contains(refusal("", {"--set", "QUALTY=0"}), "did you mean `QUALITY`"));
    CHECK(contains(refusal("", {"--set", "QUALITY=0.5"}), "at shaders/tint.fsh:"));
    CHECK(contains(refusal("", {"--set", "QUALITY"}), "NAME=VALUE"));
    CHECK(contains(refusal("", {"--variant", "all"}), "has no variants"));
    CHECK(contains(refusal("[variants.low]\nQUALITY = 0", {"--variant", "lwo"}), "did you mean `low`"));
    for (const std::string& second : Words{"NOTHING = 1", "SWAP = 1", "QUALITY = [1]", "[variants.Low]",
                                           "[variants.all]", "[variants." + std::string(60, 'a') + ']'})
        CHECK(contains(refusal("[variants.low]\n" + second, {}), "vpfx-lint.toml:2: "));
}

TEST_CASE("editions: a variant's error is an error, and no zip of it is written") {
    const Scratch scratch;
    const Files files = tunedEffect("#if QUALITY == 0\nc *= absent;\n#endif");
    constexpr std::string_view variants = "[variants.low]\nQUALITY = 0\n[variants.high]\nQUALITY = 2\n";
    const Json report(runOn(files, variants, {"p", "--format", "json"}).out);
    REQUIRE(report["packs/0/diagnostics"].children.size() == 1);
    CHECK(report["packs/0/diagnostics/0/severity"].text == "error");
    CHECK(report["packs/0/diagnostics/0/variant"].text == "low");
    for (const char* variant : {"low", "all"})
        CHECK(runCli({"pack", "p", "--variant", variant, "--ignore", "S101", "--output", "out"}).status == 1);
    CHECK(!isFolder("out"));
    CHECK(runCli({"pack", "p", "--variant", "high", "--output", "p/high.zip"}).status == 0);
    CHECK(runCli({"p/high.zip"}).status == 0);
}

TEST_CASE("editions: a variant is shipped with its own id, name and namespaces") {
    const Scratch scratch;
    const Files files = Files::twoPass()
                            .declare(tintFile, "#define WARM 0.9 // [0.5 0.9]\n#define ON // [on off]")
                            .edit(tintFile, "= 0.9", "= WARM")
                            .withLineEnds("\r\n");
    CHECK(
        runOn(files, "[variants.low]\nWARM = 1\nON = false\n[variants.no_shadow]\n", {"pack", "p", "--variant", "all"})
            .status == 0);
    CHECK(zipped("demo_low-1.0.0.zip", graphFile) == replaceAll(files.at(graphFile), "demo:", "demo_low:"));
    CHECK(contains(zipped("demo_low-1.0.0.zip", manifestFile), " (low)\""));
    CHECK(contains(zipped("demo_low-1.0.0.zip", tintFile), "#define WARM 1.0 // [0.5 0.9]\r\n//#define ON"));
    CHECK(runCli({"demo_low-1.0.0.zip", "demo_no_shadow-1.0.0.zip", "--fail-on", "note"}).status == 0);
    CHECK(contentsOf(fs::path("p") / tintFile) == files.at(tintFile));
    CHECK(runCli({"pack", "p", "--variant", "all", "--output", "one.zip"}).status == 2);
    CHECK(runCli({"pack", "p", "--set", "WARM=0.7", "--output", "set.zip"}).status == 0);
    CHECK(contains(zipped("set.zip", tintFile), "WARM 0.7"));
}

TEST_CASE("editions: a config above several packs gives each only its own variants") {
    const Scratch scratch;
    tunedEffect("#if QUALITY == 0\nc *= absent;\n#endif").saveAs("tuned");
    Files::onePass().saveAs("plain");
    writeFile(configFileName, "[variants.low]\nQUALITY = 0\n");
    CHECK(runCli({"plain"}).status == 0);
    CHECK(runCli({"tuned"}).status == 1);
}

TEST_CASE("editions: under --variant, a fix is safe only if it is so for the pack as it is written") {
    const Scratch scratch;
    const Files files = effectOf("c *= smoothstep(START, 0.5, uv.x);", "#define START 0.2 // [0.2 0.8]");
    for (const Words& choice : {Words{"--variant", "far"}, Words{"--set", "START=0.8"}}) {
        const Outcome outcome = runOn(files, "[variants.far]\nSTART = 0.8\n", {"p", "--fix", choice[0], choice[1]});
        CHECK(outcome.codes() == "U104");
        CHECK(Files::from("p").at(tintFile) == files.at(tintFile));
    }
}

TEST_CASE("editions: the variants have only what the pack has left of `deep-seconds`") {
    Config config = deeply();
    config.variants = {{"high", {{"QUALITY", "2", ""}}, ""}};
    const AnalysisPointer run = sharedWorkspace().analyse(tunedEffect().archive(), config);
    const auto variantNotRunAfter = [&](std::size_t seconds) {
        Facts facts = run->facts;
        DeepResult slow = *facts.deepResult;
        slow.seconds = static_cast<double>(seconds);
        facts.deepResult = std::make_shared<const DeepResult>(slow);
        const auto spent = std::make_shared<const Analysis>(sharedWorkspace().rules, facts, Cancel());
        return sharedWorkspace().withEditions(spent, {})->facts.editions->tried.front().notRun.value_or("not tried");
    };
    CHECK(variantNotRunAfter(1).empty());
    CHECK(contains(variantNotRunAfter(config.limits.deepSeconds), "stopped at a limit"));
}

} // namespace vpfx::test
