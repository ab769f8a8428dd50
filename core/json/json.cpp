#include "core/json/json.hpp"

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

#include <array>
#include <cstdlib>
#include <map>

namespace vpfx::json {

std::string_view describe(Type type) {
    constexpr auto names =
        std::to_array<std::string_view>({"null", "true or false", "a number", "a string", "a list", "an object"});
    return names[static_cast<std::size_t>(type)];
}

const Node* Node::find(std::string_view name) const {
    return is(Type::Object) ? findIf(children, [&](const Node& child) { return child.key == name; }) : nullptr;
}

const Node* Node::find(std::string_view name, Type wanted) const {
    const Node* member = find(name);
    return member && member->is(wanted) ? member : nullptr;
}

const Node* Node::string(std::string_view name) const {
    const Node* member = find(name, Type::String);
    return member && !isBlank(member->text) ? member : nullptr;
}

bool Node::isTrue(std::string_view name) const {
    const Node* member = find(name, Type::Boolean);
    return member && member->boolean;
}

std::span<const Node> Node::childrenOf(std::string_view name, Type wanted) const {
    const Node* member = find(name, wanted);
    return member ? std::span(member->children) : std::span<const Node>();
}

std::optional<std::string> pointerTo(const Place& place, std::initializer_list<const Document*> documents) {
    for (const Document* document : documents)
        if (place.span && document->file == place.file && document->root)
            return document->pointerAt(place.span->begin);
    return std::nullopt;
}

std::string Document::pointerAt(std::size_t offset) const {
    std::string pointer;
    for (const Node* node = root ? &*root : nullptr; node;) {
        const bool object = node->is(Type::Object);
        const Node* child = findIf(node->children, [&](const Node& candidate) {
            return offset >= (object ? candidate.keySpan : candidate.span).begin && offset < candidate.span.end;
        });
        if (child)
            pointer.append("/").append(object ? replaceAll(replaceAll(child->key, "~", "~0"), "/", "~1")
                                              : std::to_string(child - node->children.data()));
        node = child;
    }
    return pointer;
}

Document parse(const Source& file, const Limits& limits) {
    if (file.text().size() > limits.jsonMegabytes * megabyte) {
        Document refused;
        refused.file = &file;
        refused.limit = LimitHit{&Limits::jsonMegabytes, "this JSON file is too large", {&file}};
        return refused;
    }
    std::optional<Document> standard = parseStandard(file, limits);
    Document document = standard ? std::move(*standard) : parseLenient(file, limits);
    if (!document.root && !document.limit)
        document.salvaged = salvage(file, limits);
    return document;
}

void foldRepeatedKeys(Node& object, Document& document) {
    std::map<std::string, std::size_t> positions;
    std::vector<Node> kept;
    kept.reserve(object.children.size());
    for (Node& member : object.children) {
        const auto [known, fresh] = positions.emplace(member.key, kept.size());
        if (fresh) {
            kept.push_back(std::move(member));
        } else {
            document.repeatedKeys.push_back({member.key, kept[known->second].keySpan, member.keySpan});
            kept[known->second] = std::move(member);
        }
    }
    object.children = std::move(kept);
}

} // namespace vpfx::json
