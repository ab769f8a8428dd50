// The commands on a resource pack.
#include "core/analysis/discovery.hpp"
#include "core/analysis/disk_watch.hpp"
#include "core/analysis/gate.hpp"
#include "core/analysis/shipping.hpp"
#include "tests/support/resource_packs.hpp"

namespace vpfx::test {

namespace {

constexpr std::string_view modelFile = "assets/demo/models/item/sword.json";

Files withTwoEffects() {
    Files files = Look().files();
    return files.put("assets/demo/post_effect/other.json", files.at(effectFile));
}

} // namespace

TEST_CASE("resource commands: init starts a pack that passes, and says how to play it") {
    const Scratch scratch;
    REQUIRE(runCli({"init", "My Look", "--template", "minecraft"}).status == 0);
    const Outcome linted = runCli({"My Look", "--format", "json"});
    CHECK(Json(linted.out)["packs/0/diagnostics"].children.empty());
    CHECK(Json(linted.out)["packs/0/kind"].text == "minecraft");
    CHECK(Json(linted.out)["packs/0/loader/accepts"].is(json::Type::Null));
    const Outcome packed = runCli({"pack", "My Look"});
    CHECK(contains(packed.err, "resourcepacks"));
    CHECK(runCli({"My Look.zip"}).status == 0);
    CHECK(runCli({"init", "My Look", "--template", "minecraft"}).status == 2);

    Files().put(metaFile, metaOf(97, 98)).saveAs("textures");
    CHECK(runCli({"init", "textures", "--template", "minecraft"}).status == 0);
    CHECK(contentsOf("textures/pack.mcmeta") == metaOf(97, 98));
}

TEST_CASE("resource commands: drawing needs --effect only where the game can run several") {
    const Scratch scratch;
    withTwoEffects().saveAs("pack");
    const Words render{"render", "pack", "--device", "builtin", "--size", "16x9"};
    const auto renderWith = [&](std::string effect) {
        Words arguments = render;
        arguments.insert(arguments.end(), {"--effect", std::move(effect)});
        return runCli(arguments);
    };
    const Outcome undecided = runCli(render);
    CHECK(undecided.status == 2);
    CHECK(contains(undecided.err, "minecraft:end_of_frame, demo:other"));
    CHECK(renderWith("other").status == 0);
    CHECK(contains(renderWith("demo:othre").err, "did you mean `demo:other`"));
    CHECK(contains(runCli({"graph", "pack"}).out, "demo:other, in Minecraft 26.3"));
    CHECK(contains(runCli({"graph", "pack", "--effect", "demo:other"}).out, "\n1. demo:post/"));
    CHECK(runCli({"./pack", "--game", "27"}).status == 2);
}

TEST_CASE("resource commands: the preview names another game only if that one runs the effect") {
    const auto refusalOf = [](const Look& look) {
        return whyNotDrawn(*sharedWorkspace().analyse(look.files().archive(), {}), DeviceKind::Processor);
    };
    CHECK(contains(refusalOf({.declarations = "#moj_import <minecraft:globals.glsl>", .firstFormat = 88}),
                   "and none in 26.2. To see that game, write `game = \"26.2\"`"));
    CHECK(contains(refusalOf({.statements = "c *= nope;", .firstFormat = 88}),
                   "it has errors in Minecraft 26.3. Mend S101"));
}

TEST_CASE("resource commands: trace follows the author's pass, and preprocess gives the game's text") {
    const Scratch scratch;
    Look{.statements = "c *= GameTime;", .declarations = "#include <minecraft:globals.glsl>"}.files().saveAs("pack");
    CHECK(contains(runCli({"trace", "pack", "--pixel", "5,5"}).out, "c *= GameTime;"));
    CHECK(runCli({"trace", "pack", "--pixel", "5,5", "--pass", "2"}).status == 0);
    CHECK(contains(runCli({"preprocess", "pack", "demo:post/look"}).out, "int UseRgss;"));
    CHECK(contains(runCli({"explain", "GameTime"}).out, "20 minutes"));
}

TEST_CASE("resource commands: a pass's value is a setting, which a variant ships") {
    const Scratch scratch;
    sampleResourcePack().put(configFileName, "[variants.soft]\nStrength = 0.25\n").saveAs("pack");
    CHECK(contains(runCli({"settings", "pack"}).out, "Tint.y"));
    CHECK(Json(runCli({"settings", "pack", "--format", "json"}).out)["values/0/name"].text == "Strength");
    REQUIRE(runCli({"pack", "pack", "--variant", "soft"}).status == 0);
    const Archive shipped = readZip("pack_soft.zip", {});
    CHECK(contains(shipped.file(effectFile)->text(), R"("value": 0.25)"));
    CHECK(contains(shipped.file(metaFile)->text(), "(soft)"));
    CHECK(runCli({"./pack", "--set", "Strength=strong"}).status == 2);
}

TEST_CASE("resource commands: other files are not read, not fixed and not watched, and are all shipped") {
    const Scratch scratch;
    const std::string broken = "{,";
    Look()
        .files()
        .edit(effectFile, "]}}]}", "]}}],}")
        .put(modelFile, broken)
        .put("assets/demo/sounds/song.ogg", std::string(3 * megabyte, 'x'))
        .put(configFileName, "[limits]\nentries = 4\nunpacked-megabytes = 1\n")
        .saveAs("pack");
    CHECK(runCli({"pack", "pack"}).status == 1);
    CHECK(runCli({"--fix", "pack"}).status == 0);
    REQUIRE(runCli({"pack", "pack"}).status == 0);
    CHECK(readZip("pack.zip", {}).entries.size() == 5);
    CHECK(readZip("pack.zip", {}).file(modelFile)->text() == broken);
    CHECK(readPackZip("pack.zip", {}).entries.size() == 3);

    const AnalysisPointer ofZip = sharedWorkspace().analyse(readPackZip("pack.zip", {}), deeply());
    writeFile("again.zip", shipmentOf(ofZip, Shipped::AsAnalysed, sharedWorkspace(), {}).zips.at(0).bytes);
    CHECK(filesOf(readZip("again.zip", {})) == filesOf(readZip("pack.zip", {})));

    DiskWatch watch;
    watch.add("pack");
    writeFile("pack" / toPath(modelFile), "{}");
    CHECK(!watch.changed({}));
    writeFile("pack" / toPath(lookFile), "edited");
    CHECK(watch.changed({}));
}

TEST_CASE("resource commands: a pack that one of its games could not run is not shipped") {
    const Scratch scratch;
    Look{.firstFormat = 84, .lastFormat = 84}.files().put(metaFile, metaOf(84, 97)).saveAs("pack");
    CHECK(runCli({"./pack"}).status == 0);
    const Outcome refused = runCli({"pack", "pack"});
    CHECK(refused.status == 1);
    CHECK(contains(refused.err, "claim only the other games"));
    CHECK(runCli({"./pack", "--game", "26.3"}).status == 1);
}

TEST_CASE("resource commands: a search finds packs with effects, and a dropped one is imported only if it is too old") {
    const Scratch scratch;
    Look().files().saveAs("all/new");
    Look().files().edit(effectFile, R"("uniforms": {})", R"("uniforms": [])").saveAs("all/old");
    Files().put(metaFile, metaOf(97, 97)).put(modelFile, "{}").saveAs("all/textures");
    CHECK(findPacks({"all"}).size() == 2);
    CHECK(!foreignEffectAt("all/new"));
    CHECK(foreignEffectAt("all/old"));
}

TEST_CASE("resource commands: the importer takes the game's own shaders too") {
    const Scratch scratch;
    Files::from(fixture("valid/resource_dream")).saveAs("dream");
    REQUIRE(runCli({"import", "dream", "made"}).status < 2);
    for (const char* pack : {"dream", "made"})
        REQUIRE(
            runCli({"render", pack, "--device", "builtin", "--size", "96x54", "--output", fmt::format("{}.png", pack)})
                .status == 0);
    CHECK(largestDistance(pictureIn("dream.png"), pictureIn("made.png")) <= 2);
}

} // namespace vpfx::test
