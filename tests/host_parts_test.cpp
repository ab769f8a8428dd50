#include "core/hosts/block_values.hpp"
#include "core/hosts/host_words.hpp"
#include "core/hosts/iris_options.hpp"
#include "core/hosts/properties.hpp"
#include "core/port/glsl_text.hpp"
#include "core/port/value_lists.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

TEST_CASE("hosts: a pattern's # is a whole number, and its * any text") {
    for (const char* fitting : {"scale12", "a.b/c.enabled", "plain"})
        CHECK(port::fitsPatterns("scale# *.enabled plain", fitting));
    for (const char* other : {"scale", "scale1x", "a.enabled.b", "plainer", ""})
        CHECK(!port::fitsPatterns("scale# *.enabled plain", other));
}

TEST_CASE("hosts: a long list of differences ends by saying that there are more") {
    port::Effect effect;
    for (int key = 0; key < 1000; ++key)
        port::listIfLost(port::WordList::Cube, fmt::format("KEY{}", key), "", "a.cube", effect);
    CHECK(effect.gaps.size() == 31);
    CHECK(contains(effect.gaps.back(), "more such differences"));
}

TEST_CASE("hosts: properties are read as Java reads them") {
    CHECK(port::readProperties("a=1\n  b : 2 \nc 3\nd\n! e = no\n# f = no \\\ng = one \\\n   two\nh\\ i = "
                               "\\u00e9\\t\\\\\nj = = 4\na = 5") ==
          port::Properties{
              {"a", "5"}, {"b", "2 "}, {"c", "3"}, {"d", ""}, {"g", "one two"}, {"h i", "\xC3\xA9\t\\"}, {"j", "= 4"}});
}

TEST_CASE("hosts: properties are preprocessed first, with the macros put into keys and values") {
    const port::PreprocessedProperties result = port::preprocessProperties(
        "# if a comment\n#define HALF (SIZE / 2)\n#define NONE\n#if SIZE > 2 && !defined OFF\nbig = HALF, \\\n\n# "
        "why\n SIZE NONE\n#else\nbig = no\n#endif\nscreen = SPARE\n",
        {{"SIZE", "4"}, {"OFF", std::nullopt}, {"SPARE", "1"}}, {});
    CHECK(port::readProperties(result.text) == port::Properties{{"big", "(4/2), 4 "}, {"screen", "1"}});
    CHECK(result.macrosUsed == std::set<std::string>{"OFF", "SIZE"});
}

TEST_CASE("hosts: an Iris option has a list, or is a switch that is tested, and has one value") {
    port::IrisOptions options;
    options.addOptionsIn("#define A 1 // [1 2]\n#define B 1\n#define C\n//#define D\n#define E\n#define F 1 // [1 2]\n"
                         "const float sunPathRotation = -30.0; // [0.0]\nconst bool shadowHardwareFiltering = "
                         "false;\nconst int own = 1; // [1 2]\n");
    options.addOptionsIn("#ifdef C\n#endif\n#ifndef D\n#endif\n#if defined E\n#endif\n#define F 2 // [1 2]\n");
    CHECK(options.asMacros() == port::KnownMacros{{"A", "1"},
                                                  {"C", "1"},
                                                  {"D", std::nullopt},
                                                  {"shadowHardwareFiltering", std::nullopt},
                                                  {"sunPathRotation", "-30.0"}});
}

TEST_CASE("hosts: a block is filled by std140's places") {
    const auto filled = [](const std::vector<std::string>& members, bool padsVec3) {
        std::vector<glsl::Type> types;
        std::ranges::transform(members, std::back_inserter(types), port::typeCalled);
        ValueBlock values{{}, {{{}, false, {1, 2, 3}}, {{}, false, {4}}, {{}, true, {5}}, {{}, false, {6, 7}}}};
        values.layOut(padsVec3 ? 16 : 12);
        std::vector<std::string> texts;
        for (const port::MemberValue& member : port::fillBlock(types, &values))
            texts.push_back(member.fits ? member.value.code.parts.at(0).text : "?");
        return join(texts, " | ");
    };
    CHECK(filled({"vec3", "float", "int", "vec2"}, false) == "vec3(1.0, 2.0, 3.0) | 4.0 | 5 | vec2(6.0, 7.0)");
    CHECK(filled({"vec3", "float", "int", "vec2"}, true) == "vec3(1.0, 2.0, 3.0) | ? | ? | vec2(6.0, 7.0)");
    CHECK(filled({"vec4", "bool", "float"}, false) == "vec4(1.0, 2.0, 3.0, 4.0) | bool(5) | ?");
    CHECK(filled({"float[2]"}, true) == "float[](1.0, 4.0)");
}

TEST_CASE("hosts: a list of values is close near the default, and has both ends") {
    using List = std::vector<double>;
    CHECK(port::rangeAround(1, 1, 100, 1).choices == List{1, 2, 5, 10, 25, 100});
    CHECK(port::rangeAround(1, 0, 1).choices == List{0, 0.5, 0.75, 0.9, 1});
    CHECK(port::rangeAround(0, -1, 1).choices == List{-1, -0.5, -0.2, -0.1, 0, 0.1, 0.2, 0.5, 1});
    CHECK(port::rangeAround(2, 0, 3, 1).choices == List{0, 1, 2, 3});
    CHECK(port::rangeAround(5, 5, 5).choices == List{5});
}

TEST_CASE("hosts: a value that goes wrong leaves its list with all beyond it") {
    port::Parameter::Component component{1, {0, 0.5, 1, 2}};
    port::dropChoice(component, 0.5, false);
    CHECK(component.choices == std::vector<double>{1, 2});
    port::dropChoice(component, 2, true);
    CHECK(component.choices == std::vector<double>{1, 1.5});
}

} // namespace vpfx::test
