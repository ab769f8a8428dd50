#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

namespace vpfx::test {

namespace {

/// A repository with one broken pack as a folder and as a zip, seen from a folder inside it.
void enterRepository(std::string_view linesAbove = "") {
    const Files files = Files::onePass().edit(graphFile, "demo:tint", "100%,x:tint").prefix(graphFile, linesAbove);
    fs::create_directories(".git");
    files.saveAs("packs/my, pack");
    writeFile("packs/demo.zip", zipOf(files));
    fs::current_path("packs");
}

} // namespace

TEST_CASE("report: JSON has the published fields") {
    const Scratch scratch;
    enterRepository();
    const Json report(runCli({"--format", "json", "demo.zip", toText(fixture("invalid/Z001/pack.zip"))}).out);
    CHECK(report["schema_version"].number == 1);
    CHECK(report["packs/0/path"].text == "demo.zip");
    CHECK(report["packs/0/loader/accepts"].boolean);
    CHECK(report["packs/0/loader/code"].is(json::Type::Null));
    const std::string found = "packs/0/diagnostics/0/";
    CHECK(report[found + "file"].text == "post_effect/main.json");
    CHECK(report[found + "line"].number == 7);
    CHECK(report[found + "column"].number == 26);
    CHECK(report[found + "end_column"].number == 39);
    CHECK(report[found + "pointer"].text == "/passes/0/fragment_shader");
    CHECK(report[found + "related/0/file"].text == "pack.json");
    CHECK(report[found + "fix/edits/0/text"].text == "\"demo:tint\"");
    CHECK(report["packs/1/loader/code"].text == "Z001");
    CHECK(report["packs/1/diagnostics/0/file"].is(json::Type::Null));
    CHECK(report["packs/1/diagnostics/0/line"].is(json::Type::Null));
}

TEST_CASE("report: GitHub annotations are escaped and relative to the repository") {
    const Scratch scratch;
    enterRepository();
    const Outcome outcome = runCli({"--format", "github"});
    const auto lines = split(outcome.out, '\n');
    REQUIRE(lines.size() == 3);
    CHECK(lines[0].starts_with(
        "::error file=packs/demo.zip,title=vpfx-lint G101::packs/demo.zip/post_effect/main.json:7:26: "));
    CHECK(
        lines[1].starts_with("::error file=packs/my%2C pack/post_effect/main.json,line=7,col=26,endColumn=39,title="));
    CHECK(contains(lines[1], "`100%25,x`"));
    CHECK(runCli({"--format", "github", toText(fixture("invalid/S115/pack"))}).out.starts_with("::notice "));
}

TEST_CASE("report: SARIF has encoded paths and the safe fixes") {
    const Scratch scratch;
    enterRepository();
    const Outcome outcome = runCli({"--format", "sarif", "--output", "out/report.sarif"});
    CHECK(outcome.status == 1);
    CHECK(outcome.out.empty());
    const Json report(contentsOf("out/report.sarif"));
    CHECK(report["runs/0/results/0/locations/0/physicalLocation/artifactLocation/uri"].text == "packs/demo.zip");
    CHECK(report["runs/0/results/0/message/text"].text.starts_with("post_effect/main.json:7:26: "));
    CHECK_FALSE(report["runs/0/results/0"].find("fixes"));
    CHECK(report["runs/0/results/1/locations/0/physicalLocation/artifactLocation/uri"].text ==
          "packs/my%2C%20pack/post_effect/main.json");
    CHECK(report["runs/0/results/1/fixes/0/artifactChanges/0/replacements/0/insertedContent/text"].text ==
          "\"demo:tint\"");
    for (const json::Node& rule : report["runs/0/tool/driver/rules"].children)
        CHECK(rule.find("fullDescription")->find("text")->text.size() <= 1024);
}

TEST_CASE("report: GitLab fingerprints are unique and ignore line numbers") {
    const auto issuesWith = [](std::string_view linesAbove) {
        const Scratch scratch;
        enterRepository(linesAbove);
        return runCli({"--format", "gitlab"}).out;
    };
    const Json before(issuesWith(""));
    const Json after(issuesWith("\n\n"));
    CHECK(before["0/fingerprint"].text != before["1/fingerprint"].text);
    CHECK(before["1/fingerprint"].text == after["1/fingerprint"].text);
    CHECK(before["1/location/lines/begin"].number == 7);
    CHECK(after["1/location/lines/begin"].number == 9);
}

TEST_CASE("report: colour follows the flag and then NO_COLOR and then the terminal") {
    const auto coloured = [](const char* choice, const char* noColour, bool terminal) {
        const Environment refusal("NO_COLOR", noColour);
        return contains(runCli({"--color", choice, toText(fixture("invalid/Z001/pack.zip"))},
                               [&](cli::Console& console) { console.isTerminal = terminal; })
                            .out,
                        "\x1b[");
    };
    CHECK(coloured("auto", nullptr, true));
    CHECK(coloured("auto", "", true));
    CHECK(coloured("always", "1", false));
    CHECK_FALSE(coloured("auto", "1", true));
    CHECK_FALSE(coloured("auto", nullptr, false));
    CHECK_FALSE(coloured("never", nullptr, true));
}

TEST_CASE("report: the caret stays under its text after tabs and wide characters") {
    const Scratch scratch;
    Files::onePass()
        .edit(tintFile, "    float warmth = 0.9;", "\t/* \u5149\u5F71 */ float warmth = nope;")
        .saveAs("demo");
    CHECK(contains(runCli({"demo"}).out, "\n   | " + std::string(30, ' ') + "^^^^\n"));
}

TEST_CASE("report: text from a pack stays text in every format") {
    const Scratch scratch;
    std::string reversal;
    appendUtf8(reversal, 0x202E);
    const std::string nasty = "\x1b[2J\x1b]0;x\x07\r\n::error::x" + reversal + "\xC2\x9B##[group]";
    const std::string escaped = jsonString(nasty);
    Files files = Files::twoPass()
                      .edit(graphFile, "\"tint\"", escaped)
                      .edit(graphFile, "\"In\"", escaped)
                      .edit(graphFile, "\"demo:half\"", escaped);
    files.state(tintFile, "#error \x1b[31m \xFF ::warning::x").put("shaders/" + nasty + ".fsh", "");
    writeFile(nasty + ".zip", zipOf(files));
    const auto isText = [&](const std::string& text) {
        return firstBadByte(text) == npos && !contains(text, "::error::") && !contains(text, "::warning::") &&
               !contains(text, "##[") && !contains(text, reversal) && !contains(text, "\xC2\x9B") &&
               allOf(text, [](char c) { return c == '\n' || static_cast<unsigned char>(c) >= ' '; });
    };
    for (const Words& command : std::vector<Words>{{"--timings"},
                                                   {"--format", "concise"},
                                                   {"--format", "json"},
                                                   {"--format", "sarif"},
                                                   {"--format", "github"},
                                                   {"--format", "gitlab"},
                                                   {"--fix"},
                                                   {"graph"},
                                                   {"graph", "--format", "dot"},
                                                   {"graph", "--format", "mermaid"}}) {
        Words arguments = command;
        arguments.push_back(nasty + ".zip");
        const Outcome outcome = runCli(arguments);
        INFO(outcome.out << outcome.err);
        CHECK(outcome.out.size() > 100);
        CHECK(isText(outcome.out + outcome.err));
    }
    CHECK(isText(runCli({"--color", "never", "preprocess", nasty + ".zip", "tint"}, [](cli::Console& console) {
                     console.isTerminal = true;
                 }).out));
    CHECK(isText(runCli({nasty}).err));
}

TEST_CASE("report: a line of a megabyte is cut down") {
    const Scratch scratch;
    const std::string filler = "/*" + std::string(megabyte / 2, 'x') + "*/";
    Files::onePass().state(tintFile, filler + "nope;" + filler).saveAs("demo");
    const Outcome outcome = runCli({"demo"});
    CHECK(contains(outcome.out, "xxx*/nope;/*xxx"));
    CHECK(outcome.out.size() < 1000);
}

TEST_CASE("report: a full disk or a closed pipe is status 2 and leaves no partial file") {
    const Scratch scratch;
    Files::onePass().saveAs("demo");
    const Outcome full = runShell("\"$VPFX\" demo >/dev/full");
    CHECK(full.status == 2);
    CHECK(contains(full.err, "cannot write"));
    writeFile("out/report.sarif", "old");
    CHECK(runShell("ulimit -f 8; \"$VPFX\" demo --format sarif --output out/report.sarif").status == 2);
    CHECK(Files::from("out") == Files().put("report.sarif", "old"));
    const Outcome closed = runShell("(\"$VPFX\" demo --format sarif; echo $? >&2) | true");
    CHECK(closed.err == "2\n");
}

} // namespace vpfx::test
