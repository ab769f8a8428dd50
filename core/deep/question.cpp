#include "core/deep/question.hpp"

namespace vpfx::execute {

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

Answer placeFlaw(Flaw& flaw, const Difference& difference, const Experiment& experiment) {
    const Size size = experiment.compiled.outputOf(flaw.pass).sizeOn(experiment.shot.size);
    flaw.x = static_cast<std::uint32_t>(difference.across * size.width);
    flaw.y = size.height - 1 - static_cast<std::uint32_t>(difference.up * size.height);
    flaw.share = std::min(difference.moved > 0 ? difference.moved : difference.changed, 1.0);
    return difference.changed > 0 ? Answer::Flawed : Answer::NotHere;
}

} // namespace vpfx::execute
