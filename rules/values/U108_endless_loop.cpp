#include "core/glsl/counted_loop.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

using LoopFate = glsl::CountedLoop::Outcome;

/// Whether this code, or a function that it calls, has a `discard`.
bool canDiscard(const glsl::Node& code, Sink& out) {
    std::set<const glsl::Symbol*> seen;
    for (std::vector<const glsl::Node*> pending{&code}; !pending.empty();) {
        const glsl::Node& node = *pending.back();
        pending.pop_back();
        out.spend();
        if (node.is(glsl::Node::Jump, "discard"))
            return true;
        if (node.kind == glsl::Node::Call && node.symbol && node.symbol->body() && seen.insert(node.symbol).second)
            pending.push_back(node.symbol->body());
        pending.insert(pending.end(), node.children.begin(), node.children.end());
    }
    return false;
}

bool hasWayOut(const glsl::Node& loop, Sink& out) {
    const auto leaves = [&](const glsl::Node& node) {
        const bool breaks = node.is(glsl::Node::Jump, "break") && endedBy(node) == &loop;
        return (breaks || node.is(glsl::Node::Jump, "return")) && canRun(node);
    };
    return canDiscard(loop, out) || anyNode(loop, leaves);
}

/// The first variable that a condition names; null if none.
const glsl::Node* counterOf(const glsl::Node& condition) {
    const glsl::Node* counter = nullptr;
    eachNodeIn(condition, [&](const glsl::Node& node) {
        if (!counter && node.kind == glsl::Node::Name && node.symbol && node.symbol->storage != glsl::Symbol::Const)
            counter = &node;
    });
    return counter;
}

/// Why a condition is true whatever its variables do; empty if it is not.
std::string whyAlwaysTrue(const glsl::Node& condition) {
    const glsl::Node* counter = counterOf(condition);
    if (condition.kind == glsl::Node::Empty || (condition.value && (*condition.value)[0] != 0))
        return counter ? fmt::format("nothing changes {}", quote(counter->text)) : "nothing leaves it";
    const bool isNeverBelowZero = condition.is(glsl::Node::Binary, ">=") && counter == condition.children[0] &&
                                  counter->type == glsl::Type{glsl::Type::Uint} && uniformValue(condition[1]) == 0;
    return isNeverBelowZero ? fmt::format("{} is a `uint`, which is never below 0", quote(counter->text)) : "";
}

/// Why a counter never comes to its end; empty if it may.
std::string whyNeverAtEnd(const Shader& shader, const glsl::CountedLoop& counted, LoopFate fate) {
    const std::string counter = quote(counted.counter->text);
    const glsl::Node& condition = *counted.counter->parent;
    const std::string end = briefly(shader, condition[&condition[0] == counted.counter ? 1 : 0], "end");
    switch (fate) {
    case LoopFate::MayEnd: break;
    case LoopFate::StandsStill:
        return counted.changes.empty() ? "nothing in it changes " + counter : "the step of " + counter + " is 0";
    case LoopFate::MovesAway: return fmt::format("each turn takes {} further from `{}`", counter, end);
    case LoopFate::StepsOver: return fmt::format("{} steps over `{}`, and is never exactly that", counter, end);
    }
    return "";
}

/// The edit that respells a node's own word or sign; none where a macro has written that.
std::vector<Edit> respelled(const Shader& shader, const glsl::Node& node, std::string text) {
    const std::optional<Place> place = shader.placeOf(shader.unit->tokens[node.token].site.span());
    return place && place->text() == node.text ? std::vector{Edit{*place, std::move(text)}} : std::vector<Edit>();
}

/// For a step that does not change the counter: it throws its value away, or changes another variable.
void adviseOnIdleStep(Finding& finding, const Shader& shader, const glsl::Node& loop) {
    const glsl::Node& step = loop[2];
    const glsl::Node* counter = counterOf(loop[1]);
    if (!counter || step.children.empty() || step[0].kind != glsl::Node::Name)
        return;
    if (step.kind == glsl::Node::Binary && contains("+-*/", step.text))
        finding
            .help("the step works out a value and throws it away: write `{} {}= {}`", step[0].text, step.text,
                  briefly(shader, step[1]))
            .fix("keep the step", respelled(shader, step, std::string(step.text) + '='), Safety::Unsafe);
    else if ((step.kind == glsl::Node::Step || step.kind == glsl::Node::Assign) && step[0].text != counter->text)
        finding
            .help("the condition tests `{0}`, but the step changes `{1}`: put `{0}` in place of that `{1}`",
                  counter->text, step[0].text)
            .fix("step " + quote(counter->text), respelled(shader, step[0], std::string(counter->text)),
                 Safety::Unsafe);
}

