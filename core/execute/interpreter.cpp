#include "core/execute/sampler.hpp"

#include <cstdlib>
#include <string_view>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif
namespace vpfx::execute {

namespace {

/// Variables, choices and the flow of control, on top of the arithmetic.
class Interpreter : Sampler {
public:
    Interpreter(Machine& machine, Mask lanesToRun) : Sampler(machine) { activate(lanesToRun); }

    void run() {
        const Op* const first = m.program.ops.data();
        const Op* const last = first + m.program.ops.size() - 1; // the Join of the discarded lanes
        for (const Op* op = active() == 0 ? last : first; op != last;) {
            if (op->kind < Op::Leave)
                compute(*op++);
            else if (control(*op))
                op = m.spent ? last : first + op->jump;
            else
                ++op;
        }
        m.kept = m.spent ? 0 : active();
    }

private:
    void compute(const Op& op) {
        switch (op.kind) {
        case Op::Select: return select(op);
        case Op::Either:
        case Op::Both: return logic(op);
        case Op::Derivative: return derive(op);
        case Op::Table:
        case Op::Pick: return pick(op);
        case Op::Width:
        case Op::Height:
            m.tagged[op.to] = 0;
            return m.values[op.to].fill(op.kind == Op::Width ? m.images[op.detail]->size.width
                                                             : m.images[op.detail]->size.height);
        case Op::Sample:
        case Op::Fetch: return read(op);
        case Op::Declare:
            m.values[op.to].fill(0);
            m.tagged[op.to] = 0;
            if (op.detail != 0)
                setTags(op.to, [&](Word lane) { return (op.detail | tag::at(op.site, lane)) & running[lane]; });
            return;
        case Op::Store: return store(op.to, op.a, running, 0);
        case Op::Scatter: return scatter(op);
        default: return calculate(op);
        }
    }

    void select(const Op& op) {
        const Row& condition = m.values[op.a];
        const auto choose = [&](const Row& yes, const Row& no, Word lane) {
            const Word chosen = 0U - condition[lane];
            return (yes[lane] & chosen) | (no[lane] & ~chosen);
        };
        fill(m.values[op.to],
             [&, &yes = m.values[op.b], &no = m.values[op.c]](Word lane) { return choose(yes, no, lane); });
        m.tagged[op.to] = 0;
        if (anyTagged(op))
            setTags(op.to, [&, &own = tagsOf(op.a), &yes = tagsOf(op.b), &no = tagsOf(op.c)](Word lane) {
                return std::max(own[lane], choose(yes, no, lane)) & running[lane];
            });
    }

    /// One side that is defined can settle the answer.
    void logic(const Op& op) {
        const Row& a = m.values[op.a];
        const Row& b = m.values[op.b];
        const Word settles = op.kind == Op::Either ? 1 : 0;
        fill(m.values[op.to],
             [&](Word lane) { return either(a[lane] == settles, b[lane] == settles) ? settles : 1 - settles; });
        m.tagged[op.to] = 0;
        if (anyTagged(op))
            setTags(op.to, [&, &left = tagsOf(op.a), &right = tagsOf(op.b)](Word lane) {
                const bool settled =
                    either(both(a[lane] == settles, left[lane] == 0), both(b[lane] == settles, right[lane] == 0));
                return settled ? 0 : std::max(left[lane], right[lane]) & running[lane];
            });
    }

    void derive(const Op& op) {
        const Row& x = m.values[op.a];
        const Row& marks = tagsOf(op.a);
        const Word other = op.detail;
        for (Word lane = 0; lane < lanes; ++lane) {
            const bool whole = (active() >> (lane & ~3U) & 15U) == 15;
            m.values[op.to][lane] =
                std::bit_cast<Word>(running[lane ^ other] != 0
                                        ? std::bit_cast<float>(x[lane | other]) - std::bit_cast<float>(x[lane & ~other])
                                        : 0);
            faults[lane] = grave(!whole, Fault::Derivative) & running[lane];
        }
        setTags(op.to, [&](Word lane) {
            const Word inherited =
                std::max(marks[lane], (real() >> (lane ^ other) & 1U) != 0 ? marks[lane ^ other] : 0) & running[lane];
            return faults[lane] != 0 ? faults[lane] | tag::at(op.site, lane) : inherited;
        });
        if (any([&](Word lane) { return faults[lane]; }))
            remember(op, {});
    }

