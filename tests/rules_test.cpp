// Each rule's example, fixture and snapshot. With VPFX_UPDATE=1 the fixtures and docs/rules.md are rewritten.
#include "core/report/rule_text.hpp"
#include "core/text/failure.hpp"
#include "tests/support/effects.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/zips.hpp"

#include <regex>

namespace vpfx::test {

namespace {

bool updating() {
    return std::getenv("VPFX_UPDATE") != nullptr;
}

std::string damagedZip(const ExampleEdit& step, const Files& files) {
    std::vector<RawEntry> entries = entriesOf(files);
    RawEntry* entry = findIf(entries, [&](const RawEntry& one) { return one.name == step.file; });
    if (step.kind == ExampleEdit::Duplicate) {
        entries.push_back(*entry);
    } else if (step.kind == ExampleEdit::Corrupt) {
        entry->method = 8;
        entry->data = "\xFF\xFF\xFF\xFF";
    } else if (step.kind == ExampleEdit::Checksum) {
        ++entry->crc;
    }
    return step.kind == ExampleEdit::Whole ? std::string(step.bad) : zipOf(entries);
}

/// The folder of a fixture: the pack, as `pack` or `pack.zip`, and any config file.
Files exampleFolder(const Rule& rule, bool bad) {
    const Example& example = rule.example;
    Files pack = examplePack(rule, bad);
    Files folder;
    if (pack.texts.contains(configFileName))
        folder.put(configFileName, pack.at(configFileName));
    pack.texts.erase(std::string(configFileName));
    if (rule.owner == "archive" || example.mistake.kind > ExampleEdit::Write || pack.texts.size() > 10)
        return folder.put("pack.zip", bad ? damagedZip(example.mistake, pack) : zipOf(pack));
    for (const auto& [name, text] : pack.texts)
        folder.put("pack/" + name, text);
    return folder;
}

Outcome runExample(const Rule& rule, const Files& folder) {
    const Scratch scratch;
    folder.saveAs(".");
    Words arguments(rule.example.flags.begin(), rule.example.flags.end());
    arguments.emplace_back(fs::exists("pack") ? "pack" : "pack.zip");
    if (rule.owner == "render")
        arguments.insert(arguments.end(), {"--device", "lavapipe"});
    if (has(arguments, "reference.png"))
        REQUIRE(runCli({"render", toText(fixture("valid") / rule.example.sample), "--size", "96x54", "--device",
                        "lavapipe", "--output", "reference.png"})
                    .status == 0);
    return runCli(arguments);
}

/// Without the figures that depend on the driver.
std::string snapshotOf(const Rule& rule, const std::string& report) {
    if (rule.owner != "render")
        return report;
    const std::string findings = std::regex_replace(
        report, std::regex("(.* ms  .*|   GPU time.*)\n|\nan estimate .*\n(.+\n)+\n|; rendered on .*"), "");
    return std::regex_replace(findings, std::regex("(#|misses |to |x |y | in )[0-9][0-9a-f]*|#[0-9a-f]{6}"), "$1N");
}

void checkRules(std::string_view owner) {
    std::size_t checked = 0;
    for (const Rule& rule : rules::builtinRules().rules()) {
        if (rule.owner != owner)
            continue;
        INFO(rule.code);
        ++checked;
        const Outcome good = runExample(rule, exampleFolder(rule, false));
        INFO(good.out << good.err);
        CHECK(good.codes().empty());
        CHECK(good.status == 0);

        Files folder = exampleFolder(rule, true);
        const Outcome bad = runExample(rule, folder);
        INFO(bad.out << bad.err);
        CHECK(bad.codes() == rule.code);
        CHECK(bad.status == (rule.severity == Severity::Error ? 1 : 0));
        CHECK(contains(bad.out, "= help: "));

        const fs::path stored = fixture("invalid") / rule.code;
        folder.put("expected.txt", snapshotOf(rule, bad.out));
        if (updating()) {
            fs::remove_all(stored);
            folder.saveAs(stored);
        }
        CHECK(Files::from(stored).at("expected.txt") == folder.at("expected.txt"));
        CHECK(Files::from(stored) == folder);
    }
    CHECK(checked > 0);
}

Rule ruleThat(
    std::string_view code, int priority, std::function<void(const Facts&, Sink&)> check = [](const Facts&, Sink&) {}) {
    return {code, "test", Severity::Warning, everyFormat,  HasFix::Never, "", "",
            "",   {},     std::move(check),  Mishap::None, priority};
}

} // namespace

TEST_CASE("rules: the fixes of every example settle, and the safe ones keep the picture") {
    std::size_t fixed = 0;
    for (const Rule& rule : rules::builtinRules().rules()) {
        if (rule.example.mistake.kind > ExampleEdit::Write) // only a zip can have that fault, and none is ever fixed
            continue;
        INFO(rule.code);
        const Files pack = examplePack(rule, true);
        const Config config = rule.owner == "values" ? deeply() : Config();
        const Files mended = fixedFiles(pack, config, Safety::Unsafe);
        if (mended == pack)
            continue;
        ++fixed;
        CHECK(fixedFiles(mended, config, Safety::Unsafe) == mended);
        CHECK(!contains(codesOf(lintOf(mended, config)), rule.code));
        checkSafeFixes(pack, config);
    }
    CHECK(fixed > 20);
}

TEST_CASE("rules: the archive examples raise just their codes") {
    checkRules("archive");
}
TEST_CASE("rules: the JSON examples raise just their codes") {
    checkRules("json");
}
TEST_CASE("rules: the manifest examples raise just their codes") {
    checkRules("manifest");
}
TEST_CASE("rules: the graph examples raise just their codes") {
    checkRules("graph");
}
TEST_CASE("rules: the resource pack examples raise just their codes") {
    checkRules("minecraft");
}
TEST_CASE("rules: the shader examples raise just their codes") {
    checkRules("shader");
    checkRules("port");
}
TEST_CASE("rules: the values examples raise just their codes") {
    checkRules("values");
}

#if VPFX_RENDER
TEST_CASE("rules: the render examples raise just their codes") {
    checkRules("render");
}
#endif

TEST_CASE("rules: every rule file is in the list and has a fixture") {
    std::set<std::string> listed;
    for (const Rule& rule : rules::builtinRules().rules())
        listed.insert(fmt::format("{}/{}", rule.owner, rule.code));
    std::set<std::string> files;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(toPath(VPFX_SOURCE) / "rules"))
        if (const std::string name = toText(item.path().filename()); isUpper(name[0]) && isDigit(name[1]))
            files.insert(toText(item.path().parent_path().filename()) + '/' + name.substr(0, 4));
    CHECK(files == listed);
    CHECK(static_cast<std::size_t>(std::distance(fs::directory_iterator(fixture("invalid")), {})) == listed.size());
}

