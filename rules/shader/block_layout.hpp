#pragma once

#include "core/formats/vpfx/vpfx_profile.hpp"
#include "core/profile/profile.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// A member of the author's own copy of a game's block that is read where the game puts something else.
struct MisplacedMember {
    const MemberRead* read;
    std::size_t trueOffset;
};

std::optional<MisplacedMember> findMisplacedMember(const Profile& profile, const Reflection& reflection,
                                                   std::string_view block);

} // namespace vpfx::rules
