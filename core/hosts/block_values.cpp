#include "core/hosts/block_values.hpp"

#include "core/port/effect.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <fmt/format.h>

namespace vpfx::port {

namespace {

/// Where each of a type's components goes, in words of 4 bytes. Moves `end` past them.
std::vector<std::size_t> placeInBlock(const glsl::Type& type, std::size_t& end) {
    const std::size_t alignment = type.isPlain() && type.rows < 3 ? type.rows : 4;
    end = (end + alignment - 1) / alignment * alignment;
    std::vector<std::size_t> places;
    for (int vector = 0; vector < std::max(type.length, 1) * type.columns; ++vector) {
        for (std::size_t row = 0; row < type.rows; ++row)
            places.push_back(end + row);
        end += type.isPlain() ? type.rows : 4U;
    }
    return places;
}

} // namespace

Value valueOfNumbers(TypedNumbers given) {
    auto& [type, numbers] = given;
    const std::size_t count = std::size_t{type.rows} * type.columns;
    numbers.resize(count * static_cast<std::size_t>(std::max(type.length, 1)), numbers.size() == 1 ? numbers[0] : 0);
    std::vector<std::string> elements;
    for (std::size_t at = 0; at < numbers.size(); at += count) {
        std::vector<std::string> texts;
        for (const double number : std::span(numbers).subspan(at, count))
            texts.push_back(
                type.base == glsl::Type::Float
                    ? floatText(number)
                    : std::to_string(std::llround(std::clamp(std::trunc(number), -2147483647.0, 2147483647.0))));
        const bool isLiteral = type.element() == floatType || type.element() == intType;
        elements.push_back(isLiteral ? texts[0] : fmt::format("{}({})", type.element().name(), join(texts, ", ")));
    }
    return {.code =
                type.length == 0 ? elements[0] : fmt::format("{}[]({})", type.element().name(), join(elements, ", ")),
            .type = type,
            .number = type == floatType ? std::optional(numbers[0]) : std::nullopt};
}

std::vector<MemberValue> fillBlock(std::span<const glsl::Type> members, const ValueBlock* values) {
    struct Written {
        double number;
        bool isFloat;
    };
    std::map<std::size_t, Written> words;
    for (const ValueBlock::Value& value : values ? std::span(values->values) : std::span<const ValueBlock::Value>())
        for (std::size_t at = 0; at < value.numbers.size(); ++at)
            words[value.offset / sizeof(float) + at] = {value.storedNumber(at), !value.isWhole};
    std::vector<MemberValue> filled;
    std::size_t end = 0;
    for (const glsl::Type& type : members) {
        TypedNumbers found{type, {}};
        bool fits = true;
        for (const std::size_t place : placeInBlock(type, end)) {
            const auto word = words.find(place);
            const bool isOfItsKind = word != words.end() && word->second.isFloat == (type.base == glsl::Type::Float);
            found.numbers.push_back(isOfItsKind ? word->second.number : 0);
            fits = fits && isOfItsKind;
        }
        filled.push_back({valueOfNumbers(std::move(found)), fits});
    }
    return filled;
}

} // namespace vpfx::port
