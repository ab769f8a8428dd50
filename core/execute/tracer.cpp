#include "core/execute/tracer.hpp"

#include "core/execute/exact.hpp"
#include "core/text/strings.hpp"

#include <cstring>
#include <set>
#include <utility>

namespace vpfx::execute {

namespace {

/// Writes down one lane's run. Of a long loop it keeps the first turns, the last, and the one that first went wrong.
class Recorder : public Watcher {
public:
    Recorder(std::size_t watched, const Program& program, const Sites& sites, std::vector<TraceStep>& steps)
        : Watcher(watched), program_(program), sites_(sites), steps_(steps) {}

    void noted(const Op& op, std::span<const std::uint32_t> bits, std::span<const std::uint32_t> tags) override {
        const Note& note = program_.notes[op.detail];
        Site site = sites_[op.site];
        site.name = note.name;
        TraceStep& step =
            add({TraceStep::Value, site, note.scalar}, tags.empty() ? 0 : *std::ranges::max_element(tags));
        for (const std::uint32_t value : bits)
            step.values.push_back(numberFrom(value, note.scalar));
    }

    void faulted(std::uint32_t key, std::span<const double> operands) override {
        add({TraceStep::Faulted, sites_[tag::siteOf(key)], Scalar::Float, {operands.begin(), operands.end()}}, key)
            .fault = tag::faultOf(key);
    }

    void turned(const Op& op, std::uint32_t turn) override {
        constexpr std::uint32_t turnsShown = 3;
        if (turn == 0)
            return loops_.push_back({op.detail, steps_.size(), steps_.size()});
        Loop& loop = loops_.back();
        // The turn before the one that has just ended is now known not to be the last.
        if (turn > turnsShown + 1 && !loop.previousIsKept) {
            const auto begin = steps_.begin() + static_cast<std::ptrdiff_t>(loop.previous);
            const auto rest = steps_.erase(begin, steps_.begin() + static_cast<std::ptrdiff_t>(loop.present));
            std::size_t dropped = loop.present - loop.previous;
            if (rest != steps_.begin() && rest[-1].kind == TraceStep::Folded && rest[-1].loops == loops_.size()) {
                ++rest[-1].values[0];
            } else {
                steps_.insert(rest, {TraceStep::Folded,
                                     sites_[program_.loopSites[op.detail]],
                                     Scalar::Int,
                                     {1},
                                     static_cast<std::uint32_t>(loops_.size())});
                --dropped;
            }
            loop.present -= dropped;
        }
        loop.previous = std::exchange(loop.present, steps_.size());
        loop.previousIsKept = std::exchange(loop.presentIsKept, false);
    }

    void joined(const Op& op) override {
        if (const Op& before = (&op)[-1];
            !loops_.empty() && before.kind == Op::Repeat && before.detail == loops_.back().number)
            loops_.pop_back();
    }

    [[nodiscard]] bool saw(std::uint32_t key) const { return seen_.contains(key); }

private:
    struct Loop {
        std::uint32_t number;
        std::size_t previous; ///< Where the last two turns begin.
        std::size_t present;
        bool previousIsKept = false;
        bool presentIsKept = false;
    };

    TraceStep& add(TraceStep step, std::uint32_t mark) {
        step.loops = static_cast<std::uint32_t>(loops_.size());
        if (mark >= tag::Slight) {
            step.undefined = true;
            step.fault = tag::faultOf(mark);
            step.origin = sites_[tag::siteOf(mark)];
            if (seen_.insert(tag::keyOf(mark)).second)
                for (Loop& loop : loops_)
                    loop.presentIsKept = true;
        }
        return steps_.emplace_back(std::move(step));
    }

    const Program& program_;
    const Sites& sites_;
    std::vector<TraceStep>& steps_;
    std::vector<Loop> loops_;
    std::set<std::uint32_t> seen_;
};

Trace traceExactly(const Compiled& compiled, const Tracing& tracing, const Image* screenshot) {
    const RenderPlan& plan = *compiled.plan;
    Sites sites = compiled.sites;
    const Program program =
        translate(plan.passes[tracing.pass].fragment, sites, 2 * plan.limits.programSize, Notes::With);
    Exact exact(compiled, tracing.shot, screenshot);
    const std::unique_ptr<PassRunner> runner = exact.runnerFor(tracing.pass, &program);
    Trace result;
    result.size = runner->size;
    const std::uint32_t x = tracing.pixel.x;
    const std::uint32_t y = runner->size.height - 1 - tracing.pixel.y;
    // Only the pixel's own block is run, in the first four lanes.
    const Tile tile(std::array{x & ~1U, x | 1U}, std::array{y & ~1U, y | 1U});
    const std::size_t lane = y % 2 * 2 + x % 2;
    Recorder recorder(lane, program, sites, result.steps);
    for (const Made& made : runner->vertex.made)
        recorder.faulted(
            made.key,
            std::span(made.operands[static_cast<std::size_t>(std::countr_zero(made.lanes))]).first(made.count));
    runner->fragment.watcher = &recorder;
    runner->fragment.minding = hasLargeNumbers(tracing.shot.conditions(plan));
    const Shaded& shaded = runner->shade(tile);
    const auto in = [&](Mask mask) { return (mask >> lane & 1U) != 0; };
    result.ending = runner->fragment.spent         ? Trace::Spent
                    : in(runner->fragment.endless) ? Trace::Endless
                    : in(shaded.written)           ? Trace::Stored
                    : in(shaded.covered)           ? Trace::Discarded
                                                   : Trace::Missed;
    if (result.ending == Trace::Endless)
        recorder.faulted(tag::keyOf(runner->fragment.decided[lane]), {});
    // A part of the output that is unset or infinite has no line of its own.
    for (std::size_t channel = 0;
         result.ending == Trace::Stored && shaded.tagged && channel < (runner->planned.output == 0 ? 3 : 4); ++channel)
        if (const std::uint32_t key = tag::keyOf(shaded.tags[channel][lane]); key != 0 && !recorder.saw(key))
            recorder.faulted(key, {});
    std::memcpy(result.stored.data(), &shaded.texels[lane], result.stored.size());
    const auto pixels = static_cast<std::uint64_t>(std::max(std::popcount(shaded.covered), 1));
    result.instructions = runner->fragment.steps / pixels;
    result.reads = runner->fragment.reads / pixels;
    return result;
}

} // namespace

Trace trace(const Compiled& compiled, const Tracing& tracing, const Image* screenshot) {
    try {
        return traceExactly(compiled, tracing, screenshot);
    } catch (const Exact::OverBudget&) {
        throw DeviceRefusal("the passes before it take more than `deep-megasteps`");
    }
}

} // namespace vpfx::execute
