#include "core/system/folders.hpp"
#include "core/text/failure.hpp"
#include "tests/support/program.hpp"

#include <thread>

namespace vpfx::test {

namespace {

/// Every file and folder under it, hidden ones too.
std::set<std::string> allUnder(const fs::path& folder) {
    std::set<std::string> found;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(folder))
        found.insert(toText(item.path().lexically_relative(folder)));
    return found;
}

FolderFiles manyFiles(const std::string& stem) {
    FolderFiles files{{"first", stem}};
    for (int number = 0; number < 100; ++number)
        files[fmt::format("parts/{}{}", stem, number)] = stem;
    return files;
}

} // namespace

TEST_CASE("folders: new files are all written or none, in a new folder or in one that is there") {
    const Scratch scratch;
    const std::string folder = GENERATE("there", "new/deeper/");
    writeFile("there/mine", "mine");
    const std::set<std::string> before = allUnder(".");
    CHECK_THROWS_AS(writeNewFiles(folder, {{"first", ""}, {"a/b", ""}, {"z/" + std::string(300, 'z'), ""}}, "first"),
                    Failure);
    CHECK(allUnder(".") == before);
    writeNewFiles(folder, {{"first", "1"}, {"a/b", "2"}}, "first");
    CHECK(contentsOf(fs::path(folder) / "a/b") == "2");
    CHECK(!anyOf(allUnder("."), [](const std::string& name) { return contains(name, ".tmp"); }));
}

TEST_CASE("folders: of two writers at once, one writes all and the other nothing") {
    const Scratch scratch;
    const bool isThere = GENERATE(false, true);
    for (int round = 0; round < 10; ++round) {
        fs::remove_all("place");
        fs::create_directories(isThere ? "place/pack" : "place");
        std::atomic<int> written{0};
        const auto write = [&](const std::string& stem) {
            try {
                writeNewFiles("place/pack", manyFiles(stem), "first");
                ++written;
            } catch (const Failure&) {
                return;
            }
        };
        std::thread other(write, "a");
        write("b");
        other.join();
        REQUIRE(written == 1);
        CHECK(allUnder("place").size() == 103);
        CHECK(isFile("place/pack/parts/" + contentsOf("place/pack/first") + "99"));
    }
}

TEST_CASE("folders: no command writes through a link that leads out of its folder") {
    const Scratch scratch;
    Files::onePass().put("vpfx-lint.toml", "[variants.low]\n").saveAs("demo");
    writeFile("toy.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(p.x); }");
    writeFile("elsewhere/note", "mine");
    const auto [command, link, target] = GENERATE(table<Words, std::string, std::string>(
        {{{"init", "out"}, "shaders", "../elsewhere"},
         {{"import", "toy.glsl", "out", "--no-deep"}, "post_effect", "../elsewhere/absent"},
         {{"render", "demo", "--device", "builtin", "--size", "8x8", "--dump", "out"},
          "01-tint.png",
          "../elsewhere/note"},
         {{"pack", "demo", "--variant", "all", "--output", "out"}, "demo_low-1.0.0.zip", "../elsewhere/note"}}));
    fs::create_directory("out");
    fs::create_symlink(target, "out/" + link);
    const Outcome outcome = runCli(command);
    CHECK(outcome.status == 2);
    CHECK(contains(outcome.err, "out/" + link + " is a link that leads out"));
    CHECK(allUnder("out").size() == 1);
    CHECK(allUnder("elsewhere").size() == 1);
    CHECK(contentsOf("elsewhere/note") == "mine");
}

TEST_CASE("folders: files that replace others do so only if all can") {
    const Scratch scratch;
    writeFile("out/a", "old");
    writeFile("out/b", "old");
    fs::permissions("out/b", fs::perms::owner_read);
    CHECK_THROWS_AS(writeFiles("out", {{"a", "new"}, {"b", "new"}}), Failure);
    CHECK(contentsOf("out/a") == "old");
    CHECK(allUnder("out").size() == 2);
}

TEST_CASE("folders: a signal that comes while a pack is written leaves it whole") {
    const Scratch scratch;
    std::string includes;
    Files foreign;
    for (int part = 0; part < 300; ++part) {
        includes += fmt::format("#include \"part{}.glsl\"\n", part);
        foreign.put(fmt::format("part{}.glsl", part), fmt::format("const float part{} = 0.5;\n", part));
    }
    foreign.put("toy.glsl", includes + "void mainImage(out vec4 c, vec2 p) { c = vec4(part0); }").saveAs("foreign");
    runShell("mkdir pack; $VPFX import foreign/toy.glsl pack --no-deep & "
             "until [ -e pack/pack.json ] || ! kill -0 $!; do :; done; kill -TERM $!; wait");
    CHECK(allUnder("pack/shaders").size() == 302);
}

} // namespace vpfx::test
