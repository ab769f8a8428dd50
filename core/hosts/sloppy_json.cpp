#include "core/hosts/sloppy_json.hpp"

#include "core/hosts/formula.hpp"
#include "core/port/bundle.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::port {

SloppyJson::SloppyJson(std::string name, std::string text, const Limits& limits, Root root)
    : source_(std::move(name), std::move(text)), document_(json::parse(source_, limits)) {
    if (document_.limit && document_.limit->limit)
        refuseAt(document_.limit->limit, fmt::format("the JSON of {} is too large", quote(source_.name())), limits);
    const bool isList = root == ObjectOrList && document_.root && document_.root->is(json::Type::Array);
    if (!document_.object() && !isList)
        throw Failure("the JSON of {} cannot be read at line {}. Look there for a missing bracket, quote or comma",
                      quote(source_.name()),
                      document_.errors.empty() ? 1 : source_.lineNumber(document_.errors.back().span.begin));
}

const json::Node* memberAt(const json::Node& object, std::string_view key) {
    return findIf(object.children, [&](const json::Node& member) { return equalIgnoringCase(member.key, key); });
}

std::string stringAt(const json::Node& object, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (const json::Node* found = memberAt(object, key); found && !found->is(json::Type::Null))
            return found->is(json::Type::Number) ? std::string(found->raw()) : found->text;
    return "";
}

std::vector<const json::Node*> itemsAt(const json::Node& object, std::string_view key) {
    std::vector<const json::Node*> items;
    if (const json::Node* list = memberAt(object, key))
        for (const json::Node& item : list->children)
            if (!item.emptySlot)
                items.push_back(&item);
    return items;
}

std::vector<double> numbersAt(const json::Node& object, std::string_view key) {
    const json::Node* found = memberAt(object, key);
    if (!found)
        return {};
    std::vector<double> numbers;
    for (const json::Node& item : found->is(json::Type::Array) ? std::span(found->children) : std::span(found, 1)) {
        if (item.is(json::Type::Boolean) || equalIgnoringCase(item.text, "true"))
            numbers.push_back(item.boolean || item.is(json::Type::String) ? 1 : 0);
        else if (item.is(json::Type::Number) && std::isfinite(item.number))
            numbers.push_back(item.number);
        else if (const std::optional<double> number = leadingNumber(item.text))
            numbers.push_back(*number);
    }
    return numbers;
}

bool flagAt(const json::Node& object, std::string_view key) {
    const std::vector<double> numbers = numbersAt(object, key);
    return !numbers.empty() && numbers[0] != 0;
}

} // namespace vpfx::port
