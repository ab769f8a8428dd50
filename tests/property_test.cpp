#include "core/analysis/fixer.hpp"
#include "core/text/unicode.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/program.hpp"
#include "tests/support/zips.hpp"

#include <random>

namespace vpfx::test {

namespace {

class Dice {
public:
    explicit Dice(unsigned seed) : engine_(seed) {}
    std::size_t below(std::size_t bound) { return engine_() % bound; }
    std::string_view oneOf(const std::vector<std::string_view>& choices) { return choices[below(choices.size())]; }

private:
    std::mt19937 engine_;
};

/// The two-pass sample after a few slips of the hand.
Files damagedPack(Dice& dice) {
    Files files = Files::twoPass();
    for (std::size_t slips = 1 + dice.below(3); slips > 0; --slips) {
        std::string& text = files.texts.at(
            std::string(dice.oneOf({manifestFile, graphFile, graphFile, vertexFile, tintFile, finishFile, toneFile})));
        const std::size_t at = dice.below(text.size());
        const std::size_t kind = dice.below(3);
        if (kind == 0)
            text.erase(at, 1 + dice.below(4));
        else if (kind == 1)
            text.replace(at, 1, upper(text.substr(at, 1)));
        else
            text.insert(at, dice.oneOf({",", "\"", "'", "\n", "\r", "// x\n", "/*", "}", "\u201C", "\xFF", utf8Bom,
                                        "float fogEnd = 1.0;", "\n#include \"x\"\n"}));
    }
    return files;
}

std::string randomJson(Dice& dice, int depth) {
    const std::size_t kinds = depth == 0 ? 2 : 4;
    const std::size_t kind = depth > 4 ? 2 : dice.below(kinds);
    if (kind > 1)
        return std::string(dice.oneOf({"true", "false", "null", "0", "-0", "12.5e-3", "1E+2", "123456789012", "\"\"",
                                       R"("a\n\"\\\/\u00e9\ud83c\udf04")", "\"\u5149 // # '\""}));
    Words members;
    for (std::size_t count = dice.below(5); count > 0; --count) {
        std::string member(dice.oneOf({"", " ", "\r\n\t"}));
        if (kind == 0)
            member.append(dice.oneOf({"\"a\"", "\"b\" ", "\"\"", R"("\u0061")", "\"\u00E9\""}))
                .append(dice.oneOf({":", " : "}));
        member += randomJson(dice, depth + 1);
        members.push_back(member.append(dice.oneOf({"", " ", "\n"})));
    }
    return (kind == 0 ? '{' : '[') + join(members, ",") + (kind == 0 ? '}' : ']');
}

} // namespace

TEST_CASE("property: our JSON scanner agrees with simdjson on standard JSON") {
    Dice dice(1);
    for (int round = 0; round < 2000; ++round) {
        const std::string text = randomJson(dice, 0);
        INFO(text);
        REQUIRE(json::parseStandard({"a.json", text}, {}));
        REQUIRE_NOTHROW(fuzz("json", text));
    }
}

TEST_CASE("property: a byte that is not UTF-8 is found at any offset, after letters of any width") {
    for (std::size_t offset = 0; offset < 20; ++offset) {
        const std::string before = std::string(offset, 'a') + "\u5149" + std::string(offset, 'b');
        CHECK(firstBadByte(before + "and the rest") == npos);
        CHECK(firstBadByte(before + "\xFF") == before.size());
        CHECK(firstBadByte(before + "\xFF and the rest") == before.size());
    }
}

TEST_CASE("property: a folder and its zip agree") {
    const Scratch scratch;
    Dice dice(2);
    for (int round = 0; round < 60; ++round) {
        const Files files = damagedPack(dice);
        files.saveAs(fmt::format("folders/{:02}", round));
        writeFile(fmt::format("zips/{:02}.zip", round), zipOf(files));
    }
    const Outcome folders = runCli({"--format", "json", "folders"});
    CHECK(folders.status == 1);
    CHECK(replaceAll(replaceAll(runCli({"--format", "json", "zips"}).out, "\"zips/", "\"folders/"), ".zip\",", "\",") ==
          folders.out);
}

TEST_CASE("property: every span lies inside its file") {
    Dice dice(3);
    std::size_t findings = 0;
    for (int round = 0; round < 400; ++round) {
        INFO(round);
        const Files files = damagedPack(dice);
        const PackReport report = lintOf(files);
        findings += report.diagnostics.size();
        REQUIRE_NOTHROW(checkReport(report, files.archive()));
    }
    CHECK(findings > 300);
}

