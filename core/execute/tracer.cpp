#include "core/execute/tracer.hpp"

#include "core/text/strings.hpp"

#include <cstring>
#include <set>
#include <utility>

namespace vpfx::execute {

namespace {

/// Writes down one lane's run. Of a long loop it keeps the first turns, the last, and any that first went wrong.
class Recorder : public LaneObserver {
public:
    using OriginOf = std::function<FaultOrigin(std::uint32_t key)>;

    Recorder(std::size_t watched, const Program& program, const Sites& sites, OriginOf originOf)
        : LaneObserver(watched), program_(program), sites_(sites), originOf_(std::move(originOf)) {}

    void noted(const Op& op, std::span<const std::uint32_t> bits, std::uint32_t worstTag) override {
        const Note& note = program_.notes[op.note];
        TraceStep step{.kind = TraceStep::Value, .site = sites_[op.site], .name = note.name, .scalar = note.scalar};
        for (const std::uint32_t value : bits)
            step.values.push_back(numberFrom(value, note.scalar));
        add(std::move(step), tag::keyOf(worstTag));
    }

    /// An infinity is an ordinary value, unless it turns out to be stored.
    void faulted(std::uint32_t key, std::vector<double> operands) override {
        if (tag::isInfinite(key))
            infinities_.try_emplace(key | tag::Grave, std::move(operands));
        else
            add({.kind = TraceStep::Faulted, .site = sites_[tag::siteOf(key)], .operands = std::move(operands)}, key);
    }

    /// For what shows only in the output: a part that is unset, or infinite.
    void stored(std::uint32_t key) {
        if (!seen_.contains(key))
            faulted(key, infinities_[key]);
    }

    void beganLoop(std::uint32_t loop) override { loops_.push_back({loop, {steps.size()}, {steps.size()}}); }

    void endedTurn(std::uint32_t turn) override {
        constexpr std::uint32_t firstTurnsShown = 3;
        Loop& loop = loops_.back();
        // The turn before the one that has just ended is now known not to be the last.
        if (turn > firstTurnsShown + 1 && !loop.previous.isKept)
            foldPreviousTurn(loop);
        loop.previous = std::exchange(loop.present, {steps.size()});
    }

    void endedLoop(std::uint32_t loop) override {
        if (!loops_.empty() && loops_.back().number == loop)
            loops_.pop_back();
    }

    std::vector<TraceStep> steps;

private:
    struct Turn {
        std::size_t begin; ///< Among the steps.
        bool isKept = false;
    };
    struct Loop {
        std::uint32_t number;
        Turn previous;
        Turn present;
    };

    void foldPreviousTurn(Loop& loop) {
        const auto depth = static_cast<std::uint32_t>(loops_.size());
        const auto stepAt = [&](std::size_t at) { return steps.begin() + static_cast<std::ptrdiff_t>(at); };
        std::size_t begin = loop.previous.begin;
        steps.erase(stepAt(begin), stepAt(loop.present.begin));
        if (begin == 0 || steps[begin - 1].kind != TraceStep::Folded || steps[begin - 1].loops != depth)
            steps.insert(stepAt(begin++), {TraceStep::Folded, sites_[program_.loopSites[loop.number]], depth});
        ++steps[begin - 1].turnsLeftOut;
        loop.present.begin = begin;
    }

    void add(TraceStep step, std::uint32_t key) {
        step.loops = static_cast<std::uint32_t>(loops_.size());
        if (tag::isUndefined(key)) {
            step.origin = originOf_(key);
            if (seen_.insert(key).second)
                for (Loop& loop : loops_)
                    loop.present.isKept = true;
        }
        steps.push_back(std::move(step));
    }

    const Program& program_;
    const Sites& sites_;
    OriginOf originOf_;
    std::vector<Loop> loops_;
    std::set<std::uint32_t> seen_;
    std::map<std::uint32_t, std::vector<double>> infinities_; ///< Their operands, by the key that they have if stored.
};

/// Past this, it is quicker to draw the earlier frames whole.
constexpr std::size_t mostTilesOfEarlierFrames = 20'000;

class Tracer {
public:
    Tracer(const Compiled& compiled, const TraceRequest& traceRequest, const Image* screenshot, const KeptImages* kept)
        : compiled_(compiled), plan_(*compiled.plan), traceRequest_(traceRequest), sites_(compiled.sites),
          program_(translate(plan_.stages[plan_.passes[traceRequest.pass].fragment], sites_,
                             2 * plan_.limits.programSize, // the notes take room
                             Notes::With)),
          exact_(compiled, traceRequest.shot,
                 {screenshot, nullptr, kept, plan_.readsEarlierFrames() && !kept ? mostTilesOfEarlierFrames : 0}) {}

