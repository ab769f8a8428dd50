#pragma once

#include "core/execute/program.hpp"
#include "core/execute/surface.hpp"
#include "core/profile/image_kind.hpp"

#include <span>
#include <unordered_map>

namespace vpfx::execute {

/// A fault as it was made in one tile.
struct MadeFault {
    static constexpr std::size_t mostOperands = 4;

    std::uint32_t key;
    std::size_t operandCount = 0;
    Mask lanes = 0;
    std::array<std::array<double, mostOperands>, execute::lanes> operands{};

    [[nodiscard]] std::vector<double> operandsAt(std::size_t lane) const {
        return {operands[lane].begin(), operands[lane].begin() + static_cast<std::ptrdiff_t>(operandCount)};
    }
};

/// Is told what happens in one lane, for `trace`.
class LaneObserver {
public:
    explicit LaneObserver(std::size_t watched) : lane(watched) {}
    LaneObserver(const LaneObserver&) = delete;
    LaneObserver& operator=(const LaneObserver&) = delete;
    virtual ~LaneObserver() = default;

    /// `worstTag` is the largest of the value's.
    virtual void noted(const Op& op, std::span<const std::uint32_t> bits, std::uint32_t worstTag) = 0;
    virtual void faulted(std::uint32_t key, std::vector<double> operands) = 0;
    virtual void beganLoop(std::uint32_t loop) = 0;
    /// `turn` counts from 1.
    virtual void endedTurn(std::uint32_t turn) = 0;
    /// No lane runs the loop any more. This one may not have begun it.
    virtual void endedLoop(std::uint32_t loop) = 0;

    const std::size_t lane;
};

class Machine;

/// Looks at some operations as they run, and may change their operands or results. A result never shares a register
/// with an operand, so both can be read afterwards.
struct Probe {
    using Visit = std::function<void(const Op&, Machine&)>;

    std::function<bool(const Op&)> wants;
    Visit after;
    Visit before = [](const Op&, Machine&) {};
    /// Each varying that is not the same at all corners is off by about this share of its largest corner.
    double varyingError = 0;
};

/// Runs a program for the lanes of one tile at a time.
class Machine {
public:
    explicit Machine(const Program& code, const Probe* chosen = nullptr);

    /// `real` are the lanes that are pixels; the others only help with derivatives.
    void run(Mask running, Mask real);

    [[nodiscard]] float numberAt(Reg reg, std::size_t lane) const { return std::bit_cast<float>(values[reg][lane]); }
    void setNumber(Reg reg, std::size_t lane, float number) {
        values[reg][lane] = std::bit_cast<std::uint32_t>(number);
    }
    /// The pixels for which the present operation runs.
    [[nodiscard]] Mask pixelsRunning() const { return flow.active & flow.real; }
    [[nodiscard]] std::uint32_t tagAt(Reg reg, std::size_t lane) const { return tagged[reg] ? tags[reg][lane] : 0; }
    /// Null unless the last run made that fault.
    [[nodiscard]] const MadeFault* madeWith(std::uint32_t key) const;
    /// Notes that a value with this tag decided which way a lane went.
    void decide(std::size_t lane, std::uint32_t mark);

    const Program& program;
    std::vector<Row> values;
    std::vector<Row> tags;
    std::vector<std::uint8_t> tagged; ///< Where this is 0, so are the register's tags, whatever `tags` holds.
    std::vector<Surface*> images;     ///< By binding, as is the next.
    std::vector<Filtering> filtering;
    std::uint64_t mostSteps = 0;
    bool findsLostDigits = false; ///< Whether to look for sums that swallow a pixel's step.
    LaneObserver* observer = nullptr;
    const Probe* probe;
    std::vector<std::uint8_t> probed; ///< By operation, if there is a probe.

    // Of the last run.
    Mask kept = 0;      ///< Not discarded.
    Mask endless = 0;   ///< Caught in a loop, whose tag is in `decided`.
    Mask guessed = 0;   ///< Steered by a stand-in for a pass that was not run, so that nothing after is known.
    bool spent = false; ///< Stopped by `mostSteps`.
    bool anyDecided = false;
    Row decided{}; ///< The worst tag that decided a branch.
    std::vector<MadeFault> made;
    std::unordered_map<std::uint32_t, std::size_t> madeByKey; ///< Indices into `made`.

    // Of all runs, for the real lanes together.
    std::uint64_t steps = 0;
    std::uint64_t reads = 0;
    std::vector<std::uint64_t> turns;          ///< By loop.
    std::vector<std::uint8_t> edgesNotFalling; ///< By operation: set for a Smooth whose edges rose or met.

    /// What the interpreter keeps from one operation to the next.
    struct Flow {
        struct Loop {
            std::uint32_t turn = 0;
            std::vector<Row> earlierState;
            std::uint64_t stepsAtStart = 0;     ///< Of the tile.
            std::uint64_t stepsBeforeProof = 0; ///< Of this loop, before it is next tried for endlessness.
        };
        Mask active = 0;
        Mask real = 0;
        std::vector<Mask> waiting; ///< By mask.
        std::vector<Loop> loops;
    } flow;

    // What the interpreter seldom needs, and so does not have to be compiled for each processor.

    /// Keeps the operands of the lanes in which `faults` has a grade and a fault.
    void remember(const Op& op, const Row& faults);
    void tellObserverOfNote(const Op& op) const;
    /// At a Repeat: the lanes whose state has come round again.
    Mask stuckLanes(const Op& op);
    /// At a Repeat: the running lanes, up to the first that may still leave the loop.
    Mask runawayLanes(const Op& op);

private:
    void blameLoop(const Op& op, Mask caught);
    [[nodiscard]] std::vector<double> operandsShownBy(const Op& op, std::size_t lane) const;
};

} // namespace vpfx::execute
