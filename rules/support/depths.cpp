#include "rules/support/depths.hpp"

#include "core/glsl/constants.hpp"
#include "rules/support/values.hpp"

#include <cmath>
#include <utility>

namespace vpfx::rules {

namespace {

std::optional<double> usualNumberOf(const glsl::Node& node, glsl::Inference<double>& known) {
    if (node.value)
        return uniformValue(node);
    const std::string builtin = builtinNamed(node);
    if (builtin == "ZNear")
        return 0.05;
    if (builtin == "ZFar")
        return 2048;
    if (node.is(glsl::Node::Field, "w") && builtinNamed(node[0]) == "FogDistanceInfoA") // the render distance
        return 192;
    if (node.is(glsl::Node::Unary, "-")) {
        const std::optional<double> operand = known.of(node[0]);
        return operand ? std::optional(-*operand) : std::nullopt;
    }
    if (node.kind != glsl::Node::Binary || !node.type.isScalar() || node.type.base != glsl::Type::Float)
        return std::nullopt;
    const std::optional<double> left = known.of(node[0]);
    const std::optional<double> right = known.of(node[1]);
    return left && right ? glsl::applyOperator(node.text, *left, *right, glsl::Type::Double) : std::nullopt;
}

/// Whether a matrix, or the last of a product of them to be applied, projects into the shadow map.
bool projectsToShadowMap(const glsl::Node& matrix) {
    if (matrix.is(glsl::Node::Binary, "*"))
        return projectsToShadowMap(matrix[0]);
    const std::string builtin = builtinNamed(matrix);
    return builtin == "ShadowProjectionMatrix" || builtin == "ShadowViewProjectionMatrix";
}

Depth withMapping(Depth depth, double scale, double offset, const glsl::Node& node) {
    depth.scale = scale;
    depth.offset = offset;
    const bool isRemapped =
        depth.of == Depth::Point ? scale == 0.5 && std::abs(offset - 0.5) < 0.05 : scale == 2 && offset == -1;
    if (isRemapped && !depth.remappedAt)
        depth.remappedAt = &node;
    return depth;
}

} // namespace

Depths::Depths(glsl::Dataflow& flow, Samplers samplers)
    : flow_(flow), samplers_(std::move(samplers)),
      depths_(flow, [this](const glsl::Node& node, glsl::Inference<Depth>&) { return workOut(node); }),
      usual_(flow, usualNumberOf) {}

std::optional<double> Depths::constantFor(const glsl::Node& node, std::size_t component) {
    return node.value ? (*node.value)[component] : usualValueOf(node);
}

std::optional<Depth> Depths::afterArithmetic(const glsl::Node& node) {
    const std::string_view sign = node.kind == glsl::Node::Assign ? node.text.substr(0, 1) : node.text;
    if (!node.type.isPlain())
        return std::nullopt;
    if (sign == "*" && projectsToShadowMap(node[0]))
        return Depth{.of = Depth::Point, .component = 2};
    const std::optional<Depth> left = of(node[0]);
    const std::optional<Depth> right = of(node[1]);
    if (left.has_value() == right.has_value())
        return std::nullopt;
    const Depth depth = left ? *left : *right;
    const glsl::Node& other = node[left ? 1 : 0];
    const std::optional<double> k = constantFor(other, depth.component);
    if (!k) {
        // A shadow's depth is as good as itself with a bias, and the light's w is 1.
        const bool keepsIt =
            sign == "+" || (left && (sign == "-" || (sign == "/" && other.is(glsl::Node::Field, "w"))));
        return depth.of != Depth::Scene && keepsIt ? std::optional(depth) : std::nullopt;
    }
    if (sign == "*")
        return withMapping(depth, depth.scale * *k, depth.offset * *k, node);
    if (sign == "/" && left && *k != 0)
        return withMapping(depth, depth.scale / *k, depth.offset / *k, node);
    if (sign == "+" || (sign == "-" && left))
        return withMapping(depth, depth.scale, sign == "+" ? depth.offset + *k : depth.offset - *k, node);
    if (sign == "-")
        return withMapping(depth, -depth.scale, *k - depth.offset, node);
    return std::nullopt;
}

/// `mix` of two constants, by a depth.
std::optional<Depth> Depths::afterMixing(const glsl::Node& node) {
    const std::optional<Depth> depth = of(node[2]);
    const std::optional<double> from = usualValueOf(node[0]);
    const std::optional<double> to = usualValueOf(node[1]);
    if (!depth || !from || !to || !node.type.isScalar())
        return std::nullopt;
    return withMapping(*depth, depth->scale * (*to - *from), *from + depth->offset * (*to - *from), node);
}

/// An index or a swizzle.
std::optional<Depth> Depths::afterSelecting(const glsl::Node& node) {
    std::optional<Depth> depth = node.symbol ? std::nullopt : of(node[0]);
    if (!depth)
        return std::nullopt;
    const std::size_t wanted = std::exchange(depth->component, 0);
    if (node.kind == glsl::Node::Index)
        return uniformValue(node[1]) == static_cast<double>(wanted) ? depth : std::nullopt;
    for (; depth->component < node.text.size(); ++depth->component)
        if (glsl::componentOf(node.text[depth->component]) == wanted)
            return depth;
    return std::nullopt;
}

std::optional<Depth> Depths::afterConstructing(const glsl::Node& node) {
    if (!node.type.isPlain() || node.type.base != glsl::Type::Float)
        return std::nullopt;
    std::size_t before = 0;
    for (const glsl::Node* part : node.children) {
        if (std::optional<Depth> depth = of(*part); depth && before + depth->component < node.type.rows) {
            depth->component += before;
            return depth;
        }
        before += part->type.rows;
    }
    return std::nullopt;
}

/// With its component counted in the whole variable, though a swizzle of that may have been set.
std::optional<Depth> Depths::givenBy(const glsl::Definition& definition) {
    if (definition.kind != glsl::Definition::Value && definition.kind != glsl::Definition::Update)
        return std::nullopt;
    std::optional<Depth> depth = of(*definition.node);
    const glsl::Node* target = definition.name ? definition.name->parent : definition.node;
    if (!depth || target == definition.node)
        return depth;
    if (target->kind != glsl::Node::Field || target->parent != definition.node ||
        depth->component >= target->text.size())
        return std::nullopt;
    depth->component = glsl::componentOf(target->text[depth->component]);
    return depth;
}

/// For a vector that was set a few components at a time. All that can have set the depth's component must agree.
std::optional<Depth> Depths::afterSettingParts(const glsl::Node& name) {
    if (!name.type.isPlain() || name.type.isScalar())
        return std::nullopt;
    std::vector<std::pair<glsl::Parts, std::optional<Depth>>> given;
    for (const glsl::Dataflow::ReachingDefinition& reach : flow_.reaching(name))
        given.emplace_back(reach.parts, givenBy(*reach.definition));
    for (const auto& candidate : given) {
        const std::optional<Depth>& depth = candidate.second;
        const glsl::Parts part = depth ? glsl::partNumber(depth->component) : 0;
        if ((candidate.first & part) != 0 &&
            allOf(given, [&](const auto& other) { return (other.first & part) == 0 || other.second == depth; }))
            return depth;
    }
    return std::nullopt;
}

std::optional<Depth> Depths::workOut(const glsl::Node& node) {
    switch (node.kind) {
    case glsl::Node::Name:
        return samplers_.contains(node.symbol) ? std::optional(Depth{samplers_.at(node.symbol)})
                                               : afterSettingParts(node);
    case glsl::Node::Assign:
    case glsl::Node::Binary: return afterArithmetic(node);
    case glsl::Node::Index:
    case glsl::Node::Field: return afterSelecting(node);
    case glsl::Node::Construct: return afterConstructing(node);
    case glsl::Node::Call: break;
    default: return std::nullopt;
    }
    if (node.calls("min") || node.calls("max"))
        return depths_.ofAll(node.children);
    if (node.calls("mix") && node.children.size() == 3)
        return afterMixing(node);
    const bool readsImage = (node.text.starts_with("texture") || node.text.starts_with("texelFetch")) &&
                            node.type == glsl::Type{glsl::Type::Float, 4};
    return readsImage && !node.symbol && !node.children.empty() ? of(node[0]) : std::nullopt;
}

} // namespace vpfx::rules
