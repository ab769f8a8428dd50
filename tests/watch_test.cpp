#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

/// Makes each save when the watcher is idle, and stops after the last. Gives the watcher's line for each run.
Words watchThrough(const Words& arguments, const std::vector<std::function<void()>>& saves) {
    std::size_t next = 0;
    const Outcome outcome = runCli(arguments, [&](cli::Console& console) {
        console.keepWatching = [&] {
            if (next < saves.size())
                saves[next]();
            return next++ < saves.size();
        };
    });
    Words lines;
    for (const std::string_view line : split(outcome.err, '\n'))
        if (contains(line, "generation"))
            lines.emplace_back(line.substr(0, line.find(" in ")));
    return lines;
}

std::function<void()> saving(const std::string& text) {
    return [text] { writeFile("demo/shaders/tint.fsh", text); }; // by rename, as many editors do
}

} // namespace

TEST_CASE("watch: only what changed is compiled and only successes count") {
    const Scratch scratch;
    Files::twoPass().saveAs("demo");
    const std::string shader = Files::twoPass().at(tintFile);
    const Words lines =
        watchThrough({"--watch", "demo"}, {saving(replaceAll(shader, "0.9", "0.8")), saving(shader.substr(0, 90)),
                                           [] { fs::remove("demo/shaders/tint.fsh"); }, saving(shader),
                                           [] { writeFile("demo/vpfx-lint.toml", "ignore = ["); },
                                           [] { fs::remove("demo/vpfx-lint.toml"); }});
    CHECK(lines == Words{"generation 1: compiled 3 shaders", "generation 2: compiled 1 shader",
                         "failed, still at generation 2: compiled 1 shader",
                         "failed, still at generation 2: compiled 1 shader", // to try the fix, which adds one
                         "generation 3: compiled 0 shaders", "failed, still at generation 3: compiled 0 shaders",
                         "generation 4: compiled 0 shaders"});
}

#if VPFX_RENDER
TEST_CASE("watch: a failed edit keeps the last good picture") {
    const Scratch scratch;
    Files::onePass().saveAs("demo");
    const std::string shader = Files::onePass().at(tintFile);
    Words pictures;
    const auto lookThen = [&](const std::function<void()>& save) {
        return [&pictures, save] {
            pictures.push_back(contentsOf("demo/out.png"));
            save();
        };
    };
    const Words lines = watchThrough(
        {"render", "demo", "--watch", "--size", "64x36", "--device", "lavapipe", "--output", "demo/out.png"},
        {lookThen(saving("#version 150\nvoid main(")), lookThen(saving(replaceAll(shader, "0.9", "0.1")))});
    CHECK(lines.size() == 3); // writing the picture into the pack did not start another run
    CHECK(pictures.at(1) == pictures.at(0));
    CHECK(contentsOf("demo/out.png") != pictures.at(0));
}
#endif

} // namespace vpfx::test
