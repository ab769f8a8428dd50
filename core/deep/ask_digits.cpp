// Digits that GPUs do not keep: U111.
#include "core/deep/question.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

constexpr float leastLargeSum = 0x1p12F;

double largestResultOf(const Ops& sums, std::size_t pass, Experiment& experiment, const SceneValues* other) {
    float largest = 0;
    const auto note = [&](const Op& op, Machine& machine) {
        eachLane(machine.pixelsRunning(), [&](std::size_t lane) {
            if (const float size = std::abs(machine.numberAt(op.to, lane)); std::isfinite(size))
                largest = std::max(largest, size);
        });
    };
    experiment.watch(pass, probeOf(sums, note), {}, other);
    return largest;
}

/// That is the one with which the sum grows in proportion. One that was wrapped first does not move it so.
void blameBuiltin(const Ops& sums, Experiment& experiment, Flaw& flaw) {
    constexpr double growth = 1.0 / 256;
    const double usual = largestResultOf(sums, flaw.pass, experiment, nullptr);
    double largestPart = 0.2;
    for (const char* field : {"Time", "GameTime", "FrameIndex", "CameraPos"}) {
        SceneValues grown = experiment.conditions();
        double farthest = 0;
        for (double& value : grown.fields.at(field)) {
            farthest = std::abs(value) > std::abs(farthest) ? value : farthest;
            value *= 1 + growth;
        }
        const double part = std::abs(largestResultOf(sums, flaw.pass, experiment, &grown) / usual - 1) / growth;
        if (part > largestPart && part < 4) {
            largestPart = part;
            flaw.builtin = field;
            flaw.builtinSize = farthest;
        }
    }
}

float withOtherLastDigits(float sum) {
    return std::abs(sum) < leastLargeSum ? sum : sum + std::max(0.37F, std::abs(sum) * 0x1p-22F);
}

/// Works the sum out again, as if its large operand had been wrapped first.
void wrapSum(const Op& op, Machine& machine) {
    const auto wrapped = [](float operand) { return std::fmod(operand, 97.13F); };
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        if (std::abs(machine.numberAt(op.to, lane)) < leastLargeSum)
            continue;
        const float b = wrapped(machine.numberAt(op.b, lane));
        machine.setNumber(op.to, lane, wrapped(machine.numberAt(op.a, lane)) + (op.kind == Opcode::Add ? b : -b));
    }
}

Answer askAboutHash(const Ops& products, Experiment& experiment, Flaw& flaw) {
    const auto otherNoise = [](float product) { return std::fmod(product, 1024.0F) + 0.37F; };
    return placeFlaw(flaw, experiment.changeBy(flaw.pass, changing(products, otherNoise)), experiment);
}

} // namespace

Answer askAboutLostDigits(SiteNumber site, Experiment& experiment, Flaw& flaw) {
    Ops sums;
    bool isOfLight = false;
    for (const TracedOp& traced : traceOrigins(experiment.compiled, flaw.pass)) {
        if (traced.op->site != site || (traced.op->kind != Opcode::Add && traced.op->kind != Opcode::Sub))
            continue;
        sums.insert(traced.op);
        const Origins both = traced.a | traced.b;
        isOfLight = isOfLight || both.has(ValueOrigin::Sun) || both.has(ValueOrigin::Moon) ||
                    both.has(ValueOrigin::ShadowLight);
    }
    blameBuiltin(sums, experiment, flaw);
    // A light that lies far off the screen is meant to be far. What matters is whether its last digits show.
    const Probe probe =
        isOfLight && flaw.builtin.empty() ? changing(sums, withOtherLastDigits) : probeOf(sums, wrapSum);
    return experiment.changeBy(flaw.pass, probe).changed > 0 ? Answer::Flawed : Answer::NotHere;
}

void askAboutHashes(const ExaminedPass& examined, std::vector<Question>& questions) {
    for (const auto& [site, products] : opsBySite(examined, &TracedOp::magnifiesSine))
        questions.push_back({Flaw::SineHash, site, examined.pass, std::bind_front(askAboutHash, products)});
}

} // namespace vpfx::execute
