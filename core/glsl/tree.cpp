#include "core/glsl/tree.hpp"
#include "core/glsl/functions.hpp"
#include "core/text/strings.hpp"

namespace vpfx::glsl {

bool Node::isExpression() const {
    switch (kind) {
    case Literal:
    case Name:
    case Call:
    case Construct:
    case Field:
    case Length:
    case Index:
    case Unary:
    case Step:
    case Binary:
    case Assign:
    case Choice:
    case List: return true;
    case Empty:
    case Block:
    case Declaration:
    case Variable:
    case Function:
    case If:
    case Switch:
    case Case:
    case Loop:
    case Jump: break;
    }
    return false;
}

Access accessOf(const Node& name) {
    const Node* whole = &name;
    while (whole->parent && (whole->parent->kind == Node::Field || whole->parent->kind == Node::Index) &&
           whole->parent->children[0] == whole)
        whole = whole->parent;
    const Node* user = whole->parent;
    if (!user)
        return Access::Read;
    if (user->kind == Node::Step)
        return Access::Update;
    if (user->kind == Node::Assign && user->children[0] == whole)
        return user->text == "=" ? Access::Write : Access::Update;
    if (user->kind != Node::Call)
        return Access::Read;
    const std::size_t position = positionOf(*whole);
    if (!user->symbol) {
        const StandardFunction* standard = standardFunction(user->text);
        if (!standard)
            return Access::Update;
        return position >= standard->firstOutput ? Access::Write : Access::Read;
    }
    const Symbol::Storage storage =
        position < user->symbol->members.size() ? user->symbol->members[position]->storage : Symbol::Plain;
    if (storage == Symbol::Out)
        return Access::Write;
    return storage == Symbol::InOut ? Access::Update : Access::Read;
}

const Node* variableOf(const Node& expression) {
    const Node* node = &expression;
    while (node->kind == Node::Field || node->kind == Node::Index)
        node = node->children[0];
    return node->kind == Node::Name ? node : nullptr;
}

std::size_t positionOf(const Node& child) {
    const std::vector<const Node*>& children = child.parent->children;
    return static_cast<std::size_t>(std::ranges::find(children, &child) - children.begin());
}

std::optional<double> uniformValue(const Node& node) {
    if (!node.value)
        return std::nullopt;
    const double first = (*node.value)[0];
    const bool same = allOf(std::span(*node.value).first(node.type.rows), [&](double part) { return part == first; });
    return same ? std::optional(first) : std::nullopt;
}

const Symbol* functionOf(const Node& node) {
    const Node* above = &node;
    while (above && above->kind != Node::Function)
        above = above->parent;
    return above ? above->symbol : nullptr;
}

std::size_t componentOf(char letter) {
    const std::size_t at = std::string_view("xyzwrgbastpq").find(letter);
    return at == npos ? npos : at % 4;
}

} // namespace vpfx::glsl
