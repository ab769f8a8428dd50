#include "core/glsl/running_code.hpp"

#include <map>

namespace vpfx::glsl {

namespace {

/// Nothing if it may be either.
std::optional<bool> truthOf(const Node& condition) {
    if (condition.value)
        return (*condition.value)[0] != 0;
    const bool isOr = condition.is(Node::Binary, "||");
    if (isOr || condition.is(Node::Binary, "&&"))
        for (const Node* side : condition.children)
            if (truthOf(*side) == isOr)
                return isOr;
    return std::nullopt;
}

class RunningCode {
public:
    explicit RunningCode(const Unit& unit) {
        std::multimap<std::string_view, const Node*> functions; // overloads are not told apart
        for (const Node* top : unit.top) {
            if (top->kind == Node::Function)
                functions.emplace(top->text, top);
            else
                walk(*top);
        }
        use("main");
        while (!waiting_.empty()) {
            const auto [first, last] = functions.equal_range(waiting_.back());
            waiting_.pop_back();
            for (auto function = first; function != last; ++function)
                walk(*function->second);
        }
    }

    std::set<std::string_view> names;

private:
    enum class Ending { MayGoOn, AlwaysLeaves };

    void use(std::string_view name) {
        if (names.insert(name).second)
            waiting_.push_back(name);
    }

    Ending walkBlock(const Node& block) {
        const bool hasCases = block.parent && block.parent->kind == Node::Switch;
        for (const Node* statement : block.children)
            if (walk(*statement) == Ending::AlwaysLeaves && !hasCases)
                return Ending::AlwaysLeaves;
        return Ending::MayGoOn;
    }

    Ending walk(const Node& node) {
        if (node.kind == Node::Name || node.kind == Node::Call)
            use(node.text);
        if (node.kind == Node::Block)
            return walkBlock(node);
        const bool chooses = node.kind == Node::If || node.kind == Node::Choice;
        const bool mayStopShort = node.is(Node::Binary, "&&") || node.is(Node::Binary, "||");
        const std::optional<bool> truth = chooses || mayStopShort ? truthOf(node[0]) : std::nullopt;
        if (truth && chooses) {
            walk(node[0]);
            const std::size_t taken = *truth ? 1 : 2;
            return taken < node.children.size() ? walk(node[taken]) : Ending::MayGoOn;
        }
        if (truth == node.is(Node::Binary, "||"))
            return walk(node[0]);
        for (const Node* child : node.children)
            walk(*child);
        return node.kind == Node::Jump ? Ending::AlwaysLeaves : Ending::MayGoOn;
    }

    std::vector<std::string_view> waiting_;
};

} // namespace

std::set<std::string_view> namesInRunningCode(const Unit& unit) {
    return RunningCode(unit).names;
}

} // namespace vpfx::glsl
