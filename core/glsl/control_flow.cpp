#include "core/glsl/control_flow.hpp"

#include "core/text/strings.hpp"

namespace vpfx::glsl {

namespace {

/// Whether a condition can come out this way. An absent one is true.
bool canBe(const Node& condition, bool truth) {
    if (condition.kind == Node::Empty)
        return truth;
    return !condition.value || ((*condition.value)[0] != 0) == truth;
}

class FlowBuilder {
public:
    FlowBuilder(const Unit& unit, ControlFlow& flow) : unit_(unit), flow_(flow) {}

    void build() {
        flow_.reads.resize(unit_.nodes.size());
        enter(newBlock());
        reached_[here_] = true;
        for (const Node* node : unit_.top)
            if (node->kind == Node::Declaration)
                visit(*node);
        const BlockNumber globalsSet = here_;
        for (const Node* node : unit_.top)
            if (node->kind == Node::Function && !node->children.empty())
                function(*node);
        enter(newBlock());

        if (const auto main = starts_.find(unit_.global("main")); main != starts_.end())
            flow_.blocks[main->second].globalsFrom.push_back(globalsSet);
        for (const CallSite& call : calls_) {
            if (!starts_.contains(call.function)) // after a syntax error
                continue;
            flow_.blocks[starts_.at(call.function)].globalsFrom.push_back(call.before);
            flow_.blocks[call.after].globalsFrom = {flow_.ends.at(call.function).block};
        }
    }

private:
    using BlockNumber = std::uint32_t;
    struct CallSite {
        const Symbol* function;
        BlockNumber before;
        BlockNumber after;
    };

    BlockNumber newBlock() {
        flow_.blocks.emplace_back();
        reached_.push_back(false);
        return static_cast<BlockNumber>(flow_.blocks.size() - 1);
    }

    void enter(BlockNumber block) {
        flow_.blocks[here_].times.end = ++time_;
        flow_.blocks[block].times.begin = time_;
        here_ = block;
    }

    void connect(BlockNumber from, BlockNumber to) {
        if (!reached_[from])
            return;
        reached_[to] = true;
        flow_.blocks[to].from.push_back(from);
        flow_.blocks[to].globalsFrom.push_back(from);
    }

    void goOnTo(BlockNumber block) {
        connect(here_, block);
        enter(block);
    }

    /// Null for a block from which there is no way on.
    void leaveFor(const BlockNumber* block) {
        if (block)
            connect(here_, *block);
        enter(newBlock());
    }

    void define(Definition definition) {
        definition.time = time_++;
        flow_.definitions[definition.variable].push_back(definition);
    }

    void declare(Definition::Kind kind, const Symbol& variable) {
        define({kind, &variable, variable.node, nullptr, {allPartsOf(variable.type), true}});
    }

    void change(Definition::Kind kind, const Node& by, const Node& target) {
        if (const Node* name = variableOf(target); name && name->symbol)
            define({kind, name->symbol, &by, name, touchedAt(*name)});
    }

    void function(const Node& node) {
        enter(newBlock());
        reached_[here_] = true;
        starts_[node.symbol] = here_;
        for (const Symbol* parameter : node.symbol->members)
            declare(parameter->storage == Symbol::Out ? Definition::Unset : Definition::Argument, *parameter);
        returns_ = newBlock();
        visit(node[0]);
        goOnTo(returns_);
        flow_.ends[node.symbol] = {here_, time_};
    }

    void variable(const Node& node) {
        visitChildren(node);
        const Symbol& symbol = *node.symbol;
        if (!node.children.empty())
            declare(Definition::Value, symbol);
        else if (symbol.storage == Symbol::Plain || symbol.storage == Symbol::Out)
            declare(Definition::Unset, symbol);
    }

    void call(const Node& node) {
        visitChildren(node);
        if (node.symbol && node.symbol->body() && canRun(node)) {
            const BlockNumber before = here_;
            goOnTo(newBlock());
            if (reached_[before])
                calls_.push_back({node.symbol, before, here_});
        }
        for (const Node* argument : node.children)
            if (const Node* name = variableOf(*argument); name && accessOf(*name) != Access::Read)
                change(Definition::Output, node, *argument);
    }

    /// Either arm may be null.
    void choice(const Node& condition, const Node* ifTrue, const Node* ifFalse) {
        visit(condition);
        const BlockNumber tested = here_;
        const BlockNumber after = newBlock();
        for (const bool truth : {true, false}) {
            enter(newBlock());
            if (canBe(condition, truth))
                connect(tested, here_);
            if (const Node* arm = truth ? ifTrue : ifFalse)
                visit(*arm);
            connect(here_, after);
        }
        enter(after);
    }

