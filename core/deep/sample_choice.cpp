#include "core/deep/sample_choice.hpp"

#include "core/execute/lazy_scene.hpp"
#include "core/text/strings.hpp"

namespace vpfx::execute {

namespace {

double likelyStepsOf(const Program& program) {
    constexpr double likelyTurns = 8;
    double steps = 0;
    double turns = 1;
    for (const Op& op : program.ops) {
        if (op.kind == Opcode::Loop)
            turns *= likelyTurns;
        else if (op.kind == Opcode::Repeat)
            turns /= likelyTurns;
        steps += op.steps * turns;
    }
    return steps;
}

} // namespace

bool hasHeavySmallTargets(const Compiled& compiled) {
    constexpr double mostSteps = 5000;
    double steps = 0;
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass)
        if (Sample::isSmall(compiled.outputOf(pass).scale))
            steps += likelyStepsOf(compiled.fragmentOf(pass));
    return steps > mostSteps;
}

bool needsNeighbours(const Compiled& compiled, const Shot& shot) {
    const auto isDerivative = [](const Op& op) { return op.kind == Opcode::SlopeAcross || op.kind == Opcode::SlopeUp; };
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass)
        if (anyOf(compiled.fragmentOf(pass).ops, isDerivative))
            return true;
    return hasLargeNumbers(sceneValuesOf(shot, *compiled.plan));
}

} // namespace vpfx::execute
