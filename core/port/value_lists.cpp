#include "core/port/value_lists.hpp"

#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::port {

namespace {

/// The largest of 1, 2.5 and 5 times a power of ten that is no larger.
double roundUnitBelow(double distance) {
    const double power = std::pow(10.0, std::floor(std::log10(distance) + 1e-9));
    for (const double factor : {5.0, 2.5})
        if (factor * power <= distance * (1 + 1e-9))
            return factor * power;
    return power;
}

/// Round numbers between a value and one end of its range, each further from the value by the same factor.
std::vector<double> stepsTowards(double value, double end, double step) {
    constexpr double mostSteps = 4;
    const double distance = std::abs(end - value);
    const double first = std::max(step, value == 0 ? distance / 10 : std::abs(value) / 8);
    const double count = distance > first ? std::clamp(std::floor(std::log2(distance / first)), 1.0, mostSteps) : 0;
    std::vector<double> steps;
    for (int at = 0; at < count; ++at) {
        const double offset = first * std::pow(distance / first, at / count);
        const double unit = roundUnitBelow(offset);
        const double choice = std::round((value + std::copysign(offset, end - value)) / unit) * unit;
        steps.push_back(step > 0 ? value + std::round((choice - value) / step) * step : choice);
    }
    return steps;
}

} // namespace

Parameter::Component rangeAround(double value, double lowest, double highest, double step) {
    constexpr int mostOwnSteps = 8;
    if (lowest > highest)
        std::swap(lowest, highest);
    std::vector<double> between;
    if (const double ownSteps = step > 0 ? std::round((highest - lowest) / step) : 0;
        ownSteps >= 1 && ownSteps <= mostOwnSteps) {
        for (int at = 1; at < ownSteps; ++at)
            between.push_back(lowest + at * step);
    } else {
        for (const double end : {lowest, highest})
            std::ranges::copy(stepsTowards(value, end, step), std::back_inserter(between));
    }
    std::map<std::string, double> bySpelling;
    for (const double choice : {value, lowest, highest})
        bySpelling.emplace(floatText(choice + 0.0), choice + 0.0); // no -0
    for (double choice : between) {
        choice = std::round(choice * 1e6) / 1e6 + 0.0;
        if (choice > lowest && choice < highest)
            bySpelling.emplace(floatText(choice), choice);
    }
    Parameter::Component component{value};
    for (const auto& [spelling, choice] : bySpelling)
        component.choices.push_back(choice);
    std::ranges::sort(component.choices);
    return component;
}

void dropChoice(Parameter::Component& component, double choice, bool mayApproach) {
    const double value = component.value;
    const auto shareOfWay = [&](double other) { return (other - value) / (choice - value); };
    std::erase_if(component.choices, [&](double other) { return shareOfWay(other) > 1 - 1e-6; });
    if (mayApproach && !anyOf(component.choices, [&](double other) { return shareOfWay(other) > 0; }))
        component.choices.insert(choice < value ? component.choices.begin() : component.choices.end(),
                                 (value + choice) / 2);
}

} // namespace vpfx::port
