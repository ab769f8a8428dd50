#include "tests/support/program.hpp"

namespace vpfx::test {

TEST_CASE("usage: help and version go to stdout and mistakes to stderr") {
    CHECK(runCli({"--version"}).out.starts_with("vpfx-lint " VPFX_VERSION));
    CHECK(contains(runCli({"--help"}).out, "--unsafe-fixes"));
    CHECK(contains(runCli({"render", "--help"}).out, "--sheet"));
    CHECK(contains(runCli({"--fixx"}).err, "did you mean `--fix`?"));
    for (const Words& arguments : std::vector<Words>{{"--format", "xml"},
                                                     {"--select", "G999"},
                                                     {"render"},
                                                     {"--jobs", "-1"},
                                                     {"explain", "X1"},
                                                     {"--scene", "night"},
                                                     {"a", "rules"}}) {
        const Outcome outcome = runCli(arguments);
        CHECK(outcome.status == 2);
        CHECK(outcome.out.empty());
        CHECK(outcome.err.starts_with("vpfx-lint: error: "));
    }
}

TEST_CASE("explain: a rule has its effect in the game and both examples") {
    const std::string text = runCli({"explain", "s102"}).out;
    for (const char* part : {"S102 prelude-collision (error)", "In the game: ", "Bad", "Good"})
        CHECK(contains(text, part));
    CHECK(Json(runCli({"rules", "--format", "json"}).out)["0/code"].text == "C001");
}

TEST_CASE("preprocess: prints the text that is compiled") {
    const std::string pack = toText(fixture("valid/two_pass"));
    const std::string text = runCli({"preprocess", pack, "shaders/finish.fsh"}).out;
    CHECK(text.starts_with("#version 150\n#define gl_VertexID gl_VertexIndex\n"));
    CHECK(text.find("uniform VpfxBuiltins") < text.find("vec3 tone("));
    CHECK(compileHere(CompileRequest::ofShader(Stage::Fragment, text, {}, defaultProfile())).state ==
          CompileResult::Compiled);
    CHECK(runCli({"preprocess", pack, "demo:finish"}).out == text);
    CHECK(contains(runCli({"preprocess", pack, "shaders/finsh.fsh"}).err, "did you mean `shaders/finish.fsh`?"));
    const Outcome broken = runCli({"preprocess", toText(fixture("invalid/S005/pack")), "finish"});
    CHECK(broken.status == 1);
    CHECK(contains(broken.err, "error[S005]"));
}

TEST_CASE("graph: shows sizes and memory and dead passes") {
    const std::string pack = toText(fixture("invalid/G105/pack"));
    const std::string text = runCli({"graph", pack, "--size", "2048x1024"}).out;
    CHECK(contains(text, "1. tint  (demo:tint)  dead"));
    CHECK(contains(text, "1024x512, 2.0 MB"));
    CHECK(contains(runCli({"graph", pack, "--format", "dot"}).out, "1. tint (dead)"));
    CHECK(contains(runCli({"graph", pack, "--format", "mermaid"}).out, "class p0 dead"));
    CHECK(runCli({"graph", toText(fixture("invalid/G002/pack"))}).status == 1);
}

TEST_CASE("init: every template lints clean whatever the folder is called") {
    const Scratch scratch;
    for (const std::string name : {"minimal", "multipass", "depth", "settings", "trail"}) {
        for (const std::string& folder : Words{"My Pack!", "\u5149\u5F71", "x", "auto", "minecraft", "deep shadow",
                                               "night terror", "a\"b", std::string(90, 'z')}) {
            INFO(name << '/' << folder);
            CHECK(runCli({"init", fmt::format("{}/{}", name, folder), "--template", name}).status == 0);
        }
        CHECK(runCli({name + "/deep shadow", "--fail-on", "note"}).status == 0);
    }
    const Outcome outcome = runCli({"--no-deep", "--fail-on", "note"});
    CHECK(outcome.codes().empty());
    CHECK(split(outcome.out, '\n').size() == 35);
}

TEST_CASE("init: nothing is overwritten") {
    const Scratch scratch;
    const Files mine = Files().put("shaders/post/tint.fsh", "mine");
    mine.saveAs("demo");
    CHECK(runCli({"init", "demo"}).status == 2);
    CHECK(Files::from("demo") == mine);
    writeFile("other/.vscode/settings.json", "mine");
    CHECK(runCli({"init", "other"}).status == 0);
    CHECK(contentsOf("other/.vscode/settings.json") == "mine");
}

TEST_CASE("pack: the zip is the same each time and holds only the pack") {
    const Scratch scratch;
    const Files wanted = Files::twoPass().put("\u8BF4\u660E.txt", "text");
    Files(wanted)
        .put(".git/HEAD", "")
        .put("Thumbs.db", "")
        .put("pack.json.bak", "")
        .put(configFileName, "")
        .saveAs("demo");
    fs::current_path("demo");
    const Outcome packed = runCli({"pack", "."});
    REQUIRE(packed.status == 0);
    CHECK(contains(packed.err, "`shaderpacks` folder of the game's folder"));
    const std::string first = contentsOf("demo-1.0.0.zip");
    fs::last_write_time("pack.json", fs::last_write_time("pack.json") - std::chrono::hours(1000));
    const Environment elsewhere("TZ", "Asia/Tokyo");
    REQUIRE(runShell("\"$VPFX\" pack .").status == 0);
    CHECK(contentsOf("demo-1.0.0.zip") == first);
    Files inside;
    for (const auto& [name, entry] : readZip("demo-1.0.0.zip", {}).entries)
        inside.put(name, entry.text());
    CHECK(inside == wanted);
    CHECK(runCli({"demo-1.0.0.zip"}).codes().empty());
}

TEST_CASE("pack: errors are refused and a version cannot steer the path") {
    const Scratch scratch;
    CHECK(runCli({"pack", toText(fixture("invalid/S101/pack"))}).status == 1);
    CHECK(runCli({"pack", toText(fixture("invalid/G005/pack")), "--ignore", "G"}).status == 1);
    CHECK(fs::is_empty("."));
    Files::onePass().edit(manifestFile, "1.0.0", R"(/../../x\\y:z)").saveAs("demo");
    REQUIRE(runCli({"pack", "demo", "--output", "out"}).status == 0);
    CHECK(fs::exists("out/demo-_._._x_y_z.zip"));
}

} // namespace vpfx::test
