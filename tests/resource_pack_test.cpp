// A resource pack's pack.mcmeta, games, files and effects.
#include "tests/support/resource_packs.hpp"

namespace vpfx::test {

namespace {

Files withPackSection(std::string_view members) {
    return Look().files().put(metaFile, fmt::format(R"({{"pack": {{"description": "A look", {}}}}})", members));
}

Files inEffect(std::string_view from, std::string_view to) {
    return Look().files().edit(effectFile, from, to);
}

std::string helpOfOnly(const Files& files) {
    return onlyFinding(files).help;
}

} // namespace

TEST_CASE("resource packs: each released game in the range is judged, or else the next") {
    const auto gamesOf = [](int first, int last) {
        return join(lintOf(Look().files().put(metaFile, metaOf(first, last))).games, " ");
    };
    CHECK(gamesOf(97, 97) == "26.3");
    CHECK(gamesOf(64, 84) == "1.21.6 1.21.9 1.21.11 26.1");
    CHECK(gamesOf(88, 999) == "26.2 26.3");
    CHECK(gamesOf(77, 80) == "26.1");
    CHECK(gamesOf(100, 100) == "26.4");
    CHECK(join(lintOf(Look().files(), forGame("26.1")).games, " ") == "26.1");
}

TEST_CASE("resource packs: what hides a pack is an error, and what marks it is a warning") {
    CHECK(findingsOf(withPackSection(R"("min_format": [97], "max_format": [97, 1])")).empty());
    CHECK(findingsOf(withPackSection(R"("min_format": 97, "max_format": [97, 0])")) == "M102!");
    CHECK(findingsOf(withPackSection(R"("min_format": 97)")) == "M102!");
    CHECK(findingsOf(withPackSection(R"("min_format": 97, "max_format": 97, "supported_formats": 97)")) == "M102!");
    CHECK(findingsOf(withPackSection(R"("min_format": 97, "max_format": 97, "pack_format": 84)")) == "M102!");
    CHECK(findingsOf(withPackSection(R"("min_format": 95, "max_format": 96)")) == "M102?");
    CHECK(findingsOf(withPackSection(R"("min_format": 97, "max_format": 97 /* new */)")) == "M101");
    CHECK(findingsOf(Look().files().put(metaFile, "\xEF\xBB\xBF" + metaOf(97, 97) + " the end")).empty());
    CHECK(findingsOf(Look().files().put(
              metaFile,
              metaOf(97, 97,
                     R"("overlays": {"entries": [{"directory": "a b", "min_format": 97, "max_format": 97}]})"))) ==
          "M101");
    CHECK(contains(helpOfOnly(Look().files().move(metaFile, "pack.mcmeta.txt")), "Windows may be hiding"));
}

TEST_CASE("resource packs: an overlay serves its own games, and the last wins") {
    const std::string entries =
        R"("overlays": {"entries": [{"directory": "broken", "min_format": 97, "max_format": 97}, {"directory": "new", "min_format": 97, "max_format": 97}]})";
    Files files = Look{.firstFormat = 84, .lastFormat = 88}.files().put(metaFile, metaOf(84, 97, entries));
    CHECK(findingsOf(files) == "M113!26.3");
    files.put(fmt::format("broken/{}", lookFile), "nonsense");
    CHECK(findingsOf(files) == "S103!26.3");
    files.put(fmt::format("new/{}", lookFile), Look().files().at(lookFile));
    CHECK(findingsOf(files).empty());
}

TEST_CASE("resource packs: a mistake that all games and effects share is one error") {
    Files files = Look{.statements = "c *= absent;", .firstFormat = 69}.files();
    files.put("assets/minecraft/post_effect/spider.json", files.at(creeperFile));
    CHECK(findingsOf(files) == "S101");
    CHECK(findingsOf(Look{.firstFormat = 64}.files()) == "M105!1.21.6");
    CHECK(findingsOf(Look{.firstFormat = 64}.files(), forGame("1.21.6")) == "M105");
}

TEST_CASE("resource packs: any fault of the schema refuses the effect, and is one finding") {
    for (const auto& [from, to] : std::to_array<std::pair<std::string_view, std::string_view>>(
             {{R"("swap": {})", R"("swap": {"width": 0})"},
              {R"("swap": {})", R"("swap": {"persistent": "true"})"},
              {R"("swap": {})", R"("swap": {"clear_color": "black"})"},
              {R"("swap": {})", R"("swap": {}, "minecraft:swap": {})"},
              {R"("swap": {})", R"("swap": {},)"},
              {R"("output": "swap")", R"("Output": "swap")"},
              {R"("output": "swap")", R"("output": 'swap')"},
              {"demo:post/look", "demo:post/Look"},
              {R"("target": "minecraft:main")", R"("location": "demo:paper")"},
              {R"("type": "vec4")", R"("type": "mat4")"},
              {R"("uniforms": {})", R"("uniforms": [])"},
              {"]}}]}", "]}}]} x"}})) {
        INFO(to);
        CHECK(findingsOf(inEffect(from, to)) == "M103");
    }
    CHECK(findingsOf(inEffect(R"("swap": {})", R"("swap": {"width": null, "height": 99.7, "_comment": 1})")).empty());
    CHECK(findingsOf(inEffect(R"("swap": {})", R"("swap": {"scale": 0.5})")) == "J103!");
}

TEST_CASE("resource packs: an effect has only its own row of the game's targets") {
    const auto reading = [](std::string_view file, std::string_view target, int format) {
        return findingsOf(Look{.firstFormat = format, .lastFormat = format, .file = file}.files().edit(
            file, "minecraft:main", target));
    };
    CHECK(reading(transparencyFile, "clouds", 84).empty());
    CHECK(reading(creeperFile, "clouds", 84) == "M104");
    CHECK(reading("assets/minecraft/post_effect/entity_outline.json", "entity_outline", 97).empty());
    CHECK(reading(effectFile, "translucent", 97) == "M104");
    CHECK(helpOfOnly(inEffect("minecraft:main", "demo:main")) == "did you mean `minecraft:main`?");
}

TEST_CASE("resource packs: a shader that is missing is an error, unless the game may have it") {
    CHECK(contains(helpOfOnly(inEffect("demo:post/look", "demo:shaders/post/look.fsh")), "write `demo:post/look`"));
    CHECK(contains(helpOfOnly(inEffect("demo:post/look", "post/look")), "assets/demo/shaders/post/look.fsh"));
    CHECK(contains(helpOfOnly(inEffect("core/screenquad", "core/screenqaud")), "minecraft:core/screenquad"));
    CHECK(findingsOf(inEffect("demo:post/look", "core/position_tex")) == "S117?");
    CHECK(findingsOf(Look{.declarations = "#include <minecraft:global.glsl>"}.files()) == "M105");
    CHECK(findingsOf(Look{.declarations = "#if 0\n#include <demo:absent.glsl>\n#endif"}.files()).empty());
    CHECK(findingsOf(Look{.statements = "c *= sampleSomehow(1.0);",
                          .declarations = "#include <minecraft:texture_sampling.glsl>"}
                         .files()) == "S117?");
    CHECK(findingsOf(Look{.declarations = "#include <minecraft:fog.glsl>"}.files()) == "S108");
}

TEST_CASE("resource packs: only older games load a shader that no effect uses") {
    const auto withSpare = [](int format, std::string_view text) {
        return findingsOf(
            Look{.firstFormat = format, .lastFormat = format}.files().put("assets/demo/shaders/spare.fsh", text));
    };
    CHECK(withSpare(84, "") == "S111");
    CHECK(withSpare(84, "#moj_import <demo:absent.glsl>\n") == "M105");
    CHECK(withSpare(84, "nonsense").empty());
    CHECK(withSpare(97, "").empty());
}

TEST_CASE("resource packs: an effect that never runs is a warning, whatever else is wrong with it") {
    const Look dormant{.statements = "c *= absent;", .firstFormat = 84, .lastFormat = 84, .file = effectFile};
    CHECK(findingsOf(dormant.files()) == "M111! S101!");
    Files both = Look{.firstFormat = 84, .file = transparencyFile}.files();
    CHECK(findingsOf(both) == "M111!26.3");
    CHECK(findingsOf(both.put(effectFile, both.at(transparencyFile))).empty());
    Files many = Look{.firstFormat = 84, .file = "assets/demo/post_effect/a.json"}.files();
    CHECK(findingsOf(many.put("assets/demo/post_effect/b.json", "{}")) == "M111!26.1,26.2");
    CHECK(findingsOf(Look{.file = "assets/demo/post_effect/My Look.json"}.files()) == "M111!");
}

TEST_CASE("resource packs: a target is written before it is read, or keeps or is given a colour") {
    const auto withPast = [](std::string_view members) {
        const Look look{.statements = "c += texture(PastSampler, texCoord).rgb;",
                        .declarations = "uniform sampler2D PastSampler;",
                        .moreInputs = R"({"sampler_name": "Past", "target": "past"})"};
        return findingsOf(
            look.files().edit(effectFile, R"("swap": {})", fmt::format(R"("swap": {{}}, "past": {{{}}})", members)),
            deeply());
    };
    CHECK(withPast("") == "M110!");
    CHECK(withPast(R"("persistent": true)").empty());
    CHECK(withPast(R"("clear_color": 0)").empty());
    CHECK(withPast(R"("clear_color": [255, 0, 0, 1])") == "G113!");
    CHECK(findingsOf(inEffect(R"("output": "main")", R"("output": "other")")
                         .edit(effectFile, R"("swap": {})", R"("swap": {}, "other": {})")) == "G105!");
}

TEST_CASE("resource packs: files as people save them give the same findings") {
    Files files = Files::from(fixture("valid/resource_dream")).withLineEnds("\r\n");
    CHECK(findingsOf(files.prefix(effectFile, utf8Bom).prefix(metaFile, utf8Bom)).empty());
    CHECK(contains(onlyFinding(Look().files().prefix(lookFile, utf8Bom)).message, "byte order mark"));
}

} // namespace vpfx::test
