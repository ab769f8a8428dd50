#include "core/formats/vpfx/includes.hpp"

#include "core/profile/profile.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <array>

namespace vpfx {

namespace {

constexpr auto javaLineEnds = std::to_array<std::string_view>({"\n", "\r", "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"});
constexpr std::string_view blanks = " \t\v\f";

bool startsLine(std::string_view before) {
    before = before.substr(0, before.find_last_not_of(blanks) + 1);
    return before.empty() || anyOf(javaLineEnds, [&](std::string_view end) { return before.ends_with(end); });
}

bool endsLine(std::string_view after) {
    after.remove_prefix(std::min(after.find_first_not_of(blanks), after.size()));
    return after.empty() || anyOf(javaLineEnds, [&](std::string_view end) { return after.starts_with(end); });
}

} // namespace

std::vector<IncludeDirective> findIncludes(std::string_view text) {
    constexpr std::string_view keyword = "#include";
    std::vector<IncludeDirective> found;
    for (std::size_t at = text.find(keyword); at != npos; at = text.find(keyword, at)) {
        const std::size_t start = at;
        at += keyword.size();
        const std::size_t open = text.find_first_not_of(" \t\v\f\r\n", at);
        if (open == npos || open == at || text[open] != '"' || !startsLine(text.substr(0, start)))
            continue;
        const std::size_t close = text.find('"', open + 1);
        if (close == npos || close == open + 1 || !endsLine(text.substr(close + 1)))
            continue;
        at = close + 1;
        found.push_back({{start, at}, {open + 1, close}});
    }
    return found;
}

std::string resolveInclude(std::string_view includer, std::string_view written) {
    std::string path = replaceBadBytes(replaceAll(trim(written), "\\", "/"));
    path.erase(0, path.find_first_not_of('/'));
    return path.starts_with("shaders/") ? path : std::string(folderOf(includer)) + path;
}

Expansion IncludeExpander::expand(const Source& root, const IncludeChain& chain) {
    Expansion result;
    if (!chain) // an import counts towards the shader that is being prepared
        budget.beginShader();
    faulted_.clear();
    expandInto(result, root, chain);
    if (result.limit) {
        result.limit->place = {&root};
        result.text = {};
    }
    return result;
}

bool IncludeExpander::spend(Expansion& result, std::size_t bytes) {
    result.limit = budget.spend(bytes);
    return !result.limit;
}

std::optional<IncludeFault::Kind> IncludeExpander::faultOf(std::string_view written, const Entry* entry) const {
    if (isBlank(trim(written)))
        return IncludeFault::BlankPath;
    if (contains(written, ".."))
        return IncludeFault::ParentPath;
    if (open_.size() > profile.deepestInclude)
        return IncludeFault::TooDeep;
    if (!entry || entry->isFolder())
        return IncludeFault::NotFound;
    if (has(open_, entry->source.get()))
        return IncludeFault::Cycle;
    return entry->unreadable ? std::optional(IncludeFault::Unreadable) : std::nullopt;
}

void IncludeExpander::expandInto(Expansion& result, const Source& file, const IncludeChain& chain) {
    if (!spend(result, file.text().size()))
        return;
    const auto [known, fresh] = directives_.try_emplace(&file);
    if (fresh)
        known->second = findIncludes(file.text());
    result.files.insert(&file);
    open_.push_back(&file);
    std::size_t copied = 0;
    for (const IncludeDirective& directive : known->second) {

        if (result.limit || !spend(result, ExpansionBudget::bytesOfAnInclude))
            break;
        result.text.copy(file, {copied, directive.whole.begin}, chain, substitutions_);
        copied = directive.whole.end;
        const Origin origin{{&file, directive.whole}, chain, WrittenBy::Game};
        const std::string_view written = directive.path.of(file.text());
        const std::string target = resolveInclude(file.name(), written);
        const Entry* entry = archive.find(target);
        if (const auto kind = faultOf(written, entry)) {
            if (faulted_.emplace(&file, directive.whole.begin).second)
                result.faults.push_back({*kind, origin, {&file, directive.path}, target});
            continue;
        }
        const std::string label = asResourcePath(target.substr(0, 80));
        result.text.invent("\n// begin " + label + "\n", origin);
        expandInto(result, *entry->source, std::make_shared<const IncludeLink>(IncludeLink{origin.place, chain}));
        result.text.invent("\n// end " + label, origin);
    }
    result.text.copy(file, {copied, file.text().size()}, chain, substitutions_);
    open_.pop_back();
}

} // namespace vpfx
