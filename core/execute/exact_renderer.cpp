#include "core/execute/exact_renderer.hpp"

#include <utility>

namespace vpfx::execute {

namespace {

// Neither changes a result. They keep the stack and the memory from growing with the number of passes.
constexpr std::size_t mostPassesWaiting = 24;
constexpr std::size_t mostIdleRegisters = 32768;

constexpr std::uint64_t stepsThatCountAsATile = 100 * lanes;

std::size_t registersOf(const PassRunner& runner) {
    return runner.vertex.program.registers + runner.fragment.program.registers;
}

} // namespace

ExactRenderer::ExactRenderer(const Compiled& compiled, Shot shot, Options options)
    : compiled_(compiled), shot_(std::move(shot)), options_(options) {}

ExactRenderer::ExactFrame& ExactRenderer::frameAt(std::size_t framesAgo) {
    if (const auto known = frames_.find(framesAgo); known != frames_.end())
        return known->second;
    ExactFrame& frame =
        frames_.try_emplace(framesAgo, compiled_, shot_.before(framesAgo), options_.screenshot).first->second;
    for (std::size_t image = 0; options_.kept && image < frame.inputs.size(); ++image)
        if (const KeptPixels* earlier = options_.kept->atStart(image))
            frame.inputs[image] = asPlanned(surfaceOf(*earlier), compiled_.plan->images[image]);
    for (std::size_t pass = 0; pass < compiled_.plan->passes.size(); ++pass) {
        const PlannedImage& image = compiled_.outputOf(pass);
        const auto fillTile = [this, step = Step{framesAgo, pass}](Surface& target, std::uint32_t left,
                                                                   std::uint32_t bottom) {
            fill({step, left, bottom}, target);
        };
        frame.outputs.push_back(asPlanned(Surface::lazy(image.sizeOn(shot_.size), fillTile), image));
    }
    return frame;
}

Surface& ExactRenderer::before(Step step, std::size_t image) {
    if (const std::optional<std::size_t> writer = compiled_.lastWriter(image, step.pass))
        return frameAt(step.framesAgo).outputs[*writer];
    const std::size_t framesBack = options_.kept ? 0 : compiled_.plan->images[image].framesBack;
    const std::optional<std::size_t> lastWriter = compiled_.lastWriter(image, compiled_.plan->passes.size());
    if (framesBack > 0 && lastWriter && step.framesAgo + framesBack <= shot_.earlierFrames())
        return frameAt(step.framesAgo + framesBack).outputs[*lastWriter];
    return frameAt(step.framesAgo).inputs[image];
}

std::unique_ptr<PassRunner> ExactRenderer::newRunner(Step step, const Program* fragment) {
    const auto imageAt = [&](std::size_t image) -> Surface& { return before(step, image); };
    return std::make_unique<PassRunner>(compiled_, step.pass, frameAt(step.framesAgo).scene.uniforms, imageAt,
                                        PassRunner::Extras{fragment, options_.probe});
}

void ExactRenderer::keepRunner(Step step, std::unique_ptr<PassRunner> runner) {
    if (idleRegisters_ > mostIdleRegisters) {
        runners_.clear();
        idleRegisters_ = 0;
    }
    idleRegisters_ += registersOf(*runner);
    runners_[step] = std::move(runner);
}

void ExactRenderer::keepUnwritten(Step step, const Tile& tile, Mask unwritten, Surface& target) {
    eachLane(unwritten, [&](std::size_t lane) {
        Surface& earlier = before(step, compiled_.plan->passes[step.pass].output);
        const std::uint32_t from = earlier.indexOf(tile.x[lane], tile.y[lane]);
        const std::uint32_t to = target.indexOf(tile.x[lane], tile.y[lane]);
        target.texels[to] = earlier.texels[from];
        target.tags[to] = earlier.tagsAt(from);
    });
}

void ExactRenderer::fill(const Needed& needed, Surface& target) {
    const Step step = needed.step;
    const Tile tile = Tile::at(needed.left, needed.bottom);
    if (compiled_.obstacleTo(step.pass)) {
        target.keepTags();
        return storeTile(tile, standInFor(tile, target.size), target);
    }
    if (passesWaiting_ == mostPassesWaiting)
        throw Needed(needed);
    if (options_.mostTiles > 0 && ++tiles_ + steps_ / stepsThatCountAsATile > options_.mostTiles)
        throw SpreadsTooFar{};
    ++passesWaiting_;
    auto idle = runners_.extract(step);
    idleRegisters_ -= idle ? registersOf(*idle.mapped()) : 0;
    std::unique_ptr<PassRunner> runner = idle ? std::move(idle.mapped()) : newRunner(step);
    const Shaded& shaded = runner->shade(tile);
    steps_ += std::exchange(runner->fragment.steps, 0);
    if (steps_ / 1'000'000 > compiled_.plan->limits.deepMegasteps)
        throw OverBudget{};
    if (shaded.tagged || shaded.written != shaded.inside)
        target.keepTags();
    keepUnwritten(step, tile, shaded.inside & ~shaded.written, target);
    --passesWaiting_;

    storeTile(tile, shaded, target);
    faultLog(step.framesAgo).add(step.pass, *runner, tile, shaded, [](std::size_t) { return 0; });
    keepRunner(step, std::move(runner));
}

void ExactRenderer::repeatUntilDone(const std::function<void()>& work) {
    std::vector<Needed> first; // each is needed by the one before it
    while (true) {
        try {
            passesWaiting_ = 0;
            for (; !first.empty(); first.pop_back()) {
                const Needed& next = first.back();
                frameAt(next.step.framesAgo).outputs[next.step.pass].indexOf(next.left, next.bottom);
            }
            return work();
        } catch (const Needed& needed) {
            first.push_back(needed);
        }
    }
}

void ExactRenderer::withRunner(std::size_t pass, const Program& fragment,
                               const std::function<void(PassRunner&)>& work) {
    repeatUntilDone([&] { work(*newRunner({0, pass}, &fragment)); });
}

Surface::Tags ExactRenderer::tagsAt(std::size_t pass, std::uint32_t x, std::uint32_t y, std::size_t framesAgo) {
    Surface& output = frameAt(framesAgo).outputs[pass];
    std::uint32_t index = 0;
    repeatUntilDone([&] { index = output.indexOf(x, y); });
    return output.tagsAt(index);
}

std::uint32_t ExactRenderer::texelAt(std::size_t pass, std::uint32_t x, std::uint32_t y) {
    Surface& output = frameAt(0).outputs[pass];
    std::uint32_t index = 0;
    repeatUntilDone([&] { index = output.indexOf(x, y); });
    return output.texels[index];
}

std::optional<ExactRenderer::Step> ExactRenderer::lastMakerOf(std::uint32_t key) const {
    for (const auto& [framesAgo, frame] : frames_) {
        const auto record = frame.faultLog.records.find(key);
        if (record != frame.faultLog.records.end() && !record->second.made.empty())
            return Step{framesAgo, record->second.made.rbegin()->first};
    }
    return std::nullopt;
}

} // namespace vpfx::execute
