#include "core/deep/workload.hpp"

#include "core/deep/experiment.hpp"
#include "core/deep/origins.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

/// In cycles of a GPU's lane. Roots, logarithms and sines go through a unit that has a quarter as many lanes, and what
/// has no instruction of its own takes several.
double cyclesOf(Opcode kind) {
    using enum Opcode;
    struct Price {
        double cycles;
        std::vector<Opcode> kinds;
    };
    static const std::vector<Price> prices{
        {0,
         {Copy, Bits, BadConstant, Negate, Abs, Width, Height, Clear, Unset, NoResult, Store, Leave, Join, Loop, Count,
          Note}},
        {2, {Clamp, IntClamp, UintClamp, IntMul, SlopeAcross, SlopeUp}},
        {4, {Sqrt, InverseSqrt, InverseLength, Exp2, Log2, Sin, Cos, Table, Pick, Scatter}},
        {5, {Div, Smooth}},
        {9, {Pow, Tanh}},
        {20, {Atan2, IntDiv, UintDiv, IntMod, UintMod}},
    };
    const Price* price = findIf(prices, [&](const Price& one) { return has(one.kinds, kind); });
    return price ? price->cycles : 1;
}

/// Of an operation that runs once, for one pixel.
Work workOf(const TracedOp& traced) {
    const Opcode kind = traced.op->kind;
    const bool mayFuse = kind == Opcode::Add || kind == Opcode::Sub || kind == Opcode::Mul;
    const bool mayBeHoisted = !(traced.a | traced.b | traced.c).has(ValueOrigin::Pixel);
    const double cycles = cyclesOf(kind);
    const double ifFused = mayFuse ? cycles / 2 : cycles;
    return {mayBeHoisted ? 0 : ifFused, cycles, traced.op->readsImage() ? 1.0 : 0.0};
}

/// By operation: how often it runs for each pixel of the target, on average.
std::vector<double> runsOfEachOperation(std::size_t pass, Experiment& experiment) {
    const std::vector<Op>& ops = experiment.compiled.fragmentOf(pass).ops;
    std::vector<double> runs(ops.size());
    const SampledTile* tile = nullptr;
    Mask weighed = 0; // most operations run for the same lanes as the one before
    double share = 0;
    const auto count = [&](const Op& op, Machine& machine) {
        if (const Mask running = machine.pixelsRunning(); std::exchange(weighed, running) != running) {
            share = 0;
            eachLane(running, [&](std::size_t lane) { share += tile->shareOf(lane); });
        }
        runs[static_cast<std::size_t>(&op - ops.data())] += share;
    };
    const auto isOfFragment = [&](const Op& op) {
        return !std::less()(&op, &ops.front()) && !std::less()(&ops.back(), &op);
    };
    const auto beginTile = [&](const SampledTile& next) {
        tile = &next;
        weighed = 0;
        share = 0;
    };
    experiment.watch(pass, {isOfFragment, [](const Op&, Machine&) {}, count}, {beginTile});
    return runs;
}

PassWork workOfPass(std::size_t pass, Experiment& experiment) {
    constexpr double bytesInATexel = 4;
    const Compiled& compiled = experiment.compiled;
    if (compiled.plan->passes[pass].coverage == Coverage::Nothing)
        return {};
    const auto texelsOf = [&](const PlannedImage& image) {
        return static_cast<double>(image.sizeOn(experiment.shot.size).area());
    };
    const double pixels = texelsOf(compiled.outputOf(pass));
    const std::vector<double> runs = runsOfEachOperation(pass, experiment);
    std::map<SiteNumber, Work> bySite;
    std::map<const PlannedImage*, double> readsByImage;
    for (std::size_t at = 0; const TracedOp& traced : traceOrigins(compiled, pass)) {
        if (traced.stage != Stage::Fragment)
            continue;
        const double times = runs[at++] * pixels;
        const Work once = workOf(traced);
        bySite[traced.op->site] += {once.fewestOperations * times, once.mostOperations * times, once.reads * times};
        if (traced.op->readsImage())
            readsByImage[&compiled.imageRead(pass, *traced.op)] += times;
    }
    // A triangle may cover only a part of its target, and no operation runs outside that.
    const double covered = runs.empty() ? 1 : std::min(std::ranges::max(runs), 1.0);
    PassWork result{.all = {.bytes = covered * pixels * bytesInATexel}, .sites = {}};
    for (const auto& [image, reads] : readsByImage) // a texel that is read again comes from a cache
        result.all.bytes += std::min(reads, texelsOf(*image)) * bytesInATexel;
    for (const auto& [site, work] : bySite) {
        result.all += work;
        if (work.mostOperations > 0)
            result.sites.push_back({compiled.sites[site], work});
    }
    return result;
}

} // namespace

FrameWork countWork(const Compiled& compiled, const Shot& shot) {
    Experiment experiment(compiled, shot, {Sample::Sparse});
    FrameWork frame;
    try {
        while (frame.size() < compiled.plan->passes.size() && !compiled.obstacleTo(frame.size()))
            frame.push_back(workOfPass(frame.size(), experiment));
    } catch (const Experiment::TooHeavy&) {
        return frame;
    } catch (const OverBudget&) {
        return frame;
    }
    return frame;
}

} // namespace vpfx::execute