    void pick(const Op& op) {
        const Row& index = m.values[op.a];
        const Reg* from = listOf(op);
        Row& result = m.values[op.to];
        Row marks = tagsOf(op.a);
        for (Word lane = 0; lane < lanes; ++lane) {
            const Word at = index[lane] & running[lane];
            result[lane] = op.kind == Op::Table ? m.program.tables[op.detail + at] : m.values[from[at]][lane];
            if (op.kind == Op::Pick && m.tagged[from[at]] && marks[lane] < tag::Grave)
                marks[lane] = std::max(marks[lane], m.tags[from[at]][lane]);
        }
        setTags(op.to, [&](Word lane) { return marks[lane] & running[lane]; });
    }

    /// In these lanes. The value is no better defined than `index`.
    void store(Reg variable, Reg value, const Row& where, Reg index) {
        const auto merge = [&](Word fresh, Word old, Word lane) {
            return (fresh & where[lane]) | (old & ~where[lane]);
        };
        Row& row = m.values[variable];
        fill(row, [&, &fresh = m.values[value]](Word lane) { return merge(fresh[lane], row[lane], lane); });
        if ((m.tagged[variable] | m.tagged[value] | m.tagged[index]) != 0)
            setTags(variable, [&, &old = tagsOf(variable), &fresh = tagsOf(value), &extra = tagsOf(index)](Word lane) {
                return merge(std::max(fresh[lane], extra[lane]), old[lane], lane);
            });
    }

    void scatter(const Op& op) {
        const Row& index = m.values[op.a];
        Row where;
        for (Mask left = active(); left != 0; left &= ~maskOf(where)) {
            const Word at = index[static_cast<std::size_t>(std::countr_zero(left))];
            fill(where, [&](Word lane) { return index[lane] == at ? running[lane] : 0; });
            store(listOf(op)[at], op.b, where, op.a);
        }
    }

    void leave(const Op& op) {
        if (m.tagged[op.a]) {
            const Row& before = std::exchange(m.anyDecided, true) ? m.decided : m.values[0];
            fill(m.decided,
                 [&, &marks = m.tags[op.a]](Word lane) { return std::max(before[lane], marks[lane] & running[lane]); });
        }
        const Mask leaving = active() & (op.kind == Op::Leave     ? active()
                                         : op.kind == Op::LeaveIf ? maskOf(m.values[op.a])
                                                                  : ~maskOf(m.values[op.a]));
        waiting(op) |= leaving;
        activate(active() & ~leaving);
    }

    /// Whether to jump.
    bool control(const Op& op) {
        constexpr Word firstLongTurn = 64;
        const auto pixels = [&] { return static_cast<std::uint64_t>(std::popcount(active() & real())); };
        switch (op.kind) {
        case Op::Join:
            activate(active() | std::exchange(waiting(op), 0));
            tell(op);
            return active() == 0;
        case Op::Count:
            m.steps += op.detail * pixels();
            m.reads += op.jump * pixels();
            stepsRun_ += op.detail;
            return false;
        case Op::Loop: turnOf(op) = 0; [[fallthrough]];
        case Op::Note: tell(op); return false;
        case Op::Repeat:
            m.turns[op.detail] += pixels();
            if (++turnOf(op) >= firstLongTurn) {
                const Mask stuck = stuckLanes(op);
                m.endless |= stuck;
                activate(active() & ~stuck);
            }
            tell(op);
            m.spent = stepsRun_ > m.mostSteps;
            return m.spent || active() != 0;
        default: leave(op); return active() == 0;
        }
    }

    std::uint64_t stepsRun_ = 0;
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
    if (std::exchange(spent, false))
        std::ranges::fill(waiting_, 0);
    active_ = endless = 0;
    real_ = real;
    anyDecided = false;
    made.clear();
#ifdef __x86_64__
    // GPUs take the tiniest numbers for zero, and some processors are very slow on them.
    const unsigned usual = _mm_getcsr();
    _mm_setcsr(usual | 0x8040U);
    runTile(*this, running);
    _mm_setcsr(usual);
#else
    runTile(*this, running);
#endif
}

} // namespace vpfx::execute