void adviseOnCounter(Finding& finding, const Shader& shader, const glsl::CountedLoop& counted, LoopFate fate) {
    if (counted.changes.size() != 1)
        return;
    const glsl::CountedLoop::Change& change = counted.changes.front();
    const glsl::Node& condition = *counted.counter->parent;
    if (fate == LoopFate::StepsOver && (change.amount > 0) == (counted.start < counted.bound)) {
        const bool isLeftSmaller = (change.amount > 0) == (&condition[0] == counted.counter);
        const std::string sign = isLeftSmaller ? "<" : ">";
        finding.help("put `{}` in place of `!=`, so that it ends once it is past", sign)
            .fix("compare with " + quote(sign), respelled(shader, condition, sign), Safety::Unsafe);
    } else if (fate == LoopFate::MovesAway) {
        const glsl::Node& operation = change.node->text == "=" ? (*change.node)[1] : *change.node;
        const std::string sign = operation.text.starts_with('+') ? replaceAll(operation.text, "+", "-")
                                                                 : replaceAll(operation.text, "-", "+");
        finding.help("step the other way: put `{}` in place of `{}`", sign, operation.text)
            .fix("step the other way", respelled(shader, operation, sign), Safety::Unsafe);
    }
}

bool isSureToBeEntered(glsl::Dataflow& flow, const glsl::Node& loop) {
    if (loop.text == "do" || !whyAlwaysTrue(loop[1]).empty())
        return true;
    const std::optional<glsl::CountedLoop> counted = asCountedLoop(flow, loop);
    return counted && counted->isEntered();
}

void checkLoopInText(const Shader& shader, const glsl::Node& loop, Sink& out, ValueFindings& findings) {
    glsl::Dataflow& flow = out.flowOf(shader);
    std::string why = whyAlwaysTrue(loop[1]);
    const std::optional<glsl::CountedLoop> counted = why.empty() ? asCountedLoop(flow, loop) : std::nullopt;
    const LoopFate fate = counted ? counted->outcome(flow.steps) : LoopFate::MayEnd;
    if (counted)
        why = whyNeverAtEnd(shader, *counted, fate);
    if (why.empty() || hasWayOut(loop, out) ||
        !flow.alwaysRuns(loop, [&](const glsl::Node& outer) { return isSureToBeEntered(flow, outer); }))
        return;
    Finding* finding = findings.add({shader, loop}, "this loop does not end: " + why);
    if (!finding)
        return;
    if (counted && !counted->changes.empty())
        adviseOnCounter(*finding, shader, *counted, fate);
    else
        adviseOnIdleStep(*finding, shader, loop);
    finding->freezesGame()
        .replaces(Code::U110, &shader)
        .help("make each turn move toward the end, or give it a `break`");
}

void checkEndlessLoop(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    eachNode(facts, out, {glsl::Node::Loop},
             [&](const Shader& shader, const glsl::Node& loop) { checkLoopInText(shader, loop, out, findings); });
    findings.addSeenFaults({Fault::Endless}, [](Finding& finding, const Culprit& culprit, const SeenFault&) {
        finding.message += " for some pixels: what it tests never comes to its end";
        finding.freezesGame()
            .replaces(Code::U110, &culprit.shader)
            .help("count its turns as well, as in `for (int i = 0; i < 64 && ...; i++)`");
    });
}

} // namespace

Rule endlessLoop() {
    return {.code = "U108",
            .name = "endless-loop",
            .severity = Severity::Error,
            .formats = everyFormat,
            .hasFix = HasFix::Sometimes,
            .summary = "A loop does not end.",
            .inGame = "the game freezes, or the graphics driver resets; a driver that cuts loops short can hide that "
                      "on this machine",
            .explanation =
                "It is reported only with proof that a pixel comes to the loop, and that nothing will leave it: the "
                "condition is always true, all that it tests repeats, or what it tests stands still, moves away from "
                "its end or steps over it. Such a pack is never zipped or sent to a GPU, even if this is ignored. A "
                "loop that is merely very long is U110, as is a whole number that counts the wrong way, which wraps "
                "round in the end.",
            .example = onePass(
                {tintFile, "t += 0.25", "t + 0.25"},
                {{tintFile, "float warmth = 0.9;",
                  "float warmth = 0.9;\n    for (float t = 0.0; t < 1.0; t += 0.25)\n        warmth *= 0.99;"}}),
            .check = checkEndlessLoop};
}

} // namespace vpfx::rules
