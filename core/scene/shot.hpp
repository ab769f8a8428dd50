#pragma once

#include "core/scene/scene_values.hpp"

namespace vpfx {

/// One moment of one scene.
struct Shot {
    std::string name;
    std::vector<Layer> layers{};
    Size size{};
    std::optional<double> time{};
    std::size_t frame = 0;
    bool onScreenshot = false; ///< In place of the world's colour.
    std::optional<double>
        worldTime{}; ///< Holds the clouds, the water and the rain still, so that the world is drawn once.
    std::size_t coarseness = 1;
    std::vector<std::string> flags{}; ///< The flags that ask for this shot, if the user chose it.

    /// The conditions in which the world is drawn.
    [[nodiscard]] SceneValues worldOf(SceneValues now) const {
        now.fields["Time"] = {worldTime.value_or(now.number("Time"))};
        for (const char* unseen : {"GameTime", "FrameIndex"})
            now.fields[unseen] = {0};
        return now;
    }
    void fields(auto& io) { io(name, layers, size, time, frame, onScreenshot, worldTime, coarseness, flags); }
};

} // namespace vpfx
