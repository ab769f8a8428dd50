#include "rules/support/spaces.hpp"

#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

struct Transform {
    std::string_view name; ///< Without `Previous`, `Inverse` and `Matrix`.
    Space from;
    Space to;
};
constexpr auto transforms = std::to_array<Transform>({{"Projection", Space::View, Space::Clip},
                                                      {"ViewRotation", Space::Relative, Space::View},
                                                      {"ViewProjection", Space::Relative, Space::Clip},
                                                      {"ShadowView", Space::Relative, Space::ShadowView},
                                                      {"ShadowProjection", Space::ShadowView, Space::ShadowClip},
                                                      {"ShadowViewProjection", Space::Relative, Space::ShadowClip}});

std::optional<SpaceOfValue> inverted(const std::optional<SpaceOfValue>& matrix) {
    return matrix && matrix->from ? std::optional(SpaceOfValue{*matrix->from, matrix->space}) : std::nullopt;
}

/// Only then is its transpose its inverse.
bool isRotation(const SpaceOfValue& matrix) {
    const auto isUnprojected = [](Space space) { return space != Space::Clip && space != Space::ShadowClip; };
    return matrix.from && isUnprojected(*matrix.from) && isUnprojected(matrix.space);
}

std::optional<SpaceOfValue> placeOfBuiltin(const std::string& name) {
    if (name == "CameraPos")
        return SpaceOfValue{.space = Space::World, .isCamera = true};
    if (has(std::array{"SunPosition", "MoonPosition", "ShadowLightPosition", "UpPosition"}, name))
        return SpaceOfValue{Space::View};
    const std::string bare = replaceAll(replaceAll(name, "Previous", ""), "Inverse", "");
    for (const Transform& transform : transforms) {
        const SpaceOfValue matrix{transform.to, transform.from};
        if (bare == std::string(transform.name) + "Matrix")
            return contains(name, "Inverse") ? inverted(matrix) : matrix;
    }
    return std::nullopt;
}

/// What is left of a space when a vector is stretched or rounded.
std::optional<SpaceOfValue> stretched(const std::optional<SpaceOfValue>& vector) {
    if (!vector || vector->from || vector->axes.size() == 1) // a number times a coordinate may mean anything
        return std::nullopt;
    return SpaceOfValue{.space = vector->space == Space::World ? Space::WorldAxes : vector->space,
                        .axes = vector->axes};
}

std::optional<SpaceOfValue> afterProduct(const glsl::Node& node, Spaces& known) {
    const std::optional<SpaceOfValue> left = known.of(node[0]);
    const std::optional<SpaceOfValue> right = known.of(node[1]);
    if (node[1].type.isScalar() || node[0].type.isScalar())
        return stretched(node[1].type.isScalar() ? left : right);
    if (arithmeticSignOf(node) != "*")
        return std::nullopt;
    if (left && left->from && node[1].type.isPlain())
        return right && right->isCamera ? std::nullopt : std::optional(SpaceOfValue{left->space});
    if (left && left->from && right && right->from)
        return SpaceOfValue{left->space, right->from};
    if (node[0].type.isPlain() && right && right->from && isRotation(*right))
        return SpaceOfValue{*right->from};
    return std::nullopt;
}

/// Of two vectors that are known to lie along the world's axes.
Space spaceOfSum(Space left, Space right, bool subtracts) {
    if (left == Space::World && right == Space::World)
        return subtracts ? Space::Relative : Space::WorldAxes;
    if (right == Space::Relative)
        return left;
    return left == Space::Relative && !subtracts ? right : Space::WorldAxes;
}

