#pragma once

#include "core/execute/compiled.hpp"
#include "core/execute/surface.hpp"

#include <deque>

namespace vpfx::execute {

/// A graph that reads earlier frames, drawn frame after frame on a sample of each target. The scene's pictures are held
/// still, while the clock runs. Whatever draws may throw OverBudget.
class SampledFrames {
public:
    /// Which passes are drawn again in each frame.
    enum class Redrawn {
        WhatNeedsEarlierFrames, ///< The others keep their first picture, even if they read the clock.
        AllThatChanges,
    };

    /// `sceneImages` are the plan's, as LazyScene samples them. It begins with the first frame after the shot's start.
    SampledFrames(const Compiled& compiled, const Shot& shot, std::vector<Surface> sceneImages,
                  Redrawn redrawn = Redrawn::WhatNeedsEarlierFrames);

    // Of the present frame, before its first pass.
    [[nodiscard]] const Shot& shot() const { return shot_; }
    [[nodiscard]] const std::vector<Surface>& images() const { return images_; }
    /// In place of the start.
    void fill(std::size_t image, std::uint32_t texel);

    /// Draws what the present frame leaves to later ones, and goes on to the next. Gives false, and is of no more use,
    /// if a pass is too heavy or does not end.
    bool advance();
    /// Whether no later frame will be given anything else than the present one is.
    [[nodiscard]] bool hasSettled() const { return !isTimed_ && framesUnchanged_ >= compiled_.plan->framesBack(); }
    /// What the last frame left in an image that is kept.
    [[nodiscard]] const Surface& leftIn(std::size_t image) const { return kept_.at(image).back(); }
    /// What a pass that feeds later frames drew last.
    [[nodiscard]] const Surface& outputOf(std::size_t pass) const { return outputs_[pass]; }
    /// Draws all of the present frame. Null if that had to be given up.
    const Surface* drawScreen();

    /// The instructions that the last frame took, for each pixel of the screen.
    [[nodiscard]] double stepsOfLastFrame() const { return stepsOfLastFrame_; }

private:
    Surface& before(std::size_t pass, std::size_t image);
    bool draw(std::size_t pass);

    const Compiled& compiled_;
    Shot shot_;
    Uniforms uniforms_;
    std::vector<Surface> images_;
    std::vector<Surface> outputs_;                    ///< By pass; without texels until it is drawn.
    std::map<std::size_t, std::deque<Surface>> kept_; ///< By image: what its last frames left, the oldest first.
    std::vector<bool> isRedrawn_;                     ///< By pass.
    bool isTimed_ = false;                            ///< Whether one of those reads the clock.
    std::size_t framesUnchanged_ = 0;
    std::uint64_t steps_ = 0;
    double stepsOfLastFrame_ = 0;
};

/// The moment of a scene that stands for all of it where just one is sampled: the first that sees an earlier frame.
Shot shotToSample(const Shot& shot, const RenderPlan& plan);

/// Gives the images that are kept what they hold as the shot's frame begins. Throws OverBudget.
void addEarlierFrames(const Compiled& compiled, const Shot& shot, std::vector<Surface>& sceneImages);

} // namespace vpfx::execute
