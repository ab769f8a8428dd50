#pragma once

#include "core/glsl/dataflow.hpp"

#include <any>
#include <map>
#include <typeindex>

namespace vpfx {

/// What the rules share while they judge one pack: each shader's dataflow, and the steps left to the present rule.
class RuleContext {
public:
    RuleContext(std::size_t stepsForEachRule, const Cancel& cancel) : steps(stepsForEachRule, cancel) {}
    RuleContext(const RuleContext&) = delete;
    RuleContext& operator=(const RuleContext&) = delete;

    glsl::Dataflow& flowOf(const glsl::Unit& unit) { return flows_.try_emplace(&unit, unit, steps).first->second; }

    /// The one `T` in which rules keep what they have worked out for each other.
    template <class T>
    T& kept() {
        return std::any_cast<T&>(kept_.try_emplace(typeid(T), T()).first->second);
    }

    StepBudget steps;

private:
    std::map<const glsl::Unit*, glsl::Dataflow> flows_;
    std::map<std::type_index, std::any> kept_;
};

} // namespace vpfx
