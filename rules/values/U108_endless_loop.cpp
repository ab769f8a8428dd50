#include "core/glsl/constants.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

bool canDiscard(const glsl::Node& code, std::set<const glsl::Symbol*>& seen) {
    return anyNode(code, [&](const glsl::Node& node) {
        return node.is(glsl::Node::Jump, "discard") ||
               (node.kind == glsl::Node::Call && node.symbol && node.symbol->body() &&
                seen.insert(node.symbol).second && canDiscard(*node.symbol->body(), seen));
    });
}

bool hasWayOut(const glsl::Node& loop) {
    std::set<const glsl::Symbol*> seen;
    return canDiscard(loop, seen) || anyNode(loop, [&](const glsl::Node& node) {
               return (node.is(glsl::Node::Jump, "return") ||
                       (node.is(glsl::Node::Jump, "break") && enclosingLoop(node, false) == &loop)) &&
                      canRun(node);
           });
}

/// Why the condition is always true; empty if that is not certain.
std::string whyAlwaysTrue(const glsl::Node& condition) {
    const glsl::Node* counter = nullptr;
    anyNode(condition, [&](const glsl::Node& node) {
        return node.kind == glsl::Node::Name && node.symbol && node.symbol->storage != glsl::Symbol::Const &&
               (counter = &node);
    });
    if (condition.kind == glsl::Node::Empty || (condition.value && (*condition.value)[0] != 0))
        return counter ? fmt::format("nothing changes {}", quote(counter->text)) : "nothing leaves it";
    if (condition.kind != glsl::Node::Binary || counter != condition.children[0] || !condition[1].value ||
        !counter->type.isScalar())
        return "";
    const double bound = (*condition[1].value)[0];
    if (counter->type.base == glsl::Type::Uint && condition.text == ">=" && bound == 0)
        return fmt::format("{} is a `uint`, which is never below 0", quote(counter->text));
    const glsl::Node* start = counter->symbol->initialiser();
    const bool staysPut =
        start && start->value && allOf(counter->symbol->uses, [](const glsl::Node* use) {
            const glsl::Node& change = *use->parent;
            return accessOf(*use) == glsl::Access::Read ||
                   (change.kind == glsl::Node::Assign && change.text != "=" &&
                    uniformValue(change[1]) == (change.text == "*=" ? 1 : 0) && contains("+=-=*=", change.text));
        });
    return staysPut && glsl::applyOperator(condition.text, (*start->value)[0], bound, glsl::Type::Float) == 1 &&
                   condition.type.base == glsl::Type::Bool
               ? fmt::format("the step of {} is 0", quote(counter->text))
               : "";
}

void checkEndlessLoop(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    eachNode(facts, [&](const Shader& shader, const glsl::Node& loop) {
        const std::string why = loop.kind == glsl::Node::Loop ? whyAlwaysTrue(loop[1]) : "";
        if (why.empty() || hasWayOut(loop) || !alwaysRuns(loop))
            return;
        Finding* finding =
            findings.add(shader, shader.originOf(shader.unit->tokens[loop.token]), "this loop does not end: " + why);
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
        finding->replaces(Code::U110, &shader).help("make each turn move toward the end, or give it a `break`");
    });
    findings.addSightings({Fault::Endless}, [](Finding& finding, const SiteFinder::Found& found, const Sighting&) {
        finding.message += " for some pixels: all that it tests comes round again";
        finding.replaces(Code::U110, &found.shader)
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
            .check = checkEndlessLoop};
}

} // namespace vpfx::rules
