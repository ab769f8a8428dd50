#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void adviseOnDomain(Finding& finding, const Shader& shader, const glsl::Node* node, std::string_view name,
                    const std::vector<double>& operands) {
    const auto operand = [&](std::size_t at, const char* otherwise) {
        return node && at < node->children.size() ? briefly(shader, (*node)[at]) : otherwise;
    };
    const std::string x = operand(0, "x");
    const std::string y = operand(1, "y");
    if (name == "pow" && operands.size() == 2 && operands[0] < 0 && operands[1] == 2) {
        finding.help("`pow` needs a base of 0 or more, even for a square: write `pow(abs({}), {})`", x, y)
            .inGame("many GPUs square it as you hoped, so it may look right on this machine; others give NaN, which is "
                    "drawn black");
        if (node && node->calls("pow") && uniformValue((*node)[1]) == 2 && (*node)[0].type.base == glsl::Type::Float)
            if (const std::optional<Place> base = shader.placeOf(shader.unit->spanOf((*node)[0])))
                finding.fix("take `abs` of the base", {{*base, fmt::format("abs({})", base->text())}});
    } else if (name == "pow") {
        finding.help("keep the base above zero: `pow(max({}, {}), {})`", x,
                     operands.empty() || operands[0] < 0 ? "0.0" : "1e-6", y);
    } else if (name == "sqrt" || name == "inversesqrt" || name == "log" || name == "log2") {
        finding.help("keep it {} zero: `{}(max({}, {}))`", name == "sqrt" ? "from going below" : "above", name, x,
                     name == "sqrt" ? "0.0" : "1e-6");
    } else if (name == "asin" || name == "acos" || name == "atanh") {
        finding.help("keep it within -1 to 1: `{}(clamp({}, -1.0, 1.0))`", name, x);
    } else if (name == "normalize") {
        finding.help("a vector of length 0 has no direction: test for it first, or write `v / max(length(v), 1e-6)`");
    } else if (name == "atan") {
        finding.help("the centre has no angle: add a little to one side, as in `atan(y, x + 1e-9)`");
    } else if (name == "/" || name == "mod") {
        finding.help("keep the divisor away from zero; for one that is never negative, write `max({}, 1e-6)`", y);
    } else {
        finding.help("find the division by zero or the overflow with `trace`, and bound it with `max` or `min`");
    }
}

/// The operands of a call whose constant arguments are outside its domain.
std::vector<double> badConstants(const glsl::Node& node) {
    if ((node.kind != glsl::Node::Call || node.symbol) && !node.is(glsl::Node::Binary, "/"))
        return {};
    if (node.children.empty() || !allOf(node.children, [](const glsl::Node* part) { return part->value != nullptr; }))
        return {};
    if (node.text == "normalize")
        return std::vector<double>(uniformValue(node[0]) == 0 ? node[0].type.rows : 0);
    for (std::size_t part = 0; part < node.type.rows; ++part) {
        const double x = (*node[0].value)[part];
        const double y = (*node.children.back()->value)[part];
        if ((x < 0 && has(std::array{"sqrt", "inversesqrt", "log", "log2"}, node.text)) ||
            (std::abs(x) > 1 && (node.text == "asin" || node.text == "acos")))
            return {x};
        if ((node.text == "pow" && (x < 0 || (x == 0 && y <= 0))) ||
            (node.text == "/" && node.type.base == glsl::Type::Float && x == 0 && y == 0))
            return {x, y};
    }
    return {};
}

/// Whether every value that an expression can come from passes the test.
template <class Test>
bool comesFrom(const glsl::Node& node, const Test& test) {
    if (node.kind != glsl::Node::Name || !node.symbol)
        return test(node);
    if (const glsl::Node* definition = definitionAt(node))
        return (definition->kind == glsl::Node::Variable || definition->text == "=") &&
               comesFrom(*definition->children.back(), test);
    const std::vector<const glsl::Node*> arguments = argumentsFor(*node.symbol);
    return !node.symbol->written && !arguments.empty() &&
           allOf(arguments, [&](const glsl::Node* argument) { return comesFrom(*argument, test); });
}

