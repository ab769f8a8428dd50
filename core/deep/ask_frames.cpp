// A smooth animation that is timed by the number of the frame: S126.
#include "core/deep/question.hpp"

#include <cmath>
#include <utility>

namespace vpfx::execute {

namespace {

/// The operations of one site that read the frame's number, and the register that holds it.
struct FrameUse {
    Ops ops;
    std::map<const Op*, Reg> registers;

    /// Under this probe they alone are so many frames ahead.
    [[nodiscard]] Probe ahead(float frames) const {
        const auto adding = [this](float amount) {
            return [this, amount](const Op& op, Machine& machine) {
                const Reg frame = registers.at(&op);
                machine.values[frame].fill(std::bit_cast<std::uint32_t>(machine.numberAt(frame, 0) + amount));
            };
        };
        Probe probe = probeOf(ops, adding(-frames));
        probe.before = adding(frames);
        return probe;
    }
};

/// In a sample, a read that moves steadily jumps from one stand-in to the next. So it is given waves instead, which
/// are short enough for a leap across the screen to look like noise.
void readWaves(const Op& read, Machine& machine) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const std::array<double, 2> at = coordinatesOf(read, machine, lane);
        for (double phase = 0; const Reg channel : machine.program[read.writes]) {
            if (channel != 0)
                machine.setNumber(channel, lane,
                                  static_cast<float>(0.5 + 0.4 * std::sin(25 * at[0] + 35 * at[1] + phase)));
            ++phase;
        }
    }
}

/// The channels of each pixel of a pass's sample, before they are rounded.
using Still = std::vector<float>;

Still stillOf(const FrameUse& use, float frames, std::size_t pass, Experiment& experiment) {
    const Probe ahead = use.ahead(frames);
    const auto readsPicture = [&](const Op& op) {
        return op.readsImage() && experiment.compiled.imageRead(pass, op).isColourOfScreen();
    };
    const Probe probe{
        [&](const Op& op) { return ahead.wants(op) || readsPicture(op); },
        [&](const Op& op, Machine& machine) { ahead.wants(op) ? ahead.after(op, machine) : readWaves(op, machine); },
        [&](const Op& op, Machine& machine) {
            if (ahead.wants(op))
                ahead.before(op, machine);
        }};
    Still still;
    const auto keep = [&](const PassRunner& runner, const Shaded& shaded) {
        eachLane(shaded.inside, [&](std::size_t lane) {
            for (std::size_t channel = 0; channel < 4; ++channel) {
                const float value = hasLane(shaded.written, lane) ? runner.output(channel, lane) : 0;
                still.push_back(value > 0 ? std::min(value, 1.0F) : 0);
            }
        });
        return true;
    };
    experiment.watch(pass, probe, {.after = keep});
    return still;
}

double distanceBetween(const Still& a, const Still& b) {
    double sum = 0;
    for (std::size_t at = 0; at < a.size(); ++at)
        sum += std::abs(a[at] - b[at]);
    return sum;
}

/// An animation goes on the way it went: over two frames it comes nearly as far as in its two steps. Noise goes back
/// and forth, and comes half as far. A few frames may be turning points.
Answer askAboutFrameUse(const FrameUse& use, Experiment& experiment, Flaw& flaw) {
    constexpr int framesTried = 15;
    constexpr int mostTurns = 2;
    constexpr double straight = 0.8;
    constexpr double leap = 4;
    const auto stillAt = [&](int frame) { return stillOf(use, static_cast<float>(frame), flaw.pass, experiment); };
    Still earlier = stillAt(1);
    Still present = stillAt(2);
    double lastStep = distanceBetween(earlier, present);
    int turns = 0;
    for (int frame = 3; frame <= framesTried && lastStep > 0; ++frame) {
        Still next = stillAt(frame);
        const double step = distanceBetween(present, next);
        const bool leaptBack = lastStep > leap * step && step > 0; // as a counter that wraps does
        if ((leaptBack || distanceBetween(earlier, next) < straight * (lastStep + step)) && ++turns > mostTurns)
            return Answer::Fine;
        earlier = std::exchange(present, std::move(next));
        lastStep = step;
    }
    if (lastStep == 0) // it stands still, at least for a frame
        return Answer::NotHere;
    constexpr float halfASecond = 31;
    flaw.builtin = "FrameIndex";
    return placeFlaw(flaw, experiment.changeBy(flaw.pass, use.ahead(halfASecond)), experiment);
}

} // namespace

void askAboutFrames(const ExaminedPass& examined, std::vector<Question>& questions) {
    std::map<SiteNumber, FrameUse> uses;
    for (const TracedOp& traced : examined.ops) {
        const Op& op = *traced.op;
        for (const auto& [lineage, reg] : {std::pair(traced.a, op.a), {traced.b, op.b}, {traced.c, op.c}}) {
            if (!lineage.has(ValueOrigin::FrameIndex))
                continue;
            uses[op.site].ops.insert(&op);
            uses[op.site].registers[&op] = reg;
        }
    }
    for (const auto& [site, use] : uses)
        questions.push_back({Flaw::FrameTimed, site, examined.pass, std::bind_front(askAboutFrameUse, use)});
}

} // namespace vpfx::execute
