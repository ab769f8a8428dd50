#pragma once

#include "core/render/kept_images.hpp"
#include "core/render/requests.hpp"

#include <functional>
#include <list>

namespace vpfx {

/// Gives each frame what its earlier ones left. It remembers the last few, so that a frame which is drawn again, or
/// which follows one of those, needs no warm-up.
class FrameHistory {
public:
    using PlanPointer = std::shared_ptr<const RenderPlan>;
    /// Draws one frame of a warm-up.
    using DrawEarlier = std::function<void(const Shot&, KeptImages&)>;

    /// The frame is to be drawn with them. They stay until the next call.
    KeptImages& imagesFor(const PlanPointer& plan, const DrawRequest& drawRequest, const DrawEarlier& drawEarlier);
    /// What a run's last frame was given, if that run is remembered.
    [[nodiscard]] std::optional<KeptImages> playedIn(const Playback& playback, const RenderPlan& plan,
                                                     Size screen) const;
    void clear() { frames_.clear(); }

private:
    struct DrawnFrame {
        PlanPointer plan;
        Size screen;
        std::string key;      ///< Of its run, or else of its shot.
        std::uint32_t played; ///< Its number in its run.
        KeptImages images;
    };

    /// It comes to the front. Null if there is none.
    DrawnFrame* recall(const std::function<bool(const DrawnFrame&)>& isWanted);
    KeptImages& remember(DrawnFrame frame);
    KeptImages& forShot(const PlanPointer& plan, const DrawRequest& drawRequest, const DrawEarlier& drawEarlier);
    KeptImages& forPlayback(const PlanPointer& plan, const DrawRequest& drawRequest, const DrawEarlier& drawEarlier);

    std::list<DrawnFrame> frames_;      ///< The newest first.
    std::optional<KeptImages> resized_; ///< For a frame that is drawn again at another size.
};

} // namespace vpfx
