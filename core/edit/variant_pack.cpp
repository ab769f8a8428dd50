#include "core/edit/variant_pack.hpp"

#include "core/edit/pack_editor.hpp"
#include "core/engine/judge.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

std::vector<Edit> editsToShip(const Facts& facts, const Choices& choices, const std::optional<Variant>& variant) {
    const Pack& pack = facts.pack;
    std::vector<Edit> edits;
    std::set<PlaceStart> written;
    const auto write = [&](const Tuning& settings) {
        Tuning tuning = settings.unchosen();
        tuning.choose(choices, pack.archive);
        for (const auto& [file, substitutions] : tuning.substitutions())
            for (const Substitution& one : substitutions)
                if (const Place place{file, one.span}; written.insert(place).second)
                    edits.push_back({place, one.text});
    };
    write(facts.tuning);
    for (const std::shared_ptr<const JudgedReading>& other : facts.others)
        write(other->facts.tuning);
    if (variant)
        std::ranges::move(pack.format().editor().giveOwnIdentity(pack, *variant), std::back_inserter(edits));
    return edits;
}

std::vector<Span> keysNaming(const Config& config, std::string_view name) {
    std::set<std::size_t> lines;
    for (const Variant& variant : config.variants) {
        for (const Choice& choice : variant.choices)
            if (choice.name == name)
                lines.insert(choice.line);
        for (const TargetScale& one : variant.scales)
            if (one.target == name)
                lines.insert(one.line);
    }
    std::vector<Span> keys;
    for (const std::size_t number : lines) {
        const Source& file = *config.configFile;
        const Span line = file.lineAt(file.offsetOfLine(number));
        const std::string_view code = line.of(file.text()).substr(0, line.of(file.text()).find('#'));
        const std::size_t known = keys.size();
        for (std::size_t at = findWord(code, name); at != npos; at = findWord(code, name, at + 1))
            if (const std::size_t next = code.find_first_not_of(" \t\"'", at + name.size());
                next != npos && code[next] == '=')
                keys.push_back({line.begin + at, line.begin + at + name.size()});
        if (keys.size() == known)
            throw Failure("{}:{}: a variant has this name under another spelling. Write it plainly there first",
                          file.name(), number);
    }
    return keys;
}

} // namespace vpfx
