#pragma once

#include "core/render/fault.hpp"
#include "core/render/pixel.hpp"
#include "core/render/plan.hpp"
#include "core/render/site.hpp"
#include "core/scene/shot.hpp"

namespace vpfx {

/// One of a row of frames that need not be of one scene, as when the preview plays. A pack that reads earlier frames
/// is given what those left.
struct Playback {
    std::uint32_t run = 0;
    std::uint32_t frame = 0; ///< One that is asked for again is drawn again from the same earlier frames.
    /// Whether a new run goes on from whatever was drawn last. If not, it has its shot's start and warm-up.
    bool followsLast = false;
};

/// A frame, and what is wanted of it.
struct DrawRequest {
    Shot shot;
    double timeout = 10;
    bool checks = false; ///< What the R rules need, for which a Vulkan device draws each pass several times.
    bool costs = false;
    bool before = false;
    bool after = true;
    bool inputs = false;                   ///< The depth and the shadow map, as pictures.
    bool passes = false;                   ///< The picture of each.
    std::optional<std::size_t> onlyPass{}; ///< Or of this one.
    std::uint32_t thumbnail = 0;           ///< If not 0, the width to which all but the final picture are shrunk.
    std::optional<ScreenSpot> pick{};
    bool marks = false;         ///< Draw on the built-in device, with the undefined pixels striped.
    std::vector<Site> marked{}; ///< If any, only what these make.
    bool allowsDraft = false;   ///< A setting is being dragged, so a quick picture is worth more than an exact one.
    std::optional<Playback> playback{};
    bool isWarmUp = false; ///< Only the passes that feed later frames are drawn.

    [[nodiscard]] bool keeps(std::size_t pass) const { return passes || onlyPass == pass; }
    [[nodiscard]] bool looksAt(std::size_t pass) const { return keeps(pass) || pick; }
    void fields(auto& io) {
        io(shot, timeout, checks, costs, before, after, inputs, passes, onlyPass, thumbnail, pick, marks, marked,
           allowsDraft, playback);
    }
};

/// One run of `--deep`.
struct DeepRequest {
    enum Role {
        Alone,
        First,      ///< Other editions of the pack will follow, so what is drawn is remembered.
        Variant,    ///< One of those, which is judged in full.
        OtherValue, ///< One of those, which is not checked for banding.
    };

    std::vector<Shot> scenes{}; ///< Empty for the built-in ones.
    Role role = Alone;
    std::size_t mostScenes = ~std::size_t{0}; ///< Of the built-in ones that every pack gets, from the first.
    /// For an OtherValue: the passes whose shaders it reaches. Only they are searched for flaws.
    std::vector<std::size_t> changedPasses{};
    bool isKnownToRemember = false; ///< For an OtherValue: the pack never forgets as it stands, so that is not asked.
    double secondsSpent = 0;        ///< Of `deep-seconds`, by the pack's earlier editions.

    void fields(auto& io) { io(scenes, role, mostScenes, changedPasses, isKnownToRemember, secondsSpent); }
};

struct TraceRequest {
    Shot shot;
    std::size_t pass = 0;
    Pixel pixel{}; ///< Of the pass's target.
    std::optional<Playback> playback{};

    void fields(auto& io) { io(shot, pass, pixel, playback); }
};

} // namespace vpfx
