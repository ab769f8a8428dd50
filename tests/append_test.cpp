// `import --append`.
#include "cli/preview/dropped_effect.hpp"
#include "core/text/failure.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/twins.hpp"

namespace vpfx::test {

namespace {

const Files dimmingToy = Files().put(
    "Dim Glow.glsl",
    "// by the vpfx-lint project\n// License: MIT\n"
    "void mainImage(out vec4 c, in vec2 p) { c = texelFetch(iChannel0, ivec2(p), 0); c.rgb *= 0.8 * c.a; }\n");

/// Saves both, and adds `source` in the second to the first, which is the folder `pack`.
Outcome appendTo(const Files& pack, const Files& added, const std::string& source) {
    fs::remove_all("pack");
    fs::remove_all("foreign");
    pack.saveAs("pack");
    added.saveAs("foreign");
    return runCli({"import", "foreign/" + source, "pack", "--append", "--no-deep"});
}

void checkAppendsAs(const Files& pack, const Files& added, const std::string& source, const Files& expected) {
    const Outcome outcome = appendTo(pack, added, source);
    INFO(outcome.out << outcome.err);
    REQUIRE(outcome.status == 0);
    CHECK(runCli({"pack/", "--fail-on", "warning"}).status == 0);
    checkDrawsAs("pack", expected);
}

} // namespace

TEST_CASE("append: the new effect sees the old one's picture, and a setting switches it off") {
    const Scratch scratch;
    const Files pack = twin("c = 1.0 - c;").withLineEnds("\r\n");
    checkAppendsAs(pack, dimmingToy, "Dim Glow.glsl", twin("c = 0.8 * (1.0 - c);"));
    checkDrawsAs("pack", pack, {"--set", "USE_DIM_GLOW=off"});
    const Files longer = Files::from("pack");
    for (const std::string_view file : {tintFile, vertexFile})
        CHECK(longer.at(file) == pack.at(file));
    CHECK(longer.at(manifestFile) ==
          replaceAll(pack.at(manifestFile), R"("custom_targets": false)", R"("custom_targets": true)"));
    CHECK(!contains(replaceAll(longer.at(graphFile), "\r\n", ""), "\n"));
    CHECK(!contains(longer.at(graphFile), "opaque"));
    CHECK(contains(longer.at("shaders/dim_glow/switch.fsh"), "Credit: the vpfx-lint project"));

    REQUIRE(runCli({"import", "foreign/Dim Glow.glsl", "pack", "--append", "--no-deep"}).status == 0);
    checkDrawsAs("pack", twin("c = 0.64 * (1.0 - c);"));
    checkDrawsAs("pack", twin("c = 0.8 * (1.0 - c);"), {"--set", "USE_DIM_GLOW_2=off"});
}

TEST_CASE("append: each sees what the screen would show, whatever its alpha and its discarded pixels") {
    const Scratch scratch;
    checkAppendsAs(twin("c = c.bgr;").edit(tintFile, "vec4(c, 1.0)", "vec4(c, 0.25)"), dimmingToy, "Dim Glow.glsl",
                   twin("c = 0.8 * c.bgr;"));
    checkAppendsAs(twin("if (uv.x > 0.5) discard;\nc = 1.0 - c;"), twin("if (uv.y > 0.5) discard;\nc *= 0.5;"), ".",
                   twin("if (uv.x <= 0.5) c = 1.0 - c;\nif (uv.y <= 0.5) c *= 0.5;"));
}

TEST_CASE("append: a pack's passes, targets, textures, includes and settings are kept apart from their namesakes") {
    const Scratch scratch;
    Files pack = Files::twoPass();
    pack.declare(tintFile, "//#define DARK // [on off]\nconst float r = 0.9; // [0.5 0.9]")
        .edit(tintFile, "warmth, 1.0);", "warmth, 1.0);\n#ifdef DARK\nresult.r *= r;\n#endif");
    const Outcome outcome =
        appendTo(pack, Files(pack).edit(finishFile, "lib/tone", "shaders/lib/tone").put("LICENSE", "Free for all."),
                 "pack.json");
    REQUIRE(outcome.status == 0);
    CHECK(contains(outcome.err, "the effect's is now `DARK_2`"));
    CHECK(runCli({"pack/", "--fail-on", "warning"}).status == 0);
    const Files longer = Files::from("pack");
    CHECK(contains(longer.at("shaders/demo/tint.fsh"), "#ifdef DARK_2\nresult.r *= r_2;"));
    CHECK(contains(longer.at("shaders/demo/finish.fsh"), "shaders/demo/lib/tone.glsl"));
    CHECK(longer.at("textures/demo/grain.png") == pack.at("textures/grain.png"));
    CHECK(longer.at("LICENSE_demo.txt") == "Free for all.");

    pack.saveAs("once");
    REQUIRE(runCli({"render", "once", "--device", "builtin", "--size", "72x40", "--output", "once.png"}).status == 0);
    const Image twice = drawn("once", {"--input", "once.png", "--set", "DARK=on"});
    CHECK(largestDistance(drawn("pack", {"--set", "DARK_2=on"}), twice) <= 1);
}

TEST_CASE("append: a licence that differs is said") {
    const Scratch scratch;
    const auto licensed = [](std::string_view licence) {
        return twin("c *= 0.5;")
            .edit(manifestFile, R"("capabilities")",
                  fmt::format(R"("metadata": {{"license": "{}"}}, "capabilities")", licence));
    };
    CHECK(contains(appendTo(licensed("CC0"), dimmingToy, "Dim Glow.glsl").err,
                   "the effect's licence is `MIT`, and the pack's is `CC0`"));
    CHECK(!contains(appendTo(licensed("MIT"), dimmingToy, "Dim Glow.glsl").err, "licence"));
}

TEST_CASE("append: what cannot be added changes nothing") {
    const Scratch scratch;
    const auto checkRefused = [](const Files& pack, const Files& added, const std::string& source,
                                 std::string_view words) {
        const Outcome outcome = appendTo(pack, added, source);
        INFO(outcome.err);
        CHECK(outcome.status == 2);
        CHECK(contains(outcome.err, words));
        CHECK(Files::from("pack") == pack);
    };
    checkRefused(twin(""), Files(dimmingToy).edit("Dim Glow.glsl", "0.8", "unknown"), "Dim Glow.glsl", "--keep-errors");
    checkRefused(twin("c = unknown;"), dimmingToy, "Dim Glow.glsl", "the pack has errors");
    checkRefused(twin(""), twin("c = unknown;"), ".", "the pack to add has errors");
    checkRefused(twin(""), dimmingToy, "absent.glsl", "there is no");
    CHECK(contains(runCli({"import", "foreign/Dim Glow.glsl", "elsewhere", "--append"}).err, "leave out --append"));
    CHECK(!fs::exists("elsewhere"));
    CHECK(contains(runCli({"import", "foreign/Dim Glow.glsl", "pack"}).err, "add --append"));
}

TEST_CASE("append: the page's files are taken only if they are whole, and stay in their folder") {
    using namespace std::string_view_literals;
    CHECK(preview::droppedFilesIn("a/b\0003\0x\0yc\0000\0"sv) ==
          FolderFiles{{"a/b", std::string("x\0y"sv)}, {"c", ""}});
    for (const std::string_view body :
         {"a\0009\0x"sv, "a"sv, "a\0x\0"sv, "../a\0000\0"sv, "/a\0000\0"sv, "C:a\0000\0"sv})
        CHECK_THROWS_AS(preview::droppedFilesIn(body), Failure);
}

} // namespace vpfx::test
