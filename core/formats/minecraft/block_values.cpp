#include "core/formats/minecraft/block_values.hpp"

#include "core/text/escape.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <map>

namespace vpfx::minecraft {

namespace {

constexpr std::size_t wordBytes = 4;
constexpr std::size_t columnBytes = 16;

/// Of each number of a member.
std::vector<std::size_t> offsetsOf(const BlockMember& member) {
    std::vector<std::size_t> offsets;
    for (std::size_t column = 0; column < member.columns; ++column)
        for (std::size_t row = 0; row < member.rows; ++row)
            offsets.push_back(member.offset + column * columnBytes + row * wordBytes);
    return offsets;
}

std::size_t endOf(const ValueBlock::Value& value) {
    return value.offset + value.numbers.size() * wordBytes;
}

const ValueBlock::Value* valueAt(const ValueBlock& values, std::size_t offset) {
    const auto next = std::ranges::upper_bound(values.values, offset, {}, &ValueBlock::Value::offset);
    return next != values.values.begin() && offset < endOf(next[-1]) ? &next[-1] : nullptr;
}

/// Zero has the same bits as either type.
bool isFilled(const BlockMember& member, const ValueBlock& values) {
    return allOf(offsetsOf(member), [&](std::size_t offset) {
        const ValueBlock::Value* value = valueAt(values, offset);
        return value && (value->isWhole != member.isFloat || value->numbers[(offset - value->offset) / wordBytes] == 0);
    });
}

bool hasShapeOf(const ValueBlock::Value& value, const BlockMember& member) {
    return value.isMatrix() ? member.columns > 1 : member.columns == 1 && value.numbers.size() == member.rows;
}

/// For a list in which each value was likely meant for the member at its own place.
std::optional<Misfit> firstOutOfStep(const ValueBlock& values, const std::vector<BlockMember>& members) {
    for (std::size_t at = 0; at < std::min(values.values.size(), members.size()); ++at) {
        const ValueBlock::Value& value = values.values[at];
        const BlockMember& member = members[at];
        if (value.offset != member.offset || !isFilled(member, values)) {
            if (at > 0 && !hasShapeOf(values.values[at - 1], members[at - 1]) && value.offset != member.offset)
                return Misfit{Misfit::OtherSize, &values.values[at - 1], &members[at - 1], false};
            if (!hasShapeOf(value, member))
                return Misfit{Misfit::OtherSize, &value, &member, false};
            return Misfit{value.offset == member.offset ? Misfit::OtherType : Misfit::Late, &value, &member, false};
        }
    }
    return std::nullopt;
}

std::optional<Misfit> firstMisnamed(const ValueBlock& values, const std::vector<BlockMember>& members) {
    std::map<std::string_view, const BlockMember*> byName;
    for (const BlockMember& member : members)
        if (!member.isPart)
            byName.emplace(member.name, &member);
    for (std::size_t at = 0; at < values.values.size(); ++at) {
        const ValueBlock::Value& value = values.values[at];
        const auto meant = byName.find(value.name.text);
        const bool isInItsPlace = at < members.size() && members[at].name == value.name.text;
        if (meant != byName.end() && meant->second->offset != value.offset && !isInItsPlace) {
            const BlockMember* filled =
                findIf(members, [&](const BlockMember& one) { return one.offset == value.offset; });
            return Misfit{Misfit::OtherOrder, &value, meant->second,
                          meant->second->isRead || (filled && filled->isRead)};
        }
    }
    return std::nullopt;
}

} // namespace

std::optional<Misfit> misfitOf(const ValueBlock& values, const Resource& block) {
    const std::vector<BlockMember>& members = block.members;
    if (const std::optional<Misfit> misnamed = firstMisnamed(values, members))
        return misnamed;
    const auto isUnfilled = [&](const BlockMember& member) { return !isFilled(member, values); };
    const BlockMember* unfilled = findIf(members, isUnfilled);
    if (!unfilled) {
        const auto* spare =
            findIf(values.values, [&](const ValueBlock::Value& value) { return value.offset >= block.size; });
        const bool isOneForEach = values.values.size() == members.size();
        if (std::optional<Misfit> early = spare && isOneForEach ? firstOutOfStep(values, members) : std::nullopt) {
            early->isRead =
                anyOf(std::span(early->member, members.data() + members.size()), std::mem_fn(&BlockMember::isRead));
            return early;
        }
        return spare ? std::optional(Misfit{Misfit::TooMany, spare, nullptr, false}) : std::nullopt;
    }
    Misfit misfit = firstOutOfStep(values, members).value_or(Misfit{Misfit::TooFew, nullptr, unfilled, false});
    misfit.isRead = anyOf(members, [&](const BlockMember& member) {
        return member.isRead &&
               (isUnfilled(member) || (misfit.kind != Misfit::OtherType && member.offset > misfit.member->offset));
    });
    return misfit;
}

std::string_view typeNameOf(const ValueBlock::Value& value) {
    return findIf(valueTypes,
                  [&](const ValueType& type) {
                      return type.numbers == value.numbers.size() && type.isWhole == value.isWhole;
                  })
        ->name;
}

std::vector<std::string> valuesThatFill(const Resource& block, std::size_t bytesOfThreeNumbers) {
    ValueBlock list;
    for (std::size_t at = 0; at < block.members.size(); ++at) {
        const BlockMember& member = block.members[at];
        const std::size_t next = at + 1 < block.members.size() ? block.members[at + 1].offset : npos;
        // A vector that no value has the type of, or whose padding the next member lies in, is given number by number.
        const bool isSplit = member.columns == 1 && ((!member.isFloat && member.rows != 3) ||
                                                     (member.rows == 3 && next < member.offset + bytesOfThreeNumbers));
        std::vector<double> numbers(isSplit ? 1 : member.rows, 1);
        if (member.columns > 1)
            numbers = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        else if (member.isPart && member.isFloat && next == member.offset + columnBytes && !isSplit)
            numbers.resize(4);
        for (std::size_t part = 0; part < (isSplit ? member.rows : 1); ++part)
            list.values.push_back(
                {.place = {},
                 .isWhole = !member.isFloat,
                 .numbers = numbers,
                 .name = {isSplit && member.rows > 1 ? fmt::format("{}.{}", member.name, "xyzw"[part]) : member.name}});
    }
    list.layOut(bytesOfThreeNumbers);
    std::vector<std::string> texts;
    for (const ValueBlock::Value& value : misfitOf(list, block) ? std::span<ValueBlock::Value>() : list.values) {
        std::vector<std::string> numbers;
        numbers.reserve(value.numbers.size());
        for (const double number : value.numbers)
            numbers.push_back(fmt::format("{:.{}f}", number, value.isWhole ? 0 : 1));
        texts.push_back(fmt::format(R"({{"name": {}, "type": "{}", "value": {}}})", jsonString(value.name.text),
                                    typeNameOf(value),
                                    numbers.size() == 1 ? numbers.front() : '[' + join(numbers, ", ") + ']'));
    }
    return texts;
}

} // namespace vpfx::minecraft
