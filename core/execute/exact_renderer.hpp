#pragma once

#include "core/execute/fault_log.hpp"
#include "core/execute/lazy_scene.hpp"

#include <deque>

namespace vpfx::execute {

/// Thrown where the wanted pixels depend on so many others that another way is quicker.
struct SpreadsTooFar {};

/// A graph in one scene, of which exactly those tiles are shaded that a wanted pixel depends on, in its own frame and
/// in earlier ones. It throws OverBudget.
class ExactRenderer {
public:
    struct Options {
        const Image* screenshot;
        const Probe* probe;
        const KeptImages* kept; ///< In place of the shot's earlier frames.
        /// If not 0, it throws SpreadsTooFar past so many tiles. One of a heavy pass counts as several.
        std::size_t mostTiles;
    };

    ExactRenderer(const Compiled& compiled, Shot shot, Options options = {});

    /// Of a pass's target just after it ran. From the bottom left.
    Surface::Tags tagsAt(std::size_t pass, std::uint32_t x, std::uint32_t y, std::size_t framesAgo = 0);
    std::uint32_t texelAt(std::size_t pass, std::uint32_t x, std::uint32_t y);

    /// Calls `work` with a runner of its own for the pass. If that reads a tile which lies too many passes back to be
    /// shaded on the spot, it is broken off, and called again with a new runner once the tile is there.
    void withRunner(std::size_t pass, const Program& fragment, const std::function<void(PassRunner&)>& work);

    /// Of the tiles that have been shaded.
    FaultLog& faultLog(std::size_t framesAgo = 0) { return frameAt(framesAgo).faultLog; }

    /// A pass in one of the frames.
    struct Step {
        std::size_t framesAgo;
        std::size_t pass;

        auto operator<=>(const Step&) const = default; // NOLINT(modernize-use-nullptr)
    };
    /// The latest step that is known to have made a fault.
    [[nodiscard]] std::optional<Step> lastMakerOf(std::uint32_t key) const;

private:
    struct ExactFrame {
        ExactFrame(const Compiled& compiled, const Shot& shot, const Image* screenshot)
            : scene(*compiled.plan, shot, screenshot), inputs(scene.lazy()), faultLog(compiled) {}

        LazyScene scene;
        std::vector<Surface> inputs;
        std::deque<Surface> outputs; ///< By pass.
        FaultLog faultLog;
    };
    /// A tile that must be shaded first. It is thrown to unwind the passes that wait for it, so that the stack stays
    /// small.
    struct Needed {
        Step step;
        std::uint32_t left;
        std::uint32_t bottom;
    };

    ExactFrame& frameAt(std::size_t framesAgo);
    void repeatUntilDone(const std::function<void()>& work);
    std::unique_ptr<PassRunner> newRunner(Step step, const Program* fragment = nullptr);
    void keepRunner(Step step, std::unique_ptr<PassRunner> runner);
    void fill(const Needed& needed, Surface& target);
    void keepUnwritten(Step step, const Tile& tile, Mask unwritten, Surface& target);
    /// An image as it is before this step.
    Surface& before(Step step, std::size_t image);

    const Compiled& compiled_;
    const Shot shot_;
    const Options options_;
    std::map<std::size_t, ExactFrame> frames_;            ///< By how many frames ago they were.
    std::map<Step, std::unique_ptr<PassRunner>> runners_; ///< Those that are idle.
    std::size_t idleRegisters_ = 0;
    std::size_t passesWaiting_ = 0;
    std::size_t tiles_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace vpfx::execute
