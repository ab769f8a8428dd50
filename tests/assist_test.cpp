#include "core/assist/completion.hpp"
#include "core/assist/help.hpp"
#include "core/assist/names.hpp"
#include "core/assist/outline.hpp"
#include "core/text/failure.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

namespace {

/// The two-pass sample, with one text replaced by another in which `|` is the cursor.
struct Typed {
    Typed(std::string_view file, std::string_view old, std::string_view typed, const Files& start = Files::twoPass())
        : files(Files(start).edit(file, old, replaceAll(typed, "|", ""))),
          text(sharedWorkspace().outline(files.archive(), {})),
          cursor(*text, *text->pack.archive.file(file), start.at(file).find(old) + typed.find('|')) {}

    [[nodiscard]] Words labels() const {
        Words list;
        for (const assist::Suggestion& suggestion : suggestionsAt(cursor).list)
            list.push_back(suggestion.label);
        return list;
    }

    [[nodiscard]] Files renamed(const std::string& name) const {
        std::vector<Edit> edits = assist::Name(cursor).renamed(name);
        std::ranges::sort(edits, std::greater(), [](const Edit& edit) { return Spot(edit.where).offset; });
        Files result = files;
        for (const Edit& edit : edits) {
            const std::string& file = edit.where.file->name();
            result.put(
                file,
                std::string(result.at(file)).replace(Spot(edit.where).offset, edit.where.text().size(), edit.text));
        }
        return result;
    }

    Files files;
    std::unique_ptr<PackText> text;
    assist::Cursor cursor;
};

} // namespace

TEST_CASE("assist: a cursor knows its word, its symbol and its place in JSON") {
    const Typed inShader(tintFile, "1.0, warmth", "1.0, warm|th");
    CHECK(inShader.cursor.word() == "warmth");
    REQUIRE(inShader.cursor.symbol());
    CHECK(inShader.cursor.symbol()->type.name() == "float");
    CHECK(inShader.cursor.passes().size() == 1);
    const Typed inGraph(graphFile, R"("scale": 0.5})", R"("sca|)");
    const assist::JsonSpot spot = inGraph.cursor.json.value_or(assist::JsonSpot());
    CHECK(spot.shape == Shape::Target);
    CHECK(spot.onKey);
}

TEST_CASE("assist: hover says what a sampler reads, and a call which argument is being typed") {
    CHECK(contains(hoverAt(Typed(finishFile, "texture(HalfSampler", "texture(Half|Sampler").cursor), "demo:half"));
    CHECK(contains(hoverAt(Typed(tintFile, "0.9", "vpfx_Ti|me").cursor), "float vpfx_Time"));
    CHECK(hoverAt(Typed(tintFile, "0.9", "noth|ing").cursor).empty());
    const assist::CallHelp call = callAt(Typed(tintFile, "0.9;", "clamp(mix(0.0, 1.0, 0.5), 0.0, |").cursor);
    CHECK(call.signatures.at(0).label.starts_with("clamp("));
    CHECK(call.parameter == 2);
}

TEST_CASE("assist: completion offers what is in scope, and nothing declared later") {
    const Words before = Typed(tintFile, "    float warmth", "    w|\n    float warmth").labels();
    CHECK(has(before, "uv"));
    CHECK(!has(before, "warmth"));
    CHECK(has(Typed(tintFile, "    result =", "    w|\n    result =").labels(), "warmth"));
    CHECK(!has(Typed(tintFile, "0.9;", "uv.|").labels(), "z"));
}

TEST_CASE("assist: a rename follows a name across files, and leaves its namesakes") {
    CHECK(Typed(finishFile, "tone(", "to|ne(").renamed("curve") ==
          Files::twoPass().edit(finishFile, "tone(", "curve(").edit(toneFile, "tone(", "curve("));
    CHECK(Typed(graphFile, R"("Half")", R"("Ha|lf")").renamed("Small") ==
          Files::twoPass().edit(graphFile, "Half", "Small").editAll(finishFile, "HalfSampler", "SmallSampler"));
    const Files shadowed = Files::twoPass().declare(tintFile, "float other(float warmth) { return warmth; }");
    CHECK(Typed(tintFile, "1.0, warmth", "1.0, warm|th", shadowed).renamed("blue") ==
          Files(shadowed).edit(tintFile, "warmth = ", "blue = ").edit(tintFile, "1.0, warmth", "1.0, blue"));
}

TEST_CASE("assist: a rename that would break the pack is refused") {
    for (const char* name : {"uv", "vec3", "two words", "gl_x"})
        CHECK_THROWS_AS(Typed(tintFile, "warmth", "warm|th").renamed(name), Failure);
    CHECK_THROWS_AS(Typed(tintFile, "0.9", "vpfx_Ti|me").renamed("now"), Failure);
}

TEST_CASE("assist: an outline lists a graph's targets and passes") {
    Words names;
    for (const assist::Heading& heading : outlineOf(Typed(graphFile, "{", "|{").cursor))
        names.push_back(heading.name);
    CHECK(names == Words{"demo:half", "tint", "finish"});
}

} // namespace vpfx::test
