#include "core/edit/small_edits.hpp"
#include "rules/support/spelled_calls.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// How the second bound lies to the first. Mixed is for one that falls in some components or at some pixels only.
enum class Order { Unknown, Rising, Equal, Falling, Mixed };

Order orderOfNumbers(double first, double second) {
    if (first == second)
        return Order::Equal;
    return first < second ? Order::Rising : Order::Falling;
}

/// An expression as some tokens and a constant that is added to them.
struct Sum {
    std::vector<std::string_view> tokens;
    double constant = 0;
};

Sum asSum(const glsl::Unit& unit, const glsl::Node& node) {
    const bool adds = (node.is(glsl::Node::Binary, "+") || node.is(glsl::Node::Binary, "-")) && uniformValue(node[1]);
    const glsl::Node& rest = adds ? node[0] : node;
    Sum sum;
    for (std::uint32_t at = rest.first; at <= rest.last; ++at)
        sum.tokens.push_back(unit.tokens[at].text);
    if (adds)
        sum.constant = uniformValue(node[1]).value_or(0) * (node.text == "+" ? 1 : -1);
    return sum;
}

/// What the text alone says of two bounds.
Order orderInText(const glsl::Unit& unit, const glsl::Node& low, const glsl::Node& high) {
    if (!low.value || !high.value) {
        const Sum first = asSum(unit, low);
        const Sum second = asSum(unit, high);
        const bool differByConstant =
            first.tokens == second.tokens && first.constant != second.constant && !hasEffects(low);
        return differByConstant ? orderOfNumbers(first.constant, second.constant) : Order::Unknown;
    }
    std::set<Order> orders;
    for (std::size_t part = 0; part < std::max(low.type.rows, high.type.rows); ++part)
        orders.insert(orderOfNumbers((*low.value)[part], (*high.value)[part]));
    if (orders.size() == 1)
        return *orders.begin();
    return orders.contains(Order::Falling) ? Order::Mixed : Order::Equal;
}

/// What is known of one use of a `smoothstep`, from the text or from every pixel that `--deep` ran.
Order orderOfEdges(const Facts& facts, const Culprit& use) {
    if (!use.node.calls("smoothstep") || use.node.children.size() != 3)
        return Order::Mixed;
    if (const Order order = orderInText(*use.shader.unit, use.node[0], use.node[1]); order != Order::Unknown)
        return order;
    if (!facts.deepResult || use.node.folded)
        return Order::Unknown;
    if (has(facts.deepResult->edgesNotFalling, siteOf(facts, use.shader, use.node)))
        return Order::Mixed;
    const bool isIdleMacro = use.shader.unit->tokens[use.node.token].macro && !canRun(use.node);
    return facts.deepResult->pictures.empty() || isIdleMacro ? Order::Unknown : Order::Falling;
}

/// Whether `1.0 - ` can go in front of it without brackets.
bool standsAlone(const Culprit& call) {
    const glsl::Token& name = call.shader.unit->tokens[call.node.token];
    const glsl::Node::Kind user = call.node.parent->kind;
    return !name.macro && name.site == name.outer &&
           (user == glsl::Node::Variable || user == glsl::Node::Assign || user == glsl::Node::Jump ||
            user == glsl::Node::Call || user == glsl::Node::Construct);
}

/// Written out, so that no setting can change them.
bool hasNumbersAsEdges(const Culprit& call) {
    return allOf(std::span(call.node.children).first(2), [&](const glsl::Node* edge) {
        return edge->kind == glsl::Node::Literal && !call.shader.unit->tokens[edge->token].macro;
    });
}

/// `smoothstep(a, b, x)` becomes `1.0 - smoothstep(b, a, x)`, which is the same curve.
std::vector<Edit> flipped(const SpelledCall& call) {
    const bool needsBrackets = !allOf(call.uses, standsAlone);
    const Span whole = call.whole.span.value_or(Span{});
    std::vector<Edit> edits{{pointAt(*call.whole.file, whole.begin), needsBrackets ? "(1.0 - " : "1.0 - "},
                            {call.arguments[0], std::string(call.arguments[1].text())},
                            {call.arguments[1], std::string(call.arguments[0].text())}};
    if (needsBrackets)
        edits.push_back({pointAt(*call.whole.file, whole.end), ")"});
    return edits;
}

