#pragma once

#include "core/render/device.hpp"

namespace vpfx {

/// Draws the parts of a scene that a plan reads, and only those that differ from the last frame's.
class SceneImageCache {
public:
    const SceneImages& update(const RenderPlan& plan, const Shot& shot, const SceneValues& conditions);
    void setScreenshot(Image picture);
    /// At the shot's size; null if the shot is of the world.
    const Image* screenshotFor(const Shot& shot);

private:
    SceneImages sceneImages_;
    Image screenshot_;
    Image fitted_;
    // All that each part was drawn from.
    std::string viewKey_;
    std::string viewTime_;
    std::string shadowKey_;
    std::string lightKey_;
    std::string layersKey_;
};

/// Near is bright, and the sky black. Distance is on a logarithmic scale.
Image depthPicture(const std::vector<float>& depth, const SceneValues& conditions);
/// What is nearest to the light is brightest.
Image shadowPicture(const std::vector<float>& map);

} // namespace vpfx
