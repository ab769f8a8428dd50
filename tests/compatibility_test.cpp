// The folders fixtures/version_* hold files that those versions read or wrote. They must never be changed.
#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

/// Every field of the old report is still there, with its value.
void checkStillHolds(const json::Node& old, const json::Node* now) {
    INFO(old.key);
    REQUIRE(now);
    if (old.key == "fix" && old.is(json::Type::Null)) // a finding may gain one
        return;
    REQUIRE(now->type == old.type);
    const bool mayChange = old.key == "message" || old.key == "help" || old.key == "in_game" || old.key == "gpu_ms";
    if (!mayChange && old.children.empty())
        CHECK(now->raw() == old.raw());
    for (std::size_t at = 0; at < old.children.size(); ++at) {
        const json::Node* element = at < now->children.size() ? &now->children[at] : nullptr;
        checkStillHolds(old.children[at], old.is(json::Type::Object) ? now->find(old.children[at].key) : element);
    }
}

} // namespace

TEST_CASE("compatibility: each version's config gives that version's report") {
    const Scratch scratch;
    Files::from(fixture(GENERATE("version_1", "version_1_1", "version_1_2"))).saveAs(".");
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

TEST_CASE("compatibility: version 1.1's trace, scenes and pictures from the built-in device still match") {
    const Scratch scratch;
    Files::from(fixture("version_1_1")).saveAs(".");
    const Json old(contentsOf("trace.json"));
    const Json now(runCli({"trace", "pack_with_faults", "--pixel", "3,4", "--format", "json"}).out);
    for (const char* field : {"schema_version", "size", "stored", "lines", "first_undefined"})
        checkStillHolds(old[field], &now[field]);
    for (const std::string scene : {"dawn", "sky", "far", "scene.toml"}) {
        const Outcome outcome =
            runCli({"render", toText(fixture("valid/two_pass")), "--no-config", "--device", "builtin", "--scene", scene,
                    "--expect", toText(toPath(scene).replace_extension(".png")), "--tolerance", "0"});
        INFO(scene << outcome.out << outcome.err);
        CHECK(outcome.status == 0);
    }
}

TEST_CASE("compatibility: version 1.2's settings and estimate still match") {
    const Scratch scratch;
    Files::from(fixture("version_1_2")).saveAs(".");
    const Json oldSettings(contentsOf("settings.json"));
    const Json settings(runCli({"settings", "pack_with_faults", "--format", "json"}).out);
    for (const char* field : {"settings", "variants"})
        checkStillHolds(oldSettings[field], &settings[field]);

    const Json oldReport(contentsOf("render.json"));
    const Json report(runCli({"render", "pack_with_faults", "--device", "builtin", "--size", "64x36", "--output",
                              "out.png", "--format", "json"})
                          .out);
    checkStillHolds(oldReport["packs"], &report["packs"]);
}

TEST_CASE("compatibility: version 1.2's scenes and variant still draw the same") {
    const Scratch scratch;
    Files::from(fixture("version_1_2")).saveAs(".");
    for (const std::string scene : {"hd", "tall"}) {
        const Outcome outcome =
            runCli({"render", toText(fixture("valid/two_pass")), "--no-config", "--device", "builtin", "--scene", scene,
                    "--size", "64x36", "--expect", scene + ".png", "--tolerance", "0"});
        INFO(scene << outcome.out << outcome.err);
        CHECK(outcome.status == 0);
    }
    const Outcome variant = runCli({"render", "pack_with_faults", "--device", "builtin", "--variant", "low", "--expect",
                                    "low.png", "--tolerance", "0"});
    INFO(variant.out << variant.err);
    CHECK(variant.status == 0);
}

} // namespace vpfx::test
