#include "core/deep/fading.hpp"
#include "core/deep/question.hpp"
#include "core/deep/sampled_frames.hpp"
#include "core/text/strings.hpp"

#include <cmath>

namespace vpfx::execute {

namespace {

/// In any of the four channels of any texel.
int mostLevelsBetween(const Surface& one, const Surface& other) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(one.texels.data());
    const auto* second = reinterpret_cast<const std::uint8_t*>(other.texels.data());
    int most = 0;
    for (std::size_t row = 0; row < one.rows.shares.size(); ++row) {
        for (std::size_t column = 0; column < one.stride(); ++column) {
            const bool isPixel = one.rows.shares[row] > 0 && one.columns.shares[column] > 0;
            for (std::size_t at = 4 * (row * one.stride() + column), end = at + 4; isPixel && at < end; ++at)
                most = std::max(most, std::abs(first[at] - second[at]));
        }
    }
    return most;
}

Shot heldStill(Shot shot) {
    constexpr double aboveAllOthers = 1e9;
    shot.layers.push_back(
        {{{"motion.velocity", {0, 0, 0}}, {"motion.yaw", {0}}, {"motion.pitch", {0}}}, aboveAllOthers});
    return shot.at({});
}

/// One scene, from black and from white.
class TwoStarts {
public:
    TwoStarts(const Compiled& compiled, const Shot& shot, Sample sample, SampledFrames::Redrawn redrawn)
        : compiled_(compiled), shot_(heldStill(shot)), scene_(*compiled.plan, shot_),
          black_(compiled, shot_, scene_.sampled(sample), redrawn),
          white_(compiled, shot_.at({1, Start::White}), black_.images(), redrawn) {}

    /// Between the screens of the last frame. Nothing if the two have come together, or had to be given up.
    std::optional<Difference> differenceAtEnd() {
        constexpr int levelsThatAreTogether = 2;
        std::size_t framesTogether = 0;
        for (std::uint32_t frame = 1; frame < framesToForget && !(black_.hasSettled() && white_.hasSettled());
             ++frame) {
            if (!black_.advance() || !white_.advance())
                return std::nullopt;
            framesTogether = levelsApartIn(imageMostApart()) <= levelsThatAreTogether ? framesTogether + 1 : 0;
            if (framesTogether >= compiled_.plan->framesBack())
                return std::nullopt;
        }
        const Surface* fromBlack = black_.drawScreen();
        const Surface* fromWhite = white_.drawScreen();
        return fromBlack && fromWhite ? std::optional(Difference(*fromBlack, *fromWhite)) : std::nullopt;
    }

    /// Of those that are kept.
    [[nodiscard]] std::size_t imageMostApart() const {
        std::vector<std::size_t> kept;
        for (std::size_t image = 0; image < compiled_.plan->images.size(); ++image)
            if (compiled_.plan->images[image].framesBack > 0)
                kept.push_back(image);
        return *std::ranges::max_element(kept, {}, [&](std::size_t image) { return levelsApartIn(image); });
    }
    [[nodiscard]] int levelsApartIn(std::size_t keptImage) const {
        return mostLevelsBetween(black_.leftIn(keptImage), white_.leftIn(keptImage));
    }
    [[nodiscard]] int levelsApartAfter(std::size_t pass) const {
        return mostLevelsBetween(black_.outputOf(pass), white_.outputOf(pass));
    }

private:
    const Compiled& compiled_;
    const Shot shot_;
    LazyScene scene_;
    SampledFrames black_;
    SampledFrames white_;
};

/// Whether it puts something of an earlier frame together with something of this one.
bool joinsFrames(const TracedOp& traced) {
    const std::array operands{traced.a, traced.b, traced.c};
    const auto isEarlier = [](Origins one) { return one.has(ValueOrigin::EarlierFrame); };
    const auto isPresent = [&](Origins one) { return one.has(ValueOrigin::Pixel) && !isEarlier(one); };
    return !traced.op->readsImage() && anyOf(operands, isEarlier) && anyOf(operands, isPresent);
}

/// The first place where the frames are put together; else where an earlier one is read, or where it is left.
void blameRemembering(const Compiled& compiled, const TwoStarts& starts, Flaw& flaw) {
    const std::vector<PlannedPass>& passes = compiled.plan->passes;
    const std::size_t image = starts.imageMostApart();
    for (std::uint32_t pass = 0; pass < passes.size(); ++pass)
        flaw.keptBy = passes[pass].output == image ? pass : flaw.keptBy;
    flaw.pass = flaw.keptBy;
    flaw.site = compiled.sites[compiled.fragmentOf(flaw.pass).outputSite];
    bool hasRead = false;
    for (std::uint32_t pass = 0; pass < passes.size(); ++pass) {
        if (!passes[pass].feedsLaterFrames || compiled.obstacleTo(pass) ||
            2 * starts.levelsApartAfter(pass) < starts.levelsApartIn(image))
            continue;
        for (const TracedOp& traced : traceOrigins(compiled, pass)) {
            const Op& op = *traced.op;
            const bool isFirstRead = !hasRead && op.readsImage() && passes[pass].bindings[op.image].showsEarlierFrames;
            if (!isFirstRead && !joinsFrames(traced))
                continue;
            hasRead = true;
            flaw.pass = pass;
            flaw.site = compiled.sites[op.site];
            if (!isFirstRead)
                return;
        }
    }
}

/// It is narrower than `widest` if the frames would take too long.
Size screenToConfirmOn(const Compiled& compiled, const Shot& shot, double widest) {
    constexpr double mostStepsForAFrame = 2e6;
    LazyScene scene(*compiled.plan, shot);
    SampledFrames frames(compiled, shot, scene.sampled({Sample::OneTile}));
    frames.advance();
    const double shape = static_cast<double>(shot.size.width) / shot.size.height;
    const double affordable = std::sqrt(shape * mostStepsForAFrame / std::max(frames.stepsOfLastFrame(), 1.0));
    return scaledSize(shot.size, std::min(std::clamp(affordable, narrowestToConfirm, widest) / shot.size.width, 1.0));
}

} // namespace

std::optional<Flaw> suspectNeverForgetting(const Compiled& compiled, const Shot& shot, Sample sample) {
    TwoStarts starts(compiled, shot, sample, SampledFrames::Redrawn::WhatNeedsEarlierFrames);
    const Difference difference = starts.differenceAtEnd().value_or(Difference());
    if (difference.shareOver(mostLevelsRemembered) == 0)
        return std::nullopt;
    Flaw flaw{Flaw::NeverForgets, {}, shot.name};
    blameRemembering(compiled, starts, flaw);
    placeFlaw(flaw, difference, compiled, shot.at({framesToForget, Start::White}));
    flaw.share = difference.shareOver(mostLevelsRemembered);
    flaw.operands = {static_cast<double>(difference.mostLevels)};
    return flaw;
}

bool confirmNeverForgetting(const Compiled& compiled, const Shot& shot, double widest, Flaw& flaw) {
    Shot small = shot;
    small.size = screenToConfirmOn(compiled, shot, widest);
    TwoStarts starts(compiled, small, {.isWhole = true}, SampledFrames::Redrawn::AllThatChanges);
    flaw.share = std::min(starts.differenceAtEnd().value_or(Difference()).shareOver(mostLevelsRemembered), 1.0);
    return flaw.share > mostShareRemembered;
}

} // namespace vpfx::execute
