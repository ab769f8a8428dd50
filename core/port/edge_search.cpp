#include "core/port/edge_search.hpp"

#include "core/glsl/dataflow.hpp"
#include "core/port/reads.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

using glsl::Node;

bool readsColour(const Node& node) {
    const ReadFunction* function = node.kind == Node::Call && !node.symbol ? readNamed(node.text) : nullptr;
    return function && function->read != Read::Size && glsl::canRun(node);
}

/// The variable, parameter or function whose value an expression becomes; null if there is none.
const glsl::Symbol* receiverOf(const Node& value) {
    const Node& user = *value.parent;
    switch (user.kind) {
    case Node::Variable: return user.symbol;
    case Node::Assign: return glsl::variableOf(user[0]) ? glsl::variableOf(user[0])->symbol : nullptr;
    case Node::Call: return user.symbol ? glsl::parameterFor(value) : nullptr;
    case Node::Jump: return glsl::functionOf(user);
    default: return nullptr;
    }
}

/// By their numbers: the expressions that may be made from these, whatever the order of the statements.
std::vector<bool> madeFrom(std::vector<const Node*> pending, const glsl::Unit& unit) {
    std::vector<bool> isMade(unit.nodes.size());
    std::set<const glsl::Symbol*> receivers;
    while (!pending.empty()) {
        const Node& node = *pending.back();
        pending.pop_back();
        if (!node.isExpression() || !node.parent || isMade[node.index])
            continue;
        isMade[node.index] = true;
        pending.push_back(node.parent);
        if (const glsl::Symbol* receiver = receiverOf(node); receiver && receivers.insert(receiver).second)
            pending.insert(pending.end(), receiver->uses.begin(), receiver->uses.end());
    }
    return isMade;
}

} // namespace

bool searchesByColour(const glsl::Unit& unit) {
    std::vector<const Node*> reads;
    for (const Node& node : unit.nodes)
        if (readsColour(node))
            reads.push_back(&node);
    const std::vector<bool> isFromColour = madeFrom(reads, unit);
    const auto dependsOnColour = [&](const Node* read) {
        bool isChosen = false;
        for (const Node* around = read; around; around = around->parent) {
            if (around->kind != Node::If && around->kind != Node::Loop)
                continue;
            const Node& condition = (*around)[around->kind == Node::If ? 0 : 1];
            isChosen = isChosen || isFromColour[condition.index];
            if (isChosen && around->kind == Node::Loop)
                return true;
        }
        return false;
    };
    return anyOf(reads, dependsOnColour);
}

} // namespace vpfx::port