std::optional<SpaceOfValue> afterSum(const glsl::Node& node, Spaces& known) {
    const std::optional<SpaceOfValue> left = known.of(node[0]);
    const std::optional<SpaceOfValue> right = known.of(node[1]);
    const std::optional<SpaceOfValue>& either = left ? left : right;
    if (!either || !node.type.isPlain() || node.type.rows != node[left ? 0 : 1].type.rows)
        return std::nullopt;
    SpaceOfValue sum{.space = either->space, .axes = either->axes};
    if (left && right) {
        if (left->axes != right->axes)
            return std::nullopt;
        if (hasWorldAxes(left->space) && hasWorldAxes(right->space))
            sum.space = spaceOfSum(left->space, right->space, arithmeticSignOf(node) == "-");
        else if (left->space != right->space)
            return std::nullopt;
    } else if (sum.axes.size() == 1) {
        return std::nullopt;
    } else if (hasWorldAxes(sum.space)) {
        // What is not known may be the camera's position. A constant that is taken away may be a landmark's.
        const bool isStep = node[left ? 1 : 0].value && (arithmeticSignOf(node) == "+" || sum.space != Space::World);
        sum.space = isStep ? sum.space : Space::WorldAxes;
    }
    return sum;
}

std::optional<SpaceOfValue> afterSwizzle(const glsl::Node& node, Spaces& known) {
    std::optional<SpaceOfValue> vector = node.symbol ? std::nullopt : known.of(node[0]);
    if (!vector || vector->from)
        return std::nullopt;
    std::string axes;
    for (const char letter : node.text) {
        if (glsl::componentOf(letter) >= vector->axes.size())
            return std::nullopt;
        axes += vector->axes[glsl::componentOf(letter)];
    }
    vector->axes = axes;
    return vector;
}

/// A matrix made smaller, or a vector with its w added or taken off.
std::optional<SpaceOfValue> afterConversion(const glsl::Node& node, Spaces& known) {
    const std::optional<SpaceOfValue> first = node.children.empty() ? std::nullopt : known.of(node[0]);
    if (!first || node.type.base != glsl::Type::Float || node.type.length != 0 || node.type.rows < 3)
        return std::nullopt;
    const bool isMatrix = node.type.columns > 1;
    return isMatrix == first->from.has_value() && first->axes == "xyz" ? first : std::nullopt;
}

std::optional<SpaceOfValue> afterCall(const glsl::Node& node, Spaces& known) {
    if (node.text == "vpfx_ViewPositionFromRaw" && node.symbol && !node.symbol->isDeclared())
        return SpaceOfValue{Space::View};
    if (node.text == "vpfx_WorldPositionFromRaw" && node.symbol && !node.symbol->isDeclared())
        return SpaceOfValue{Space::World};
    if (node.symbol || node.children.empty())
        return std::nullopt;
    const std::optional<SpaceOfValue> first = known.of(node[0]);
    if (node.text == "inverse" || (node.text == "transpose" && first && isRotation(*first)))
        return inverted(first);
    if (has(std::array{"normalize", "dFdx", "dFdy", "floor", "reflect"}, node.text))
        return stretched(first);
    if (node.text == "cross" && node.children.size() == 2)
        return stretched(first) == stretched(known.of(node[1])) ? stretched(first) : std::nullopt;
    return std::nullopt;
}

} // namespace

std::string_view arithmeticSignOf(const glsl::Node& node) {
    const bool isAssigning = node.kind == glsl::Node::Assign && node.text.size() == 2;
    const std::string_view sign = isAssigning ? node.text.substr(0, 1) : node.text;
    return (isAssigning || node.kind == glsl::Node::Binary) && has(std::array{"+", "-", "*", "/"}, sign) ? sign : "";
}

bool hasWorldAxes(Space space) {
    return space == Space::World || space == Space::Relative || space == Space::WorldAxes;
}

std::optional<SpaceOfValue> placeOfValue(const glsl::Node& node, Spaces& known) {
    if (const std::string_view sign = arithmeticSignOf(node); !sign.empty())
        return sign == "+" || sign == "-" ? afterSum(node, known) : afterProduct(node, known);
    switch (node.kind) {
    case glsl::Node::Name:
        return node.symbol && !node.symbol->isDeclared() ? placeOfBuiltin(builtinNamed(node)) : std::nullopt;
    case glsl::Node::Field: return afterSwizzle(node, known);
    case glsl::Node::Construct: return afterConversion(node, known);
    case glsl::Node::Call: return afterCall(node, known);
    case glsl::Node::Unary: return node.text == "-" ? stretched(known.of(node[0])) : std::nullopt;
    case glsl::Node::Choice: return known.ofAll({node.children[1], node.children[2]});
    default: return std::nullopt;
    }
}

} // namespace vpfx::rules
