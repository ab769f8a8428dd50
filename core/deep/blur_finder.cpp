#include "core/deep/blur_finder.hpp"

#include "core/deep/question.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

// How far the weights' sum is from 1. Below the first it is rounding, and above the second it is meant.
constexpr double leastUnevenness = 0.03;
constexpr double mostUnevenness = 0.4;
// Such as an edge's strength, which only rounding keeps from 0 in a flat picture.
constexpr double negligibleWeight = 1e-5;

} // namespace

bool BlurFinder::Sum::isBlur() const {
    constexpr double nearbyShare = 0.1;
    constexpr double nearbyTexels = 16;
    const bool isNearby = high[0] - low[0] <= std::max(nearbyShare, nearbyTexels / image->size.width) &&
                          high[1] - low[1] <= std::max(nearbyShare, nearbyTexels / image->size.height);
    const bool hasEnoughReads = anyOf(reads, [](const auto& ofChannel) { return ofChannel.back() != 0; });
    return hasEnoughReads && leastWeight > 0 && isNearby && low != high;
}

void BlurFinder::follow(const Op& op, const Machine& machine) {
    if (!hasLane(machine.flow.active, lane_))
        return;
    sums_.resize(machine.program.registers);
    for (const Reg reg : machine.program[op.writes])
        sums_[reg].reset();
    if (op.readsImage())
        return noteRead(op, machine);
    if (op.to == 0)
        return;
    sums_[op.to] = resultOf(op, machine);
    if (const std::optional<Sum>& sum = sums_[op.to]; sum && sum->isBlur())
        judge(*sum, op);
}

void BlurFinder::noteRead(const Op& read, const Machine& machine) {
    if (read.kind == Opcode::Gather || !mayBeBlurred_(read))
        return;
    const std::array<double, 2> at = coordinatesOf(read, machine, lane_);
    ++readsMade_;
    for (std::size_t channel = 0; channel < 3; ++channel)
        if (const Reg reg = machine.program[read.writes][channel]; reg != 0)
            sums_[reg].emplace(Sum{machine.images[read.image], at, at}).reads.at(channel)[0] = readsMade_;
}

std::optional<BlurFinder::Sum> BlurFinder::resultOf(const Op& op, const Machine& machine) {
    const std::optional<Sum>& first = sums_[op.a];
    switch (op.kind) {
    case Opcode::Copy:
    case Opcode::Store: return first;
    case Opcode::Select: return sums_[machine.values[op.a][lane_] != 0 ? op.b : op.c];
    case Opcode::Add:
    case Opcode::Sub: return added(op, machine);
    case Opcode::Mul:
    case Opcode::Div: return multiplied(op, machine);
    case Opcode::Pow: // a read that is made linear light is still one read
    case Opcode::Square: return first && !first->fate && first->weights == 1 ? first : std::nullopt;
    default: return std::nullopt;
    }
}

std::optional<BlurFinder::Sum> BlurFinder::added(const Op& op, const Machine& machine) {
    const std::optional<Sum>& first = sums_[op.a];
    const std::optional<Sum>& second = sums_[op.b];
    if (!first || !second) {
        if (first && machine.numberAt(op.b, lane_) == 0)
            return first;
        return op.kind == Opcode::Add && machine.numberAt(op.a, lane_) == 0 ? second : std::nullopt;
    }
    if (std::abs(second->weights) < negligibleWeight && !second->fate)
        return first;
    for (const Sum* part : {&*first, &*second})
        if (part->fate)
            part->fate->wasAddedTo = true;
    if (first->image != second->image)
        return std::nullopt;
    Sum sum = *first;
    sum.fate = std::make_shared<Fate>();
    sum.weights += op.kind == Opcode::Add ? second->weights : -second->weights;
    sum.leastWeight = op.kind == Opcode::Add ? std::min(sum.leastWeight, second->leastWeight) : -1;
    sum.mostWeight = std::max(sum.mostWeight, second->mostWeight);
    sum.holdsFinishedBlur = sum.holdsFinishedBlur || second->holdsFinishedBlur;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        sum.low.at(axis) = std::min(sum.low.at(axis), second->low.at(axis));
        sum.high.at(axis) = std::max(sum.high.at(axis), second->high.at(axis));
    }
    for (std::size_t channel = 0; channel < sum.reads.size(); ++channel) {
        auto& known = sum.reads.at(channel);
        for (const std::size_t read : second->reads.at(channel))
            if (const auto free = std::ranges::find(known, 0U); free != known.end() && !has(known, read))
                *free = read;
    }
    return sum;
}

std::optional<BlurFinder::Sum> BlurFinder::multiplied(const Op& op, const Machine& machine) {
    const std::optional<Sum>& first = sums_[op.a];
    const std::optional<Sum>& second = sums_[op.b];
    if (first && op.kind == Opcode::Mul && op.a == op.b && !first->fate && first->weights == 1)
        return first;
    if (second && op.kind == Opcode::Div && first && first->fate) // by a sum of weights that were read too
        first->fate->wasAddedTo = true;
    if (first.has_value() == second.has_value() || (second && op.kind == Opcode::Div))
        return std::nullopt;
    const double other = machine.numberAt(first ? op.b : op.a, lane_);
    const double factor = op.kind == Opcode::Mul ? other : 1 / other;
    if (factor == 0 || !std::isfinite(factor))
        return std::nullopt;
    Sum sum = first ? *first : *second;
    sum.weights *= factor;
    sum.leastWeight = factor > 0 && sum.leastWeight > 0 ? sum.leastWeight * factor : -1;
    sum.mostWeight *= factor;
    sum.holdsFinishedBlur = sum.holdsFinishedBlur || (sum.fate && sum.fate->wasEven);
    return sum;
}

void BlurFinder::judge(const Sum& sum, const Op& op) {
    constexpr double weightOfWholePicture = 0.9; // to which a glow is added on purpose
    const double unevenness = std::abs(sum.weights - 1);
    if (unevenness < leastUnevenness) {
        sum.fate->wasEven = true;
    } else if (unevenness <= mostUnevenness && !sum.fate->uneven && !sum.holdsFinishedBlur &&
               sum.mostWeight < weightOfWholePicture) {
        sum.fate->uneven = {&op, sum.weights};
        suspects_.push_back(sum.fate);
    }
}

std::vector<BlurFinder::UnevenBlur> BlurFinder::uneven() const {
    std::vector<UnevenBlur> found;
    for (const std::shared_ptr<Fate>& fate : suspects_)
        if (fate->uneven && !fate->wasEven && !fate->wasAddedTo)
            found.push_back(*fate->uneven);
    return found;
}

} // namespace vpfx::execute
