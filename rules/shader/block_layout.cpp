#include "rules/shader/block_layout.hpp"

namespace vpfx::rules {

namespace {

/// Where the game puts the value that a member, or a macro for one, names.
std::optional<std::size_t> builtinOffset(const VpfxProfile& profile, std::string_view name) {
    for (const MatrixMember& matrix : profile.matrices)
        if (name == matrix.name || name == matrix.alias)
            return profile.offsetOf(matrix.name);
    for (const VectorMember& vector : profile.vectors) {
        if (name == vector.name)
            return profile.offsetOf(vector.name);
        for (const BlockPart& part : vector.parts)
            if (name == part.alias || name == "vpfx_" + std::string(part.name))
                return profile.offsetOf(vector, part);
    }
    return std::nullopt;
}

std::optional<std::size_t> globalOffset(const Profile& profile, std::string_view name) {
    const auto* member =
        findIf(profile.frameBlock(globalsBlock)->members, [&](const auto& one) { return one.name == name; });
    return member ? std::optional(member->offset) : std::nullopt;
}

} // namespace

std::optional<MisplacedMember> findMisplacedMember(const Profile& profile, const Reflection& reflection,
                                                   std::string_view block) {
    for (const Resource& resource : reflection.resources) {
        if (resource.name != block)
            continue;
        for (const MemberRead& read : resource.reads)
            if (const auto offset = block == builtinsBlock ? builtinOffset(asVpfx(profile), read.name)
                                                           : globalOffset(profile, read.name);
                offset && *offset != read.offset)
                return MisplacedMember{&read, *offset};
    }
    return std::nullopt;
}

} // namespace vpfx::rules
