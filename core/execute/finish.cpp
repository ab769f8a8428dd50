#include "core/execute/builder.hpp"
#include "core/text/strings.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace vpfx::execute {

namespace {

std::span<Reg> listOf(Program& program, const Op& op) {
    return std::span(program.lists).subspan(op.listBegin, op.listSize);
}

template <class Visit>
void eachRead(Program& program, Op& op, Visit visit) {
    for (Reg* reg : {&op.a, &op.b, &op.c})
        visit(*reg);
    for (Reg& reg : op.writesList() ? std::span<Reg>() : listOf(program, op))
        visit(reg);
}

template <class Visit>
void eachWritten(Program& program, Op& op, Visit visit) {
    if (op.to != 0)
        visit(op.to);
    for (Reg& reg : op.writesList() ? listOf(program, op) : std::span<Reg>())
        visit(reg);
}

/// Where the operations of a kind are, by their `detail`.
std::vector<std::uint32_t> placesOf(const Program& program, Op::Kind kind, std::size_t count) {
    std::vector<std::uint32_t> places(count);
    for (std::uint32_t at = 0; at < program.ops.size(); ++at)
        if (program.ops[at].kind == kind)
            places[program.ops[at].detail] = at;
    return places;
}

bool isResult(const Port& port) {
    return port.kind == Port::Output || port.kind == Port::Position;
}

/// Follows values backwards, from operations to those that wrote what they read.
class Slicer {
public:
    explicit Slicer(Program& program)
        : program_(program), firstWrite_(program.registers + 1), reached_(program.registers),
          kept_(program.ops.size()) {
        for (Op& op : program.ops)
            eachWritten(program, op, [&](Reg reg) { ++firstWrite_[reg]; });
        std::partial_sum(firstWrite_.begin(), firstWrite_.end(), firstWrite_.begin());
        writes_.resize(firstWrite_.back());
        for (auto at = static_cast<std::uint32_t>(program.ops.size()); at-- > 0;)
            eachWritten(program, program.ops[at], [&](Reg reg) { writes_[--firstWrite_[reg]] = at; });
    }

    /// Starts anew, within these operations.
    void restart(std::size_t begin, std::size_t end) {
        ++round_;
        range_ = {begin, end};
    }
    void keep(std::size_t op) {
        if (op >= range_.first && op < range_.second && std::exchange(kept_[op], round_) != round_)
            pending_.push_back(op);
    }
    void reach(Reg reg) {
        if (std::exchange(reached_[reg], round_) != round_)
            for (const std::uint32_t op : writesOf(reg))
                keep(op);
    }
    template <class Also>
    void follow(Also also) {
        while (!pending_.empty()) {
            const std::size_t op = pending_.back();
            pending_.pop_back();
            eachRead(program_, program_.ops[op], [&](Reg reg) { reach(reg); });
            also(op);
        }
    }
    [[nodiscard]] bool keeps(std::size_t op) const { return kept_[op] == round_; }
    [[nodiscard]] bool reaches(Reg reg) const { return reached_[reg] == round_; }
    [[nodiscard]] std::span<const std::uint32_t> writesOf(Reg reg) const {
        return std::span(writes_).subspan(firstWrite_[reg], firstWrite_[reg + 1] - firstWrite_[reg]);
    }

private:
    Program& program_;
    std::vector<std::uint32_t> firstWrite_;
    std::vector<std::uint32_t> writes_;
    std::vector<std::uint32_t> reached_;
    std::vector<std::uint32_t> kept_;
    std::vector<std::size_t> pending_;
    std::pair<std::size_t, std::size_t> range_;
    std::uint32_t round_ = 0;
};

void dropUnused(Program& program) {
    Slicer slicer(program);
    slicer.restart(0, program.ops.size());
    for (std::size_t at = 0; at < program.ops.size(); ++at)
        if (program.ops[at].kind >= Op::Leave)
            slicer.keep(at);
    for (const Port& port : program.ports)
        if (isResult(port))
            slicer.reach(port.reg);
    slicer.follow([](std::size_t) {});
    std::size_t size = 0;
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        if (!slicer.keeps(at))
            continue;
        Op& op = program.ops[size++] = program.ops[at];
        if (op.kind == Op::Sample || op.kind == Op::Fetch)
            for (Reg& channel : listOf(program, op))
                channel = slicer.reaches(channel) ? channel : 0;
    }
    program.ops.resize(size, {Op::Count});
    std::erase_if(program.ports, [&](const Port& port) { return !slicer.reaches(port.reg); });
}

