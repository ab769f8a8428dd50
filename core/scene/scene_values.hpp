#pragma once

#include "core/image/size.hpp"
#include "core/profile/profile.hpp"
#include "core/scene/math.hpp"
#include "core/scene/overlay.hpp"

#include <optional>
#include <span>

namespace vpfx {

struct FrameSetup {
    Size screen;
    std::optional<double> time{}; ///< Of the first frame, in place of the scene's.
    std::int32_t frame = 0;       ///< Negative before that time.
    bool withShadowMap = false;
    unsigned shadowMapSize = defaultProfile().shadowMapSize; ///< What the game says where it draws none.
    SceneConventions conventions{};
    std::span<const FrameBlock> blocks{};
};

/// A value of `world.layers`. The layers are then in the screen's colour, but not in its depth.
inline constexpr double layersWithoutDepth = 2;

inline constexpr std::uint32_t sceneShadowMapSize = 2048;

/// Every value of one frame: the fields that built-in values show, and the camera and its motion.
struct SceneValues {
    Size screen;
    SceneConventions conventions;
    std::span<const FrameBlock> blocks; ///< Those that are to be filled with these values.
    std::map<std::string, Values, std::less<>> fields{};
    Vec3 eye{}; ///< The camera within the built-in world, wherever `world.origin` puts that.
    Vec3 sun{}; ///< Directions in the world.
    Vec3 moon{};
    double daylight = 1;

    [[nodiscard]] double number(std::string_view name) const { return fields.find(name)->second[0]; }
    [[nodiscard]] Vec3 vector(std::string_view name) const;
    [[nodiscard]] Mat4 matrix(std::string_view name) const;
};

SceneValues sceneValuesFor(const Overlay& overlay, const FrameSetup& setup);

/// As the game fills it in this frame.
std::string bytesOf(const FrameBlock& block, const SceneValues& conditions);

} // namespace vpfx
