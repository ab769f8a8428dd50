#include "core/convert/block_padding.hpp"

#include "core/formats/minecraft/block_values.hpp"
#include "core/text/strings.hpp"

namespace vpfx::port {

ValueBlock withPadding(const ValueBlock& values, const Resource& block, const minecraft::Game& game) {
    ValueBlock plain = values;
    plain.layOut(game.bytesOfThreeNumbers);
    if (minecraft::misfitOf(values, block) && !minecraft::misfitOf(plain, block) &&
        values.values.size() == block.members.size())
        return plain;
    ValueBlock padded{values.name, {}};
    for (const ValueBlock::Value& value : values.values) {
        const bool followsThree = !padded.values.empty() && padded.values.back().numbers.size() == 3;
        if (followsThree && value.numbers.size() == 1 && game.bytesOfThreeNumbers < 4 * sizeof(float)) {
            const auto* member = findIf(
                block.members, [&](const BlockMember& one) { return one.offset + sizeof(float) == value.offset; });
            padded.values.push_back({.place = {},
                                     .isWhole = member && !member->isFloat,
                                     .numbers = {0},
                                     .name = {member ? member->name : "Padding"}});
        }
        padded.values.push_back(value);
    }
    padded.layOut(game.bytesOfThreeNumbers);
    return padded;
}

} // namespace vpfx::port
