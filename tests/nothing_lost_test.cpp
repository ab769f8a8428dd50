#include "core/analysis/fixer.hpp"
#include "core/text/failure.hpp"
#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

namespace vpfx::test {

TEST_CASE("nothing lost: no command's output replaces what a pack needs") {
    const Scratch scratch;
    Files::twoPass().saveAs("demo");
    const std::string zip = zipOf(Files::twoPass());
    writeFile("p.zip", zip);
    const std::string shader = "demo/" + std::string(tintFile);
    for (const Words& command : std::vector<Words>{{"p.zip", "-o", "p.zip"},
                                                   {"demo", "-o", "./demo/../demo/pack.json"},
                                                   {"graph", "p.zip", "-o", "p.zip"},
                                                   {"preprocess", "demo", std::string(tintFile), "-o", shader},
                                                   {"render", "demo", "--sheet", shader},
                                                   {"schema", "pack", "-o", "demo/pack.json"},
                                                   {"rules", "-o", "p.zip"}}) {
        INFO(join(command, " "));
        CHECK(runCli(command).status == 2);
    }
    CHECK(contentsOf("p.zip") == zip);
    CHECK(Files::from("demo") == Files::twoPass());
}

TEST_CASE("nothing lost: stdout is written to, never replaced") {
    const Scratch scratch;
    Files::onePass().saveAs("demo");
    CHECK(runCli({"demo", "-o", "-"}).out == runCli({"demo"}).out);
    CHECK(!fs::exists("-"));
    runShell("echo before > log; $VPFX demo -o /dev/stdout >> log");
    CHECK(contentsOf("log") == "before\n" + runCli({"demo"}).out);
}

TEST_CASE("nothing lost: a safe fix keeps the code beside its fault") {
    const auto fixed = [](const Files& files, std::string_view file) {
        return std::string(
            fixPack(files.archive(), {}, Safety::Safe, sharedWorkspace()).change.after.file(file)->text());
    };
    CHECK(contains(
        fixed(Files::onePass().put("shaders/a.glsl", "\n").declare(tintFile, "#include \"a.glsl\" float x = 2.0;"),
              tintFile),
        "float x = 2.0;"));
    const Files guarded = Files::onePass().edit(tintFile, "#version 150", "#ifdef OLD\n#version 150\n#endif");
    CHECK(contains(fixed(guarded, tintFile), "#ifdef OLD\n#version 150\n#endif"));
    const Files unclosed =
        Files::onePass().put(graphFile, R"({"passes": [{"id": "a", "output": "minecraft:main" {"id": "b"}]})");
    CHECK(fixed(unclosed, graphFile) == unclosed.at(graphFile));
}

TEST_CASE("nothing lost: renaming for case replaces no other file") {
    const Scratch scratch;
    writeFile("A.txt", "a");
    writeFile("A.txt.renaming", "kept");
    renameFile("A.txt", "a.txt");
    CHECK(contentsOf("a.txt") == "a");
    CHECK(contentsOf("A.txt.renaming") == "kept");
    CHECK_THROWS_AS(renameFile("a.txt", "A.txt.renaming"), Failure);
}

TEST_CASE("nothing lost: pack names what the game cannot use, and leave-out frees it from every limit") {
    const Scratch scratch;
    Files::onePass()
        .put("dump/01.png", "x")
        .put("LICENSE_glow.txt", "x")
        .put("art.psd", std::string(2 * megabyte, 'x'))
        .saveAs("demo");
    CHECK(contains(runCli({"pack", "demo"}).err, "use: `art.psd`, `dump/`."));
    writeFile("vpfx-lint.toml", "[limits]\nunpacked-megabytes = 1\n");
    const Outcome tooLarge = runCli({"demo"});
    CHECK(tooLarge.codes() == "Z106");
    CHECK(contains(tooLarge.out, "art.psd"));
    CHECK(contains(tooLarge.out, "leave-out"));
    writeFile("vpfx-lint.toml", "leave-out = ['*.psd', 'dump']\n[limits]\nunpacked-megabytes = 1\n");
    const Outcome packed = runCli({"pack", "demo", "-o", "out.zip"});
    CHECK(packed.status == 0);
    CHECK(!contains(contentsOf("out.zip"), "art.psd"));
}

TEST_CASE("nothing lost: an init that fails leaves nothing in the way of the next") {
    const Scratch scratch;
    writeFile("demo/shaders", "a file where a folder must go");
    CHECK(runCli({"init", "demo"}).status == 2);
    fs::remove("demo/shaders");
    CHECK(runCli({"init", "demo"}).status == 0);
    CHECK(runCli({"render", "demo", "--time", "nan"}).status == 2);
}

} // namespace vpfx::test