/// Flipping is right only if the edges fall wherever that text is used: in each use of a macro, and each shader that
/// includes it.
void adviseOnFallingEdges(Finding& finding, const Culprit& culprit, const Facts& facts, SpelledCalls& calls) {
    const auto& [shader, node] = culprit;
    const SpelledCall* call = calls.of(culprit);
    std::set<Order> orders;
    for (const Culprit& use : call ? call->uses : std::vector{culprit})
        orders.insert(orderOfEdges(facts, use));
    const bool isProven = orders.erase(Order::Unknown) == 0;
    orders.erase(Order::Falling);
    finding.foldInFile();
    const glsl::Macro* macro = call ? macroThatSpells(culprit) : nullptr;
    if (!orders.empty()) {
        const auto operand = [&, &shader = shader, &node = node](std::size_t at, std::string_view inShort) {
            return macro ? '(' + std::string(call->arguments[at].text()) + ')' : asOperand(shader, node[at], inShort);
        };
        finding.help("the edges fall only some of the time, so they cannot be swapped: {0}write `smoothstep(0.0, 1.0, "
                     "({1} - {2}) / ({3} - {2} + 1e-9))`, which is the same curve either way",
                     macro ? fmt::format("in the macro `{}`, ", macro->name.text) : "", operand(2, "x"),
                     operand(0, "a"), operand(1, "b"));
        return;
    }
    if (macro)
        finding.help("in the macro `{}`, write `(1.0 - smoothstep({}, {}, {}))`, which is the same curve",
                     macro->name.text, call->arguments[1].text(), call->arguments[0].text(), call->arguments[2].text());
    finding.help("write `{0}1.0 - smoothstep({2}, {3}, {4}){1}`, which is the same curve",
                 standsAlone(culprit) ? "" : "(", standsAlone(culprit) ? "" : ")", briefly(shader, node[1], "b"),
                 briefly(shader, node[0], "a"), briefly(shader, node[2]));
    const auto dependsOnOrder = [](const Culprit& use) {
        return (hasEffects(use.node[0]) && !use.node[1].value) || (hasEffects(use.node[1]) && !use.node[0].value);
    };
    if (!call)
        return;
    finding.fix("make the edges of `smoothstep` rise", flipped(*call),
                isProven && !call->hasUnreadUses && !anyOf(call->uses, dependsOnOrder) ? Safety::Safe : Safety::Unsafe);
    if (!macro && allOf(call->uses, hasNumbersAsEdges))
        finding.suitsAnyValues();
}

void advise(Finding& finding, const Culprit& culprit, Order order, const Facts& facts, SpelledCalls& calls) {
    if (!culprit.node.calls("smoothstep"))
        finding.help("put the bounds in rising order, after the value: `clamp(x, low, high)`");
    else if (order == Order::Equal)
        finding.severity(Severity::Note)
            .help("where they meet the edge is hard: use `step(edge, x)` for that, or add a little to the second edge")
            .inGame("most GPUs draw a hard edge, but none has to");
    else
        adviseOnFallingEdges(finding, culprit, facts, calls);
}

void checkBoundsOutOfOrder(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    SpelledCalls calls(facts, out, "smoothstep");
    eachNode(facts, out, {glsl::Node::Call}, [&](const Shader& shader, const glsl::Node& node) {
        const bool isClamp = node.calls("clamp");
        if ((!isClamp && !node.calls("smoothstep")) || node.children.size() != 3 || !canRun(node))
            return;
        out.spend(node.last - node.first);
        const glsl::Node& low = node[isClamp ? 1 : 0];
        const glsl::Node& high = node[isClamp ? 2 : 1];
        const Order order = orderInText(*shader.unit, low, high);
        if (order == Order::Unknown || order == Order::Rising || (isClamp && order == Order::Equal))
            return;
        const char* wording = isClamp ? "the lower bound of `clamp`, `{}`, is above its upper bound, `{}`"
                                      : "the edges of `smoothstep` fall, from `{}` to `{}`";
        const std::string message =
            order == Order::Equal
                ? "the two edges of `smoothstep` are equal"
                : fmt::format(fmt::runtime(wording), briefly(shader, low, "a"), briefly(shader, high, "b"));
        if (Finding* finding = findings.add({shader, node}, message))
            advise(*finding, {shader, node}, order, facts, calls);
    });
    findings.addSeenFaults({Fault::Bounds}, [&](Finding& finding, const Culprit& culprit, const SeenFault& seenFault) {
        advise(finding, culprit, seenFault.slight ? Order::Equal : Order::Falling, facts, calls);
    });
}

} // namespace

Rule boundsOutOfOrder() {
    return {.code = "U104",
            .name = "bounds-out-of-order",
            .severity = Severity::Warning,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "`smoothstep` or `clamp` has its bounds in the wrong order.",
            .inGame = "most desktop GPUs draw what you meant, so it may look right on this machine; GLSL leaves it "
                      "undefined, and some do not",
            .explanation =
                "The first edge of `smoothstep` must be below the second, and the lower bound of `clamp` not above the "
                "upper. The text alone shows constant bounds, and `--deep` the rest. The falling edges of one file are "
                "one finding. `--fix` swaps those that fall wherever their text is used, in every shader and every use "
                "of a macro, as the text or `--deep` shows. Equal edges are a note.",
            .example = onePass({tintFile, "1.0 - smoothstep(0.3, 0.8, uv.x)", "smoothstep(0.8, 0.3, uv.x)"},
                               {{tintFile, "warmth = 0.9", "warmth = 1.0 - smoothstep(0.3, 0.8, uv.x)"}}),
            .check = checkBoundsOutOfOrder};
}

} // namespace vpfx::rules
