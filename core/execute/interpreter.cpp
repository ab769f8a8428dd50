#include "core/execute/sampler.hpp"
#include "core/system/watchdog.hpp"

#include <cstdlib>
#include <string_view>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace vpfx::execute {

namespace {

/// Variables, choices and the flow of control, on top of the arithmetic and the sampler.
class Interpreter : Sampler {
public:
    Interpreter(Machine& target, Mask lanesToRun) : Sampler(target) { activate(lanesToRun); }

    void run() {
        const std::vector<Op>& ops = machine.program.ops;
        const std::size_t end = ops.size() - 1; // the Join of the discarded lanes
        const Probe* probe = machine.probe;
        for (next_ = active() == 0 ? end : 0; next_ != end && !machine.spent;) {
            const bool isProbed = probe && machine.probed[next_] != 0;
            const Op& op = ops[next_++];
            if (isProbed)
                probe->before(op, machine);
            execute(op);
            if (isProbed)
                probe->after(op, machine);
        }
        machine.kept = machine.spent ? 0 : active();
    }

private:
    void execute(const Op& op) {
        using namespace calculation;
        Calculated calculated{};
        switch (op.kind) {
#define VPFX_CASE(name, operands, type, fault, function)                                                               \
    case Opcode::name: calculated = calculate<calculation::function>(op); break;
            VPFX_CALCULATIONS(VPFX_CASE)
#undef VPFX_CASE
        case Opcode::Select: return select(op);
        case Opcode::Either:
        case Opcode::Both: return logic(op);
        case Opcode::SlopeAcross:
        case Opcode::SlopeUp: return slope(op);
        case Opcode::Table:
        case Opcode::Pick: return pick(op);
        case Opcode::Width: return setEverywhere(op.to, machine.images[op.image]->size.width);
        case Opcode::Height: return setEverywhere(op.to, machine.images[op.image]->size.height);
        case Opcode::Sample: return sample(op);
        case Opcode::Gather: return gather(op);
        case Opcode::Fetch: return fetch(op);
        case Opcode::Clear: return setEverywhere(op.to, 0);
        case Opcode::Unset:
        case Opcode::NoResult: return unset(op);
        case Opcode::Store: return store(op.to, op.a, running, 0);
        case Opcode::Scatter: return scatter(op);
        case Opcode::Leave:
        case Opcode::LeaveIf:
        case Opcode::LeaveUnless: return leave(op);
        case Opcode::Join: return join(op);
        case Opcode::Loop: return beginLoop(op);
        case Opcode::Repeat: return repeat(op);
        case Opcode::Count: return count(op);
        case Opcode::Note: return note(op);
        }
        tagResult(op, calculated);
    }

    void setEverywhere(Reg reg, Word value) {
        machine.values[reg].fill(value);
        machine.tagged[reg] = 0;
    }

    void unset(const Op& op) {
        machine.values[op.to].fill(0);
        const Word fault = graveFaultOf(op);
        setTags(op.to, [&, site = op.site](Word lane) { return (fault | tag::at(site, lane)) & running[lane]; });
    }

    void select(const Op& op) {
        const Row& condition = machine.values[op.a];
        const auto choose = [&](const Row& yes, const Row& no, Word lane) {
            const Word chosen = 0U - condition[lane]; // all ones if it is true
            return (yes[lane] & chosen) | (no[lane] & ~chosen);
        };
        fill(machine.values[op.to],
             [&, &yes = machine.values[op.b], &no = machine.values[op.c]](Word lane) { return choose(yes, no, lane); });
        machine.tagged[op.to] = 0;
        if (hasTaggedOperand(op))
            setTags(op.to, [&, &own = tagsOf(op.a), &yes = tagsOf(op.b), &no = tagsOf(op.c)](Word lane) {
                return std::max(own[lane], choose(yes, no, lane)) & running[lane];
            });
    }

    /// One side that is defined can settle the answer.
    void logic(const Op& op) {
        using calculation::both;
        using calculation::either;
        const Row& a = machine.values[op.a];
        const Row& b = machine.values[op.b];
        const Word settles = op.kind == Opcode::Either ? 1 : 0;
        fill(machine.values[op.to],
             [&](Word lane) { return either(a[lane] == settles, b[lane] == settles) ? settles : 1 - settles; });
        machine.tagged[op.to] = 0;
        if (hasTaggedOperand(op))
            setTags(op.to, [&, &left = tagsOf(op.a), &right = tagsOf(op.b)](Word lane) {
                const bool settled =
                    either(both(a[lane] == settles, left[lane] == 0), both(b[lane] == settles, right[lane] == 0));
                return settled ? 0 : std::max(left[lane], right[lane]) & running[lane];
            });
    }

