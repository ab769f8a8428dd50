#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

namespace vpfx::test {

namespace {

Words packsFound(Words paths) {
    paths.insert(paths.end(), {"--format", "json"});
    const Json report(runCli(paths).out);
    Words found;
    for (const json::Node& pack : report["packs"].children)
        found.push_back(pack.find("path")->text);
    return found;
}

} // namespace

TEST_CASE("discovery: a search finds packs and passes over what is plainly something else") {
    const Scratch scratch;
    Files::onePass().saveAs("a/\u5149\u5F71 \u5305");
    Files::onePass().put(manifestFile, "broken").saveAs("b");
    Files::onePass().saveAs(".hidden/c");
    writeFile("d.zip", zipOf(Files::onePass()));
    writeFile("cut.zip", zipOf(Files::onePass()).substr(0, 500));
    writeFile("photos.zip", zipOf(Files().put("cat.jpg", "")));
    writeFile("iris.zip", zipOf(Files().put("shaders/final.fsh", "")));
    writeFile("modpack.zip", zipOf(Files().put("pack.json", R"({"mods": []})")));
    writeFile("other/pack.json", R"({"mods": []})");
    CHECK(packsFound({}) == Words{"a/\u5149\u5F71 \u5305", "b", "cut.zip", "d.zip"});
    CHECK(runCli({"photos.zip"}).codes() == "F001");
}

TEST_CASE("discovery: a file or folder inside a pack stands for it once") {
    const Scratch scratch;
    Files::twoPass().saveAs("demo");
    CHECK(packsFound({"demo/shaders/tint.fsh", "demo/pack.json", "demo/shaders/lib", "demo/"}) == Words{"demo"});
    fs::current_path("demo/shaders");
    CHECK(packsFound({}) == Words{".."});
}

TEST_CASE("discovery: a folder may be called like a command") {
    const Scratch scratch;
    Files::onePass().saveAs("pack");
    Files::onePass().saveAs("other");
    CHECK(packsFound({"pack"}) == Words{"pack"});
    CHECK(packsFound({"--fix", "pack", "other"}) == Words{"pack", "other"});
    CHECK(runCli({"pack", "pack"}).status == 0);
    CHECK(fs::exists("demo-1.0.0.zip"));
}

TEST_CASE("discovery: nothing to lint is status 2 with advice") {
    const Scratch scratch;
    CHECK(contains(runCli({}).err, "no pack was found"));
    CHECK(runCli({}).status == 2);
    writeFile("notes.txt", "");
    CHECK(contains(runCli({"notes.txt"}).err, "not inside a pack"));
    CHECK(contains(runCli({"rendre"}).err, "did you mean `render`?"));
}

TEST_CASE("discovery: a folder is judged as its zip would be") {
    const Scratch scratch;
    Files::twoPass().put("shaders/.draft.fsh", "").put(".git/HEAD", "").put("shaders/tint.fsh~", "").saveAs("demo");
    CHECK(runCli({"demo"}).codes().empty());
    fs::rename("demo/shaders/tint.fsh", "demo/tint.txt");
    fs::create_symlink("../tint.txt", "demo/shaders/tint.fsh");
    CHECK(runCli({"demo"}).codes().empty());
    fs::remove("demo/shaders/tint.fsh");
    fs::rename("demo/tint.txt", "outside.fsh");
    fs::create_symlink("../../outside.fsh", "demo/shaders/tint.fsh");
    const Outcome outside = runCli({"demo"});
    CHECK(outside.codes() == "S002");
    CHECK(contains(outside.out, "leads out of the pack"));
}

} // namespace vpfx::test
