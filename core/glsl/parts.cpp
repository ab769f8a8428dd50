#include "core/glsl/parts.hpp"

#include <algorithm>

namespace vpfx::glsl {

namespace {

constexpr std::size_t lastPart = 63;

/// The Field or Index that picks from this node, if there is one.
const Node* selectorOn(const Node& node) {
    const Node* above = node.parent;
    const bool selects = above && (above->kind == Node::Field || above->kind == Node::Index);
    return selects && above->children[0] == &node ? above : nullptr;
}

std::size_t countOfParts(const Type& type) {
    if (type.length == Type::unsized || type.base == Type::Unknown)
        return lastPart + 1;
    if (type.length > 0)
        return static_cast<std::size_t>(type.length);
    if (type.record)
        return type.record->members.size();
    return type.columns > 1 ? type.columns : type.rows;
}

} // namespace

Parts allPartsOf(const Type& type) {
    const std::size_t count = countOfParts(type);
    return count > lastPart ? ~Parts{0} : partNumber(count) - 1;
}

Parts partNumber(std::size_t index) {
    return Parts{1} << std::min(index, lastPart);
}

std::optional<Parts> partsPickedBy(const Node& selector) {
    if (selector.kind == Node::Index) {
        const Constant* index = selector[1].value;
        if (!index || (*index)[0] < 0)
            return std::nullopt;
        return partNumber(static_cast<std::size_t>(std::min((*index)[0], double{lastPart})));
    }
    if (const Symbol* member = selector.symbol) {
        const std::vector<const Symbol*>& members = member->owner->members;
        return partNumber(static_cast<std::size_t>(std::ranges::find(members, member) - members.begin()));
    }
    if (!selector[0].type.isPlain())
        return std::nullopt;
    Parts parts = 0;
    for (const char letter : selector.text)
        parts |= partNumber(componentOf(letter));
    return parts;
}

Touched touchedAt(const Node& name) {
    const Node* selector = selectorOn(name);
    const std::optional<Parts> picked = selector ? partsPickedBy(*selector) : std::nullopt;
    if (!picked)
        return {allPartsOf(name.type), !selector};
    return {*picked, !selectorOn(*selector) && *picked < partNumber(lastPart)};
}

} // namespace vpfx::glsl
