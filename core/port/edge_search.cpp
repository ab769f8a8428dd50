#include "core/port/edge_search.hpp"

#include "core/glsl/dataflow.hpp"
#include "core/port/reads.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

namespace {

using glsl::Node;

bool readsColour(const Node& node) {
    const ReadFunction* function = readCalledBy(node);
    return function && function->read != Read::Size && glsl::canRun(node);
}

} // namespace

bool searchesByColour(const glsl::Unit& unit) {
    std::vector<const Node*> reads;
    for (const Node& node : unit.nodes)
        if (readsColour(node))
            reads.push_back(&node);
    const std::unordered_set<const Node*> fromColours = glsl::expressionsMadeOf(reads);
    const auto dependsOnColour = [&](const Node* read) {
        bool isChosen = false;
        for (const Node* around = read; around; around = around->parent) {
            if (around->kind != Node::If && around->kind != Node::Loop)
                continue;
            const Node& condition = (*around)[around->kind == Node::If ? 0 : 1];
            isChosen = isChosen || fromColours.contains(&condition);
            if (isChosen && around->kind == Node::Loop)
                return true;
        }
        return false;
    };
    return anyOf(reads, dependsOnColour);
}

} // namespace vpfx::port