    Trace run() {
        Trace result;
        exact_.withRunner(traceRequest_.pass, program_, [&](PassRunner& runner) { result = follow(runner); });
        return result;
    }

private:
    static Trace::Ending endingOf(const PassRunner& runner, const Shaded& shaded, std::size_t lane) {
        if (runner.fragment.spent)
            return Trace::Spent;
        if (hasLane(runner.fragment.endless, lane))
            return Trace::Endless;
        if (hasLane(shaded.written, lane))
            return Trace::Stored;
        return hasLane(shaded.covered, lane) ? Trace::Discarded : Trace::Missed;
    }

    /// The last of the earlier steps that is known to have made a fault, unless this one has made it itself.
    [[nodiscard]] ExactRenderer::Step makerOf(std::uint32_t key, const PassRunner& runner, std::size_t lane) const {
        if (tag::faultOf(key) == Fault::NotRun) {
            std::size_t pass = traceRequest_.pass;
            while (pass > 0 && !compiled_.obstacleTo(pass))
                --pass;
            return {0, pass};
        }
        const bool isOwn = runner.vertexPassesOn(key) || anyOf(runner.fragment.made, [&](const MadeFault& made) {
                               return (made.key | tag::Grave) == (key | tag::Grave) && hasLane(made.lanes, lane);
                           });
        const ExactRenderer::Step own{0, traceRequest_.pass};
        return isOwn ? own : exact_.lastMakerOf(key).value_or(own);
    }

    Trace follow(PassRunner& runner) {
        const std::uint32_t x = traceRequest_.pixel.x;
        const std::uint32_t y = runner.size.height - 1 - traceRequest_.pixel.y;
        // Only the pixel's own block is run, in the first four lanes.
        const Tile tile(std::array{x & ~1U, x | 1U}, std::array{y & ~1U, y | 1U});
        const std::size_t lane = y % 2 * 2 + x % 2;
        Recorder recorder(lane, program_, sites_, [&](std::uint32_t key) {
            const ExactRenderer::Step maker = makerOf(key, runner, lane);
            return FaultOrigin{tag::faultOf(key), sites_[tag::siteOf(key)], maker.pass, maker.framesAgo};
        });
        for (const MadeFault& made : runner.vertex.made)
            if (runner.vertexPassesOn(made.key))
                recorder.faulted(made.key, made.operandsAt(firstLane(made.lanes)));
        runner.fragment.observer = &recorder;
        runner.fragment.findsLostDigits = hasLargeNumbers(sceneValuesOf(traceRequest_.shot, plan_));
        const Shaded& shaded = runner.shade(tile);

        Trace result;
        result.size = runner.size;
        if (!traceRequest_.playback)
            result.frame = plan_.frameOf(traceRequest_.shot);
        result.ending = endingOf(runner, shaded, lane);
        if (result.ending == Trace::Endless)
            recorder.faulted(tag::keyOf(runner.fragment.decided[lane]), {});
        const std::size_t channelsSeen = runner.planned.output == 0 ? 3 : 4;
        for (std::size_t channel = 0; channel < channelsSeen; ++channel)
            if (const std::uint32_t mark = shaded.tagAt(channel, lane); mark != 0 && result.ending == Trace::Stored)
                recorder.stored(tag::keyOf(mark));
        result.steps = std::move(recorder.steps);
        std::memcpy(result.stored.data(), &shaded.texels[lane], result.stored.size());
        const auto pixels = static_cast<std::uint64_t>(std::max(std::popcount(shaded.covered), 1));
        result.instructions = runner.fragment.steps / pixels;
        result.reads = runner.fragment.reads / pixels;
        return result;
    }

    const Compiled& compiled_;
    const RenderPlan& plan_;
    const TraceRequest& traceRequest_;
    Sites sites_;
    Program program_;
    ExactRenderer exact_;
};

} // namespace

Trace trace(const Compiled& compiled, const TraceRequest& traceRequest, const Image* screenshot,
            const KeptImages* kept) {
    if (const std::optional<Unsupported> obstacle = compiled.obstacleTo(traceRequest.pass))
        throw CannotRun{*obstacle};
    try {
        return Tracer(compiled, traceRequest, screenshot, kept).run();
    } catch (const OverBudget&) {
        throw DeviceRefusal("the passes before it take more than `deep-megasteps`");
    }
}

} // namespace vpfx::execute
