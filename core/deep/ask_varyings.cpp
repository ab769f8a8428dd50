// A varying that is clamped at some corners of the triangle: U116.
#include "core/deep/question.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr Mask everyCorner = maskOfLane(PassRunner::corners) - 1;

bool differsBetweenCorners(const Machine& vertex, Reg reg) {
    const Row& values = vertex.values[reg];
    return values[0] != values[1] || values[0] != values[2];
}

/// The operand that is held within bounds: the only one that is not the same at all corners.
std::optional<Reg> heldOperandOf(const Op& op, const Machine& vertex) {
    const bool first = differsBetweenCorners(vertex, op.a);
    const bool second = differsBetweenCorners(vertex, op.b);
    if (vertex.flow.active != everyCorner || first == second || differsBetweenCorners(vertex, op.c) ||
        (second && op.kind == Opcode::Clamp))
        return std::nullopt;
    return first ? op.a : op.b;
}

/// The corners at which the operation has changed that operand.
Mask cornersClamped(const Op& op, Reg held, const Machine& vertex) {
    Mask clamped = 0;
    eachLane(everyCorner, [&](std::size_t corner) {
        clamped |= vertex.numberAt(op.to, corner) != vertex.numberAt(held, corner) ? maskOfLane(corner) : 0;
    });
    return clamped;
}

Mask cornersOffScreen(const Triangle::Position& position) {
    Mask off = 0;
    eachLane(everyCorner, [&](std::size_t corner) {
        const double farthest = std::max(std::abs(position[0][corner]), std::abs(position[1][corner]));
        off |= farthest > 1.01 * std::abs(position[3][corner]) ? maskOfLane(corner) : 0;
    });
    return off;
}

Answer askAboutClamp(const Ops& clamps, Experiment& experiment, Flaw& flaw) {
    const Ops none;
    const Triangle::Position position = experiment.start(flaw.pass, probeOf(none, {})).position();
    const Mask offScreen = cornersOffScreen(position);
    const Probe undoing = probeOf(clamps, [&](const Op& op, Machine& vertex) {
        const std::optional<Reg> held = heldOperandOf(op, vertex);
        const Mask clamped = held ? cornersClamped(op, *held, vertex) : 0;
        if (!held || clamped == everyCorner || (clamped & offScreen) == 0)
            return;
        const std::size_t corner = firstLane(clamped & offScreen);
        flaw.operands = {vertex.numberAt(*held, corner), vertex.numberAt(op.to, corner)};
        vertex.values[op.to] = vertex.values[*held];
    });
    if (experiment.start(flaw.pass, undoing).position() != position) // it is part of how the triangle is made
        return Answer::Fine;
    if (flaw.operands.empty())
        return Answer::NotHere;
    const Difference difference = experiment.changeBy(flaw.pass, undoing);
    return placeIfPlain(flaw, difference, experiment);
}

} // namespace

void askAboutVaryings(const ExaminedPass& examined, std::vector<Question>& questions) {
    const auto isClamp = [](const TracedOp& one) {
        const Opcode kind = one.op->kind;
        return one.stage == Stage::Vertex && (kind == Opcode::Clamp || kind == Opcode::Min || kind == Opcode::Max);
    };
    for (const auto& [site, clamps] : opsBySite(examined, isClamp))
        questions.push_back({Flaw::BentVarying, site, examined.pass, std::bind_front(askAboutClamp, clamps)});
}

} // namespace vpfx::execute
