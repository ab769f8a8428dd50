#include "core/execute/exact_renderer.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

// Neither changes a result. They keep the stack and the memory from growing with the number of passes.
constexpr std::size_t mostPassesWaiting = 24;
constexpr std::size_t mostIdleRegisters = 32768;

} // namespace

ExactRenderer::ExactRenderer(const Compiled& compiled, const Shot& shot, const Image* screenshot, const Probe* probe)
    : faultLog(compiled), compiled_(compiled), probe_(probe), scene_(*compiled.plan, shot, screenshot),
      inputs_(scene_.lazy()) {
    for (std::size_t pass = 0; pass < compiled.plan->passes.size(); ++pass) {
        const PlannedImage& image = compiled.plan->images[compiled.plan->passes[pass].output];
        const auto fillTile = [this, pass](Surface& target, std::uint32_t left, std::uint32_t bottom) {
            fill({pass, left, bottom}, target);
        };
        outputs_.push_back(asPlanned(Surface::lazy(image.sizeOn(shot.size), fillTile), image));
    }
}

Surface& ExactRenderer::before(std::size_t pass, std::size_t image) {
    const std::optional<std::size_t> writer = compiled_.lastWriter(image, pass);
    return writer ? outputs_[*writer] : inputs_[image];
}

std::unique_ptr<PassRunner> ExactRenderer::newRunner(std::size_t pass, const Program* fragment) {
    const auto imageAt = [&](std::size_t image) -> Surface& { return before(pass, image); };
    return std::make_unique<PassRunner>(compiled_, pass, scene_.uniforms, imageAt,
                                        PassRunner::Extras{fragment, probe_});
}

void ExactRenderer::keepRunner(std::size_t pass, std::unique_ptr<PassRunner> runner) {
    std::size_t registers = 0;
    for (const auto& [other, idle] : runners_)
        registers += idle->vertex.program.registers + idle->fragment.program.registers;
    if (registers > mostIdleRegisters)
        runners_.clear();
    runners_[pass] = std::move(runner);
}

void ExactRenderer::keepUnwritten(std::size_t pass, const Tile& tile, Mask unwritten, Surface& target) {
    eachLane(unwritten, [&](std::size_t lane) {
        Surface& earlier = before(pass, compiled_.plan->passes[pass].output);
        const std::uint32_t from = earlier.indexOf(tile.x[lane], tile.y[lane]);
        const std::uint32_t to = target.indexOf(tile.x[lane], tile.y[lane]);
        target.texels[to] = earlier.texels[from];
        target.tags[to] = earlier.tagsAt(from);
    });
}

void ExactRenderer::fill(const Needed& needed, Surface& target) {
    const std::size_t pass = needed.pass;
    const Tile tile = Tile::at(needed.left, needed.bottom);
    if (compiled_.obstacleTo(pass)) {
        target.keepTags();
        return storeTile(tile, standInFor(tile, target.size), target);
    }
    if (passesWaiting_ == mostPassesWaiting)
        throw Needed(needed);
    ++passesWaiting_;
    auto idle = runners_.extract(pass);
    std::unique_ptr<PassRunner> runner = idle ? std::move(idle.mapped()) : newRunner(pass);
    const Shaded& shaded = runner->shade(tile);
    steps_ += std::exchange(runner->fragment.steps, 0);
    if (steps_ / 1'000'000 > compiled_.plan->limits.deepMegasteps)
        throw OverBudget{};
    if (shaded.tagged || shaded.written != shaded.inside)
        target.keepTags();
    keepUnwritten(pass, tile, shaded.inside & ~shaded.written, target);
    --passesWaiting_;

    storeTile(tile, shaded, target);
    faultLog.add(pass, *runner, tile, shaded, [](std::size_t) { return 0; });
    keepRunner(pass, std::move(runner));
}

void ExactRenderer::repeatUntilDone(const std::function<void()>& work) {
    std::vector<Needed> first; // each is needed by the one before it
    while (true) {
        try {
            passesWaiting_ = 0;
            for (; !first.empty(); first.pop_back())
                outputs_[first.back().pass].indexOf(first.back().left, first.back().bottom);
            return work();
        } catch (const Needed& needed) {
            first.push_back(needed);
        }
    }
}

void ExactRenderer::withRunner(std::size_t pass, const Program& fragment,
                               const std::function<void(PassRunner&)>& work) {
    repeatUntilDone([&] { work(*newRunner(pass, &fragment)); });
}

Surface::Tags ExactRenderer::tagsAt(std::size_t pass, std::uint32_t x, std::uint32_t y) {
    std::uint32_t index = 0;
    repeatUntilDone([&] { index = outputs_[pass].indexOf(x, y); });
    return outputs_[pass].tagsAt(index);
}

} // namespace vpfx::execute
