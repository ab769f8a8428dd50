#include "core/hosts/iris_programs.hpp"

#include "core/hosts/formula.hpp"
#include "core/hosts/iris_macros.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

struct IrisProfile {
    std::map<std::string, std::string> options{};
    std::set<std::string> programsOff{};
};

/// `added` are the profiles that it has taken in already.
void addProfile(const std::string& key, const Properties& properties, IrisProfile& profile,
                std::set<std::string>& added) {
    constexpr std::size_t mostProfiles = 64;
    if (!properties.contains(key) || !added.insert(key).second)
        return;
    if (added.size() > mostProfiles)
        throw Failure("a profile in `shaders.properties` is made of more than {} others, which is more than is "
                      "imported. Take some out",
                      mostProfiles);
    constexpr std::string_view switchesOff = "!program.";
    for (const std::string& item : wordsOf(properties.at(key))) {
        const std::size_t sign = item.find_first_of("=:");
        if (item.starts_with(switchesOff))
            profile.programsOff.insert(item.substr(switchesOff.size()));
        else if (item.starts_with("profile."))
            addProfile(item, properties, profile, added);
        else if (item.starts_with('!'))
            profile.options[item.substr(1)] = "false";
        else
            profile.options[item.substr(0, sign)] = sign == npos ? "true" : item.substr(sign + 1);
    }
}

bool matchesOptions(const IrisProfile& profile, const KnownMacros& options) {
    return allOf(profile.options, [&](const auto& wanted) {
        const auto option = options.find(wanted.first);
        return option == options.end() ||
               option->second.value_or("false") == (wanted.second == "true" ? "1" : wanted.second);
    });
}

} // namespace

IrisDimensions dimensionsOf(Collection& files, const std::string& folder) {
    Properties properties;
    if (const std::string path = folder + "dimension.properties"; files.holds(path)) {
        const std::string text = files.textOf(path);
        properties = readProperties(preprocessProperties(text, macrosOfIris(text), files.limits).text);
    }
    if (properties.empty())
        properties = {{"dimension.world0", "*"}, {"dimension.world-1", "the_nether"}, {"dimension.world1", "the_end"}};
    const std::vector<std::string> present = files.namesIn(folder);
    constexpr std::string_view prefix = "dimension.";
    IrisDimensions found;
    bool isNamed = false;
    for (const auto& [key, value] : properties) {
        const std::string name = key.starts_with(prefix) ? key.substr(prefix.size()) + '/' : "";
        if (!has(present, folder + name))
            continue;
        found.folders.insert(name);
        const std::vector<std::string> ids = wordsOf(value);
        const bool namesOverworld = has(ids, "minecraft:overworld") || has(ids, "overworld");
        if (namesOverworld || (has(ids, "*") && !isNamed))
            found.overworld = name;
        isNamed = isNamed || namesOverworld;
    }
    return found;
}

bool isConditionMet(std::string_view condition, const KnownMacros& options) {
    // Iris takes what it cannot read, and a name that is no switch, to be true.
    const std::optional<Formula> formula = parseFormula(condition);
    return !formula || evaluate(*formula, [&](std::string_view name) {
                           const auto option = options.find(name);
                           return name == "false" || (option != options.end() && !option->second) ? 0.0 : 1.0;
                       }) != 0;
}

std::set<std::string> programsOffByProfile(const Properties& properties, const KnownMacros& options) {
    // Of those that match, the one with the most options counts.
    std::optional<IrisProfile> best;
    for (const auto& [key, value] : properties) {
        if (!key.starts_with("profile."))
            continue;
        IrisProfile profile;
        std::set<std::string> added;
        addProfile(key, properties, profile, added);
        if (matchesOptions(profile, options) && (!best || profile.options.size() > best->options.size()))
            best = std::move(profile);
    }
    return best.value_or(IrisProfile()).programsOff;
}

} // namespace vpfx::port
