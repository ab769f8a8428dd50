#include "core/deep/fading.hpp"
#include "core/deep/question.hpp"
#include "core/deep/sampled_frames.hpp"
#include "core/scene/layers.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// What one frame of a scene leaves in an image that held one grey before it. Empty if it cannot be drawn.
std::vector<std::uint32_t> leftOf(std::uint32_t level, std::size_t image, const Compiled& compiled, const Shot& shot) {
    LazyScene scene(*compiled.plan, shot);
    SampledFrames frames(compiled, shot, scene.sampled({Sample::OneTile}));
    frames.fill(image, level * 0x01010101U);
    return frames.advance() ? frames.leftIn(image).texels : std::vector<std::uint32_t>();
}

/// How much of a difference in the image is still there after a frame, in most of its pixels. Nothing if that is all
/// or none, or depends on how long the frame is.
std::optional<double> fixedShareKeptBy(std::size_t image, const Compiled& compiled, const Shot& shot) {
    constexpr std::uint32_t dark = 64;
    constexpr std::uint32_t bright = 192;
    constexpr double leastShare = 0.05;
    Shot slower = shot;
    slower.layers.push_back({{{"DeltaTime", {0.1}}}});
    const std::vector<std::uint32_t> ofBright = leftOf(bright, image, compiled, shot);
    if (ofBright.empty() || ofBright != leftOf(bright, image, compiled, slower))
        return std::nullopt;
    const std::vector<std::uint32_t> ofDark = leftOf(dark, image, compiled, shot);
    for (std::uint32_t shift = 0; shift < 32 && !ofDark.empty(); shift += 8) {
        std::vector<double> shares;
        for (std::size_t at = 0; at < ofDark.size(); ++at) {
            const auto levelIn = [&](const auto& texels) { return static_cast<double>(texels[at] >> shift & 255U); };
            shares.push_back((levelIn(ofBright) - levelIn(ofDark)) / (bright - dark));
        }
        std::ranges::sort(shares);
        if (const double share = shares[shares.size() / 2]; share > leastShare && share < 1)
            return share;
    }
    return std::nullopt;
}

/// The operand by which a product multiplies an earlier frame, if it is the same for all pixels.
std::optional<Reg> factorOf(const TracedOp& traced) {
    if (traced.op->kind != Opcode::Mul)
        return std::nullopt;
    if (traced.a.has(ValueOrigin::EarlierFrame) && !traced.b.has(ValueOrigin::Pixel))
        return traced.op->b;
    if (traced.b.has(ValueOrigin::EarlierFrame) && !traced.a.has(ValueOrigin::Pixel))
        return traced.op->a;
    return std::nullopt;
}

/// The product whose factor is that share, or is the rest, as in `past += (now - past) * rest`.
std::optional<Flaw> blameFade(double share, Experiment& experiment) {
    const Compiled& compiled = experiment.compiled;
    double leastError = 0.05;
    std::optional<Flaw> flaw;
    for (std::uint32_t pass = 0; pass < compiled.plan->passes.size(); ++pass) {
        if (!compiled.plan->passes[pass].feedsLaterFrames || compiled.obstacleTo(pass))
            continue;
        std::map<const Op*, Reg> factors;
        for (const TracedOp& traced : traceOrigins(compiled, pass))
            if (const std::optional<Reg> factor = factorOf(traced))
                factors[traced.op] = *factor;
        const auto weigh = [&](const Op& op, Machine& machine) {
            const double factor = std::abs(machine.numberAt(factors.at(&op), firstLane(machine.flow.active)));
            for (const double kept : {factor, 1 - factor}) {
                if (kept >= 1 || std::abs(kept - share) >= leastError)
                    continue;
                leastError = std::abs(kept - share);
                flaw = Flaw{Flaw::FixedFade, compiled.sites[op.site], experiment.shot.name, pass, 0, 0, {kept}};
            }
        };
        if (!factors.empty())
            experiment.watch(pass, {[&](const Op& op) { return factors.contains(&op); }, weigh}, {});
    }
    return flaw;
}

} // namespace

std::vector<Flaw> findFixedFades(const Compiled& compiled) {
    // In the dark, nothing new hides what fades.
    const Shot dark = Shot{"black", {*builtinLayer("black")}, usualWindow}.at({1, Start::White});
    std::vector<Flaw> flaws;
    for (std::size_t image = 0; image < compiled.plan->images.size(); ++image) {
        const std::optional<std::size_t> writer = compiled.lastWriter(image, compiled.plan->passes.size());
        if (compiled.plan->images[image].framesBack == 0 || !writer)
            continue;
        const std::optional<double> share = fixedShareKeptBy(image, compiled, dark);
        Experiment experiment(compiled, dark, {Sample::OneTile});
        try {
            if (std::optional<Flaw> flaw = share ? blameFade(*share, experiment) : std::nullopt) {
                flaw->keptBy = static_cast<std::uint32_t>(*writer);
                flaw->frame = dark.counted();
                flaws.push_back(std::move(*flaw));
            }
        } catch (const Experiment::TooHeavy&) { // which U110 reports
            break;
        }
    }
    return flaws;
}

} // namespace vpfx::execute
