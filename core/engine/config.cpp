#include "core/engine/config.hpp"

#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx {

namespace {

std::size_t longestMatch(const Config::Codes& prefixes, std::string_view code) {
    std::size_t longest = 0;
    for (const std::string& prefix : prefixes)
        if (code.starts_with(prefix))
            longest = std::max(longest, prefix.size());
    return longest;
}

bool matchesFile(const Config& config, const std::string& pattern, std::string_view file) {
    return (!file.empty() && matchesGlob(pattern, file)) ||
           (!config.packPath.empty() && matchesGlob(pattern, config.packPath + '/' + std::string(file)));
}

} // namespace

std::string spelledOut(const Variant& variant) {
    std::string text = spelledOut(variant.choices);
    for (const TargetScale& one : variant.scales)
        text += fmt::format("{}{} at {}", text.empty() ? "" : ", ", one.target, one.scale);
    return text;
}

Choices Config::allChoices() const {
    Choices all = variant ? variant->choices : Choices();
    all.insert(all.end(), choices.begin(), choices.end());
    return all;
}

bool Config::leavesOut(std::string_view file) const {
    return anyOf(leaveOut, [&](const std::string& pattern) { return matchesFile(*this, pattern, file); });
}

bool Config::shows(std::string_view code) const {
    const std::size_t selected = longestMatch(select, code);
    const std::size_t ignored = longestMatch(ignore, code);
    // A pack that was not checked must not pass for clean because of a narrow selection.
    return selected > ignored || (ignored == 0 && (select.empty() || code == limitCode));
}

bool Config::hidesIn(std::string_view file, std::string_view code) const {
    const auto matches = [&](const std::string& pattern) { return matchesFile(*this, pattern, file); };
    return anyOf(exclude, matches) || anyOf(perFileIgnores, [&](const auto& rule) {
               return longestMatch(rule.second, code) > 0 && matches(rule.first);
           });
}

bool Config::excludesPack() const {
    return !packPath.empty() &&
           anyOf(exclude, [&](const std::string& pattern) { return matchesGlob(pattern, packPath + '/'); });
}

Severity Config::severityOf(std::string_view code, Severity usual) const {
    for (const auto& [prefix, severity] : severities) // a prefix sorts before the longer ones
        if (code.starts_with(prefix))
            usual = severity;
    return usual;
}

std::vector<std::string_view> ignoredByComment(std::string_view line) {
    if (!contains(line, "//"))
        return {};
    line.remove_prefix(line.find("//"));
    for (const std::string_view word : {"//", "vpfx-lint:", "ignore"}) {
        if (!line.starts_with(word))
            return {};
        line = trim(line.substr(word.size()));
    }
    // The codes end where prose begins, so that a reason can follow them.
    std::vector<std::string_view> codes;
    while (!line.empty()) {
        const std::string_view word = line.substr(0, line.find_first_of(" \t,:"));
        if (word.empty() || (!codes.empty() && !(isWordChar(word[0]) && anyOf(word, isDigit) && !isDigit(word[0]))))
            break;
        codes.push_back(word);
        line.remove_prefix(std::min(line.find_first_not_of(" \t,", word.size()), line.size()));
    }
    return codes;
}

} // namespace vpfx
