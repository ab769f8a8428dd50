// A whole quotient of the screen's size that is rounded down: U122.
#include "core/deep/question.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// For each division, the operation that rounds its result down.
using Roundings = std::map<const Op*, const Op*>;

bool dividesSizes(const TracedOp& traced) {
    const Origins both = traced.a | traced.b;
    return traced.op->kind == Opcode::Div && both.has(ValueOrigin::ImageSize) && !both.has(ValueOrigin::Pixel);
}

std::map<SiteNumber, Roundings> roundingsBySite(const std::vector<TracedOp>& ops) {
    using enum Opcode;
    std::map<SiteNumber, Roundings> sites;
    std::map<std::pair<Stage, Reg>, const Op*> quotients; // the registers that hold one just now
    for (const TracedOp& traced : ops) {
        const Op& op = *traced.op;
        const auto operand = quotients.find({traced.stage, op.a});
        const Op* division = operand == quotients.end() ? nullptr : operand->second;
        if (division && has(std::array{Floor, Trunc, ToInt, ToUint}, op.kind))
            sites[op.site][division] = &op;
        if (dividesSizes(traced))
            quotients[{traced.stage, op.to}] = &op;
        else if (division && (op.kind == Copy || op.kind == Store))
            quotients[{traced.stage, op.to}] = division;
        else
            quotients.erase({traced.stage, op.to});
    }
    return sites;
}

/// GPUs multiply by the divisor's reciprocal.
bool fallsShortOfWhole(float dividend, float divisor) {
    const float quotient = dividend / divisor;
    return quotient > 0 && quotient == std::floor(quotient) && dividend * (1 / divisor) < quotient;
}

/// A little less, but never 0, which may leave no picture to compare.
void roundToAnother(const Op& step, Machine& machine) {
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::uint32_t& whole = machine.values[step.to][lane];
        if (step.kind == Opcode::ToInt || step.kind == Opcode::ToUint)
            whole = whole == 1 ? 2 : whole - 1;
        else
            machine.setNumber(step.to, lane, machine.numberAt(step.to, lane) - 0.5F);
    }
}

Answer askAboutQuotient(const Roundings& roundings, Experiment& experiment, Flaw& flaw) {
    Ops stepsTooLow;
    const auto note = [&](const Op& division, Machine& machine) {
        const std::size_t lane = firstLane(machine.flow.active);
        const float dividend = machine.numberAt(division.a, lane);
        const float divisor = machine.numberAt(division.b, lane);
        if (fallsShortOfWhole(dividend, divisor)) {
            flaw.operands = {dividend, divisor};
            stepsTooLow.insert(roundings.at(&division));
        }
    };
    experiment.watch(flaw.pass, {[&](const Op& op) { return roundings.contains(&op); }, note}, {});
    if (stepsTooLow.empty())
        return Answer::NotHere;
    const Difference change = experiment.changeBy(flaw.pass, probeOf(stepsTooLow, roundToAnother));
    return placeIfPlain(flaw, change, experiment);
}

} // namespace

void askAboutQuotients(const ExaminedPass& examined, std::vector<Question>& questions) {
    for (const auto& [site, roundings] : roundingsBySite(examined.ops))
        questions.push_back({Flaw::ShortQuotient, site, examined.pass, std::bind_front(askAboutQuotient, roundings)});
}

} // namespace vpfx::execute