bool isDirection(const glsl::Node& value) {
    return comesFrom(value, [](const glsl::Node& node) {
        return node.calls("normalize") || (node.is(glsl::Node::Unary, "-") && isDirection(node[0])) ||
               (node.calls("reflect") && isDirection(node[0]) && isDirection(node[1]));
    });
}

bool isUnclampedCosine(const glsl::Node& value) {
    return comesFrom(value, [](const glsl::Node& node) {
        if (node.calls("abs") || node.is(glsl::Node::Unary, "-"))
            return isUnclampedCosine(node[0]);
        if (node.calls("max"))
            return (node[1].value && isUnclampedCosine(node[0])) || (node[0].value && isUnclampedCosine(node[1]));
        if (node.is(glsl::Node::Binary, "*"))
            return node[0].symbol && node[0].symbol == node[1].symbol && isUnclampedCosine(node[0]);
        return node.calls("dot") && isDirection(node[0]) && isDirection(node[1]);
    });
}

bool mayRoundPastOne(const glsl::Node& call) {
    if (call.calls("acos") || call.calls("asin"))
        return isUnclampedCosine(call[0]);
    return (call.calls("pow") || call.calls("sqrt") || call.calls("inversesqrt")) &&
           comesFrom(call[0], [](const glsl::Node& node) {
               return node.is(glsl::Node::Binary, "-") && uniformValue(node[0]) == 1 && isUnclampedCosine(node[1]);
           });
}

void checkOutsideDomain(const Facts& facts, Sink& out) {
    ValueFindings findings(facts, out);
    eachNode(facts, [&](const Shader& shader, const glsl::Node& node) {
        if (const std::vector<double> operands = badConstants(node); !operands.empty() && matters(node))
            if (Finding* finding = findings.add(shader, shader.originOf(node),
                                                describe(Fault::Domain, std::string(node.text), operands)))
                adviseOnDomain(*finding, shader, &node, node.text, operands);
    });
    findings.addSightings(
        {Fault::Domain, Fault::NotANumber, Fault::Infinite},
        [](Finding& finding, const SiteFinder::Found& found, const Sighting& sighting) {
            if (sighting.fault == Fault::Infinite)
                finding.inGame(
                    "most GPUs store it as full brightness, so it may look right on this machine, but none has to");
            adviseOnDomain(finding, found.shader, found.node,
                           sighting.fault == Fault::NotANumber && sighting.site.name != "mod" ? "" : sighting.site.name,
                           sighting.operands);
        });
    eachNode(facts, [&](const Shader& shader, const glsl::Node& node) {
        if (facts.exploration && mayRoundPastOne(node) && canRun(node))
            if (Finding* finding = findings.add(
                    shader, shader.originOf(node),
                    fmt::format("rounding can take this dot product past 1, where {} has no defined result",
                                quote(node.text))))
                finding->severity(Severity::Note)
                    .help("bound the dot product: `clamp(dot(a, b), -1.0, 1.0)`")
                    .inGame("a black speck can flash where the two directions meet");
    });
}

} // namespace

Rule outsideDomain() {
    return {.code = "U103",
            .name = "outside-domain",
            .severity = Severity::Warning,
            .summary = "Maths outside its domain, such as the root of a negative number.",
            .inGame = mayLookRight,
            .explanation =
                "`pow` of a negative base, roots and logarithms of negative numbers, `asin` and `acos` past 1, "
                "`normalize` of a zero vector, 0/0 and infinity minus infinity have no defined result. `max`, `clamp` "
                "or a product with zero afterwards does not mend that. Plain linting finds it in constants, and "
                "`--deep` wherever it reaches the screen or decides a branch. It is a note at a lone pixel, where only "
                "rounding causes it, and for an infinity that is stored along a thin line.",
            .example = onePass({tintFile, "pow(abs(uv.x - 0.5), 1.5)", "pow(uv.x - 0.5, 1.5)"},
                               {{tintFile, "warmth = 0.9", "warmth = 1.0 - pow(abs(uv.x - 0.5), 1.5)"}}, {"--deep"}),
            .check = checkOutsideDomain};
}

} // namespace vpfx::rules
