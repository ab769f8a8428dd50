#include "core/deep/banding.hpp"

#include "core/deep/question.hpp"

namespace vpfx::execute {

namespace {

std::vector<std::size_t> passesReadLater(const Compiled& compiled) {
    std::vector<std::size_t> passes;
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass)
        if (compiled.isReadLater(pass))
            passes.push_back(pass);
    return passes;
}

Surface idealScreenOf(Experiment& experiment) {
    return experiment.screenWithoutRounding([](std::size_t) { return true; });
}

/// Halves the passes until one is left. Each half is rounded alone, since a value that is stored twice is spoilt by
/// either store. Of those two the first is blamed, as the cure belongs there.
std::size_t passThatLosesMost(Experiment& experiment, const Surface& ideal) {
    const auto lossBy = [&](std::span<const std::size_t> rounded) {
        const Difference loss(ideal, experiment.screenWithoutRounding([&](std::size_t pass) {
            return pass < rounded.front() || pass > rounded.back();
        }));
        return loss.moved + loss.meanLevels / 255;
    };
    const std::vector<std::size_t> passes = passesReadLater(experiment.compiled);
    std::span<const std::size_t> suspects = passes;
    while (suspects.size() > 1) {
        const auto earlier = suspects.first(suspects.size() / 2);
        const auto later = suspects.subspan(earlier.size());
        suspects = lossBy(later) > 1.1 * lossBy(earlier) ? later : earlier;
    }
    return suspects.front();
}

} // namespace

double shareBanded(const Compiled& compiled, const Shot& shot, Sample sample) {
    if (passesReadLater(compiled).empty())
        return 0;
    try {
        Experiment experiment(compiled, shot, sample);
        return Difference(experiment.screen(), idealScreenOf(experiment)).moved;
    } catch (const Experiment::TooHeavy&) { // which U110 reports
        return 0;
    }
}

std::optional<Flaw> blameBanding(const Compiled& compiled, const Shot& shot, Sample sample) {
    try {
        Experiment experiment(compiled, shot, sample);
        const Surface ideal = idealScreenOf(experiment);
        const Difference difference(experiment.screen(), ideal);
        const std::size_t pass = passThatLosesMost(experiment, ideal);
        if (compiled.obstacleTo(pass))
            return std::nullopt;
        Flaw flaw{Flaw::Banding, compiled.sites[compiled.fragmentOf(pass).outputSite], shot.name,
                  static_cast<std::uint32_t>(pass)};
        flaw.operands = {static_cast<double>(difference.mostLevels)};
        placeFlaw(flaw, difference, experiment);
        return flaw;
    } catch (const Experiment::TooHeavy&) {
        return std::nullopt;
    }
}

} // namespace vpfx::execute
