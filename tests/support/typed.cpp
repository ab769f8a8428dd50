#include "tests/support/typed.hpp"

#include "core/analysis/change.hpp"
#include "core/assist/completion.hpp"
#include "core/assist/names.hpp"
#include "core/text/failure.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

Typed::Typed(std::string_view file, std::string_view old, std::string_view typed, const Files& start)
    : files(Files(start).edit(file, old, replaceAll(typed, "|", ""))),
      text(sharedWorkspace().outline(files.archive(), {})),
      cursor(*text, *text->pack.archive.file(file), start.at(file).find(old) + typed.find('|')) {}

Words Typed::labels() const {
    Words list;
    for (const assist::Suggestion& suggestion : suggestionsAt(cursor).list)
        list.push_back(suggestion.label);
    return list;
}

Files Typed::renamed(const std::string& name) const {
    return withFix(files, locateFix(assist::Name(cursor).renamed(name)));
}

std::string Typed::refusal(const std::string& name) const {
    try {
        std::ignore = renamed(name);
        return "";
    } catch (const Failure& failure) {
        return failure.what();
    }
}

Files withFix(const Files& files, const LocatedFix& fix) {
    const std::optional<MappedChange> edited = MappedChange::of(files.archive(), std::array{&fix});
    REQUIRE(edited);
    return edited ? filesOf(edited->change.after) : files;
}

} // namespace vpfx::test
