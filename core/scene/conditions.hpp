#pragma once

#include "core/pack/flow.hpp"
#include "core/runtime/profile.hpp"
#include "core/scene/math.hpp"
#include "core/scene/overlay.hpp"

namespace vpfx {

struct Moment {
    Size screen;
    std::optional<double> time{}; ///< Of the first frame, in place of the scene's.
    std::size_t frame = 0;
    bool withShadowMap = false;
    const Profile* profile = &defaultProfile();
};

inline constexpr std::uint32_t sceneShadowMapSize = 2048;

/// Every value of one frame: the uniforms, named without `vpfx_`, and the camera and its motion.
struct Conditions {
    Size screen;
    const Profile* profile;
    std::map<std::string, Values, std::less<>> fields{};
    Vec3 eye{}; ///< The camera within the built-in world, wherever `world.origin` puts that.
    Vec3 sun{}; ///< Directions in the world.
    Vec3 moon{};
    double daylight = 1;

    [[nodiscard]] double number(std::string_view name) const { return fields.find(name)->second[0]; }
    [[nodiscard]] Vec3 vector(std::string_view name) const;
    [[nodiscard]] Mat4 matrix(std::string_view name) const;
};

Conditions conditionsFor(const Overlay& overlay, const Moment& moment);

/// The field for any of a uniform's names in GLSL.
std::string fieldName(std::string_view uniform, const Profile& profile = defaultProfile());

/// Where a number or a vector of `VpfxBuiltins` begins, in bytes. It is named without `vpfx_`.
std::size_t builtinOffset(std::string_view name, const Profile& profile);

/// The bytes of the two uniform blocks.
std::string builtinsBytes(const Conditions& conditions);
std::string globalsBytes(const Conditions& conditions);

} // namespace vpfx
