#include "core/engine/sites.hpp"

#include "core/render/plan.hpp"
#include "core/render/planner.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <unordered_set>

namespace vpfx {

namespace {

bool isBadConstant(std::string_view operation, double x, double y) {
    if (has(std::array{"sqrt", "inversesqrt", "log", "log2"}, operation))
        return x < 0;
    if (has(std::array{"asin", "acos", "atanh"}, operation))
        return std::abs(x) > 1;
    if (operation == "pow")
        return x < 0 || (x == 0 && y <= 0);
    if (operation == "mod")
        return y == 0;
    return (operation == "acosh" && x < 1) || (operation == "/" && x == 0 && y == 0);
}

/// Whether the compiler can get a NaN out of it, though its operands are numbers that we could not work out.
bool mayBeOutsideDomain(const glsl::Node& node) {
    const bool hasDomain = node.calls("normalize") || isBadConstant(node.text, -2, 0) || isBadConstant(node.text, 0, 0);
    return hasDomain && !node.symbol && !node.value && node.type.base == glsl::Type::Float;
}

/// The constant operation that gave a NaN to the expression which holds `user`, perhaps by way of `const` variables.
const glsl::Node* badConstantNear(const glsl::Node& user) {
    const glsl::Node* whole = &user;
    while (whole->parent && (whole->parent->isExpression() || whole->parent->kind == glsl::Node::Variable))
        whole = whole->parent;
    std::vector<const glsl::Node*> constants;
    std::unordered_set<const glsl::Symbol*> followed;
    for (std::vector<const glsl::Node*> pending{whole}; !pending.empty();) {
        const glsl::Node& node = *pending.back();
        pending.pop_back();
        if (node.folded)
            constants.push_back(&node);
        if (node.folded && node.kind == glsl::Node::Name && followed.insert(node.symbol).second)
            pending.push_back(node.symbol->initialiser());
        std::ranges::copy_if(node.children, std::back_inserter(pending), &glsl::Node::isExpression);
    }
    std::ranges::sort(constants, {}, &glsl::Node::index); // operands first
    if (const auto* certain =
            findIf(constants, [](const glsl::Node* one) { return !constantsOutsideDomain(*one).empty(); }))
        return *certain;
    const auto* likely = findIf(constants, [](const glsl::Node* one) { return mayBeOutsideDomain(*one); });
    return likely ? *likely : nullptr;
}

} // namespace

Origin Culprit::origin() const {
    return node.isExpression() ? shader.originOf(node) : shader.originOf(shader.unit->tokens[node.token]);
}

std::string Culprit::name() const {
    switch (node.kind) {
    case glsl::Node::Assign:
    case glsl::Node::Step: return std::string(node.text.substr(0, std::max<std::size_t>(node.text.size() - 1, 1)));
    case glsl::Node::Construct: return node.type.base == glsl::Type::Uint ? "uint" : "int";
    default: return std::string(node.symbol ? node.symbol->name : node.text);
    }
}

Culprit culpritAt(const Facts& facts, const Site& site) {
    const Shader& shader = shaderAt(facts.links(), site.shader);
    const glsl::Unit& unit = *shader.unit;
    if (site.node != noNode)
        return {shader, unit.nodes.at(site.node)};
    const glsl::Symbol* main = unit.global("main");
    return {shader, main && main->node ? *main->node : unit.nodes.at(0)};
}

std::optional<Culprit> culpritOf(const Facts& facts, const Site& site, Fault fault) {
    const Culprit found = culpritAt(facts, site);
    if (fault != Fault::BadConstant)
        return found;
    const glsl::Node* maker = badConstantNear(found.node);
    return maker ? std::optional(Culprit{found.shader, *maker}) : std::nullopt;
}

Site siteOf(const Facts& facts, const Shader& shader, const glsl::Node& node) {
    const Link* first =
        findIf(facts.links(), [&](const Link& link) { return link.vertex == &shader || link.fragment == &shader; });
    return first ? Site{shaderNumber(*first->pass, shader.stage), node.index} : Site{};
}

std::vector<double> constantsOutsideDomain(const glsl::Node& node) {
    const bool isOperation = (node.kind == glsl::Node::Call && !node.symbol) || node.kind == glsl::Node::Binary;
    if (!isOperation || node.type.base != glsl::Type::Float || node.children.empty() ||
        !allOf(node.children, [](const glsl::Node* part) { return part->value != nullptr; }))
        return {};
    if (node.text == "normalize")
        return std::vector<double>(uniformValue(node[0]) == 0 ? node[0].type.rows : 0);
    for (std::size_t part = 0; part < node.type.rows; ++part) {
        std::vector<double> operands;
        operands.reserve(node.children.size());
        for (const glsl::Node* operand : node.children)
            operands.push_back((*operand->value)[part]);
        if (isBadConstant(node.text, operands.front(), operands.back()))
            return operands;
    }
    return {};
}

std::string passArgument(const Pack& pack, const Pass& pass) {
    const std::string name = pass.name();
    const bool isPlain = name.size() <= 60 && isWordChar(name[0]) && !allOf(name, isDigit) &&
                         allOf(name, [](char c) { return isWordChar(c) || c == '-' || c == '.'; });
    const bool isShared =
        anyOf(pack.graph.passes, [&](const Pass& other) { return &other != &pass && other.name() == name; });
    return isPlain && !isShared ? name : std::to_string(pass.index + 1);
}

} // namespace vpfx
