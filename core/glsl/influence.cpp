#include "core/glsl/influence.hpp"

#include "core/text/strings.hpp"

#include <map>
#include <set>
#include <utility>

namespace vpfx::glsl {

namespace {

/// Whether each component of the result comes only from the same component of this operand.
bool keepsComponentsApart(const Node& user, const Node& operand) {
    constexpr auto mixing =
        std::to_array<std::string_view>({"cross", "normalize", "reflect", "refract", "faceforward"});
    const auto isPlain = [](const Node* node) { return node->type.isPlain(); };
    return user.type.isPlain() && user.type.rows == operand.type.rows && allOf(user.children, isPlain) &&
           !has(mixing, user.text);
}

Parts afterSelecting(const Node& selector, Parts parts) {
    if (selector.kind == Node::Field && !selector.symbol) {
        Parts result = 0;
        for (std::size_t at = 0; at < selector.text.size(); ++at)
            if ((parts & partNumber(componentOf(selector.text[at]))) != 0)
                result |= partNumber(at);
        return result;
    }
    const std::optional<Parts> picked = partsPickedBy(selector);
    const bool isPicked = picked ? (*picked & parts) != 0 : parts == allPartsOf(selector[0].type);
    return isPicked ? allPartsOf(selector.type) : 0;
}

Parts afterConstructing(const Node& made, const Node& argument, Parts parts) {
    const bool isWhole = parts == allPartsOf(argument.type);
    if (made.type.record || made.type.length != 0)
        return isWhole ? partNumber(positionOf(argument)) : 0;
    if (!made.type.isPlain() || (made.children.size() == 1 && argument.type.isScalar()))
        return isWhole ? allPartsOf(made.type) : 0;
    std::size_t before = 0;
    for (std::size_t at = 0; &made[at] != &argument; ++at)
        before += made[at].type.rows;
    return before < made.type.rows ? parts << before & allPartsOf(made.type) : 0;
}

/// The parts of a variable that come from these parts of what is stored in `target`.
Parts afterStoring(const Definition& definition, const Node& target, Parts parts) {
    if (&target == definition.name)
        return parts;
    if (target.kind != Node::Field || target.symbol || &target[0] != definition.name)
        return parts == allPartsOf(target.type) && definition.touched.wholly ? definition.touched.parts : 0;
    Parts result = 0;
    for (std::size_t at = 0; at < target.text.size(); ++at)
        if ((parts & partNumber(at)) != 0)
            result |= partNumber(componentOf(target.text[at]));
    return result;
}

/// Follows a value forwards. One that goes into a function by an argument comes out again only at that call, and each
/// function is walked once for each way into it. What it learns on the way is kept for the next value, since many often
/// go the same way.
class Follower {
public:
    explicit Follower(Dataflow& flow) : flow_(flow) {}

    bool reachesSomething(const Node& expression, Parts parts) {
        carry(expression, parts, {});
        while (!found_ && !(pending_.empty() && outputs_.empty())) {
            const bool isOutput = pending_.empty();
            std::vector<std::size_t>& list = isOutput ? outputs_ : pending_;
            present_ = list.back();
            list.pop_back();
            const Carrier carrier = reached_[present_].carrier;
            flow_.steps.spend(sizeof(Reached)); // it is kept, so the steps bound the memory too
            if (isOutput)
                store(*carrier.node->parent, *carrier.node, carrier.parts, carrier.way);
            else if (const std::optional<bool> known = knownAnswerFor(carrier))
                found_ = *known;
            else if (carrier.node->parent)
                passToUser(carrier);
        }
        keepAnswers();
        return found_;
    }

private:
    /// How the value came into the function that it is in. Without a parameter, it was made there.
    struct WayIn {
        const Symbol* parameter = nullptr;
        Parts parts = 0;
        auto operator<=>(const WayIn&) const = default; // NOLINT(modernize-use-nullptr)
    };
    /// Without a parameter, it is the function's result.
    using WayOut = WayIn;
    /// An expression that holds the value in these parts.
    struct Carrier {
        const Node* node;
        Parts parts;
        WayIn way;
        auto operator<=>(const Carrier&) const = default; // NOLINT(modernize-use-nullptr)
    };
    struct Reached {
        Carrier carrier;
        std::size_t from; ///< The one that it has the value from, in `reached_`; npos for the first.
        bool isOutput = false;
    };
    struct Caller {
        const Node* call;
        WayIn way;
        std::size_t argument; ///< In `reached_`.
    };
    struct Passage {
        std::vector<Caller> callers;
        std::set<WayOut> exits;
    };

    void carry(const Node& node, Parts parts, WayIn way) {
        if (parts == 0 || !seen_.insert({&node, parts, way}).second)
            return;
        pending_.push_back(reached_.size());
        reached_.push_back({{&node, parts, way}, present_});
    }

    /// What becomes of a value that came in by an argument depends on the call, so that is not kept.
    [[nodiscard]] std::optional<bool> knownAnswerFor(const Carrier& carrier) const {
        const auto known = flow_.mattering.find({carrier.node, carrier.parts});
        return carrier.way.parameter || known == flow_.mattering.end() ? std::nullopt : std::optional(known->second);
    }

    /// All on the way to what was found matter. If nothing was, none does.
    void keepAnswers() {
        const auto keep = [&](const Reached& one) {
            if (!one.isOutput && !one.carrier.way.parameter)
                flow_.mattering[{one.carrier.node, one.carrier.parts}] = found_;
        };
        if (!found_)
            std::ranges::for_each(reached_, keep);
        for (std::size_t at = present_; found_ && at != npos; at = reached_[at].from)
            keep(reached_[at]);
    }