TEST_CASE("rules: the reference in the docs is current") {
    const fs::path page = toPath(VPFX_SOURCE) / "docs/rules.md";
    if (updating())
        writeFile(page, ruleReference(rules::builtinRules()));
    CHECK(contentsOf(page) == ruleReference(rules::builtinRules()));
}

TEST_CASE("registry: rules run by priority and then by code") {
    Registry registry;
    registry.add("a", ruleThat("X003", 0));
    registry.add("a", ruleThat("X001", 5));
    registry.add("b", ruleThat("X002", 0));
    CHECK(registry.rules()[0].code == "X002");
    CHECK(registry.rules()[1].code == "X003");
    CHECK(registry.rules()[2].code == "X001");
}

TEST_CASE("registry: a taken code is refused and its owner named") {
    Registry registry = rules::builtinRules();
    std::string refusal;
    try {
        registry.add("plugin", ruleThat("G005", 0));
    } catch (const Failure& failure) {
        refusal = failure.what();
    }
    CHECK(refusal == "plugin cannot register G005: that code belongs to graph");
    CHECK(registry.find("G005")->name == "input-target-not-found");
}

TEST_CASE("registry: a rule that throws is our failure and the rest still run") {
    Registry registry = rules::builtinRules();
    registry.add("plugin", ruleThat("A001", -1, [](const Facts&, Sink&) { throw std::logic_error("oops"); }));
    std::ostringstream out;
    std::ostringstream err;
    CHECK(cli::run({toText(fixture("invalid/G005/pack"))}, {out, err, false, toPath(VPFX_PROGRAM), registry}) == 2);
    CHECK(contains(out.str(), "error[G005]"));
    CHECK(contains(err.str(), "rule A001 (owner: plugin) failed: oops"));
}

} // namespace vpfx::test