TEST_CASE("property: an error planted on any line of any include is reported on that line") {
    Dice dice(4);
    for (int round = 0; round < 80; ++round) {
        constexpr std::size_t includes = 5;
        std::vector<Words> lines(includes);
        for (std::size_t file = 0; file < includes; ++file)
            for (std::size_t count = dice.below(6); count > 0; --count)
                lines[file].emplace_back(dice.oneOf({"", "// \u00E9", "/* a */", "#line 77", "#define A 1", "  \t"}));
        const auto insert = [&](std::size_t file, const std::string& line) {
            const std::size_t at = dice.below(lines[file].size() + 1);
            lines[file].insert(lines[file].begin() + static_cast<std::ptrdiff_t>(at), line);
            return at + 1;
        };
        for (std::size_t file = 1; file < includes; ++file)
            insert(dice.below(file), fmt::format(" #include \"{}.glsl\" ", file));
        const std::size_t file = dice.below(includes);
        const std::size_t line = insert(file, "const float planted = nope;");
        Files files = Files::onePass().declare(tintFile, "#include \"0.glsl\"");
        for (std::size_t at = 0; at < includes; ++at)
            files.put(fmt::format("shaders/{}.glsl", at), join(lines[at], dice.oneOf({"\n", "\r\n"})));
        CHECK(placeOf(onlyFinding(files).where) == fmt::format("shaders/{}.glsl:{}:23", file, line));
    }
}

TEST_CASE("property: fixes converge") {
    Dice dice(5);
    std::size_t applied = 0;
    for (int round = 0; round < 200; ++round) {
        INFO(round);
        const Safety allowed = round % 2 == 0 ? Safety::Safe : Safety::Unsafe;
        const FixOutcome once = fixPack(damagedPack(dice).archive(), {}, allowed, sharedWorkspace());
        applied += once.applied.size();
        CHECK(fixPack(once.change.after, {}, allowed, sharedWorkspace()).applied.empty());
    }
    CHECK(applied > 30);
}

TEST_CASE("property: a safe fix drops no word that it does not name, and adds no error") {
    Dice dice(6);
    std::size_t applied = 0;
    const auto wordsOf = [](const Archive& files) {
        std::multiset<std::string> words;
        for (const auto& [name, entry] : files.entries) {
            const std::string text = lower(replaceAll(entry.text(), utf8Bom, ""));
            for (auto at = text.begin(); (at = std::find_if(at, text.end(), isWordChar)) != text.end();) {
                const auto end = std::find_if_not(at, text.end(), isWordChar);
                words.emplace(std::exchange(at, end), end);
            }
        }
        return words;
    };
    for (int round = 0; round < 400; ++round) {
        INFO(round);
        const Archive before = damagedPack(dice).archive();
        const FixOutcome after = fixPack(before, {}, Safety::Safe, sharedWorkspace());
        applied += after.applied.size();
        const PackReport was = sharedWorkspace().analyse(before, {})->report();
        std::string named = lower(join(after.applied, " "));
        bool unblocks = false;
        for (const Diagnostic& found : was.diagnostics) {
            named += found.fix ? lower(found.message) : "";
            unblocks = unblocks || (found.fix && found.fix->safe && found.fix->unblocks);
        }
        Words dropped;
        std::ranges::set_difference(wordsOf(before), wordsOf(after.change.after), std::back_inserter(dropped));
        // What a JSON comment says goes with the comment, which is what that fix names.
        std::erase_if(dropped,
                      [&](const std::string& word) { return contains(named, word) || contains(named, "comment"); });
        CHECK(join(dropped, " ").empty());
        if (!unblocks)
            CHECK(sharedWorkspace().analyse(after.change.after, {})->report().count(Severity::Error) <=
                  was.count(Severity::Error));
    }
    CHECK(applied > 50);
}

TEST_CASE("fuzz: the seeds and every input that once failed now pass") {
    std::size_t inputs = 0;
    for (const fs::directory_entry& item : fs::recursive_directory_iterator(fixture("fuzz"))) {
        if (!item.is_regular_file())
            continue;
        INFO(item.path());
        ++inputs;
        CHECK_NOTHROW(fuzz(toText(item.path().parent_path().filename()), contentsOf(item.path())));
    }
    CHECK(inputs >= 4);
}

} // namespace vpfx::test
