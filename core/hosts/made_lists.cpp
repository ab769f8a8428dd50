#include "core/hosts/made_lists.hpp"

#include "core/hosts/formula.hpp"
#include "core/port/parameters.hpp"
#include "core/port/value_lists.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// Calls `visit` with each setting's name, its parameter and its component.
template <class Visit>
void eachSettingOf(Effect& effect, const Visit& visit) {
    for (Parameter& parameter : effect.parameters) {
        const std::vector<std::string> names = namesOf(parameter, vpfxProfile());
        for (std::size_t at = 0; at < parameter.components.size(); ++at)
            visit(names[at], parameter, parameter.components[at]);
    }
}

} // namespace

MadeLists::MadeLists(Effect& effect) : effect_(effect) {
    eachSettingOf(effect, [&](const std::string& name, const Parameter& parameter, Parameter::Component& component) {
        if (!component.isHostsList && parameter.type != boolType)
            lists_.emplace(name, List{&component, component.choices, parameter.type == intType ? 0 : 2});
    });
}

void MadeLists::List::drop(double value) {
    dropChoice(*component, value, halvingsLeft-- > 0);
    // With one value it would be no setting any more.
    staysWhole = component->choices.size() < 2;
    if (staysWhole)
        component->choices = whole;
}

MadeLists::Names MadeLists::dropValuesThatWarn(const std::vector<Diagnostic>& findings) {
    Names changed;
    for (const Diagnostic& found : findings) {
        for (const auto& [name, text] : found.valuesThatShow) {
            const std::optional<double> value = leadingNumber(text);
            if (found.severity != Severity::Warning || !value || !lists_.contains(name))
                continue;
            List& list = lists_.at(name);
            const auto isValue = [&](double choice) { return floatText(choice) == floatText(*value); };
            if (list.staysWhole || !anyOf(list.component->choices, isValue) || isValue(list.component->value))
                continue;
            list.drop(*value);
            list.code = found.code;
            changed.insert(name);
        }
    }
    return changed;
}

Effect MadeLists::withListsOnlyFor(const Names& settings) const {
    Effect narrowed = effect_;
    eachSettingOf(narrowed, [&](const std::string& name, const Parameter&, Parameter::Component& component) {
        if (!settings.contains(name))
            component.choices.clear();
    });
    return narrowed;
}

std::vector<std::string> MadeLists::changes() const {
    std::vector<std::string> all;
    for (const auto& [name, list] : lists_) {
        std::vector<std::string> dropped;
        for (const double choice : list.whole)
            if (!has(list.component->choices, choice))
                dropped.push_back(fmt::format("{:g}", choice));
        if (!dropped.empty())
            all.push_back(fmt::format("{}: leave {} off the list of {}, since the original goes wrong there", list.code,
                                      join(dropped, ", "), quote(name)));
    }
    return all;
}

} // namespace vpfx::port
