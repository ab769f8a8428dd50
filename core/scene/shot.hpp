#pragma once

#include "core/scene/scene_values.hpp"
#include "core/scene/start.hpp"

namespace vpfx {

inline constexpr std::int32_t usualWarmUp = 60;
/// That can be asked for in a row.
inline constexpr std::int32_t mostFrames = 10000;

/// One moment of one scene.
struct Shot {
    std::string name;
    std::vector<Layer> layers{};
    Size size{};
    std::optional<double> time{};
    std::int32_t frame = 0;    ///< From the scene's time.
    bool onScreenshot = false; ///< In place of the world's colour.
    std::optional<double>
        worldTime{}; ///< Holds the clouds, the water and the rain still, so that the world is drawn once.
    std::size_t coarseness = 1;
    std::vector<std::string> flags{}; ///< The flags that ask for this shot, if the user chose it.
    // These two matter only to a pack that reads earlier frames.
    std::int32_t warmUp = usualWarmUp; ///< The frames that are drawn before the scene's time.
    Start start = Start::Black;

    /// How many have been drawn before this one.
    [[nodiscard]] std::size_t earlierFrames() const { return static_cast<std::size_t>(std::max(warmUp + frame, 0)); }
    [[nodiscard]] Shot before(std::size_t frames) const {
        Shot earlier = *this;
        earlier.frame -= static_cast<std::int32_t>(frames);
        return earlier;
    }
    /// The same scene, with no warm-up.
    [[nodiscard]] Shot at(CountedFrame counted) const {
        Shot shot = *this;
        shot.frame = static_cast<std::int32_t>(counted.number) - 1;
        shot.warmUp = 0;
        shot.start = counted.start;
        return shot;
    }
    [[nodiscard]] CountedFrame counted() const { return {static_cast<std::uint32_t>(earlierFrames() + 1), start}; }

    /// The conditions in which the world is drawn.
    [[nodiscard]] SceneValues worldOf(SceneValues now) const {
        now.fields["Time"] = {worldTime.value_or(now.number("Time"))};
        for (const char* unseen : {"GameTime", "FrameIndex"})
            now.fields[unseen] = {0};
        return now;
    }
    void fields(auto& io) {
        io(name, layers, size, time, frame, onScreenshot, worldTime, coarseness, flags, warmUp, start);
    }
};

} // namespace vpfx