    void slope(const Op& op) {
        const Word axis = op.kind == Opcode::SlopeAcross ? 1 : 2; // the bit in which a lane and its neighbour differ
        const Word fault = graveFaultOf(op);
        const auto valueAt = [&](Word lane) { return std::bit_cast<float>(machine.values[op.a][lane]); };
        for (Word lane = 0; lane < lanes; ++lane) {
            const float change = running[lane ^ axis] != 0 ? valueAt(lane | axis) - valueAt(lane & ~axis) : 0;
            const bool blockIsWhole = (active() >> (lane & ~3U) & 15U) == 15;
            machine.values[op.to][lane] = std::bit_cast<Word>(change);
            faults[lane] = blockIsWhole ? 0 : fault & running[lane];
        }
        setTags(op.to, [&, &marks = tagsOf(op.a)](Word lane) {
            const Word neighbours = hasLane(machine.flow.real, lane ^ axis) ? marks[lane ^ axis] : 0;
            return faults[lane] != 0 ? freshTag(op.site, lane) : std::max(marks[lane], neighbours) & running[lane];
        });
        rememberFaults(op);
    }

    void pick(const Op& op) {
        const Row& index = machine.values[op.a];
        Row& result = machine.values[op.to];
        Row marks = tagsOf(op.a);
        for (Word lane = 0; lane < lanes; ++lane) {
            const Word at = index[lane] & running[lane];
            if (op.kind == Opcode::Table) {
                result[lane] = machine.program.tables[op.table.begin + at];
                continue;
            }
            const Reg from = machine.program[op.reads][at];
            result[lane] = machine.values[from][lane];
            if (!tag::isGrave(marks[lane]))
                marks[lane] = std::max(marks[lane], machine.tagAt(from, lane));
        }
        setTags(op.to, [&](Word lane) { return marks[lane] & running[lane]; });
    }

    /// In these lanes. The value is no better defined than `index`.
    void store(Reg variable, Reg value, const Row& where, Reg index) {
        const auto merge = [&](Word fresh, Word old, Word lane) {
            return (fresh & where[lane]) | (old & ~where[lane]);
        };
        Row& row = machine.values[variable];
        fill(row, [&, &fresh = machine.values[value]](Word lane) { return merge(fresh[lane], row[lane], lane); });
        if ((machine.tagged[variable] | machine.tagged[value] | machine.tagged[index]) != 0)
            setTags(variable, [&, &old = tagsOf(variable), &fresh = tagsOf(value), &extra = tagsOf(index)](Word lane) {
                return merge(std::max(fresh[lane], extra[lane]), old[lane], lane);
            });
    }

    void scatter(const Op& op) {
        const Row& index = machine.values[op.a];
        Row where;
        for (Mask left = active(); left != 0; left &= ~maskOf(where)) {
            const Word at = index[firstLane(left)];
            fill(where, [&](Word lane) { return index[lane] == at ? running[lane] : 0; });
            store(machine.program[op.writes][at], op.b, where, op.a);
        }
    }

    void jumpIfNoneRuns(const Op& op) {
        if (active() == 0)
            next_ = op.jump;
    }

    void leave(const Op& op) {
        if (machine.tagged[op.a])
            eachLane(active(), [&](std::size_t lane) { machine.decide(lane, machine.tags[op.a][lane]); });
        Mask leaving = active();
        if (op.kind != Opcode::Leave) {
            const Mask truth = maskOf(machine.values[op.a]);
            leaving &= op.kind == Opcode::LeaveIf ? truth : ~truth;
        }
        machine.flow.waiting[op.mask] |= leaving;
        activate(active() & ~leaving);
        jumpIfNoneRuns(op);
    }

    void join(const Op& op) {
        activate(active() | std::exchange(machine.flow.waiting[op.mask], 0));
        if (machine.observer && op.loop != Op::noLoop)
            machine.observer->endedLoop(op.loop);
        jumpIfNoneRuns(op);
    }

