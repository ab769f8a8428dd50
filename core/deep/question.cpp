#include "core/deep/question.hpp"

namespace vpfx::execute {

FlatScene& FlatScenes::atSize(Size screen) {
    const std::pair key(screen.width, screen.height);
    if (const auto known = scenes_.find(key); known != scenes_.end())
        return known->second;
    Shot shot = first_;
    shot.size = screen;
    return scenes_.try_emplace(key, compiled_, shot).first->second;
}

std::map<SiteNumber, Ops> opsBySite(const ExaminedPass& examined, const std::function<bool(const TracedOp&)>& test) {
    std::map<SiteNumber, Ops> found;
    for (const TracedOp& traced : examined.ops)
        if (test(traced))
            found[traced.op->site].insert(traced.op);
    return found;
}

Probe probeOf(const Ops& ops, Probe::Visit after) {
    return {[&ops](const Op& op) { return ops.contains(&op); }, std::move(after)};
}

Probe changing(const Ops& ops, std::function<float(float)> change) {
    return probeOf(ops, [change = std::move(change)](const Op& op, Machine& machine) {
        for (const Reg result : op.readsImage() ? machine.program[op.writes] : std::span(&op.to, 1))
            for (std::size_t lane = 0; result != 0 && lane < lanes; ++lane)
                machine.setNumber(result, lane, change(machine.numberAt(result, lane)));
    });
}

std::array<double, 2> coordinatesOf(const Op& read, const Machine& machine, std::size_t lane) {
    if (read.kind != Opcode::Fetch)
        return {machine.numberAt(read.a, lane), machine.numberAt(read.b, lane)};
    const Size size = machine.images[read.image]->size;
    return {(numberFrom(machine.values[read.a][lane], Scalar::Int) + 0.5) / size.width,
            (numberFrom(machine.values[read.b][lane], Scalar::Int) + 0.5) / size.height};
}

Probe movingReads(const Ops& reads, MoveRead move) {
    // Other operations may use the same registers, so they are put back. One read can make another machine run.
    const auto saved = std::make_shared<std::map<const Machine*, std::array<Row, 2>>>();
    Probe probe = probeOf(reads, [saved](const Op& read, Machine& machine) {
        machine.values[read.a] = saved->at(&machine)[0];
        machine.values[read.b] = saved->at(&machine)[1];
    });
    probe.before = [saved, move = std::move(move)](const Op& read, Machine& machine) {
        (*saved)[&machine] = {machine.values[read.a], machine.values[read.b]};
        eachLane(machine.flow.active, [&](std::size_t lane) {
            const std::array<double, 2> at = move(*machine.images[read.image], coordinatesOf(read, machine, lane));
            machine.setNumber(read.a, lane, static_cast<float>(at[0]));
            machine.setNumber(read.b, lane, static_cast<float>(at[1]));
        });
    };
    return probe;
}

Answer placeIfColourShows(const Ops& ops, Experiment& experiment, Flaw& flaw) {
    const auto another = [](float value) { return value < 0.5F ? value + 0.25F : value - 0.25F; };
    return placeFlaw(flaw, experiment.changeBy(flaw.pass, changing(ops, another)), experiment);
}

Answer placeFlaw(Flaw& flaw, const Difference& difference, const Compiled& compiled, const Shot& shot) {
    const Size size = compiled.outputOf(flaw.pass).sizeOn(shot.size);
    flaw.x = static_cast<std::uint32_t>(difference.across * size.width);
    flaw.y = size.height - 1 - static_cast<std::uint32_t>(difference.up * size.height);
    flaw.frame = compiled.plan->frameOf(shot);
    flaw.share = std::min(difference.moved > 0 ? difference.moved : difference.changed, 1.0);
    return difference.changed > 0 ? Answer::Flawed : Answer::NotHere;
}

} // namespace vpfx::execute
