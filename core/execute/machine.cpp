#include "core/execute/machine.hpp"

#include "core/text/strings.hpp"

namespace vpfx::execute {

Machine::Machine(const Program& code)
    : program(code), values(code.registers), tags(code.registers), tagged(code.registers), turns(code.loopSites.size()),
      waiting_(code.masks), loops_(code.loopSites.size()) {
    for (const Port& port : code.ports)
        if (port.kind == Port::Constant)
            values[port.reg].fill(port.index);
}

void Machine::remember(const Op& op, const Row& fresh, std::span<const double> extra) {
    const bool isWhole =
        (op.kind >= Op::IntAdd && op.kind <= Op::UintShiftRight) || op.kind == Op::Bound || op.kind == Op::Fetch;
    const bool isUnsigned = op.kind == Op::UintDiv || op.kind == Op::UintMod || op.kind == Op::UintClamp;
    const bool takesThree =
        op.kind == Op::Clamp || op.kind == Op::Smooth || op.kind == Op::IntClamp || op.kind == Op::UintClamp;
    const bool takesOne = op.kind == Op::InverseSqrt || op.kind == Op::Exp2 || op.kind == Op::Sin ||
                          op.kind == Op::Cos || op.kind == Op::Floor ||
                          (op.kind >= Op::ToInt && op.kind <= Op::Derivative);
    const std::array<Reg, 3> own{op.a, op.b, op.c};
    const std::span<const Reg> operands =
        op.listSize > 0 && !op.writesList()
            ? std::span(program.lists).subspan(op.listBegin, std::min(op.listSize, 4U))
            : std::span<const Reg>(own).first(takesThree || (op.kind == Op::Fetch && extra.empty()) ? 3
                                              : takesOne                                            ? 1
                                                                                                    : 2);
    Made* record = nullptr;
    eachLane(active_, [&](std::size_t lane) {
        if (fresh[lane] == 0)
            return;
        const std::uint32_t key = fresh[lane] | op.site;
        if (!record || record->key != key)
            record = findIf(made, [&](const Made& one) { return one.key == key; });
        if (!record)
            record = &made.emplace_back(Made{key, 0, operands.size() + extra.size()});
        if ((record->lanes >> lane & 1U) != 0)
            return;
        record->lanes |= Mask{1} << lane;
        std::array<double, 4>& shown = record->operands[lane];
        for (std::size_t at = 0; at < operands.size(); ++at) {
            const std::uint32_t bits = values[operands[at]][lane];
            shown[at] = numberFrom(bits, !isWhole ? Scalar::Float : isUnsigned ? Scalar::Uint : Scalar::Int);
        }
        std::ranges::copy(extra, std::span(shown).subspan(operands.size()).begin());
        if (watcher && watcher->lane == lane)
            watcher->faulted(key, std::span(shown).first(operands.size() + extra.size()));
    });
}

void Machine::tell(const Op& op) {
    if (op.kind == Op::Join)
        return watcher->joined(op);
    const std::size_t lane = watcher->lane;
    if ((active_ >> lane & 1U) == 0)
        return;
    if (op.kind != Op::Note)
        return watcher->turned(op, loops_[op.detail].turn);
    std::vector<std::uint32_t> bits;
    std::vector<std::uint32_t> marks;
    for (const Reg reg : std::span(program.lists).subspan(op.listBegin, op.listSize)) {
        bits.push_back(values[reg][lane]);
        marks.push_back(tagged[reg] ? tags[reg][lane] : 0);
    }
    watcher->noted(op, bits, marks);
}

/// Brent's way of finding a cycle: compare the state with that at the last turn whose number was a power of two.
Mask Machine::stuckLanes(const Op& op) {
    Looping& loop = loops_[op.detail];
    const auto state = std::span(program.lists).subspan(op.listBegin, op.listSize);
    if (std::has_single_bit(loop.turn)) {
        loop.earlier.clear();
        for (const Reg reg : state)
            loop.earlier.push_back(values[reg]);
        return 0;
    }
    Mask same = active_;
    for (std::size_t at = 0; at < state.size() && same != 0; ++at)
        eachLane(same, [&](std::size_t lane) {
            same &= ~(static_cast<Mask>(values[state[at]][lane] != loop.earlier[at][lane]) << lane);
        });
    eachLane(same, [&](std::size_t lane) {
        if (!anyDecided)
            decided.fill(0);
        anyDecided = true;
        // A loop that an undefined value steers is that value's doing.
        if (decided[lane] < tag::Grave || tag::faultOf(decided[lane]) == Fault::Bounds)
            decided[lane] = tag::of(tag::Grave, Fault::Endless) | program.loopSites[op.detail];
    });
    return same;
}

} // namespace vpfx::execute
