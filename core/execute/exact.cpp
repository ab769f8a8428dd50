#include "core/execute/exact.hpp"

#include <utility>

namespace vpfx::execute {

Exact::Exact(const Compiled& compiled, const Shot& shot, const Image* screenshot)
    : tally(compiled), compiled_(compiled), situation_(*compiled.plan, shot, screenshot), inputs_(situation_.lazy()),
      runners_(compiled.plan->passes.size()) {
    for (const PlannedPass& planned : compiled.plan->passes) {
        const PlannedImage& image = compiled.plan->images[planned.output];
        outputs_.push_back(asPlanned(
            Surface::lazy(image.sizeOn(shot.size),
                          [this, pass = outputs_.size()](Surface& target, std::uint32_t left, std::uint32_t bottom) {
                              fill(pass, target, left, bottom);
                          }),
            image));
    }
}

Surface& Exact::before(std::size_t pass, std::size_t image) {
    while (pass-- > 0)
        if (compiled_.plan->passes[pass].output == image)
            return outputs_[pass];
    return inputs_[image];
}

std::unique_ptr<PassRunner> Exact::runnerFor(std::size_t pass, const Program* fragment) {
    std::vector<Surface*> images(inputs_.size());
    for (const PlannedBinding& binding : compiled_.plan->passes[pass].bindings)
        images[binding.image] = &before(pass, binding.image);
    return std::make_unique<PassRunner>(compiled_, pass, situation_.uniforms, images, fragment);
}

void Exact::fill(std::size_t pass, Surface& target, std::uint32_t left, std::uint32_t bottom) {
    if (!runners_[pass])
        runners_[pass] = runnerFor(pass);
    PassRunner& runner = *runners_[pass];
    const Tile tile = Tile::at(left, bottom);
    const Shaded& shaded = runner.shade(tile);
    if ((steps_ += std::exchange(runner.fragment.steps, 0)) / 1'000'000 > compiled_.plan->limits.deepMegasteps)
        throw OverBudget{};
    tally.add(pass, runner, tile, shaded, [](std::size_t) { return 0; });
    if (shaded.tagged || shaded.written != shaded.inside) {
        target.tainted = true;
        target.keepTags();
    }
    storeTile(tile, shaded, target);
    eachLane(shaded.inside & ~shaded.written, [&](std::size_t lane) {
        Surface& earlier = before(pass, runner.planned.output);
        const std::uint32_t from = earlier.indexOf(tile.x[lane], tile.y[lane]);
        const std::uint32_t to = target.indexOf(tile.x[lane], tile.y[lane]);
        target.texels[to] = earlier.texels[from];
        target.tags[to] = from < earlier.tags.size() ? earlier.tags[from] : Surface::Tags{};
    });
}

Surface::Tags Exact::tagsAt(std::size_t pass, std::uint32_t x, std::uint32_t y) {
    const std::uint32_t index = outputs_[pass].indexOf(x, y);
    return index < outputs_[pass].tags.size() ? outputs_[pass].tags[index] : Surface::Tags{};
}

} // namespace vpfx::execute
