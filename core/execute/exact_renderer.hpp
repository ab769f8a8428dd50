#pragma once

#include "core/execute/fault_log.hpp"
#include "core/execute/lazy_scene.hpp"

#include <deque>

namespace vpfx::execute {

/// A graph in one scene, of which exactly those tiles are shaded that a wanted pixel depends on. It throws
/// OverBudget.
class ExactRenderer {
public:
    ExactRenderer(const Compiled& compiled, const Shot& shot, const Image* screenshot = nullptr,
                  const Probe* probe = nullptr);

    /// Of a pass's target just after it ran. From the bottom left.
    Surface::Tags tagsAt(std::size_t pass, std::uint32_t x, std::uint32_t y);

    /// Calls `work` with a runner of its own for the pass. If that reads a tile which lies too many passes back to be
    /// shaded on the spot, it is broken off, and called again with a new runner once the tile is there.
    void withRunner(std::size_t pass, const Program& fragment, const std::function<void(PassRunner&)>& work);

    FaultLog faultLog;

private:
    /// A tile that must be shaded first. It is thrown to unwind the passes that wait for it, so that the stack stays
    /// small.
    struct Needed {
        std::size_t pass;
        std::uint32_t left;
        std::uint32_t bottom;
    };

    void repeatUntilDone(const std::function<void()>& work);
    std::unique_ptr<PassRunner> newRunner(std::size_t pass, const Program* fragment = nullptr);
    void keepRunner(std::size_t pass, std::unique_ptr<PassRunner> runner);
    void fill(const Needed& needed, Surface& target);
    void keepUnwritten(std::size_t pass, const Tile& tile, Mask unwritten, Surface& target);
    /// An image as it is before this pass.
    Surface& before(std::size_t pass, std::size_t image);

    const Compiled& compiled_;
    const Probe* probe_;
    LazyScene scene_;
    std::vector<Surface> inputs_;
    std::deque<Surface> outputs_;                                ///< By pass.
    std::map<std::size_t, std::unique_ptr<PassRunner>> runners_; ///< Those that are idle, by pass.
    std::size_t passesWaiting_ = 0;
    std::uint64_t steps_ = 0;
};

} // namespace vpfx::execute
