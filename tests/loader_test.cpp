#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

namespace vpfx::test {

namespace {

Files fiveMistakes() {
    return Files::twoPass()
        .edit(manifestFile, R"("version": "1.0.0")", R"("version": 1)")
        .edit(graphFile, R"("scale": 0.5)", R"("scale": 5)")
        .edit(graphFile, "minecraft:scene_color", "minecraft:scene_colour")
        .edit(tintFile, "1.0, warmth", "1.0, warmht")
        .state(finishFile, "float fogStart = 8.0;");
}

Outcome lintZip(const std::string& bytes) {
    const Scratch scratch;
    writeFile("pack.zip", bytes);
    return runCli({"--format", "concise", "pack.zip"});
}

} // namespace

TEST_CASE("loader: the working packs have no error or warning as folders or as zips") {
    const Scratch scratch;
    for (const fs::directory_entry& pack : fs::directory_iterator(fixture("valid")))
        writeFile(pack.path().filename().concat(".zip"), zipOf(Files::from(pack.path())));
    const Outcome outcome = runCli({"--fail-on", "warning", "--format", "json", toText(fixture("valid")), "."});
    CHECK(outcome.status == 0);
    CHECK(Json(outcome.out)["packs"].children.size() == 22);
}

TEST_CASE("loader: five unrelated mistakes give five messages and one verdict") {
    const PackReport report = lintOf(fiveMistakes());
    CHECK(codesOf(report) == "F006 G011 G005 S102 S101");
    CHECK(report.accepts == false);
    CHECK(report.loaderCode == "F006");
}

TEST_CASE("loader: the verdict follows the order of the mod's checks and not of the text") {
    const auto verdict = [](const Files& files) { return lintOf(files).loaderCode; };
    CHECK(verdict(Files::twoPass().edit(graphFile, "0.5", "9").edit(graphFile, R"("id": "finish")", R"("id": 2)")) ==
          "G058");
    CHECK(verdict(Files::twoPass()
                      .edit(manifestFile, R"("compute": false)", R"("compute": true)")
                      .edit(graphFile, "0.5", "9")) == "C005");
    CHECK(verdict(Files::twoPass().remove(vertexFile).edit(graphFile, "minecraft:main", "demo:none")) == "G004");
    CHECK(verdict(Files::twoPass().remove(vertexFile).edit(graphFile, "demo:tint", "tint")) == "S003");
    CHECK(verdict(Files::twoPass().remove(toneFile).remove(tintFile)) == "S002");
    CHECK(verdict(Files::twoPass().state(tintFile, "nonsense")).empty());
}

TEST_CASE("loader: the verdict does not depend on what is selected") {
    Config config;
    config.select = {"S1"};
    const PackReport report = lintOf(fiveMistakes(), config);
    CHECK(codesOf(report) == "S102 S101");
    CHECK(report.loaderCode == "F006");
}

TEST_CASE("loader: a twin shows only when the logged code is not selected") {
    const Files files = Files::twoPass().remove(toneFile);
    CHECK(onlyFinding(files).twin == "I005");
    Config config;
    config.select = {"I005"};
    CHECK(codesOf(lintOf(files, config)) == "I005");
    config.select = {"G012"};
    CHECK(codesOf(lintOf(Files::onePass().edit(graphFile, R"("target")", R"("texture": "x", "target")"), config)) ==
          "G012");
}

TEST_CASE("loader: one mistake gives one message") {
    CHECK(onlyFinding(Files::twoPass().edit(graphFile, R"("demo:half": {)", R"("demo:hlaf": {)")).code == "G004");
    CHECK(onlyFinding(Files::twoPass().edit(graphFile, R"("output": "demo:half")", R"("output": "demo:other")")).code ==
          "G004");
    CHECK(onlyFinding(Files::twoPass().edit(graphFile, R"("targets")", R"("target")")).code == "G050");
    CHECK(onlyFinding(Files::twoPass().edit(manifestFile, R"("textures")", R"("texture")")).code == "G013");
    CHECK(onlyFinding(Files::twoPass().edit(graphFile, R"("texture": )", R"("textur": )")).code == "G032");
    CHECK(onlyFinding(Files::twoPass().editAll(graphFile, "demo:", "old:")).code == "G101");
    CHECK(onlyFinding(Files::twoPass().remove(vertexFile)).code == "S001");
    CHECK(onlyFinding(Files::twoPass().put(manifestFile, "{")).code == "F001");
}

TEST_CASE("loader: a depth flag on a built-in needs the runtime to have that depth") {
    Config config;
    config.lacks = {"scene_depth"};
    const PackReport report = lintOf(
        Files::onePass().edit(graphFile, R"("minecraft:scene_color")", R"("minecraft:main", "use_depth_buffer": true)"),
        config);
    CHECK(report.loaderCode == "G006");
}

TEST_CASE("loader: the help names the cause behind the code") {
    const auto help = [](const Files& files) { return onlyFinding(files).help; };
    Files nested;
    for (const auto& [name, text] : Files::onePass().texts)
        nested.put("demo/" + name, text);
    CHECK(contains(help(nested), "zipped inside a folder"));
    CHECK(contains(help(Files().put("shaders/gbuffers_water.fsh", "")), "Iris or OptiFine"));
    CHECK(contains(help(Files::onePass().prefix(manifestFile, "```json\n")), "Markdown"));
    CHECK(contains(help(Files::onePass().edit(graphFile, "{", "")), "add the `{`"));
    CHECK(contains(help(Files::onePass().move(manifestFile, "pack.json.txt")), "Windows may be hiding"));
    CHECK(contains(help(Files::onePass().move(manifestFile, "Pack.json")), "rename `Pack.json`"));
    CHECK(contains(help(Files::onePass().move(tintFile, "shaders/tint.frag")), "to `tint.fsh`"));
    CHECK(contains(help(Files::onePass().move(tintFile, "shaders\\tint.fsh")), "backslashes"));
    CHECK(contains(help(Files::onePass().edit(manifestFile, R"("Demo")", "\u201CMy demo\u201D")), "curly"));
    CHECK(contains(help(Files::onePass().put(manifestFile, std::string_view("\xFF\xFE{\0}\0", 6))), "UTF-8"));
    CHECK(help(Files::onePass().edit(graphFile, "scene_color", "scene_colour")) ==
          "did you mean `minecraft:scene_color`?");
}

TEST_CASE("loader: zips are read as the game reads them") {
    const auto changed = [](const std::function<void(RawEntry&)>& change) {
        std::vector<RawEntry> entries = entriesOf(Files::onePass());
        entries.push_back(RawEntry::stored("notes.txt", "text"));
        change(entries.back());
        return lintZip(zipOf(entries));
    };
    CHECK(changed([](RawEntry&) {}).codes().empty());
    CHECK(changed([](RawEntry& entry) { entry.name = "\xE8\xAF\xB4.txt"; }).codes().empty());
    CHECK(contains(changed([](RawEntry& entry) { entry.name = "\xCB\xB5\xC3\xF7.txt"; }).out, "Z001]: the name"));
    CHECK(contains(changed([](RawEntry& entry) { entry.method = 12; }).out, "Z001]: `notes.txt` is compressed"));
    CHECK(contains(changed([](RawEntry& entry) { entry.flags = 1; }).out, "Z001]: `notes.txt` is encrypted"));
    CHECK(changed([](RawEntry& entry) { entry = RawEntry::stored("pack.json", "[]"); }).codes() == "F001 Z101");
    CHECK(lintZip("junk before\n" + zipOf(Files::onePass())).codes() == "Z107");
    CHECK(contains(lintZip("7z\xBC\xAF\x27\x1C....").out, "7z"));
    CHECK(contains(lintZip(zipOf(Files::onePass()).substr(0, 300)).out, "cut short"));
}

TEST_CASE("loader: line ends and a BOM in JSON move no finding") {
    const PackReport plain = lintOf(fiveMistakes());
    for (const std::string_view end : {"\r\n", "\r"}) {
        const PackReport other =
            lintOf(fiveMistakes().withLineEnds(end).prefix(manifestFile, utf8Bom).prefix(graphFile, utf8Bom));
        REQUIRE(codesOf(other) == codesOf(plain));
        for (std::size_t at = 0; at < plain.diagnostics.size(); ++at)
            CHECK(placeOf(other.diagnostics[at].where) == placeOf(plain.diagnostics[at].where));
    }
}

TEST_CASE("loader: columns count code points") {
    const Diagnostic found =
        onlyFinding(Files::onePass().edit(manifestFile, R"("Demo",)", "\"\u5149\u5F71\U0001F304\", \"author\": null,"));
    CHECK(placeOf(found.where) == "pack.json:4:28");
    CHECK(found.pointer == "/author");
}

} // namespace vpfx::test
