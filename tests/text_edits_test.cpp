#include "core/port/text_edits.hpp"
#include "core/text/failure.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

TEST_CASE("text edits: they give one result in any order") {
    std::vector<std::pair<Span, std::string>> changes{
        {{0, 1}, "A"}, {{1, 1}, "+"}, {{1, 3}, ""}, {{5, 5}, "!"}, {{0, 1}, "A"}};
    const auto byText = [](const auto& a, const auto& b) { return a.second < b.second; };
    std::ranges::sort(changes, byText);
    do {
        port::TextEdits edits("abcde");
        for (const auto& [span, text] : changes)
            edits.replace(span, text);
        CHECK(edits.result() == "A+de!");
    } while (std::ranges::next_permutation(changes, byText).found);
}

TEST_CASE("text edits: one inside a stretch that another keeps is made wherever that stretch goes") {
    port::TextEdits edits("f(a, g(b))");
    edits.replace({7, 8}, "B");
    edits.rewrite({0, 10}, {Span{5, 9}, " + ", Span{2, 3}, " * ", Span{5, 9}});
    edits.rewrite({5, 9}, {"-", Span{7, 8}});
    CHECK(edits.result() == "-B + a * -B");
    CHECK(edits.replaces(0));
    CHECK(!edits.replaces(2));
}

TEST_CASE("text edits: any other overlap is an error that shows the line") {
    const Span second = GENERATE(Span{6, 10}, Span{7, 8}, Span{8, 12}, Span{4, 7}, Span{8, 8}, Span{4, 13});
    port::TextEdits edits("one\na word in it\n");
    edits.replace({6, 10}, "x");
    edits.replace(second, "y");
    std::string said;
    try {
        said = edits.result();
    } catch (const Failure& failure) {
        said = failure.what();
    }
    CHECK(contains(said, "two ways at once, in the line `a word in it`"));
}

TEST_CASE("text edits: one that leaves a kept stretch half way is an error") {
    port::TextEdits edits("abcdef");
    edits.rewrite({0, 4}, {Span{2, 4}});
    edits.replace({3, 5}, "x");
    CHECK_THROWS_AS(edits.result(), Failure);
}

TEST_CASE("text edits: a removal takes its line only if nothing else is on it") {
    port::TextEdits edits("  a;\nb; c;\n");
    edits.remove({2, 4});
    edits.remove({5, 7});
    CHECK(edits.result() == "c;\n");
}

} // namespace vpfx::test