    void beginLoop(const Op& op) {
        constexpr std::uint64_t stepsOfLongLoop = 65536;
        Machine::Flow::Loop& loop = machine.flow.loops[op.loop];
        loop.turn = 0;
        loop.stepsAtStart = stepsRun_;
        loop.stepsBeforeProof = std::min(stepsOfLongLoop, machine.mostSteps / 4);
        if (isWatched())
            machine.observer->beganLoop(op.loop);
    }

    void repeat(const Op& op) {
        constexpr Word firstLongTurn = 64;
        machine.turns[op.loop] += pixelCount();
        Machine::Flow::Loop& loop = machine.flow.loops[op.loop];
        const Word turn = ++loop.turn;
        if (turn >= firstLongTurn)
            stopForGood(machine.stuckLanes(op));
        if (stepsRun_ - loop.stepsAtStart > loop.stepsBeforeProof) {
            loop.stepsBeforeProof *= 2;
            stopForGood(machine.runawayLanes(op));
        }
        if (isWatched())
            machine.observer->endedTurn(turn);
        machine.spent = stepsRun_ > machine.mostSteps;
        if (active() != 0)
            next_ = op.jump;
    }

    void stopForGood(Mask endless) {
        machine.endless |= endless;
        activate(active() & ~endless);
    }

    void count(const Op& op) {
        machine.steps += op.steps * pixelCount();
        machine.reads += op.textureReads * pixelCount();
        stepsRun_ += op.steps;
    }

    void note(const Op& op) {
        if (isWatched())
            machine.tellObserverOfNote(op);
    }

    [[nodiscard]] bool isWatched() const {
        return machine.observer && hasLane(active(), machine.observer->lane);
    }
    [[nodiscard]] std::uint64_t pixelCount() const {
        return static_cast<std::uint64_t>(std::popcount(machine.pixelsRunning()));
    }

    std::size_t next_ = 0;
    std::uint64_t stepsRun_ = 0;
};

/// While it lives, the tiniest numbers count as zero. They do on GPUs, and some processors are very slow on them.
class TinyNumbersAsZero {
public:
    TinyNumbersAsZero(const TinyNumbersAsZero&) = delete;
    TinyNumbersAsZero& operator=(const TinyNumbersAsZero&) = delete;
#ifdef __x86_64__
    TinyNumbersAsZero() {
        _mm_setcsr(usual_ | flushResults | flushOperands);
    }
    ~TinyNumbersAsZero() {
        _mm_setcsr(usual_);
    }

private:
    static constexpr unsigned flushResults = 0x8000;
    static constexpr unsigned flushOperands = 0x40;
    unsigned usual_ = _mm_getcsr();
#else
    TinyNumbersAsZero() = default;
#endif
};

using Run = void (*)(Machine&, Mask);

#if defined(__GNUC__) && !VPFX_SANITIZED
#define VPFX_WHOLE [[gnu::flatten]]
#else
#define VPFX_WHOLE
#endif

VPFX_WHOLE void runPortably(Machine& machine, Mask running) {
    Interpreter(machine, running).run();
}

#if defined(__x86_64__) && defined(__GNUC__)
VPFX_WHOLE [[gnu::target("avx2,bmi,popcnt")]] void runWithAvx2(Machine& machine, Mask running) {
    Interpreter(machine, running).run();
}

VPFX_WHOLE [[gnu::target("avx512f,avx512vl,avx512dq,avx512bw,bmi,popcnt")]] void runWithAvx512(Machine& machine,
                                                                                               Mask running) {
    Interpreter(machine, running).run();
}

/// All three give the same bits. VPFX_SIMD=sse2 or avx2 asks for a narrower one than the processor has.
Run widestRun() {
    const char* wanted = std::getenv("VPFX_SIMD");
    const std::string_view most = wanted ? wanted : "";
    if (most == "sse2" || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi"))
        return runPortably;
    const bool wide =
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return wide && most != "avx2" ? runWithAvx512 : runWithAvx2;
}
#else
Run widestRun() {
    return runPortably;
}
#endif

} // namespace

void Machine::run(Mask running, Mask real) {
    static const Run runTile = widestRun();
    Watchdog::checkpoint();
    if (std::exchange(spent, false))
        std::ranges::fill(flow.waiting, 0);
    if (std::exchange(anyDecided, false))
        decided.fill(0);
    flow.active = endless = guessed = 0;
    flow.real = real;
    if (!made.empty())
        madeByKey.clear();
    made.clear();
    [[maybe_unused]] const TinyNumbersAsZero asOnGpus;
    runTile(*this, running);
}

} // namespace vpfx::execute