    void loop(const Node& node) {
        const BlockNumber top = newBlock();
        const BlockNumber after = breaks_.emplace_back(newBlock());
        const BlockNumber step = continues_.emplace_back(newBlock());
        const auto test = [&] {
            visit(node[1]);
            const BlockNumber tested = here_;
            if (canBe(node[1], false))
                connect(tested, after);
            enter(newBlock());
            if (canBe(node[1], true))
                connect(tested, here_);
        };
        visit(node[0]);
        goOnTo(top);
        if (node.text != "do")
            test();
        visit(node[3]);
        goOnTo(step);
        visit(node[2]);
        if (node.text == "do")
            test();
        connect(here_, top);
        enter(after);
        breaks_.pop_back();
        continues_.pop_back();
    }

    void cases(const Node& node) {
        visit(node[0]);
        const BlockNumber tested = here_;
        const BlockNumber after = breaks_.emplace_back(newBlock());
        leaveFor(nullptr);
        for (const Node* statement : node[1].children) {
            if (statement->kind == Node::Case) {
                goOnTo(newBlock());
                connect(tested, here_);
            } else {
                visit(*statement);
            }
        }
        if (!anyOf(node[1].children, [](const Node* one) { return one->is(Node::Case, "default"); }))
            connect(tested, after);
        goOnTo(after);
        breaks_.pop_back();
    }

    void jump(const Node& node) {
        visitChildren(node);
        const auto innermost = [](const std::vector<BlockNumber>& open) {
            return open.empty() ? nullptr : &open.back();
        };
        if (node.text == "return")
            leaveFor(&returns_);
        else if (node.text == "break")
            leaveFor(innermost(breaks_));
        else if (node.text == "continue")
            leaveFor(innermost(continues_));
        else if (node.text != "demote")
            leaveFor(nullptr);
    }

    void visitChildren(const Node& node) {
        for (const Node* child : node.children)
            visit(*child);
    }

    void visit(const Node& node) {
        switch (node.kind) {
        case Node::Name: flow_.reads[node.index] = {here_, time_}; return;
        case Node::Variable: return variable(node);
        case Node::Call: return call(node);
        case Node::Step:
        case Node::Assign:
            visitChildren(node);
            return change(node.text == "=" ? Definition::Value : Definition::Update, node, node[0]);
        case Node::Binary:
            if (!shortCircuits(node))
                return visitChildren(node);
            return node.text == "&&" ? choice(node[0], &node[1], nullptr) : choice(node[0], nullptr, &node[1]);
        case Node::If:
        case Node::Choice: return choice(node[0], &node[1], node.children.size() > 2 ? &node[2] : nullptr);
        case Node::Loop: return loop(node);
        case Node::Switch: return cases(node);
        case Node::Jump: return jump(node);
        case Node::Function: return; // a prototype inside a body
        default: return visitChildren(node);
        }
    }

    const Unit& unit_;
    ControlFlow& flow_;
    BlockNumber here_ = 0;
    std::uint32_t time_ = 0;
    std::vector<bool> reached_; ///< By block: whether there is a way to it from its function's start.
    BlockNumber returns_ = 0;
    std::vector<BlockNumber> breaks_;
    std::vector<BlockNumber> continues_;
    std::unordered_map<const Symbol*, BlockNumber> starts_;
    std::vector<CallSite> calls_;
};

/// Whether a constant condition keeps `part`, a child of `user`, from running.
bool isRuledOut(const Node& user, const Node& part) {
    if (user.kind == Node::Loop)
        return &part == &user[3] && user.text != "do" && !canBe(user[1], true);
    const bool chooses = user.kind == Node::If || user.kind == Node::Choice || shortCircuits(user);
    if (!chooses || &part == &user[0])
        return false;
    const bool runsIfTrue = &part == &user[1] && user.text != "||";
    return !canBe(user[0], runsIfTrue);
}

} // namespace

const ControlFlow& Unit::controlFlow() const {
    std::call_once(flowWanted_, [this] { flow_ = std::make_shared<const ControlFlow>(*this); });
    return *flow_;
}

ControlFlow::ControlFlow(const Unit& unit) {
    FlowBuilder(unit, *this).build();
}

bool canRun(const Node& node) {
    for (const Node* part = &node; part->parent; part = part->parent) {
        if (part->parent->kind == Node::Function)
            return part->parent->symbol && part->parent->symbol->reached;
        if (isRuledOut(*part->parent, *part))
            return false;
    }
    return true;
}

bool shortCircuits(const Node& node) {
    return node.is(Node::Binary, "&&") || node.is(Node::Binary, "||");
}

const Node* enclosingLoop(const Node& node) {
    const Node* above = node.parent;
    while (above && above->kind != Node::Loop)
        above = above->parent;
    return above;
}

const Node* endedBy(const Node& jump) {
    const Node* above = jump.parent;
    while (above && above->kind != Node::Loop && above->kind != Node::Switch)
        above = above->parent;
    return above;
}

} // namespace vpfx::glsl
