#include "rules/shader/block_layout.hpp"

#include "core/runtime/prelude.hpp"

namespace vpfx::rules {

namespace {

/// Where the game puts the value that a member, or a macro for one, names.
std::optional<std::size_t> builtinOffset(const Profile& profile, std::string_view name) {
    const auto& offsets = profile.prelude.offsets;
    for (const MatrixMember& matrix : profile.matrices)
        if (name == matrix.name || name == matrix.alias)
            return offsets.find(matrix.name)->second;
    for (const VectorMember& vector : profile.vectors) {
        const std::size_t start = offsets.find(vector.name)->second;
        if (name == vector.name)
            return start;
        for (const Lane& lane : vector.lanes)
            if (name == lane.alias || name == "vpfx_" + std::string(lane.name))
                return start + sizeof(float) * std::string_view("xyzw").find(lane.parts[0]);
    }
    return std::nullopt;
}

std::optional<std::size_t> globalOffset(const Profile& profile, std::string_view name) {
    const auto* member = findIf(profile.globalsOffsets, [&](const auto& one) { return one.first == name; });
    return member ? std::optional(member->second) : std::nullopt;
}

} // namespace

std::optional<MisplacedMember> findMisplacedMember(const Profile& profile, const Reflection& reflection,
                                                   std::string_view block) {
    for (const Resource& resource : reflection.resources) {
        if (resource.name != block)
            continue;
        for (const MemberRead& read : resource.reads)
            if (const auto offset =
                    block == builtinsBlock ? builtinOffset(profile, read.name) : globalOffset(profile, read.name);
                offset && *offset != read.offset)
                return MisplacedMember{&read, *offset};
    }
    return std::nullopt;
}

} // namespace vpfx::rules
