// fixtures/version_1 holds files that version 1.0 read or wrote. They must never be changed.
#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

/// Every field of the old report is still there, with its value.
void checkStillHolds(const json::Node& old, const json::Node* now) {
    INFO(old.key);
    REQUIRE(now);
    REQUIRE(now->type == old.type);
    if (old.key != "message" && old.key != "help" && old.key != "in_game" && old.children.empty())
        CHECK(now->raw() == old.raw());
    for (std::size_t at = 0; at < old.children.size(); ++at)
        checkStillHolds(old.children[at], old.is(json::Type::Object)  ? now->find(old.children[at].key)
                                          : at < now->children.size() ? &now->children[at]
                                                                      : nullptr);
}

} // namespace

TEST_CASE("compatibility: version 1's config gives version 1's report") {
    const Scratch scratch;
    Files::from(fixture("version_1")).saveAs(".");
    const Json old(contentsOf("report.json"));
    const Json now(runCli({"pack_with_faults", "--format", "json"}).out);
    checkStillHolds(old["packs"], &now["packs"]);
    CHECK(old["schema_version"].number == now["schema_version"].number);
}

TEST_CASE("compatibility: version 1's reference pictures and scene file still match") {
    const Scratch scratch;
    Files::from(fixture("version_1")).saveAs(".");
    for (const std::string& device : devices) {
        for (const std::string scene : {"noon", "sunset", "night", "rain", "cave", "torch", "scene.toml"}) {
            const Outcome outcome =
                runCli({"render", toText(fixture("valid/two_pass")), "--no-config", "--device", device, "--scene",
                        scene, "--expect", toText(toPath(scene).replace_extension(".png")), "--tolerance",
                        device == "builtin" ? "3" : "2"});
            INFO(device << scene << outcome.out << outcome.err);
            CHECK(outcome.status == 0);
        }
    }
}

} // namespace vpfx::test
