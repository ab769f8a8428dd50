#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vpfx::json {

/// JSON to be written. `Value{{"key", 1}}` is an object, `Value::array()` a list, and `Value()` null.
class Value {
public:
    // NOLINTBEGIN(google-explicit-constructor)
    Value() = default;
    Value(std::string_view text);
    Value(const std::string& text) : Value(std::string_view(text)) {}
    Value(const char* text) : Value(std::string_view(text)) {}
    Value(bool flag) : literal_(flag ? "true" : "false") {}
    Value(double number);
    template <std::integral Integer>
    Value(Integer number) : literal_(std::to_string(number)) {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}
    Value(std::initializer_list<std::pair<std::string_view, Value>> members);
    // NOLINTEND(google-explicit-constructor)

    static Value object();
    static Value array(std::vector<Value> elements = {});

    Value& set(std::string_view key, Value value);
    Value& push(Value value);

    /// Indented, with a final line end.
    [[nodiscard]] std::string dump() const;

private:
    void write(std::string& out, std::size_t indent) const;

    std::string literal_ = "null"; ///< The whole text of a scalar, or a container's two brackets.
    std::string prefix_;           ///< `"key": ` for a member.
    std::vector<Value> children_;
};

} // namespace vpfx::json
