// The parts that carry a target from one frame to the next.
#include "core/render/frame_flow.hpp"
#include "core/scene/layers.hpp"
#include "core/scene/scene.hpp"
#include "core/worker/frame_history.hpp"
#include "tests/support/effects.hpp"

namespace vpfx::test {

namespace {

constexpr std::size_t keptImage = 1;
constexpr Size tinyScreen{4, 2};

std::shared_ptr<const RenderPlan> planThatKeeps(std::size_t framesBack) {
    RenderPlan plan;
    plan.images = {{}, {.kind = ImageKind::Target, .framesBack = framesBack}};
    return std::make_shared<const RenderPlan>(std::move(plan));
}

std::uint32_t firstTexelOf(const KeptImages& images) {
    return images.atStart(keptImage)->texels.at(0);
}

/// Stores one more than the frame was given.
void countFrame(Size screen, KeptImages& images) {
    images.keep(keptImage, {screen, std::vector(screen.area(), firstTexelOf(images) + 1)});
}

PlannedPass passFromTo(std::size_t read, std::size_t written, Coverage coverage = Coverage::Whole) {
    return {.bindings = {{PlannedBinding::Sampler, read}}, .output = written, .coverage = coverage};
}

} // namespace

TEST_CASE("kept images: each frame gets what was left so many frames before") {
    const std::size_t framesBack = GENERATE(1U, 2U);
    KeptImages images(*planThatKeeps(framesBack), tinyScreen, Start::Black);
    CHECK(images.atStart(0) == nullptr);
    for (std::uint32_t frame = 0; frame < 5; ++frame) {
        CHECK(firstTexelOf(images) == frame / framesBack);
        countFrame(tinyScreen, images);
        countFrame(tinyScreen, images); // drawn again
        images.beginNextFrame();
        images.beginNextFrame(); // not drawn
    }
    CHECK(!images.suits(*planThatKeeps(framesBack + 1)));
    CHECK(images.fittedTo(*planThatKeeps(framesBack), {8, 8}).atStart(keptImage)->texels.size() == 64);
    CHECK(firstTexelOf(KeptImages(*planThatKeeps(1), tinyScreen, Start::White)) == 0xFFFFFFFF);
}

TEST_CASE("frame flow: only what a pass can see of an earlier frame is kept") {
    RenderPlan plan;
    const PlannedImage kept{.kind = ImageKind::Target, .framesBack = 1};
    plan.images = {{}, {ImageKind::SceneColor}, kept, kept, {ImageKind::Target}};
    plan.passes = {passFromTo(1, 2, Coverage::Nothing), passFromTo(1, 3), passFromTo(2, 4), passFromTo(4, 2),
                   passFromTo(3, 0)};
    followEarlierFrames(plan);
    CHECK(plan.images[2].framesBack == 1);
    CHECK(plan.images[3].framesBack == 0);
    std::string needs;
    std::string feeds;
    for (const PlannedPass& pass : plan.passes) {
        needs += pass.needsEarlierFrames ? 'y' : '-';
        feeds += pass.feedsLaterFrames ? 'y' : '-';
    }
    CHECK(needs == "y-yy-");
    CHECK(feeds == "--yy-");
}

TEST_CASE("frame history: a warm-up is drawn once, and a run goes on from its last frame") {
    const auto plan = planThatKeeps(1);
    FrameHistory history;
    std::size_t drawnEarlier = 0;
    const auto draw = [&](DrawRequest request) {
        request.shot.warmUp = 10;
        request.shot.size = request.shot.size.area() == 0 ? tinyScreen : request.shot.size;
        KeptImages& images = history.imagesFor(plan, request, [&](const Shot& shot, KeptImages& earlier) {
            ++drawnEarlier;
            countFrame(shot.size, earlier);
        });
        countFrame(request.shot.size, images);
        return firstTexelOf(images);
    };
    CHECK(draw({.shot = {"noon"}}) == 10);
    CHECK(draw({.shot = {"noon"}}) == 10);
    CHECK(draw({.shot = {.name = "noon", .frame = 1}}) == 11);
    CHECK(draw({.shot = {"noon"}, .playback = Playback{1, 0, true}}) == 12);
    CHECK(draw({.shot = {.name = "night", .size = {8, 8}}, .playback = Playback{1, 1}}) == 13);
    CHECK(draw({.shot = {"noon"}, .playback = Playback{1, 1}}) == 13);
    CHECK(drawnEarlier == 10);
    CHECK(draw({.shot = {"noon"}, .playback = Playback{2, 0}}) == 10);
    CHECK(drawnEarlier == 20);
}

TEST_CASE("scenes: a view that is drawn again for a later time is that time's view") {
    const std::string scene = GENERATE("noon", "sunset", "rain", "night", "cave");
    const auto valuesAt = [&](double time) {
        return sceneValuesFor(Overlay({*builtinLayer(scene)}), {{96, 54}, time, 0});
    };
    View view = drawView(valuesAt(100));
    redrawView(valuesAt(107.3), view);
    const View expected = drawView(valuesAt(107.3));
    CHECK(view.colour.pixels == expected.colour.pixels);
    CHECK(view.depth == expected.depth);
}

} // namespace vpfx::test
