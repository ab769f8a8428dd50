#include "core/glsl/dataflow.hpp"

#include "core/text/strings.hpp"

#include <unordered_set>

namespace vpfx::glsl {

std::vector<Dataflow::ReachingDefinition> Dataflow::search(const Symbol& variable, FlowPoint from, Parts wanted) {
    const auto known = flow_.definitions.find(&variable);
    if (known == flow_.definitions.end())
        return {};
    const std::vector<Definition>& definitions = known->second;
    if (!variable.written)
        return {{&definitions.front(), wanted}};

    struct Visit {
        FlowPoint before;
        Parts wanted;
    };
    std::vector<ReachingDefinition> found;
    std::vector<Visit> pending{{from, wanted}};
    ++round_;
    while (!pending.empty()) {
        auto [before, missing] = pending.back();
        pending.pop_back();
        steps.spend();
        const ControlFlow::Block& block = flow_.blocks[before.block];
        auto later = std::ranges::lower_bound(definitions, before.time, {}, &Definition::time);
        for (; missing != 0 && later != definitions.begin() && later[-1].time >= block.times.begin; --later) {
            steps.spend();
            const Touched& touched = later[-1].touched;
            if ((touched.parts & missing) != 0) {
                steps.spend(sizeof(ReachingDefinition)); // it is kept, so the steps bound the memory too
                found.push_back({&later[-1], touched.parts & missing});
            }
            if (touched.wholly)
                missing &= ~touched.parts;
        }
        for (const std::uint32_t earlier : variable.global ? block.globalsFrom : block.from) {
            Searched& searched = searched_[earlier];
            if (searched.round != round_)
                searched = {round_, 0};
            if (const Parts fresh = missing & ~searched.parts; fresh != 0)
                pending.push_back({{earlier, static_cast<std::uint32_t>(flow_.blocks[earlier].times.end)}, fresh});
            searched.parts |= missing;
        }
    }
    return found;
}

const std::vector<Dataflow::ReachingDefinition>& Dataflow::reaching(const Node& name) {
    steps.spend();
    if (const auto known = reaching_.find(&name); known != reaching_.end())
        return known->second;
    std::vector<ReachingDefinition> found;
    if (name.symbol)
        found = search(*name.symbol, flow_.reads[name.index], touchedAt(name).parts);
    return reaching_[&name] = std::move(found);
}

std::vector<Dataflow::ReachingDefinition> Dataflow::atEndOf(const Symbol& function, const Symbol& variable) {
    const auto end = flow_.ends.find(&function);
    return end == flow_.ends.end() ? std::vector<ReachingDefinition>()
                                   : search(variable, end->second, allPartsOf(variable.type));
}

const std::vector<Dataflow::Reader>& Dataflow::readersOf(const Definition& definition) {
    if (!readers_.contains(definition.variable)) {
        std::unordered_map<const Definition*, std::vector<Reader>> readers;
        for (const Node* use : definition.variable->uses)
            if (accessOf(*use) != Access::Write && canRun(*use))
                for (const ReachingDefinition& reach : reaching(*use))
                    readers[reach.definition].push_back({use, reach.parts});
        readers_[definition.variable] = std::move(readers);
    }
    return readers_[definition.variable][&definition];
}

const Definition* Dataflow::definitionBy(const Node& node, const Symbol& variable) {
    const auto known = flow_.definitions.find(&variable);
    if (known == flow_.definitions.end())
        return nullptr;
    const auto [byNode, isNew] = definitionsByNode_.try_emplace(&variable);
    if (isNew)
        for (const Definition& definition : known->second)
            byNode->second.emplace(definition.node, &definition);
    steps.spend(isNew ? known->second.size() : 1);
    const auto found = byNode->second.find(&node);
    return found == byNode->second.end() ? nullptr : found->second;
}

std::vector<const Node*> Dataflow::resultsOf(const Symbol& function) {
    std::vector<const Node*> results;
    if (function.body())
        eachNodeIn(*function.body(), [&](const Node& part) {
            steps.spend();
            if (part.is(Node::Jump, "return") && !part.children.empty() && canRun(part))
                results.push_back(part.children[0]);
        });
    return results;
}

std::vector<const Node*> Dataflow::sourcesOf(const Node& node) {
    if (node.kind == Node::Call)
        return node.symbol ? resultsOf(*node.symbol) : std::vector<const Node*>();
    std::vector<const Node*> sources;
    std::unordered_set<const Definition*> seen;
    for (std::vector<ReachingDefinition> pending = reaching(node); !pending.empty();) {
        const Definition& definition = *pending.back().definition;
        pending.pop_back();
        steps.spend();
        if (!seen.insert(&definition).second)
            continue;
        if (definition.name && definition.name->parent != definition.node)
            return {}; // it sets a part
        switch (definition.kind) {
        case Definition::Unset: return {};
        case Definition::Value:
        case Definition::Update: sources.push_back(definition.node); break;
        case Definition::Argument:
            steps.spend(definition.variable->owner ? definition.variable->owner->uses.size() : 0);
            std::ranges::copy(argumentsFor(*definition.variable), std::back_inserter(sources));
            break;
        case Definition::Output:
            const Symbol* parameter = parameterFor(*definition.name);
            if (!parameter)
                return {};
            std::ranges::copy(atEndOf(*parameter->owner, *parameter), std::back_inserter(pending));
        }
    }
    return sources;
}

bool Dataflow::isUnconditional(const Node& node, const LoopTest& isEntered) {
    const auto mayLeave = [&](const Node& one) {
        steps.spend();
        if (one.is(Node::Jump, "break") || one.is(Node::Jump, "continue")) {
            const Node* loop = enclosingLoop(one);
            return loop && loop->holds(node);
        }
        return one.kind == Node::Jump;
    };
    for (const Node* part = &node; part->parent; part = part->parent) {
        const Node& user = *part->parent;
        const bool chooses = user.kind == Node::If || user.kind == Node::Choice || user.kind == Node::Switch ||
                             user.kind == Node::Loop || shortCircuits(user);
        const bool isFirstTurn = user.kind == Node::Loop && part == &user[3] && isEntered(user);
        if (chooses && part != &user[0] && !isFirstTurn)
            return false;
        for (const Node* before : user.children)
            if (before->last < part->first && anyNode(*before, mayLeave))
                return false;
    }
    return true;
}

bool Dataflow::alwaysRuns(const Node& node, const LoopTest& isEntered) {
    std::unordered_set<const Symbol*> seen;
    for (std::vector<const Node*> pending{&node}; !pending.empty();) {
        const Node& next = *pending.back();
        pending.pop_back();
        steps.spend();
        if (!isUnconditional(next, isEntered))
            continue;
        const Symbol* function = functionOf(next);
        if (!function || function == main_)
            return true;
        if (seen.insert(function).second)
            pending.insert(pending.end(), function->uses.begin(), function->uses.end());
    }
    return false;
}

const Symbol* parameterFor(const Node& argument) {
    const Node& call = *argument.parent;
    const std::size_t position = positionOf(argument);
    const bool isKnown = call.symbol && call.symbol->body() && position < call.symbol->members.size();
    return isKnown ? call.symbol->members[position] : nullptr;
}

namespace {

/// The variable, parameter or function whose value an expression becomes; null if there is none.
const Symbol* receiverOf(const Node& value) {
    const Node& user = *value.parent;
    switch (user.kind) {
    case Node::Variable: return user.symbol;
    case Node::Assign: {
        const Node* target = variableOf(user[0]);
        return target ? target->symbol : nullptr;
    }
    case Node::Call: return parameterFor(value);
    case Node::Jump: return functionOf(user);
    default: return nullptr;
    }
}

} // namespace

std::unordered_set<const Node*> expressionsMadeOf(std::vector<const Node*> sources) {
    std::unordered_set<const Node*> made;
    std::unordered_set<const Symbol*> receivers;
    for (std::vector<const Node*> pending = std::move(sources); !pending.empty();) {
        const Node& node = *pending.back();
        pending.pop_back();
        if (!made.insert(&node).second || !node.parent)
            continue;
        if (node.parent->isExpression())
            pending.push_back(node.parent);
        if (const Symbol* receiver = receiverOf(node); receiver && receivers.insert(receiver).second)
            pending.insert(pending.end(), receiver->uses.begin(), receiver->uses.end());
    }
    return made;
}

std::vector<const Node*> argumentsFor(const Symbol& parameter) {
    std::vector<const Node*> arguments;
    if (parameter.kind != Symbol::Parameter || !parameter.owner)
        return arguments;
    const std::vector<const Symbol*>& all = parameter.owner->members;
    const auto position = static_cast<std::size_t>(std::ranges::find(all, &parameter) - all.begin());
    for (const Node* call : parameter.owner->uses)
        if (position < call->children.size() && canRun(*call))
            arguments.push_back(call->children[position]);
    return arguments;
}

} // namespace vpfx::glsl
