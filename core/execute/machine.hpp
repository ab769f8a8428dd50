#pragma once

#include "core/execute/program.hpp"
#include "core/execute/surface.hpp"

#include <span>

namespace vpfx::execute {

/// A fault as it was made in one tile.
struct Made {
    std::uint32_t key;
    Mask lanes = 0;
    std::size_t count = 0; ///< Of the operands.
    std::array<std::array<double, 4>, execute::lanes> operands{};
};

/// Is told what happens in one lane.
class Watcher {
public:
    explicit Watcher(std::size_t watched) : lane(watched) {}
    Watcher(const Watcher&) = delete;
    Watcher& operator=(const Watcher&) = delete;
    virtual ~Watcher() = default;

    virtual void noted(const Op& op, std::span<const std::uint32_t> bits, std::span<const std::uint32_t> tags) = 0;
    virtual void faulted(std::uint32_t key, std::span<const double> operands) = 0;
    /// `turn` is 0 as the loop begins.
    virtual void turned(const Op& op, std::uint32_t turn) = 0;
    /// No lane runs the loop any more.
    virtual void joined(const Op& op) = 0;

    const std::size_t lane;
};

/// Runs a program for the lanes of one tile at a time.
class Machine {
public:
    explicit Machine(const Program& code);

    /// `real` are the lanes that are pixels; the others only help with derivatives.
    void run(Mask running, Mask real);

    const Program& program;
    std::vector<Row> values;
    std::vector<Row> tags;
    std::vector<std::uint8_t> tagged; ///< Where this is 0, so are the register's tags, whatever `tags` holds.
    std::vector<Surface*> images;     ///< By binding.
    std::uint64_t mostSteps = 0;
    bool minding = false; ///< Whether to look for sums that swallow a pixel's step.
    Watcher* watcher = nullptr;

    // Of the last run.
    Mask kept = 0;      ///< Not discarded.
    Mask endless = 0;   ///< Caught in a loop, whose tag is in `decided`.
    bool spent = false; ///< Stopped by `mostSteps`.
    bool anyDecided = false;
    Row decided{}; ///< The tags that decided a branch.
    std::vector<Made> made;

    // Of all runs, for the real lanes together.
    std::uint64_t steps = 0;
    std::uint64_t reads = 0;
    std::vector<std::uint64_t> turns;

private:
    friend class Kernels;
    struct Looping {
        std::uint32_t turn = 0;
        std::vector<Row> earlier;
    };

    void remember(const Op& op, const Row& fresh, std::span<const double> extra = {});
    void tell(const Op& op);
    Mask stuckLanes(const Op& op);

    std::vector<Mask> waiting_;
    std::vector<Looping> loops_;
    Mask active_ = 0;
    Mask real_ = 0;
};

} // namespace vpfx::execute