    void passToUser(const Carrier& carrier) {
        const Node& node = *carrier.node;
        const Node& user = *node.parent;
        const bool isFirst = &user[0] == &node;
        const Parts computed = keepsComponentsApart(user, node) ? carrier.parts : allPartsOf(user.type);
        switch (user.kind) {
        case Node::If:
        case Node::Switch: found_ = isFirst; return;
        case Node::Loop: found_ = &user[1] == &node; return;
        case Node::Jump:
            if (const Symbol* function = functionOf(user))
                leave(*function, carrier.way, {nullptr, carrier.parts});
            return;
        case Node::Variable: return follow(flow_.definitionBy(user, *user.symbol), carrier.parts, carrier.way);
        case Node::Step:
        case Node::Assign: {
            const Parts stored = user.text == "=" ? carrier.parts : computed;
            store(user, user[0], stored, carrier.way);
            return carry(user, stored, carrier.way);
        }
        case Node::Field:
        case Node::Index:
            return carry(user, isFirst ? afterSelecting(user, carrier.parts) : allPartsOf(user.type), carrier.way);
        case Node::Construct: return carry(user, afterConstructing(user, node, carrier.parts), carrier.way);
        case Node::Call:
            if (user.symbol)
                return enter(carrier);
            if (user.text == "mix" && user.children.back()->type.base == Type::Bool && user.children.back() != &node)
                return; // it may not be chosen
            return carry(user, computed, carrier.way);
        case Node::Choice: return carry(user, isFirst ? allPartsOf(user.type) : 0, carrier.way);
        case Node::Binary:
            if (isFirst ? user.text == "," : shortCircuits(user))
                return;
            return carry(user, computed, carrier.way);
        case Node::Unary: return carry(user, computed, carrier.way);
        default: return;
        }
    }

    void store(const Node& by, const Node& target, Parts parts, WayIn way) {
        const Node* name = variableOf(target);
        if (const Definition* definition = name && name->symbol ? flow_.definitionBy(by, *name->symbol) : nullptr)
            follow(definition, afterStoring(*definition, target, parts), way);
    }

    void follow(const Definition* definition, Parts parts, WayIn way) {
        if (!definition || parts == 0)
            return;
        const Symbol& variable = *definition->variable;
        for (const Dataflow::Reader& reader : flow_.readersOf(*definition)) {
            flow_.steps.spend();
            carry(*reader.name, reader.parts & parts, variable.global ? WayIn{} : way);
        }
        const Symbol* function = variable.global ? flow_.main() : variable.owner;
        if (!function || (variable.storage != Symbol::Out && variable.storage != Symbol::InOut))
            return;
        Parts lasting = 0;
        for (const Dataflow::ReachingDefinition& reach : flow_.atEndOf(*function, variable))
            lasting |= reach.definition == definition ? reach.parts & parts : 0;
        const Parts alpha = variable.type == Type{Type::Float, 4} ? partNumber(3) : 0;
        if (variable.global)
            found_ = found_ || (lasting & ~alpha) != 0;
        else if (lasting != 0)
            leave(*function, way, {&variable, lasting});
    }

    void enter(const Carrier& argument) {
        const Symbol* parameter = parameterFor(*argument.node);
        if (!parameter)
            return;
        const WayIn way{parameter, argument.parts};
        const Caller caller{argument.node->parent, argument.way, present_};
        const auto [passage, isNew] = passages_.try_emplace(way);
        passage->second.callers.push_back(caller);
        for (const WayOut& exit : passage->second.exits)
            comeBack(caller, exit);
        if (isNew)
            follow(flow_.definitionBy(*parameter->node, *parameter), argument.parts, way);
    }

    void leave(const Symbol& function, WayIn way, WayOut exit) {
        if (!way.parameter) {
            if (!leftEverywhere_.emplace(&function, exit).second)
                return;
            for (const Node* call : function.uses)
                if (call->kind == Node::Call && canRun(*call))
                    comeBack({call, {}, present_}, exit);
        } else if (passages_[way].exits.insert(exit).second) {
            for (const Caller& caller : passages_[way].callers)
                comeBack(caller, exit);
        }
    }

    void comeBack(const Caller& caller, WayOut exit) {
        flow_.steps.spend();
        const std::size_t inside = std::exchange(present_, caller.argument);
        if (!exit.parameter)
            carry(*caller.call, exit.parts, caller.way);
        for (const Node* argument : caller.call->children) {
            if (!exit.parameter || parameterFor(*argument) != exit.parameter)
                continue;
            outputs_.push_back(reached_.size());
            reached_.push_back({{argument, exit.parts, caller.way}, present_, true});
        }
        present_ = inside;
    }

    Dataflow& flow_;
    bool found_ = false;
    std::vector<Reached> reached_;
    std::size_t present_ = npos;
    std::vector<std::size_t> pending_;
    std::vector<std::size_t> outputs_; ///< Arguments that a call has set, and whose readers are still to be found.
    std::set<Carrier> seen_;
    std::map<WayIn, Passage> passages_;
    std::set<std::pair<const Symbol*, WayOut>> leftEverywhere_;
};

} // namespace

bool matters(Dataflow& flow, const Node& expression, Parts parts) {
    return canRun(expression) && Follower(flow).reachesSomething(expression, parts);
}

} // namespace vpfx::glsl