/// Gives each Repeat the variables on which leaving its loop depends. If they repeat, the loop cannot end.
void findLoopStates(Program& program) {
    Slicer slicer(program);
    const std::vector<std::uint32_t> joins = placesOf(program, Op::Join, program.masks);
    const std::vector<std::uint32_t> ends = placesOf(program, Op::Repeat, program.loopSites.size());
    std::vector<std::size_t> starts(program.loopSites.size());
    for (std::size_t end = 0; end < program.ops.size(); ++end) {
        Op& repeat = program.ops[end];
        if (repeat.kind == Op::Loop)
            starts[repeat.detail] = end;
        if (repeat.kind != Op::Repeat)
            continue;
        const std::size_t begin = starts[repeat.detail];
        slicer.restart(begin, end);
        // An operation depends on each Leave that can pass over it, or end an inner loop that holds it.
        std::vector<std::pair<std::size_t, std::size_t>> leaves;
        std::vector<std::size_t> inner;
        for (std::size_t at = begin + 1; at < end; ++at) {
            const Op& op = program.ops[at];
            if (op.kind == Op::Loop)
                inner.push_back(at);
            else if (op.kind == Op::Repeat)
                inner.pop_back();
            else if (op.leaves() && joins[op.detail] > end)
                slicer.keep(at);
            else if (op.leaves()) {
                const std::size_t* left =
                    findIf(inner, [&](std::size_t loop) { return ends[program.ops[loop].detail] < joins[op.detail]; });
                leaves.emplace_back(at, left ? *left : at);
            }
        }
        slicer.follow([&](std::size_t op) {
            std::erase_if(leaves, [&](const auto& leave) {
                const bool passes = leave.second < op && op < joins[program.ops[leave.first].detail];
                if (passes)
                    slicer.keep(leave.first);
                return passes;
            });
        });
        std::set<Reg> state;
        for (std::size_t at = begin; at < end; ++at)
            if (slicer.keeps(at))
                eachWritten(program, program.ops[at], [&](Reg reg) {
                    if (reg != 0 && slicer.reaches(reg) && slicer.writesOf(reg).front() < begin)
                        state.insert(reg);
                });
        repeat.listBegin = static_cast<std::uint32_t>(program.lists.size());
        repeat.listSize = static_cast<std::uint32_t>(state.size());
        program.lists.insert(program.lists.end(), state.begin(), state.end());
    }
}

/// Few registers stay in the processor's cache. A result never shares one with its operands.
void shareRegisters(Program& program) {
    constexpr std::size_t never = ~std::size_t{0};
    std::vector<std::size_t> first(program.registers, never);
    std::vector<std::size_t> last(program.registers);
    const std::vector<std::uint32_t> loopEnds = placesOf(program, Op::Repeat, program.loopSites.size());
    std::vector<std::size_t> loops;
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        Op& op = program.ops[at];
        const auto touch = [&](Reg reg) {
            first[reg] = std::min(first[reg], at);
            const auto loop = std::upper_bound(loops.begin(), loops.end(), first[reg]);
            last[reg] = std::max(last[reg], loop == loops.end() ? at : loopEnds[program.ops[*loop].detail]);
        };
        eachRead(program, op, touch);
        eachWritten(program, op, touch);
        if (op.kind == Op::Loop)
            loops.push_back(at);
        else if (op.kind == Op::Repeat)
            loops.pop_back();
    }

    Regs given(program.registers);
    program.registers = 1;
    for (Port& port : program.ports)
        port.reg = given[port.reg] = program.registers++;
    Regs free;
    std::multimap<std::size_t, Reg> releases;
    for (std::size_t at = 0; at < program.ops.size(); ++at) {
        const auto give = [&](Reg& reg) {
            if (reg != 0 && given[reg] == 0) {
                if (free.empty())
                    free.push_back(program.registers++);
                releases.emplace(last[reg], given[reg] = free.back());
                free.pop_back();
            }
            reg = given[reg];
        };
        eachRead(program, program.ops[at], give);
        eachWritten(program, program.ops[at], give);
        for (; !releases.empty() && releases.begin()->first <= at; releases.erase(releases.begin()))
            free.push_back(releases.begin()->second);
    }
}

void resolveJumps(Program& program) {
    const std::vector<std::uint32_t> joins = placesOf(program, Op::Join, program.masks);
    const std::vector<std::uint32_t> starts = placesOf(program, Op::Loop, program.loopSites.size());
    for (Op& op : program.ops)
        if (op.leaves() || op.kind == Op::Join)
            op.jump = joins[op.jump];
        else if (op.kind == Op::Repeat)
            op.jump = starts[op.detail] + 1;
}

} // namespace

void finish(Program& program) {
    dropUnused(program);
    findLoopStates(program);
    shareRegisters(program);
    resolveJumps(program);
}

} // namespace vpfx::execute
