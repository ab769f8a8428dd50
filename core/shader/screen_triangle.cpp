#include "core/shader/screen_triangle.hpp"

#include "core/glsl/constants.hpp"
#include "core/shader/shader.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

using glsl::Constant;

/// One run of `main`.
class Corner {
public:
    explicit Corner(double index) { known_["gl_VertexID"] = known_["gl_VertexIndex"] = {index, index, index, index}; }

    /// Gives false for a statement that it cannot follow.
    bool run(const glsl::Node& statement) {
        if (statement.kind == glsl::Node::Declaration)
            return allOf(statement.children, [&](const glsl::Node* variable) { return run(*variable); });
        const bool isAssignment = statement.kind == glsl::Node::Assign && variableOf(statement[0]);
        if (!isAssignment && statement.kind != glsl::Node::Variable)
            return statement.kind == glsl::Node::Empty;
        const glsl::Node* value = statement.children.empty() ? nullptr : statement.children.back();
        if (value && anyNode(*value, [](const glsl::Node& part) { return mayChangeVariable(part); }))
            return false;
        const bool setsWhole = !isAssignment || (statement.text == "=" && statement[0].kind == glsl::Node::Name);
        const std::string_view name = isAssignment ? variableOf(statement[0])->text : statement.symbol->name;
        known_[name] = value && setsWhole ? valueOf(*value) : std::nullopt;
        return true;
    }

    [[nodiscard]] std::optional<Constant> valueNamed(std::string_view name) const {
        const auto found = known_.find(name);
        return found == known_.end() ? std::nullopt : found->second;
    }

private:
    static bool mayChangeVariable(const glsl::Node& node) {
        return node.kind == glsl::Node::Assign || node.kind == glsl::Node::Step ||
               (node.kind == glsl::Node::Call && node.symbol);
    }

    [[nodiscard]] std::optional<Constant> valueOf(const glsl::Node& node) const {
        if (node.value)
            return *node.value;
        if (!node.type.isPlain() || node.illTyped)
            return std::nullopt;
        if (node.kind == glsl::Node::Name)
            return valueNamed(node.text);
        if (node.kind == glsl::Node::Index)
            return elementAt(node);
        std::vector<Constant> operands;
        for (const glsl::Node* child : node.children) {
            const std::optional<Constant> operand = valueOf(*child);
            if (!operand)
                return std::nullopt;
            operands.push_back(*operand);
        }
        return resultOf(node, operands);
    }

    /// Of a table of constants.
    [[nodiscard]] std::optional<Constant> elementAt(const glsl::Node& index) const {
        const glsl::Symbol* table = index[0].kind == glsl::Node::Name ? index[0].symbol : nullptr;
        const glsl::Node* list = table && table->type.length != 0 && !table->written ? table->initialiser() : nullptr;
        const double at = valueOf(index[1]).value_or(Constant{-1})[0];
        if (!list || list->kind != glsl::Node::Construct || at < 0 || at >= static_cast<double>(list->children.size()))
            return std::nullopt;
        const Constant* element = (*list)[static_cast<std::size_t>(at)].value;
        return element ? std::optional(*element) : std::nullopt;
    }

    std::map<std::string_view, std::optional<Constant>> known_;
};

/// Whether a point is on the inner side of each edge.
bool liesWithin(const std::array<Constant, 3>& corners, double x, double y) {
    std::array<double, 3> sides{};
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Constant& from = corners[at];
        const Constant& to = corners[(at + 1) % corners.size()];
        sides[at] = (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]);
    }
    const auto [least, most] = std::ranges::minmax(sides);
    return (least >= 0 && most > 0) || (most <= 0 && least < 0);
}

/// Positive if they go round anticlockwise.
double signedAreaOf(const std::array<Constant, 3>& corners) {
    double volume = 0; // of the corners' x, y and w
    for (std::size_t at = 0; at < corners.size(); ++at) {
        const Constant& next = corners[(at + 1) % corners.size()];
        const Constant& last = corners[(at + 2) % corners.size()];
        volume += corners[at][3] * (next[0] * last[1] - next[1] * last[0]);
    }
    return volume;
}

/// Whether all three corners are beyond one side of the view.
bool isOutOfView(const std::array<Constant, 3>& corners) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto isAbove = [&](const Constant& corner) { return corner[axis] > corner[3]; };
        const auto isBelow = [&](const Constant& corner) { return corner[axis] < (axis == 2 ? 0 : -corner[3]); };
        if (allOf(corners, isAbove) || allOf(corners, isBelow))
            return true;
    }
    return false;
}

} // namespace

std::optional<ScreenTriangle> triangleOf(const glsl::Unit& vertex, bool isQuad) {
    const glsl::Symbol* main = vertex.global("main");
    if (!main || !main->body() || !vertex.errors.empty())
        return std::nullopt;
    ScreenTriangle triangle;
    for (const glsl::Symbol* varying : varyingsOf(vertex, Stage::Vertex))
        if (varying->type == glsl::Type{glsl::Type::Float, 2})
            triangle.screenPlaces.insert(varying->name);
    std::array<Constant, 3> positions{};
    for (std::size_t index = 0; index < positions.size(); ++index) {
        Corner corner(static_cast<double>(index));
        const bool isFollowed = allOf(main->body()->children, [&](const glsl::Node* one) { return corner.run(*one); });
        const std::optional<Constant> position = corner.valueNamed("gl_Position");
        if (!isFollowed || !position)
            return std::nullopt;
        positions[index] = *position;
        std::erase_if(triangle.screenPlaces, [&](std::string_view name) {
            const std::optional<Constant> place = corner.valueNamed(name);
            return !place || (*place)[0] * 2 - 1 != (*position)[0] || (*place)[1] * 2 - 1 != (*position)[1];
        });
    }
    if (signedAreaOf(positions) == 0 || isOutOfView(positions))
        return ScreenTriangle{.isEmpty = true};
    if (!allOf(positions, [](const Constant& position) { return position[3] == 1; }))
        return std::nullopt;
    triangle.isClockwise = signedAreaOf(positions) < 0;
    if (isQuad && !triangle.isClockwise)
        return std::nullopt;
    triangle.coversScreen = liesWithin(positions, -1, -1) && liesWithin(positions, 1, -1) &&
                            liesWithin(positions, -1, 1) && liesWithin(positions, 1, 1);
    return triangle;
}

} // namespace vpfx
