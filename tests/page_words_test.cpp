#include "cli/preview/page_words.hpp"
#include "tests/support/program.hpp"

namespace vpfx::test {

namespace {

bool namesCommand(const std::string& text) {
    return contains(text, "`vpfx-lint ") || contains(text, " --") || contains(text, "`--");
}

} // namespace

TEST_CASE("page words: on the site, no rule's help or explanation names a command or a flag") {
    for (const Rule& rule : rules::builtinRules().rules()) {
        if (rule.owner == "render" || has(Words{"C001", "C002", "C003", "C004"}, rule.code)) // only flags raise these
            continue;
        Words texts{std::string(rule.summary), std::string(rule.explanation)};
        const std::string report = contentsOf(fixture("invalid") / rule.code / "expected.txt");
        for (const std::string_view line : split(report, '\n'))
            if (contains(line, "= help: "))
                texts.emplace_back(line);
        for (const std::string& text : texts) {
            const std::string onPage = preview::inPageWords(text, preview::Backend::Browser);
            INFO(rule.code << ": " << onPage);
            CHECK(!namesCommand(onPage));
        }
    }
}

TEST_CASE("page words: the preview keeps the commands that it has no button for") {
    CHECK(preview::inPageWords("use `vpfx-lint import`, then `vpfx-lint pack`", preview::Backend::LocalServer) ==
          R"(use `vpfx-lint import`, then "Zip for the game")");
}

} // namespace vpfx::test
