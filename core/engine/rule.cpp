#include "core/engine/rule.hpp"

#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"

namespace vpfx {

void Registry::add(std::string_view owner, Rule rule) {
    if (const Rule* present = findIf(rules_, [&](const Rule& known) { return known.code == rule.code; }))
        throw Failure("{} cannot register {}: that code belongs to {}", owner, rule.code, present->owner);
    rule.owner = owner;
    const auto earlier = [](const Rule& a, const Rule& b) {
        return std::tie(a.priority, a.code) < std::tie(b.priority, b.code);
    };
    const auto position = std::upper_bound(rules_.begin(), rules_.end(), rule, earlier);
    rules_.insert(position, std::move(rule));
}

const Rule* Registry::find(std::string_view codeOrName) const {
    return findIf(
        rules_, [&](const Rule& rule) { return equalIgnoringCase(rule.code, codeOrName) || rule.name == codeOrName; });
}

std::string Registry::problemWith(std::string_view selector) const {
    const std::string wanted = upper(selector);
    if (!wanted.empty() && anyOf(rules_, [&](const Rule& rule) { return rule.code.starts_with(wanted); }))
        return {};
    NearMiss search(replaceAll(wanted, "O", "0"));
    for (const Rule& rule : rules_)
        search.offer(rule.code);
    const Rule* named = find(selector);
    return fmt::format("unknown code {}; {}", quote(selector),
                       didYouMean(named ? named->code : search.best(), "`vpfx-lint rules` lists the codes"));
}

} // namespace vpfx
