#pragma once

#include "core/glsl/dataflow.hpp"

#include <map>

namespace vpfx {

/// What the rules share while they judge one pack: each shader's dataflow, and the steps left to the present rule.
class Effort {
public:
    Effort(std::size_t stepsForEachRule, const Cancel& cancel) : steps(stepsForEachRule, cancel) {}
    Effort(const Effort&) = delete;
    Effort& operator=(const Effort&) = delete;

    glsl::Dataflow& flowOf(const glsl::Unit& unit) { return flows_.try_emplace(&unit, unit, steps).first->second; }

    Steps steps;

private:
    std::map<const glsl::Unit*, glsl::Dataflow> flows_;
};

} // namespace vpfx
