#include "core/execute/machine.hpp"

#include "core/execute/loop_prover.hpp"

#include <algorithm>

namespace vpfx::execute {

Machine::Machine(const Program& code, const Probe* chosen)
    : program(code), values(code.registers), tags(code.registers), tagged(code.registers), probe(chosen),
      turns(code.loopSites.size()), edgesNotFalling(code.ops.size()) {
    if (probe)
        std::ranges::transform(code.ops, std::back_inserter(probed), probe->wants);
    flow.waiting.resize(code.masks);
    flow.loops.resize(code.loopSites.size());
    for (const ExternalReg& external : code.externals)
        if (external.kind == ExternalReg::Constant)
            values[external.reg].fill(external.bits);
}

void Machine::decide(std::size_t lane, std::uint32_t mark) {
    anyDecided = anyDecided || mark != 0;
    decided[lane] = std::max(decided[lane], mark);
    if (tag::faultOf(mark) == Fault::NotRun)
        guessed |= maskOfLane(lane);
}

const MadeFault* Machine::madeWith(std::uint32_t key) const {
    const auto found = madeByKey.find(key);
    return found == madeByKey.end() ? nullptr : &made[found->second];
}

std::vector<double> Machine::operandsShownBy(const Op& op, std::size_t lane) const {
    const Operation& known = operation(op.kind);
    const std::array own{op.a, op.b, op.c};
    std::vector<double> operands;
    for (const Reg reg : op.shown.size > 0 ? program[op.shown] : std::span(own).first(known.operands))
        if (operands.size() < MadeFault::mostOperands)
            operands.push_back(numberFrom(values[reg][lane], known.shownAs));
    // At level 0, a fetch shows its image's size in place of the level.
    if (op.kind == Opcode::Fetch && operands.back() == 0) {
        const Size size = images[op.image]->size;
        operands.back() = size.width;
        operands.push_back(size.height);
    }
    return operands;
}

void Machine::remember(const Op& op, const Row& faults) {
    MadeFault* record = nullptr;
    eachLane(flow.active, [&](std::size_t lane) {
        if (faults[lane] == 0)
            return;
        const std::uint32_t key = faults[lane] | op.site;
        if (!record || record->key != key) {
            const auto [known, isNew] = madeByKey.try_emplace(key, made.size());
            record = isNew ? nullptr : &made[known->second];
        }
        if (record && hasLane(record->lanes, lane))
            return;
        std::vector<double> operands = operandsShownBy(op, lane);
        if (!record)
            record = &made.emplace_back(MadeFault{key, operands.size()});
        record->lanes |= maskOfLane(lane);
        std::ranges::copy(operands, record->operands[lane].begin());
        if (observer && observer->lane == lane)
            observer->faulted(key, std::move(operands));
    });
}

void Machine::tellObserverOfNote(const Op& op) const {
    std::vector<std::uint32_t> bits;
    std::uint32_t worst = 0;
    for (const Reg reg : program[op.reads]) {
        bits.push_back(values[reg][observer->lane]);
        worst = std::max(worst, tagAt(reg, observer->lane));
    }
    observer->noted(op, bits, worst);
}

/// Brent's way of finding a cycle: compare the state with that at the last turn whose number was a power of two.
Mask Machine::stuckLanes(const Op& op) {
    Flow::Loop& loop = flow.loops[op.loop];
    const std::span<const Reg> state = program[op.reads];
    if (std::has_single_bit(loop.turn)) {
        loop.earlierState.clear();
        for (const Reg reg : state)
            loop.earlierState.push_back(values[reg]);
        return 0;
    }
    Mask same = flow.active;
    for (std::size_t at = 0; at < state.size() && same != 0; ++at)
        eachLane(same, [&](std::size_t lane) {
            if (values[state[at]][lane] != loop.earlierState[at][lane])
                same &= ~maskOfLane(lane);
        });
    blameLoop(op, same);
    return same;
}

Mask Machine::runawayLanes(const Op& op) {
    Mask proven = 0;
    for (Mask left = flow.active; left != 0; left &= ~proven) {
        const std::size_t lane = firstLane(left);
        if (!program.loopProver->neverEnds(op.loop, [&](Reg reg) { return values[reg][lane]; }))
            break;
        proven |= maskOfLane(lane);
    }
    blameLoop(op, proven);
    return proven;
}

void Machine::blameLoop(const Op& op, Mask caught) {
    eachLane(caught, [&](std::size_t lane) {
        anyDecided = true;
        // A loop that an undefined value steers is that value's doing.
        if (!tag::isWrecked(decided[lane]))
            decided[lane] = tag::of(tag::Grave, Fault::Endless) | program.loopSites[op.loop];
    });
}

} // namespace vpfx::execute
