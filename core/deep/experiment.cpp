#include "core/deep/experiment.hpp"

#include "core/deep/sampled_frames.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

void storeRemainders(const PassRunner& runner, const Tile& tile, const Shaded& shaded, Surface& target) {
    eachLane(shaded.written, [&](std::size_t lane) {
        std::uint32_t word = 0;
        for (std::uint32_t channel = 0; channel < 4; ++channel) {
            const float value = runner.output(channel, lane);
            const auto level = static_cast<float>(shaded.texels[lane] >> 8 * channel & 255U);
            const float lost = value > 0 && value < 1 ? value * 255 - level : 0;
            word |= std::min(static_cast<std::uint32_t>(lost * 256 + 128.5F), 255U) << 8 * channel;
        }
        target.remainders[target.indexOf(tile.x[lane], tile.y[lane])] = word;
    });
}

} // namespace

Surface& Experiment::before(std::size_t pass, std::size_t image) {
    if (inputs_.empty()) {
        std::vector<Surface> images = scene_.sampled(sample_);
        addEarlierFrames(compiled, shot, images);
        inputs_ = std::move(images);
    }
    const std::optional<std::size_t> writer = compiled.lastWriter(image, pass);
    while (writer && outputs_.size() <= *writer) {
        if (std::exchange(isTooHeavy_, true)) // it stays so if drawing throws
            throw TooHeavy{};
        const std::size_t next = outputs_.size();
        outputs_.push_back(draw(next, [&](std::size_t read) -> Surface& { return before(next, read); }, {}));
        isTooHeavy_ = false;
    }
    return writer ? outputs_[*writer] : inputs_[image];
}

void Experiment::spend(const PassRunner& runner) {
    steps_ += runner.fragment.steps;
    if (steps_ / 1'000'000 > compiled.plan->limits.deepMegasteps)
        throw OverBudget{};
}

Surface Experiment::draw(std::size_t pass, const ImageAt& imageAt, Variation variation) {
    constexpr std::uint32_t nothingLost = 0x80808080;
    Surface target = imageAt(compiled.plan->passes[pass].output);
    target.remainders.assign(variation.keepsRemainders ? target.texels.size() : 0, nothingLost);
    if (compiled.obstacleTo(pass)) {
        standIn(target);
        return target;
    }
    PassRunner runner(compiled, pass, scene_.uniforms, imageAt, {nullptr, variation.probe});
    const Cost cost = shadeSample(runner, target, shot.size, [&](const SampledTile& part, const Shaded& shaded) {
        if (variation.keepsRemainders)
            storeRemainders(runner, part.tile, shaded, target);
    });
    spend(runner);
    if (cost.atLeast)
        throw TooHeavy{};
    return target;
}

PassRunner Experiment::start(std::size_t pass, const Probe& probe, const SceneValues* other) {
    return {compiled,
            pass,
            other ? Uniforms(*other) : scene_.uniforms,
            [&](std::size_t image) -> Surface& { return before(pass, image); },
            {nullptr, &probe}};
}

void Experiment::watch(std::size_t pass, const Probe& probe, const TileVisits& visits, const SceneValues* other) {
    PassRunner runner = start(pass, probe, other);
    for (const SampledTile& part : tilesOf(before(pass, runner.planned.output))) {
        visits.before(part);
        const Shaded& shaded = runner.shade(part.tile);
        if (runner.fragment.spent || runner.vertex.spent)
            throw TooHeavy{};
        if (!visits.after(runner, shaded))
            break;
    }
    spend(runner);
}

const Surface& Experiment::screen() {
    return before(compiled.plan->passes.size(), 0);
}

std::map<std::size_t, Surface> Experiment::imagesChangedBy(const std::function<Variation(std::size_t)>& variationOf) {
    std::map<std::size_t, Surface> changed; // the images that are not as usual just now
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass) {
        const PlannedPass& planned = compiled.plan->passes[pass];
        if (compiled.isKeepingPass(pass) || (pass > compiled.finalPass() && !planned.feedsLaterFrames))
            continue;
        const Variation variation = variationOf(pass);
        const bool readsChange = anyOf(planned.bindings, [&](const PlannedBinding& binding) {
            return binding.kind == PlannedBinding::Sampler && changed.contains(binding.image);
        });
        if (!variation.probe && !variation.keepsRemainders && !readsChange && !changed.contains(planned.output))
            continue;
        const auto imageAt = [&](std::size_t image) -> Surface& {
            const auto found = changed.find(image);
            return found == changed.end() ? before(pass, image) : found->second;
        };
        Surface target = draw(pass, imageAt, variation);
        if (target.remainders.empty() && target.texels == before(pass + 1, planned.output).texels)
            changed.erase(planned.output);
        else
            changed[planned.output] = std::move(target);
    }
    return changed;
}

Difference Experiment::changeBy(std::size_t pass, const Probe& probe) {
    const std::map<std::size_t, Surface> changed = imagesChangedBy([&](std::size_t one) {
        return Variation{one == pass ? &probe : nullptr, false};
    });
    for (const auto& [image, surface] : changed) // the screen is the first
        if (image == 0 || compiled.plan->images[image].framesBack > 0)
            return {before(compiled.plan->passes.size(), image), surface};
    return {};
}

Surface Experiment::screenUnder(const Probe& probe) {
    std::map<std::size_t, Surface> changed = imagesChangedBy([&](std::size_t) { return Variation{&probe, false}; });
    return changed.contains(0) ? changed[0] : screen();
}

Surface Experiment::screenWithoutRounding(const std::function<bool(std::size_t)>& isSpared) {
    std::map<std::size_t, Surface> changed = imagesChangedBy([&](std::size_t pass) {
        return Variation{nullptr, compiled.isReadLater(pass) && isSpared(pass)};
    });
    return changed.contains(0) ? changed[0] : screen();
}

} // namespace vpfx::execute
