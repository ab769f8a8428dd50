// When the passes are run, in which scenes, and what is shown meanwhile.
#include "cli/progress_line.hpp"
#include "tests/support/effects.hpp"

#include <sstream>

namespace vpfx::test {

namespace {

constexpr std::string_view rootOfNegative = "c *= sqrt(uv.x - 0.5);";

/// The command that a text report offers for following its first witness, without the program's name.
Words offeredTrace(const std::string& report) {
    const std::size_t begin = report.find("vpfx-lint trace ");
    REQUIRE(begin != npos);
    const std::string line = report.substr(begin, report.find('\n', begin) - begin);
    const std::vector<std::string_view> words = split(line, ' ');
    return {words.begin() + 1, words.end()};
}

} // namespace

TEST_CASE("deep run: it is the default of linting and packing, and a flag wins over the config") {
    const Scratch scratch;
    effectOf(rootOfNegative).saveAs("demo");
    for (const Words& command : {Words{"demo"}, Words{"pack", "demo"}}) {
        const auto codesWith = [&](const std::string& toml, const Words& flags) {
            writeFile("vpfx-lint.toml", toml);
            Words arguments = command;
            arguments.insert(arguments.end(), flags.begin(), flags.end());
            return runCli(arguments).codes();
        };
        INFO(command.front());
        CHECK(codesWith("", {}) == "U103");
        CHECK(codesWith("", {"--no-deep"}).empty());
        CHECK(codesWith("deep = false\n", {}).empty());
        CHECK(codesWith("deep = false\n", {"--deep"}) == "U103");
        CHECK(codesWith("deep = true\n", {"--no-deep"}).empty());
    }
    fs::remove("vpfx-lint.toml");
    CHECK(!contains(runCli({"render", "demo", "--device", "builtin", "--size", "32x18"}).codes(), "U103"));
}

TEST_CASE("deep run: each screen is tried at its size, whatever `render-megabytes` says") {
    const auto [scene, size] = GENERATE(table<std::string, std::string>({{"hd", "1920.0, 1080.0"},
                                                                         {"ultrawide", "3440.0, 1440.0"},
                                                                         {"4k", "3840.0, 2160.0"},
                                                                         {"5k", "5120.0, 2880.0"},
                                                                         {"tall", "960.0, 1080.0"}}));
    const Scratch scratch;
    effectOf(fmt::format("if (vpfx_ViewSize == vec2({})) {}", size, rootOfNegative)).saveAs("demo");
    writeFile("vpfx-lint.toml", "ignore = [\"S122\"]\n[limits]\nrender-megabytes = 64\n");
    const Outcome outcome = runCli({"demo"});
    INFO(outcome.out);
    CHECK(outcome.codes() == "U103");
    CHECK(contains(outcome.out, "in scene " + scene + ','));
    CHECK(contains(runCli(offeredTrace(outcome.out)).out, "U103: "));
    CHECK(runCli({"demo", "--scene", "all"}).codes().empty());
}

TEST_CASE("deep run: --scene and --size replace the scenes, and the offered trace repeats them") {
    const Scratch scratch;
    effectOf(fmt::format("if (vpfx_RainStrength == 0.25 || vpfx_ViewSize.x == 700.0) {}", rootOfNegative))
        .saveAs("demo");
    writeFile("drizzle.toml", "[uniforms]\nRainStrength = 0.25\n");
    writeFile("vpfx-lint.toml", "deep = false\n");
    CHECK(runCli({"demo", "--deep"}).codes().empty());
    for (const Words& arguments : {Words{"demo", "--scene", "drizzle.toml"}, Words{"demo", "--size", "700x500"}}) {
        const Outcome outcome = runCli(arguments);
        INFO(outcome.out << outcome.err);
        CHECK(outcome.codes() == "U103");
        CHECK(contains(runCli(offeredTrace(outcome.out)).out, "U103: "));
    }
    effectOf(fmt::format("if (!vpfx_IsDay) {}", rootOfNegative)).saveAs("demo");
    CHECK(runCli({"demo", "--scene", "noon"}).codes().empty());
    CHECK(runCli({"demo", "--scene", "night"}).codes() == "U103");
    const Outcome refused = runCli({"demo", "--scene", "night", "--no-deep"});
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, "--no-deep runs none"));
}

TEST_CASE("deep run: --watch shows the findings of the text first, and each once") {
    const Scratch scratch;
    effectOf(fmt::format("{}\nc += 1 / 2;", rootOfNegative)).saveAs("demo");
    CHECK(runCli({"demo"}).codes() == "U103 S121");
    const auto stopAtOnce = [](cli::Console& console) { console.keepWatching = [] { return false; }; };
    CHECK(runCli({"demo", "--watch"}, stopAtOnce).codes() == "S121 U103");
}

TEST_CASE("deep run: only a long run shows its progress, on one line that is then wiped") {
    using std::chrono::milliseconds;
    std::ostringstream terminal;
    cli::ProgressLine line(terminal);
    const cli::ProgressLine::Clock::time_point start;
    line.restart(start);
    line.turnTo("a\x1b[2Jb");
    line.show(0.2, start + milliseconds(100));
    line.show(1, start + milliseconds(200));
    CHECK(terminal.str().empty());

    line.show(0.5, start + milliseconds(900));
    const std::string shown = terminal.str();
    CHECK(shown.starts_with("\ra"));
    CHECK(shown.ends_with("b: running the passes, 50%"));
    CHECK(!contains(shown, "\x1b"));
    line.show(0.501, start + milliseconds(950));
    line.show(1, start + milliseconds(990));
    CHECK(terminal.str() == shown + '\r' + std::string(displayWidth(shown.substr(1)), ' ') + '\r');
}

TEST_CASE("render: --expect takes {scene}, and names each picture that differs") {
    const Scratch scratch;
    const auto renderWith = [](const std::string& flag, const std::string& name) {
        return runCli({"render", "demo", "--device", "builtin", "--size", "32x18", "--scene", "all", flag, name});
    };
    effectOf("c *= 0.9;").saveAs("demo");
    REQUIRE(renderWith("--output", "good/{scene}.png").status == 0);
    CHECK(renderWith("--expect", "good/{scene}.png").status == 0);
    CHECK(contains(renderWith("--expect", "good/noon.png").err, "Put {scene} in its name"));

    effectOf("c *= vpfx_RainStrength > 0.5 ? 0.2 : 0.9;").saveAs("demo");
    const Outcome changed = renderWith("--expect", "good/{scene}.png");
    CHECK(changed.codes() == "R106");
    CHECK(contains(changed.out, "good/rain.png"));
    CHECK(isFile("good/rain.diff.png"));
    CHECK(!isFile("good/noon.diff.png"));
}

} // namespace vpfx::test
