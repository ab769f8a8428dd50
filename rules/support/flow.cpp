#include "rules/support/flow.hpp"

#include "core/text/strings.hpp"

namespace vpfx::rules {

namespace {

using Syntax = glsl::Node;

bool shortCircuits(const Syntax& node) {
    return node.is(Syntax::Binary, "&&") || node.is(Syntax::Binary, "||");
}

bool isAlphaOnly(const Syntax& node) {
    return node.is(Syntax::Field, "a") || node.is(Syntax::Field, "w");
}

/// Whether every way from `earlier`'s statement to `later` is within one block.
bool dominates(const Syntax& earlier, const Syntax& later) {
    const Syntax* block =
        earlier.parent && earlier.parent->kind == Syntax::Declaration ? earlier.parent->parent : earlier.parent;
    return block && block->kind == Syntax::Block && block->holds(later) && earlier.last < later.first &&
           !(block->parent && block->parent->kind == Syntax::Switch);
}

bool mattersWithin(const Syntax& expression, std::size_t& budget);

bool isUsedAfter(const glsl::Symbol& variable, const Syntax& change, std::size_t& budget) {
    const auto overwritten = [&](const Syntax& read) {
        return anyOf(variable.uses, [&](const Syntax* use) {
            return use->first > change.last && use->parent->is(Syntax::Assign, "=") &&
                   use->parent->children[0] == use && dominates(*use->parent, read);
        });
    };
    if (variable.storage == glsl::Symbol::Out || variable.storage == glsl::Symbol::InOut) {
        const glsl::Symbol* function = functionOf(change);
        return function && !anyOf(variable.uses, [&](const Syntax* use) {
                   return use->first > change.last && accessOf(*use) == glsl::Access::Write;
               });
    }
    return anyOf(variable.uses, [&](const Syntax* use) {
        const Syntax* loop = enclosingLoop(change);
        const bool follows = use->first > change.last || (variable.global && functionOf(*use) != functionOf(change)) ||
                             (loop && loop->holds(*use) && !change.holds(*use));
        return follows && accessOf(*use) == glsl::Access::Read && budget > 0 && canRun(*use) && !overwritten(*use) &&
               mattersWithin(*use, --budget);
    });
}

bool mattersWithin(const Syntax& expression, std::size_t& budget) {
    for (const Syntax *part = &expression, *user = part->parent; user; part = user, user = user->parent) {
        const bool isFirst = user->children[0] == part;
        switch (user->kind) {
        case Syntax::If:
        case Syntax::Switch: return isFirst;
        case Syntax::Loop: return user->children[1] == part;
        case Syntax::Jump:
            return anyOf(functionOf(*user)->uses, [&](const Syntax* call) {
                return budget > 0 && canRun(*call) && mattersWithin(*call, --budget);
            });
        case Syntax::Variable: return user->symbol && isUsedAfter(*user->symbol, *user, budget);
        case Syntax::Step:
        case Syntax::Assign: {
            const Syntax* target = variableOf((*user)[0]);
            return target && target->symbol && !isAlphaOnly((*user)[0]) && isUsedAfter(*target->symbol, *user, budget);
        }
        case Syntax::Block: return false;
        case Syntax::Construct:
            if (user->type.rows == 4 && user->children.size() > 1 && user->children.back() == part &&
                part->type.isScalar())
                return false; // an alpha, which may not be seen
            break;
        case Syntax::Call:
            if (user->symbol) {
                const auto at =
                    static_cast<std::size_t>(std::ranges::find(user->children, part) - user->children.begin());
                return at < user->symbol->members.size() && user->symbol->body() &&
                       anyOf(user->symbol->members[at]->uses, [&](const Syntax* use) {
                           return !user->symbol->members[at]->written && budget > 0 && mattersWithin(*use, --budget);
                       });
            }
            if (user->text == "mix" && user->children.back()->type.base == glsl::Type::Bool &&
                user->children.back() != part)
                return false;
            break;
        default:
            if (!isFirst && (user->kind == Syntax::Choice || shortCircuits(*user)))
                return false;
        }
    }
    return false;
}

} // namespace

bool canRun(const glsl::Node& node) {
    for (const Syntax *part = &node, *user = part->parent; user; part = user, user = user->parent) {
        if (user->kind == Syntax::Function)
            return user->symbol && user->symbol->reached;
        const bool chooses = user->kind == Syntax::If || user->kind == Syntax::Choice || shortCircuits(*user);
        if (chooses && (*user)[0].value && part != user->children[0] &&
            ((*(*user)[0].value)[0] != 0) != (part == user->children[1] && user->text != "||"))
            return false;
        if (user->kind == Syntax::Loop && part == user->children[3] && user->text != "do" && (*user)[1].value &&
            (*(*user)[1].value)[0] == 0)
            return false;
    }
    return true;
}

bool alwaysRuns(const glsl::Node& node) {
    for (const Syntax *part = &node, *user = part->parent; user; part = user, user = user->parent) {
        if (user->kind == Syntax::Function) // GLSL has no recursion, and this shader compiled
            return user->text == "main" ||
                   (user->symbol && anyOf(user->symbol->uses, [](const Syntax* call) { return alwaysRuns(*call); }));
        const bool chooses = user->kind == Syntax::If || user->kind == Syntax::Choice || user->kind == Syntax::Switch ||
                             user->kind == Syntax::Loop || shortCircuits(*user);
        if (chooses && part != user->children[0])
            return false;
        for (const Syntax* before : user->children)
            if (before->last < part->first && anyNode(*before, [](const Syntax& one) {
                    return one.is(Syntax::Jump, "return") || one.is(Syntax::Jump, "discard");
                }))
                return false;
    }
    return true;
}

bool matters(const glsl::Node& expression) {
    std::size_t budget = 200; // uses to follow; `--deep` needs no such proof
    return canRun(expression) && mattersWithin(expression, budget);
}

const glsl::Node* enclosingLoop(const glsl::Node& node, bool loopsOnly) {
    const Syntax* above = node.parent;
    while (above && above->kind != Syntax::Loop && (loopsOnly || above->kind != Syntax::Switch))
        above = above->parent;
    return above;
}

const glsl::Node& changeAt(const glsl::Node& name) {
    const Syntax* above = name.parent;
    while (above->kind == Syntax::Field || above->kind == Syntax::Index)
        above = above->parent;
    return *above;
}

std::vector<const glsl::Node*> argumentsFor(const glsl::Symbol& parameter) {
    std::vector<const Syntax*> arguments;
    if (parameter.kind != glsl::Symbol::Parameter || !parameter.owner || parameter.storage == glsl::Symbol::Out)
        return arguments;
    const auto at = static_cast<std::size_t>(std::ranges::find(parameter.owner->members, &parameter) -
                                             parameter.owner->members.begin());
    for (const Syntax* call : parameter.owner->uses)
        if (at < call->children.size() && canRun(*call))
            arguments.push_back(call->children[at]);
    return arguments;
}

const glsl::Node* definitionAt(const glsl::Node& name) {
    const glsl::Symbol& variable = *name.symbol;
    const Syntax* last = variable.initialiser() ? variable.node : nullptr;
    for (const Syntax* use : variable.written ? variable.uses : std::vector<const Syntax*>()) {
        if (accessOf(*use) == glsl::Access::Read)
            continue;
        const Syntax& change = changeAt(*use);
        if (functionOf(change) != functionOf(name))
            return nullptr;
        if (change.last < name.first)
            last = &change;
        for (const Syntax* loop = enclosingLoop(name); loop && change.last >= name.first; loop = enclosingLoop(*loop))
            if (loop->holds(change) && !(last && loop->holds(*last)))
                return nullptr;
    }
    const bool whole = last && (last == variable.node || (last->kind == Syntax::Assign &&
                                                          (*last)[0].kind == Syntax::Name && dominates(*last, name)));
    return whole ? last : nullptr;
}

std::optional<double> uniformValue(const glsl::Node& node) {
    if (!node.value ||
        !allOf(std::span(*node.value).first(node.type.rows), [&](double part) { return part == (*node.value)[0]; }))
        return std::nullopt;
    return (*node.value)[0];
}

} // namespace vpfx::rules
