#pragma once

#include "core/glsl/control_flow.hpp"
#include "core/system/step_budget.hpp"

#include <functional>
#include <map>
#include <span>
#include <unordered_set>

namespace vpfx::glsl {

/// Says which definitions reach a use of a variable, through branches, loops and calls. Each answer is worked out
/// once, when it is first asked for. Every method may throw OutOfSteps or Cancelled.
class Dataflow {
public:
    Dataflow(const Unit& unit, StepBudget& budget)
        : steps(budget), unit_(unit), flow_(unit.controlFlow()), searched_(flow_.blocks.size()) {}

    /// A definition, and those of its parts that are still in the variable.
    struct ReachingDefinition {
        const Definition* definition;
        Parts parts;
    };
    /// A Name, and those parts of a definition that it reads.
    struct Reader {
        const Node* name;
        Parts parts;
    };

    /// What the parts that a Name touches can hold, just before anything is done to them.
    const std::vector<ReachingDefinition>& reaching(const Node& name);
    /// What a variable can hold when a function ends.
    std::vector<ReachingDefinition> atEndOf(const Symbol& function, const Symbol& variable);
    const std::vector<Reader>& readersOf(const Definition& definition);
    /// What a Variable, an Assign, a Step or a Call does to this variable; null if nothing.
    const Definition* definitionBy(const Node& node, const Symbol& variable);

    /// The expressions that a Name, or a call of the author's function, can have its value from: initialisers,
    /// assignments, arguments and results. Empty if some of it may come from anything else.
    std::vector<const Node*> sourcesOf(const Node& node);

    /// Says whether a loop is sure to make a first turn.
    using LoopTest = std::function<bool(const Node&)>;
    /// Whether every pixel comes to it.
    bool alwaysRuns(const Node& node, const LoopTest& isEntered);

    [[nodiscard]] const Symbol* main() const { return main_; }

    StepBudget& steps;
    /// What `matters` has worked out for some parts of an expression.
    std::map<std::pair<const Node*, Parts>, bool> mattering;

private:
    std::vector<ReachingDefinition> search(const Symbol& variable, FlowPoint from, Parts wanted);
    std::vector<const Node*> resultsOf(const Symbol& function);
    /// Whether each run of its function comes to it.
    bool isUnconditional(const Node& node, const LoopTest& isEntered);

    const Unit& unit_;
    const Symbol* main_ = unit_.global("main");
    const ControlFlow& flow_;
    struct Searched {
        std::size_t round = 0;
        Parts parts = 0;
    };
    std::vector<Searched> searched_; ///< By block: what the search of that round has looked for there.
    std::size_t round_ = 0;
    std::unordered_map<const Node*, std::vector<ReachingDefinition>> reaching_;
    std::unordered_map<const Symbol*, std::unordered_map<const Node*, const Definition*>> definitionsByNode_;
    std::unordered_map<const Symbol*, std::unordered_map<const Definition*, std::vector<Reader>>> readers_;
};

/// The parameter that an argument of a call goes to; null unless the author wrote that function's body.
const Symbol* parameterFor(const Node& argument);
/// The argument for a parameter, in each call that can run.
std::vector<const Node*> argumentsFor(const Symbol& parameter);
/// These expressions, and all that may be made of them, whatever the order of the statements.
std::unordered_set<const Node*> expressionsMadeOf(std::vector<const Node*> sources);

} // namespace vpfx::glsl
