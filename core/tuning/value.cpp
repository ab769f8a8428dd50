#include "core/tuning/value.hpp"

#include "core/glsl/constants.hpp"
#include "core/text/strings.hpp"

#include <cstdlib>
#include <limits>

namespace vpfx {

namespace {

std::string_view withoutSign(std::string_view number) {
    return number.starts_with('-') || number.starts_with('+') ? number.substr(1) : number;
}

std::optional<ValueKind> kindOfWhole(std::string digits) {
    const bool isUnsigned = digits.ends_with('u');
    if (isUnsigned)
        digits.pop_back();
    char* end = nullptr;
    const unsigned long long number = std::strtoull(digits.c_str(), &end, 0);
    const unsigned long long most =
        isUnsigned ? std::numeric_limits<std::uint32_t>::max() : std::numeric_limits<std::int32_t>::max();
    if (*end != '\0' || number > most)
        return std::nullopt;
    return isUnsigned ? ValueKind::Unsigned : ValueKind::Whole;
}

bool isFloat(std::string digits) {
    if (digits.ends_with('f'))
        digits.pop_back();
    char* end = nullptr;
    const double number = std::strtod(digits.c_str(), &end);
    return *end == '\0' && number <= std::numeric_limits<float>::max();
}

std::optional<std::string> asOnOrOff(std::string_view value) {
    const std::string word = lower(value);
    if (word == switchedOn || word == "true")
        return std::string(switchedOn);
    if (word == switchedOff || word == "false")
        return std::string(switchedOff);
    return std::nullopt;
}

} // namespace

std::string_view describe(ValueKind kind) {
    switch (kind) {
    case ValueKind::Whole: return "a whole number";
    case ValueKind::Unsigned: return "a whole number from 0 up";
    case ValueKind::Float: return "a number";
    case ValueKind::Truth:
    case ValueKind::Switch: break;
    }
    return "on or off";
}

std::optional<ValueKind> kindOfNumber(std::string_view text) {
    const std::string digits = lower(withoutSign(text));
    if (digits.empty() || !(isDigit(digits[0]) || digits[0] == '.') || contains(digits, {"\0", 1}))
        return std::nullopt;
    if (digits.starts_with("0x") || digits.find_first_of(".e") == npos)
        return kindOfWhole(digits);
    return isFloat(digits) ? std::optional(ValueKind::Float) : std::nullopt;
}

std::optional<std::string> valueAs(ValueKind kind, std::string_view value) {
    if (isOnOrOff(kind))
        return asOnOrOff(value);
    const std::optional<ValueKind> given = kindOfNumber(value);
    if (!given || (kind == ValueKind::Unsigned && value.starts_with('-')))
        return std::nullopt;
    if (given == kind)
        return std::string(value);
    if (given != ValueKind::Whole)
        return std::nullopt;
    return std::to_string(static_cast<std::int64_t>(numberOf(value))) + (kind == ValueKind::Float ? ".0" : "u");
}

double numberOf(std::string_view value) {
    if (value == switchedOn || value == switchedOff)
        return value == switchedOn ? 1 : 0;
    return (value.starts_with('-') ? -1 : 1) * glsl::literalValue(withoutSign(value));
}

} // namespace vpfx
