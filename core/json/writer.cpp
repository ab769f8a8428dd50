#include "core/json/writer.hpp"

#include "core/text/escape.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vpfx::json {

Value::Value(std::string_view text) : literal_(jsonString(text)) {}

Value::Value(double number) : literal_(std::isfinite(number) ? fmt::format("{:.6g}", number) : "null") {}

Value::Value(std::initializer_list<std::pair<std::string_view, Value>> members) : literal_("{}") {
    for (const auto& [key, value] : members)
        set(key, value);
}

Value Value::object() {
    Value value;
    value.literal_ = "{}";
    return value;
}

Value Value::array(std::vector<Value> elements) {
    Value value;
    value.literal_ = "[]";
    value.children_ = std::move(elements);
    return value;
}

Value& Value::set(std::string_view key, Value value) {
    value.prefix_ = jsonString(key) + ": ";
    return push(std::move(value));
}

Value& Value::push(Value value) {
    children_.push_back(std::move(value));
    return *this;
}

std::string Value::dump() const {
    std::string out;
    write(out, 0);
    return out + '\n';
}

void Value::write(std::string& out, std::size_t indent) const {
    out += prefix_;
    if (children_.empty()) {
        out += literal_;
        return;
    }
    char before = literal_[0];
    for (const Value& child : children_) {
        out.append(1, std::exchange(before, ',')).append("\n").append(indent + 2, ' ');
        child.write(out, indent + 2);
    }
    out.append("\n").append(indent, ' ').append(1, literal_[1]);
}

} // namespace vpfx::json
