#include "core/json/edits.hpp"

#include "core/edit/small_edits.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace vpfx {

namespace {

using json::Node;
using json::Type;

/// The white space that sets what begins here off from what is before it.
std::string gapAt(const Source& file, std::size_t offset) {
    const std::string_view indent = Span{file.lineAt(offset).begin, offset}.of(file.text());
    return allOf(indent, isSpace) ? std::string(file.lineEnd()).append(indent) : " ";
}

std::string gapBefore(const Node& member) {
    return gapAt(*member.file, member.keySpan.begin);
}

/// A line end, and the indent of the line that holds this offset.
std::string newLineLike(const Source& file, std::size_t offset) {
    const std::string_view line = file.lineAt(offset).of(file.text());
    return std::string(file.lineEnd()).append(line.substr(0, line.find_first_not_of(" \t")));
}

} // namespace

Edit addMember(const Node& object, std::span<const FieldSpec> order, std::string_view key, std::string_view value) {
    const std::string text = fmt::format("\"{}\": {}", key, value);
    if (object.children.empty())
        return {pointAt(*object.file, object.span.begin + 1), text};
    bool passed = false;
    for (const FieldSpec& field : order) {
        if (const Node* next = passed ? object.find(field.key) : nullptr)
            return {pointAt(*object.file, next->keySpan.begin), text + "," + gapBefore(*next)};
        passed |= field.key == key;
    }
    const Node& last = *std::max_element(object.children.begin(), object.children.end(),
                                         [](const Node& a, const Node& b) { return a.span.end < b.span.end; });
    return {pointAt(*object.file, last.span.end), "," + gapBefore(last) + text};
}

Edit addElements(const Node& list, const std::vector<std::string>& values) {
    const Source& file = *list.file;
    const bool isEmpty = list.children.empty();
    const Node& last =
        isEmpty ? list : *std::ranges::max_element(list.children, {}, [](const Node& one) { return one.span.end; });
    const bool areMembers = list.is(Type::Object);
    const std::size_t lastBegin = areMembers && !isEmpty ? last.keySpan.begin : last.span.begin;
    const bool opensLines =
        isEmpty && (areMembers || anyOf(values, [](const std::string& value) { return contains(value, "\n"); }));
    const std::string newLine = newLineLike(file, lastBegin) + (opensLines ? "  " : "");
    const std::string gapInEmptyList = opensLines ? newLine : " ";
    const std::string gap = isEmpty ? gapInEmptyList : gapAt(file, lastBegin);
    std::vector<std::string> indented;
    indented.reserve(values.size());
    for (const std::string& value : values)
        indented.push_back(replaceAll(value, "\n", newLine));
    const std::string text = join(indented, ',' + gap);
    if (!isEmpty)
        return {pointAt(file, last.span.end), ',' + gap + text};
    return {pointAt(file, list.span.begin + 1), opensLines ? gap + text + newLineLike(file, lastBegin) : text};
}

Edit addElementsBefore(const Node& element, const std::vector<std::string>& values) {
    const Source& file = *element.file;
    std::string text;
    for (const std::string& value : values)
        text += replaceAll(value, "\n", newLineLike(file, element.span.begin)) + ',' + gapAt(file, element.span.begin);
    return {pointAt(file, element.span.begin), text};
}

std::vector<Edit> removeChildren(const Node& parent, const std::set<const Node*>& children) {
    const auto beginOf = [&](const Node* child) {
        return parent.is(Type::Object) ? child->keySpan.begin : child->span.begin;
    };
    std::vector<const Node*> inText;
    inText.reserve(parent.children.size());
    for (const Node& child : parent.children)
        inText.push_back(&child);
    std::ranges::sort(inText, {}, beginOf);
    const auto removing = [&](std::size_t begin, std::size_t end) { return Edit{{parent.file, Span{begin, end}}, ""}; };
    if (!children.empty() && children.size() == inText.size())
        return {removing(parent.span.begin + 1, parent.span.end - 1)};
    std::vector<Edit> edits;
    for (std::size_t first = 0; first < inText.size(); ++first) {
        std::size_t next = first;
        while (next < inText.size() && children.contains(inText[next]))
            ++next;
        if (next == first)
            continue;
        // A row at the end takes the comma before it along, and any other the one after it.
        edits.push_back(next == inText.size() ? removing(inText[first - 1]->span.end, inText.back()->span.end)
                                              : removing(beginOf(inText[first]), beginOf(inText[next])));
        first = next;
    }
    return edits;
}

} // namespace vpfx
