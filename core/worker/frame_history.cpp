#include "core/worker/frame_history.hpp"

#include "core/system/wire.hpp"
#include "core/text/strings.hpp"

namespace vpfx {

namespace {

/// A picture, the smaller one of the preview's strip of passes, and a clip that is being made.
constexpr std::size_t mostFramesRemembered = 3;

/// Only a warm-up with marks leaves tags.
std::string keyOfShot(const Shot& shot, const DrawRequest& drawRequest) {
    return encode(shot, drawRequest.marks, drawRequest.marked);
}

std::string keyOfRun(const Playback& playback) {
    return encode(playback.run);
}

KeptImages warmedUp(const RenderPlan& plan, const Shot& shot, const FrameHistory::DrawEarlier& drawEarlier) {
    KeptImages images(plan, shot.size, shot.start);
    for (std::size_t back = plan.readsEarlierFrames() ? shot.earlierFrames() : 0; back > 0; --back) {
        drawEarlier(shot.before(back), images);
        images.beginNextFrame();
    }
    return images;
}

} // namespace

KeptImages& FrameHistory::imagesFor(const PlanPointer& plan, const DrawRequest& drawRequest,
                                    const DrawEarlier& drawEarlier) {
    return drawRequest.playback ? forPlayback(plan, drawRequest, drawEarlier) : forShot(plan, drawRequest, drawEarlier);
}

std::optional<KeptImages> FrameHistory::playedIn(const Playback& playback, const RenderPlan& plan, Size screen) const {
    const DrawnFrame* last =
        findIf(frames_, [&](const DrawnFrame& one) { return one.key == keyOfRun(playback) && one.images.suits(plan); });
    return last ? std::optional(last->images.fittedTo(plan, screen)) : std::nullopt;
}

FrameHistory::DrawnFrame* FrameHistory::recall(const std::function<bool(const DrawnFrame&)>& isWanted) {
    const auto found = std::ranges::find_if(frames_, isWanted);
    if (found == frames_.end())
        return nullptr;
    frames_.splice(frames_.begin(), frames_, found);
    return &frames_.front();
}

KeptImages& FrameHistory::remember(DrawnFrame frame) {
    frames_.push_front(std::move(frame));
    if (frames_.size() > mostFramesRemembered)
        frames_.pop_back();
    return frames_.front().images;
}

KeptImages& FrameHistory::forShot(const PlanPointer& plan, const DrawRequest& drawRequest,
                                  const DrawEarlier& drawEarlier) {
    const Shot& shot = drawRequest.shot;
    const auto recallShot = [&](const Shot& wanted) {
        const std::string key = keyOfShot(wanted, drawRequest);
        return recall([&](const DrawnFrame& one) { return one.plan == plan && one.key == key; });
    };
    if (DrawnFrame* same = recallShot(shot))
        return same->images;
    if (DrawnFrame* last = recallShot(shot.before(1))) {
        last->key = keyOfShot(shot, drawRequest);
        last->images.beginNextFrame();
        return last->images;
    }
    return remember({plan, shot.size, keyOfShot(shot, drawRequest), 0, warmedUp(*plan, shot, drawEarlier)});
}

KeptImages& FrameHistory::forPlayback(const PlanPointer& plan, const DrawRequest& drawRequest,
                                      const DrawEarlier& drawEarlier) {
    const Playback playback = drawRequest.playback.value_or(Playback());
    const Size screen = drawRequest.shot.size;
    const std::string key = keyOfRun(playback);
    DrawnFrame* last = recall([&](const DrawnFrame& one) { return one.key == key && one.images.suits(*plan); });
    if (!last) {
        const auto suits = [&](const DrawnFrame& one) { return playback.followsLast && one.images.suits(*plan); };
        const DrawnFrame* other = recall([&](const DrawnFrame& one) { return suits(one) && one.screen == screen; });
        other = other ? other : recall(suits);
        KeptImages images =
            other ? other->images.fittedTo(*plan, screen) : warmedUp(*plan, drawRequest.shot, drawEarlier);
        images.beginNextFrame();
        return remember({plan, screen, key, playback.frame, std::move(images)});
    }
    // Each draft is a frame, so that the picture follows a drag.
    const bool isNext = playback.frame != last->played || drawRequest.allowsDraft;
    if (!isNext && last->screen != screen)
        return resized_.emplace(last->images.fittedTo(*plan, screen));
    if (last->plan != plan || last->screen != screen)
        *last = {plan, screen, key, 0, last->images.fittedTo(*plan, screen)};
    last->played = playback.frame;
    if (isNext)
        last->images.beginNextFrame();
    return last->images;
}

} // namespace vpfx
