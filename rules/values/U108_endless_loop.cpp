#include "core/glsl/constants.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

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

/// Whether this use only reads its variable, adds 0 to it or multiplies it by 1.
bool leavesAsItIs(const glsl::Node* use) {
    const glsl::Node& change = *use->parent;
    if (change.is(glsl::Node::Assign, "+=") || change.is(glsl::Node::Assign, "-="))
        return &change[0] != use || uniformValue(change[1]) == 0;
    if (change.is(glsl::Node::Assign, "*="))
        return &change[0] != use || uniformValue(change[1]) == 1;
    return accessOf(*use) == glsl::Access::Read;
}

/// Why the condition is always true; empty if that is not certain.
std::string whyAlwaysTrue(const glsl::Node& condition) {
    const glsl::Node* counter = counterOf(condition);
    if (condition.kind == glsl::Node::Empty || (condition.value && (*condition.value)[0] != 0))
        return counter ? fmt::format("nothing changes {}", quote(counter->text)) : "nothing leaves it";
    if (condition.kind != glsl::Node::Binary || counter != condition.children[0] || !condition[1].value ||
        !counter->type.isScalar())
        return "";
    const double bound = (*condition[1].value)[0];
    if (counter->type.base == glsl::Type::Uint && condition.text == ">=" && bound == 0)
        return fmt::format("{} is a `uint`, which is never below 0", quote(counter->text));
    const glsl::Node* start = counter->symbol->initialiser();
    if (!start || !start->value || !allOf(counter->symbol->uses, leavesAsItIs))
        return "";
    const bool holdsAtFirst = condition.type.base == glsl::Type::Bool &&
                              glsl::applyOperator(condition.text, (*start->value)[0], bound, glsl::Type::Float) == 1;
    return holdsAtFirst ? fmt::format("the step of {} is 0", quote(counter->text)) : "";
}

void checkEndlessLoop(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    eachNode(facts, out, {glsl::Node::Loop}, [&](const Shader& shader, const glsl::Node& loop) {
        const std::string why = whyAlwaysTrue(loop[1]);
        if (why.empty() || hasWayOut(loop, out) || !out.flowOf(shader).alwaysRuns(loop))
            return;
        Finding* finding = findings.add({shader, loop}, "this loop does not end: " + why);
        if (!finding)
            return;
        const glsl::Node& step = loop[2];
        if (step.kind == glsl::Node::Binary && contains("+-*/", step.text) && step[0].kind == glsl::Node::Name) {
            finding->help("the step works out a value and throws it away: write `{} {}= {}`", step[0].text, step.text,
                          briefly(shader, step[1]));
            if (const std::optional<Place> sign = shader.placeOf(shader.unit->tokens[step.token].site.span());
                sign && sign->text() == step.text)
                finding->fix("keep the step", {{*sign, std::string(step.text) + '='}}, Safety::Unsafe);
        }
        finding->about(&shader)
            .replaces(Code::U110, &shader)
            .help("make each turn move toward the end, or give it a `break`");
    });
    findings.addSightings({Fault::Endless}, [](Finding& finding, const Culprit& culprit, const Sighting&) {
        finding.message += " for some pixels: all that it tests comes round again";
        finding.about(&culprit.shader)
            .replaces(Code::U110, &culprit.shader)
            .help("count its turns as well, as in `for (int i = 0; i < 64 && ...; i++)`");
    });
}

} // namespace

Rule endlessLoop() {
    return {.code = "U108",
            .name = "endless-loop",
            .severity = Severity::Error,
            .summary = "A loop does not end.",
            .inGame = "the game freezes, or the graphics driver resets; a driver that cuts loops short can hide that "
                      "on this machine",
            .explanation = "It is reported only with proof: every pixel comes to the loop and its condition is always "
                           "true, or `--deep` sees all that decides its end repeat. Such a pack is never sent to a "
                           "GPU. A loop that is merely very long is U110.",
            .example = onePass(
                {tintFile, "t += 0.25", "t + 0.25"},
                {{tintFile, "float warmth = 0.9;",
                  "float warmth = 0.9;\n    for (float t = 0.0; t < 1.0; t += 0.25)\n        warmth *= 0.99;"}}),
            .check = checkEndlessLoop,
            .gameStillRuns = true};
}

} // namespace vpfx::rules
