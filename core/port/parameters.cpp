#include "core/port/parameters.hpp"

#include "core/port/glsl_text.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

std::string settingLine(const glsl::Type& type, std::string_view name, const Parameter::Component& component,
                        std::string_view label) {
    const auto spell = [&](double number) {
        constexpr double largestWhole = 2e9;
        if (type == boolType)
            return std::string(number != 0 ? "true" : "false");
        return type == intType ? std::to_string(std::lround(std::clamp(number, -largestWhole, largestWhole)))
                               : floatText(number);
    };
    std::vector<std::string> choices;
    for (const double choice : component.choices)
        if (!has(choices, spell(choice)))
            choices.push_back(spell(choice));
    if (type == boolType)
        choices = {"on", "off"};
    std::string comment = choices.size() > 1 ? fmt::format("[{}] ", join(choices, " ")) : "";
    comment = trim(comment + asComment(label));
    return fmt::format("const {} {} = {};{}{}\n", type.name(), name, spell(component.value),
                       comment.empty() ? "" : " // ", comment);
}

} // namespace

std::vector<std::string> namesOf(const Parameter& parameter, const VpfxProfile& profile) {
    const std::string name = freeNameFor(parameter.name, profile);
    std::vector<std::string> names;
    for (std::size_t at = 0; at < parameter.components.size() && parameter.components.size() > 1; ++at)
        names.push_back(fmt::format("{}_{}", name, parameter.letters.at(at)));
    names.push_back(name);
    return names;
}

std::string settingLines(const Parameter& parameter, const VpfxProfile& profile) {
    std::vector<std::string> names = namesOf(parameter, profile);
    const std::string name = names.back();
    names.pop_back();
    if (names.empty())
        return settingLine(parameter.type, name, parameter.components.at(0), parameter.label);
    std::string lines;
    for (std::size_t at = 0; at < names.size(); ++at)
        lines +=
            settingLine(floatType, names[at], parameter.components[at],
                        parameter.label.empty() ? "" : fmt::format("{} ({})", parameter.label, parameter.letters[at]));
    return lines + fmt::format("const {0} {1} = {0}({2});\n", parameter.type.name(), name, join(names, ", "));
}

} // namespace vpfx::port
