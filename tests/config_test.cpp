#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

/// A pack with G108 (a warning), S115 (a note) and S105 (a warning), two folders below its config file.
Outcome withConfig(std::string_view toml, Words arguments = {}) {
    const Scratch scratch;
    Files::twoPass()
        .edit(graphFile, R"("id": "finish")", R"("id": "tint")")
        .put("shaders/old.glsl", "//")
        .edit(finishFile, "texture(GrainSampler, gl_FragCoord.xy / 4.0).r", "0.5")
        .saveAs("packs/demo");
    writeFile(configFileName, toml);
    arguments.emplace_back("packs/demo");
    return runCli(arguments);
}

} // namespace

TEST_CASE("config: select and ignore take codes and prefixes and the longest wins") {
    CHECK(withConfig("").codes() == "G108 S105 S115");
    CHECK(withConfig(R"(select = ["S"])").codes() == "S105 S115");
    CHECK(withConfig(R"(ignore = ["s11", "G"])").codes() == "S105");
    CHECK(withConfig("select = [\"S115\", \"G\"]\nignore = [\"S\"]").codes() == "G108 S115");
    CHECK(withConfig("\xEF\xBB\xBF# \u00E9\r\nignore = [\"S\"]\r\n").codes() == "G108");
}

TEST_CASE("config: flags win over the file") {
    CHECK(withConfig(R"(ignore = ["G108"])", {"--select", "G"}).codes() == "G108");
    CHECK(withConfig(R"(select = ["S115", "G108"])", {"--ignore", "S"}).codes() == "G108");
    CHECK(withConfig(R"(ignore = ["G", "S"])", {"--no-config"}).codes() == "G108 S105 S115");
    CHECK(withConfig(R"(fail-on = "warning")").status == 1);
    CHECK(withConfig(R"(fail-on = "warning")", {"--fail-on", "error"}).status == 0);
}

TEST_CASE("config: a severity can be set for a code or a prefix") {
    const Outcome outcome = withConfig("[severity]\nS = \"error\"\nS115 = \"warning\"");
    CHECK(contains(outcome.out, "error[S105]"));
    CHECK(contains(outcome.out, "warning[S115]"));
    CHECK(outcome.status == 1);
}

TEST_CASE("config: patterns match from the pack or from the config file") {
    CHECK(withConfig("[per-file-ignores]\n\"shaders/*.glsl\" = [\"S115\"]").codes() == "G108 S105");
    CHECK(withConfig("[per-file-ignores]\n\"packs/**/main.json\" = [\"G\"]").codes() == "S105 S115");
    CHECK(withConfig(R"(exclude = ["old.glsl"])").codes() == "G108 S105");
}

TEST_CASE("config: an excluded pack is skipped by a search and linted when named") {
    const Scratch scratch;
    Files::onePass().saveAs("good");
    Files::from(fixture("invalid/G005/pack")).saveAs("old/bad");
    writeFile(configFileName, R"(exclude = ["old"])");
    CHECK(runCli({}).out == "good: no problems found\n");
    CHECK(runCli({"old/bad"}).codes() == "G005");
}

TEST_CASE("config: a mistake names its line and what was likely meant") {
    const auto refusal = [](std::string_view toml) {
        const Outcome outcome = withConfig(toml);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        return outcome.err;
    };
    CHECK(contains(refusal("\nignor = []"), "vpfx-lint.toml:2: unknown key `ignor`; did you mean `ignore`?"));
    CHECK(contains(refusal("ignore = [\n\"G108\",\n\"S1O7\"]"),
                   "vpfx-lint.toml:3: unknown code `S1O7`; did you mean `S107`?"));
    CHECK(contains(refusal("[limits]\npases = 3"), "did you mean `passes`?"));
    CHECK(contains(refusal("[limits]\npasses = -1"), "whole number"));
    CHECK(contains(refusal("[severity]\nS = \"fatal\""), ":2: `fatal` is not a severity"));
    CHECK(contains(refusal("ignore = \"S\""), "`ignore` must be a list"));
    CHECK(contains(refusal("ignore = ["), "not valid TOML"));
}

TEST_CASE("config: a config file inside a zip is never read") {
    const Scratch scratch;
    writeFile("pack.zip",
              writeZip(Files::from(fixture("invalid/G005/pack")).put(configFileName, R"(ignore = ["G"])").archive()));
    CHECK(runCli({"pack.zip"}).codes() == "G005");
}

TEST_CASE("config: an ignore comment covers the next line only") {
    const Files files = Files::from(fixture("invalid/S107/pack"));
    const auto commented = [&](std::string_view comment) {
        return codesOf(lintOf(
            Files(files).edit(tintFile, "in vec2 uv;", std::string(comment) + "in vec2 uv;").withLineEnds("\r\n")));
    };
    CHECK(commented("// vpfx-lint: ignore S107\n").empty());
    CHECK(commented("  //vpfx-lint: ignore S105, S107 because it is meant\n").empty());
    CHECK(commented("// vpfx-lint: ignore S107\n\n") == "S107");
    CHECK(commented("// vpfx-lint: ignore S105\n") == "S107");
}

} // namespace vpfx::test
