#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

#include <sys/stat.h>

namespace vpfx::test {

namespace {

/// Lints the pack between two good ones. Each process may use 5 s of processor time and 512 MB; a sanitizer needs more.
Outcome lintUnderCaps(const std::string& pack) {
    Files::onePass().saveAs("before");
    Files::twoPass().saveAs("after");
    return runShell(fmt::format("{}\"$VPFX\" --format json before {} after",
                                VPFX_SANITIZED ? "" : "ulimit -t 5; ulimit -d 524288; ", pack));
}

void checkStopped(const std::string& zip, std::string_view setting, bool verdictKnown) {
    const Scratch scratch;
    writeFile("hostile.zip", zip);
    const Outcome outcome = lintUnderCaps("hostile.zip");
    INFO(outcome.err);
    CHECK(outcome.status == 1);
    const Json report(outcome.out);
    CHECK(report["packs/0/diagnostics"].children.empty());
    CHECK(report["packs/2/diagnostics"].children.empty());
    CHECK(report["packs/1/diagnostics"].children.size() == 1);
    CHECK(report["packs/1/diagnostics/0/code"].text == "Z106");
    CHECK(contains(report["packs/1/diagnostics/0/help"].text, setting));
    CHECK(report["packs/1/loader/accepts"].is(json::Type::Null) != verdictKnown);
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string result;
    for (; times > 0; --times)
        result += text;
    return result;
}

} // namespace

TEST_CASE("limits: a zip that unpacks to gigabytes") {
    std::vector<RawEntry> entries = entriesOf(Files::onePass());
    entries.push_back(RawEntry::bomb("zeros.bin", 3000));
    checkStopped(zipOf(entries), "unpacked-megabytes", false);
}

TEST_CASE("limits: 100000 entries") {
    std::vector<RawEntry> entries = entriesOf(Files::onePass());
    for (int at = 0; at < 100'000; ++at)
        entries.push_back({std::to_string(at), ""});
    checkStopped(zipOf(entries), "entries", false);
}

TEST_CASE("limits: 100000 nested brackets") {
    checkStopped(zipOf(Files::onePass().put(graphFile, repeated("[", 100'000) + repeated("]", 100'000))), "json-depth",
                 false);
}

TEST_CASE("limits: too many passes") {
    checkStopped(zipOf(Files::onePass().edit(graphFile, "[\n", "[" + repeated("{},", 5000))), "passes", false);
}

TEST_CASE("limits: a path of 60000 bytes") {
    checkStopped(zipOf(Files::onePass().put("shaders/" + repeated("a/", 30'000) + "x.fsh", "#include \"y\"\n")),
                 "name-bytes", false);
}

TEST_CASE("limits: many shaders that import and are nothing but tokens") {
    Files files = Files::onePass().put("shaders/tokens.inc", "#moj_import <globals.glsl>\n" + repeated(";", 500'000));
    for (int at = 0; at < 100; ++at)
        files.put(fmt::format("shaders/{}.fsh", at), "#include \"tokens.inc\"\n");
    const Scratch scratch;
    writeFile("hostile.zip", zipOf(files));
    CHECK(contains(lintUnderCaps("hostile.zip").out, "all-shaders-megabytes"));
}

TEST_CASE("limits: includes that double 30 times") {
    Files files = Files::onePass().declare(tintFile, "#include \"0.glsl\"").put("shaders/30.glsl", "");
    for (int level = 0; level < 30; ++level)
        files.put(fmt::format("shaders/{}.glsl", level), repeated(fmt::format("#include \"{}.glsl\"\n", level + 1), 2));
    checkStopped(zipOf(files), "shader-megabytes", false);
}

TEST_CASE("limits: a macro that doubles 30 times") {
    std::string macros = "#define M0 1.0\n";
    for (int level = 1; level <= 30; ++level)
        macros += fmt::format("#define M{0} M{1} + M{1}\n", level, level - 1);
    checkStopped(zipOf(Files::onePass().declare(tintFile, macros).edit(tintFile, "0.9", "M30")), "shader-tokens", true);
}

TEST_CASE("limits: an expression of 100000 terms") {
    checkStopped(zipOf(Files::onePass().edit(tintFile, "0.9", "uv.x" + repeated(" + uv.x", 100'000))), "shader-nesting",
                 true);
}

TEST_CASE("limits: a PNG that claims 60000 by 60000") {
    std::string png = Files::twoPass().at("textures/grain.png");
    png.replace(16, 8, std::string_view("\0\0\xEA\x60\0\0\xEA\x60", 8));
    checkStopped(zipOf(Files::twoPass().put("textures/grain.png", png)), "image-megapixels", true);
}

TEST_CASE("limits: a folder with a link loop and a named pipe") {
    const Scratch scratch;
    Files::twoPass().remove(toneFile).saveAs("hostile");
    fs::create_directory_symlink("..", "hostile/shaders/loop");
    fs::create_symlink("self", "hostile/self");
    fs::create_directories("hostile/shaders/lib");
    REQUIRE(mkfifo("hostile/shaders/lib/tone.glsl", 0600) == 0);
    const Json report(lintUnderCaps("hostile").out);
    CHECK(report["packs/1/diagnostics"].children.size() == 1);
    CHECK(contains(report["packs/1/diagnostics/0/help"].text, "a pipe"));
}

TEST_CASE("limits: too many findings keep the verdict and the most severe") {
    Files files = Files::onePass().edit(graphFile, "scene_color", "nothing");
    for (int at = 0; at < 20; ++at)
        files.edit(manifestFile, "\"name\"", fmt::format("\"key{}\": 1, \"name\"", at));
    Config config;
    config.limits.findings = 3;
    const PackReport report = lintOf(files, config);
    CHECK(codesOf(report) == "J103 J103 G005 Z106");
    CHECK(report.diagnostics.back().severity == Severity::Warning);
    CHECK(contains(report.diagnostics.back().message, "18 more"));
}

TEST_CASE("limits: config can raise one and a selection does not hide one") {
    const Scratch scratch;
    Files::onePass()
        .edit(manifestFile, "\"name\"", "\"$schema\": " + repeated("[", 200) + repeated("]", 200) + ", \"name\"")
        .saveAs("demo");
    CHECK(runCli({"--select", "G", "demo"}).codes() == "Z106");
    writeFile(configFileName, "[limits]\njson-depth = 300");
    CHECK(runCli({"demo"}).out == "demo: no problems found\n");
}

} // namespace vpfx::test
