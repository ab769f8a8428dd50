#include "core/hosts/made_lists.hpp"
#include "tests/support/packs.hpp"

namespace vpfx::test {

using port::MadeLists;

namespace {

using Numbers = std::vector<double>;

port::Effect effectWithLists() {
    return {.parameters = {{"gain", port::floatType, "", {{1, {0, 1, 2, 4}}}},
                           {"steps", port::intType, "", {{0, {0, 4, 8}}}},
                           {"mode", port::intType, "", {{0, {0, 1, 2}, true}}}}};
}

std::vector<Diagnostic> foundAt(std::multimap<std::string, std::string> values, Severity severity = Severity::Warning) {
    std::vector<Diagnostic> findings(1);
    findings[0].code = "U103";
    findings[0].severity = severity;
    findings[0].valuesThatShow = std::move(values);
    return findings;
}

const Numbers& listAt(const port::Effect& effect, std::size_t parameter) {
    return effect.parameters.at(parameter).components.at(0).choices;
}

} // namespace

TEST_CASE("made lists: each value that shows a warning goes, but not one of a note's or of a host's own list") {
    port::Effect effect = effectWithLists();
    MadeLists lists(effect);
    CHECK(lists.dropValuesThatWarn(foundAt({{"gain", "4.0"}}, Severity::Note)).empty());
    CHECK(lists.dropValuesThatWarn(foundAt({{"gain", "4.0"}, {"steps", "8"}, {"mode", "2"}})) ==
          MadeLists::Names{"gain", "steps"});
    CHECK(listAt(effect, 0) == Numbers{0, 1, 2});
    CHECK(listAt(effect, 1) == Numbers{0, 4});
    CHECK(listAt(effect, 2) == Numbers{0, 1, 2});
    CHECK(lists.changes().at(0) == "U103: leave 4 off the list of `gain`, since the original goes wrong there");
    const port::Effect narrowed = lists.withListsOnlyFor({"steps"});
    CHECK((listAt(narrowed, 0).empty() && listAt(narrowed, 1) == Numbers{0, 4}));
}

TEST_CASE("made lists: a side's last value gives way to one half way there, twice at most") {
    port::Effect effect = effectWithLists();
    MadeLists lists(effect);
    lists.dropValuesThatWarn(foundAt({{"gain", "0.0"}}));
    CHECK(listAt(effect, 0) == Numbers{0.5, 1, 2, 4});
    lists.dropValuesThatWarn(foundAt({{"gain", "0.5"}}));
    lists.dropValuesThatWarn(foundAt({{"gain", "0.75"}}));
    CHECK(listAt(effect, 0) == Numbers{1, 2, 4});
}

TEST_CASE("made lists: one whose other values all go wrong is whole again, for good") {
    port::Effect effect = effectWithLists();
    MadeLists lists(effect);
    lists.dropValuesThatWarn(foundAt({{"steps", "8"}}));
    CHECK(!lists.dropValuesThatWarn(foundAt({{"steps", "4"}})).empty());
    CHECK(lists.dropValuesThatWarn(foundAt({{"steps", "8"}})).empty());
    CHECK(listAt(effect, 1) == Numbers{0, 4, 8});
    CHECK(lists.changes().empty());
}

} // namespace vpfx::test
