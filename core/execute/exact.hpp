#pragma once

#include "core/execute/situation.hpp"
#include "core/execute/tally.hpp"

#include <deque>

namespace vpfx::execute {

/// A graph in one scene, of which exactly those tiles are shaded that a wanted pixel depends on.
class Exact {
public:
    /// Thrown past `deep-megasteps`.
    struct OverBudget {};

    Exact(const Compiled& compiled, const Shot& shot, const Image* screenshot = nullptr);

    /// Of a pass's target just after it ran. From the bottom left.
    Surface::Tags tagsAt(std::size_t pass, std::uint32_t x, std::uint32_t y);
    /// A runner for the pass, with another fragment program if there is one.
    std::unique_ptr<PassRunner> runnerFor(std::size_t pass, const Program* fragment = nullptr);

    Tally tally;

private:
    void fill(std::size_t pass, Surface& target, std::uint32_t left, std::uint32_t bottom);
    /// An image as it is before this pass.
    Surface& before(std::size_t pass, std::size_t image);

    const Compiled& compiled_;
    Situation situation_;
    std::vector<Surface> inputs_;
    std::deque<Surface> outputs_;
    std::vector<std::unique_ptr<PassRunner>> runners_;
    std::uint64_t steps_ = 0;
};

} // namespace vpfx::execute
