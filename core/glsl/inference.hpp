#pragma once

#include "core/glsl/dataflow.hpp"

#include <functional>

namespace vpfx::glsl {

/// Works out one kind of fact about expressions, such as "this is the scene's depth". A rule says how operators and
/// GLSL's own functions make it. This carries it through variables and the author's functions, where all that a value
/// can come from must agree. Each node is worked out once, and a long chain of them does not deepen the stack.
template <class Fact>
class Inference {
public:
    /// It may call `of` for other nodes. It is called again if any of those was not known yet, so it must do nothing
    /// but give its answer.
    using Rule = std::function<std::optional<Fact>(const Node&, Inference&)>;

    Inference(Dataflow& flow, Rule rule) : flow_(flow), rule_(std::move(rule)) {}

    /// Nothing where the text does not make it certain. Throws OutOfSteps or Cancelled.
    std::optional<Fact> of(const Node& node) {
        if (const auto known = known_.find(&node); known != known_.end())
            return known->second;
        const bool isOutermost = pending_.empty();
        pending_.push_back(&node);
        if (!isOutermost)
            return std::nullopt;
        solve();
        return known_[&node];
    }

    /// What all of these agree on.
    std::optional<Fact> ofAll(const std::vector<const Node*>& nodes) {
        std::optional<Fact> agreed;
        for (std::size_t at = 0; at < nodes.size(); ++at) {
            const std::optional<Fact> fact = of(*nodes[at]);
            agreed = at == 0 || agreed == fact ? fact : std::nullopt;
        }
        return agreed;
    }

private:
    void solve() {
        while (!pending_.empty()) {
            flow_.steps.spend();
            const Node& node = *pending_.back();
            const std::size_t waiting = pending_.size();
            known_.try_emplace(&node); // a value that comes round to itself in a loop is not known
            const std::optional<Fact> fact = workOut(node);
            if (pending_.size() == waiting) {
                known_[&node] = fact;
                pending_.pop_back();
            }
        }
    }

    std::optional<Fact> workOut(const Node& node) {
        if (node.kind == Node::Variable || node.is(Node::Assign, "="))
            return node.children.empty() ? std::nullopt : of(*node.children.back());
        if (node.kind == Node::Name || node.kind == Node::Call)
            if (const std::vector<const Node*> sources = flow_.sourcesOf(node); !sources.empty())
                return ofAll(sources);
        return rule_(node, *this);
    }

    Dataflow& flow_;
    Rule rule_;
    std::unordered_map<const Node*, std::optional<Fact>> known_;
    std::vector<const Node*> pending_; ///< Each waits for those after it.
};

} // namespace vpfx::glsl
