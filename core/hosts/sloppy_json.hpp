#pragma once

#include "core/archive/limits.hpp"
#include "core/json/json.hpp"

#include <span>

namespace vpfx::port {

/// A foreign file's JSON object, which may have comments, spare commas, and numbers in quotes.
class SloppyJson {
public:
    enum Root { Object, ObjectOrList };

    /// Throws Failure, which names the line, if it cannot be read.
    SloppyJson(std::string name, std::string text, const Limits& limits, Root root = Object);
    SloppyJson(const SloppyJson&) = delete;
    SloppyJson& operator=(const SloppyJson&) = delete;

    [[nodiscard]] const json::Node& root() const { return *document_.root; }

private:
    Source source_;
    json::Document document_;
};

// Keys match in any case.

const json::Node* memberAt(const json::Node& object, std::string_view key);
/// Of the first of these keys that is there; empty if none is.
std::string stringAt(const json::Node& object, std::initializer_list<std::string_view> keys);
/// The elements of a list, or the members of an object.
std::vector<const json::Node*> itemsAt(const json::Node& object, std::string_view key);
/// Those of a list, or the one that is there in its place. True is 1.
std::vector<double> numbersAt(const json::Node& object, std::string_view key);
bool flagAt(const json::Node& object, std::string_view key);

} // namespace vpfx::port
