#include "tests/support/packs.hpp"
#include "tests/support/program.hpp"

#include <thread>

namespace vpfx::test {

TEST_CASE("analysis: unsaved text lies over the disk, and an earlier analysis stays as it was") {
    const Scratch scratch;
    Files::onePass().saveAs("demo");
    Workspace workspace(rules::builtinRules(), VPFX_PROGRAM);
    const PackLocation pack = findPacks({"demo"}).front();
    const fs::path shader = fs::absolute("demo") / tintFile;
    workspace.overlay(shader, Files::onePass().state(tintFile, "nope = 1;").at(tintFile));
    const AnalysisPointer unsaved = workspace.analyse(pack);
    workspace.overlay(shader, std::nullopt);
    CHECK(codesOf(workspace.analyse(pack)->report()).empty());
    CHECK(codesOf(unsaved->report()) == "S101");
}

TEST_CASE("analysis: cancelled work ends, and the workspace goes on") {
    const Cancel cancel;
    cancel.request();
    CHECK_THROWS_AS(sharedWorkspace().analyse(Files::twoPass().archive(), {}, cancel), Cancelled);
    CHECK(codesOf(lintOf(Files::twoPass())).empty());
}

TEST_CASE("service: threads share a workspace and an analysis") {
    const Archive files = Files::twoPass().state(tintFile, "nope = 1;").archive();
    const AnalysisPointer shared = sharedWorkspace().analyse(files, {});
    std::array<std::string, 4> codes;
    std::vector<std::thread> threads;
    threads.reserve(codes.size());
    for (std::string& found : codes)
        threads.emplace_back(
            [&] { found = codesOf(shared->report()) + codesOf(sharedWorkspace().analyse(files, {})->report()); });
    for (std::thread& thread : threads)
        thread.join();
    CHECK(join(codes, "") == join(Words(8, "S101"), ""));
}

TEST_CASE("analysis: a missing comma in the graph does not hide a shader's error") {
    const PackReport report =
        lintOf(Files::onePass().edit(graphFile, "\"In\",", "\"In\"").state(tintFile, "nope = 1;"));
    CHECK(report.diagnostics.size() == 2);
    CHECK(report.diagnostics.back().code == "S101");
    CHECK(report.accepts == false);
}

TEST_CASE("analysis: a pass with hundreds of inputs is still linked") {
    std::string inputs;
    for (int at = 0; at < 300; ++at)
        inputs += fmt::format(R"({{"sampler_name": "A{}", "target": "minecraft:scene_color"}},)", at);
    const Files files = Files::onePass()
                            .edit(graphFile, "\"inputs\": [", "\"inputs\": [" + inputs)
                            .declare(tintFile, "uniform sampler2D NoSampler;");
    CHECK(contains(codesOf(lintOf(files)), "S104"));
    CHECK(!sharedWorkspace().analyse(files.archive(), {})->facts.linked());
}

} // namespace vpfx::test
