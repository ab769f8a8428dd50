#pragma once

// How a pass's values meet the members of a block.

#include "core/formats/minecraft/fields.hpp"
#include "core/pack/graph.hpp"
#include "core/shader/reflection.hpp"

#include <optional>

namespace vpfx::minecraft {

/// The first thing that is wrong with a list of values.
struct Misfit {
    enum Kind {
        OtherOrder, ///< The value is named after another member than the one that it fills.
        OtherType,  ///< It is whole where the member is not, or the other way round.
        OtherSize,  ///< It has more or fewer numbers than the member, and those after it are out of step.
        Late,       ///< It is right, but lands past its member because of the padding before it.
        TooFew,     ///< There is none for the member.
        TooMany,    ///< There is no member for the value.
    };

    Kind kind;
    const ValueBlock::Value* value; ///< Null if there is none.
    const BlockMember* member;      ///< Likewise.
    bool isRead;                    ///< Whether the shader reads a member that gets a wrong value.
};

/// Nothing if each number of each member gets one of its own type. One value may fill several members.
std::optional<Misfit> misfitOf(const ValueBlock& values, const Resource& block);

/// As the game calls its type.
std::string_view typeNameOf(const ValueBlock::Value& value);

/// A JSON object for each of a list of values that fills the block with ones; empty if no list can.
std::vector<std::string> valuesThatFill(const Resource& block, std::size_t bytesOfThreeNumbers);

} // namespace vpfx::minecraft
