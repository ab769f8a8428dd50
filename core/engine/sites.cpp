#include "core/engine/sites.hpp"

#include "core/render/plan.hpp"
#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx {

namespace {

bool isOperation(const glsl::Node& node, std::string_view name) {
    switch (node.kind) {
    case glsl::Node::Loop: return name == "loop";
    case glsl::Node::Index: return name == "[" && !node[1].constantExpression;
    case glsl::Node::Assign: return node.text.size() == name.size() + 1 && node.text.starts_with(name);
    case glsl::Node::Construct:
        return (name == "int" || name == "uint") &&
               node.type.base == (name == "int" ? glsl::Type::Int : glsl::Type::Uint) &&
               anyOf(node.children, [](const glsl::Node* part) { return part->type.base == glsl::Type::Float; });
    case glsl::Node::Binary:
    case glsl::Node::Call: return node.text == name || (name == "texelFetch" && node.text.starts_with(name));
    default: return false;
    }
}

std::string listed(const std::vector<double>& operands) {
    std::vector<std::string> parts;
    parts.reserve(operands.size());
    for (const double number : operands)
        parts.push_back(std::isnan(number)   ? "NaN"
                        : std::isinf(number) ? (number < 0 ? "-infinity" : "infinity")
                        : number == std::trunc(number) && std::abs(number) < 1e10
                            ? fmt::format("{:.0f}", number + 0.0)
                            : fmt::format("{:.{}g}", number, std::abs(std::abs(number) - 1) < 1e-3 ? 8 : 4));
    return join(parts, ", ");
}

std::string spelled(const std::string& name, const std::vector<double>& operands) {
    if (operands.empty())
        return quote(name);
    if (!isWordChar(name[0]) && operands.size() == 2)
        return fmt::format("`{} {} {}`", listed({operands[0]}), name, listed({operands[1]}));
    return name == "normalize" && operands.size() > 1
               ? fmt::format("`normalize(vec{}({}))`", operands.size(), listed(operands))
               : fmt::format("`{}({})`", name, listed(operands));
}

} // namespace

Origin SiteFinder::lineOf(const Site& site) {
    return linesOf(shaderAt(facts_.links(), site.shader)).originOf(site.line);
}

SiteFinder::Found SiteFinder::find(const Site& site, Fault fault) {
    const Shader& shader = shaderAt(facts_.links(), site.shader);
    const CompiledLines& lines = linesOf(shader);
    Found found{shader, lines.originOf(site.line)};
    if (fault == Fault::Unset || fault == Fault::NoReturn) {
        int best = -1;
        for (const glsl::Symbol& symbol : shader.unit->symbols) {
            if (symbol.name != site.name || !symbol.isDeclared() || symbol.kind == glsl::Symbol::Member ||
                (symbol.kind == glsl::Symbol::Function) != (fault == Fault::NoReturn))
                continue;
            const auto* use = findIf(symbol.uses, [&](const glsl::Node* one) { return lines.holds(*one, site.line); });
            const glsl::Symbol* function = fault == Fault::NoReturn ? &symbol : symbol.owner;
            const bool within = function && function->body() && lines.holds(*function->node, site.line);
            if (const int fit = (within ? 2 : 0) + (use && !symbol.initialiser() ? 3 : 0) + (symbol.global ? 1 : 0);
                fit > best) {
                best = fit;
                found.symbol = &symbol;
                found.node = use && fault == Fault::Unset ? *use : nullptr;
                found.origin = shader.originOf(symbol);
            }
        }
        return found;
    }
    std::vector<const glsl::Node*> named;
    std::vector<const glsl::Node*> around; // an expression of several lines is counted on any of them
    for (const glsl::Node& node : shader.unit->nodes)
        if (!node.constantExpression && isOperation(node, site.name) && lines.holds(node, site.line))
            (lines.lineOf(shader.unit->tokens[node.kind == glsl::Node::Call ? node.last : node.token]) == site.line
                 ? named
                 : around)
                .push_back(&node);
    if (const auto& nodes = named.empty() ? around : named; !nodes.empty()) {
        found.node = nodes[site.ordinal < nodes.size() ? site.ordinal : 0];
        found.origin = found.node->kind == glsl::Node::Loop ? shader.originOf(shader.unit->tokens[found.node->token])
                                                            : shader.originOf(*found.node);
    }
    return found;
}

std::string_view codeOf(Fault fault) {
    constexpr auto codes = std::to_array<std::string_view>(
        {"U101", "U102", "U103", "U103", "U103", "U104", "U105", "U106", "U107", "U111", "U108", "U109"});
    return codes.at(static_cast<std::size_t>(fault));
}

std::string describe(Fault fault, const std::string& name, const std::vector<double>& operands) {
    const std::string operation = spelled(name, name.starts_with("vpfx_") ? std::vector<double>() : operands);
    switch (fault) {
    case Fault::Unset: return fmt::format("{} is used before it is set", quote(name));
    case Fault::NoReturn: return fmt::format("{} ends without returning a value", quote(name));
    case Fault::Domain:
        return name == "mod" && !operands.empty() ? "`mod(0, 0)` has no defined result"
                                                  : operation + " has no defined result";
    case Fault::NotANumber:
        return fmt::format("an infinity becomes NaN (not a number) in {}",
                           isWordChar(name[0]) ? quote(name) : operation);
    case Fault::Infinite:
        return operands.empty() ? fmt::format("{} gives an infinite colour", quote(name))
                                : operation + " is infinite, and ends up in the picture";
    case Fault::Bounds:
        if (name == "smoothstep" && operands.size() == 3)
            return operands[0] == operands[1] ? fmt::format("both edges of `smoothstep` are {}", listed({operands[0]}))
                                              : fmt::format("the edges of `smoothstep` fall, from {} to {}",
                                                            listed({operands[0]}), listed({operands[1]}));
        return operands.size() == 3 && name == "clamp"
                   ? fmt::format("the lower bound of `clamp`, {}, is above its upper bound, {}", listed({operands[1]}),
                                 listed({operands[2]}))
                   : operation + " has its bounds in the wrong order";
    case Fault::Range:
        if (operands.size() == 4)
            return fmt::format("`texelFetch` reads texel {} of an image that is {}x{}",
                               listed({operands[0], operands[1]}), operands[2], operands[3]);
        if (name != "[")
            return operands.size() == 3
                       ? fmt::format("`texelFetch` reads level {} of an image that has only level 0", operands[2])
                       : "`texelFetch` reads outside its image";
        return operands.size() == 2
                   ? fmt::format("the index {} is outside 0 to {}", listed({operands[0]}), operands[1] - 1)
                   : "an index is out of range";
    case Fault::Derivative:
        return fmt::format("{} compares neighbouring pixels, but some of them have gone another way", quote(name));
    case Fault::Whole: return "GPUs disagree on " + operation;
    case Fault::Precision:
        return fmt::format("in {}, the large number swallows the difference between neighbouring pixels", operation);
    case Fault::Endless: return "this loop does not end";
    default: return fmt::format("{} is stored, but a target holds only 0 to 1", listed(operands));
    }
}

std::string passArgument(const Pack& pack, const Pass& pass) {
    const std::string name = pass.name();
    const bool usable = name.size() <= 60 && isWordChar(name[0]) && !allOf(name, isDigit) &&
                        allOf(name, [](char c) { return isWordChar(c) || c == '-' || c == '.'; }) &&
                        !anyOf(pack.passes, [&](const Pass& other) { return &other != &pass && other.name() == name; });
    return usable ? name : std::to_string(pass.index + 1);
}

} // namespace vpfx
