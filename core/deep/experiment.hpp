#pragma once

#include "core/deep/difference.hpp"
#include "core/deep/sampled_pass.hpp"
#include "core/execute/lazy_scene.hpp"

#include <deque>

namespace vpfx::execute {

/// A graph in one scene, on a sample of each target's pixels, with the picture of each pass kept. It answers what the
/// screen would show if something were otherwise, and runs only the passes which that changes. Nothing is drawn until
/// it is needed. Whatever draws may throw OverBudget or TooHeavy.
class Experiment {
public:
    /// A pass was given up, as a survey gives it up.
    struct TooHeavy {};

    Experiment(const Compiled& programs, const Shot& scene, Sample sample)
        : compiled(programs), shot(scene), scene_(*programs.plan, scene), sample_(sample) {}

    [[nodiscard]] const SceneValues& conditions() const { return scene_.conditions; }

    /// Is given each tile before it is shaded and after, and says whether to go on.
    struct TileVisits {
        std::function<void(const SampledTile&)> before = [](const SampledTile&) {};
        std::function<bool(const PassRunner&, const Shaded&)> after = [](const PassRunner&, const Shaded&) {
            return true;
        };
    };
    /// A pass whose vertex shader has been run again under a probe, perhaps with the built-in values of other
    /// conditions.
    PassRunner start(std::size_t pass, const Probe& probe, const SceneValues* other = nullptr);
    /// Likewise, but it shades the sample too. Nothing is stored.
    void watch(std::size_t pass, const Probe& probe, const TileVisits& visits, const SceneValues* other = nullptr);

    const Surface& screen();
    /// What it does to the screen if a pass runs under a probe; failing that, to an image that a later frame reads.
    Difference changeBy(std::size_t pass, const Probe& probe);
    /// The screen, if every pass runs under a probe.
    Surface screenUnder(const Probe& probe);
    /// The screen, if what these passes store were clamped but not rounded.
    Surface screenWithoutRounding(const std::function<bool(std::size_t pass)>& isSpared);

    const Compiled& compiled;
    const Shot& shot;

private:
    /// How a pass is run.
    struct Variation {
        const Probe* probe;
        bool keepsRemainders;
    };
    using ImageAt = std::function<Surface&(std::size_t)>;

    /// An image as it is before this pass.
    Surface& before(std::size_t pass, std::size_t image);
    Surface draw(std::size_t pass, const ImageAt& imageAt, Variation variation);
    /// The images that are not as usual at the end of the frame.
    std::map<std::size_t, Surface> imagesChangedBy(const std::function<Variation(std::size_t pass)>& variationOf);
    void spend(const PassRunner& runner);

    LazyScene scene_;
    Sample sample_;
    std::vector<Surface> inputs_;
    std::deque<Surface> outputs_; ///< Of the passes that have been drawn.
    std::uint64_t steps_ = 0;
    bool isTooHeavy_ = false; ///< The pass after those was given up.
};

} // namespace vpfx::execute
