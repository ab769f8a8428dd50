#include "core/deep/later_frames.hpp"

#include "core/deep/sampled_frames.hpp"

#include <bit>

namespace vpfx::execute {

namespace {

/// Gives whether the last frame has left a fault that is not yet known, and adds those.
bool leftNewFault(const SampledFrames& frames, const RenderPlan& plan, std::set<std::uint32_t>& known) {
    const std::size_t before = known.size();
    for (std::size_t image = 0; image < plan.images.size(); ++image)
        if (plan.images[image].framesBack > 0)
            for (const Surface::Tags& tags : frames.leftIn(image).tags)
                for (const std::uint32_t mark : tags)
                    if (mark != 0)
                        known.insert(tag::keyOf(mark));
    return known.size() > before;
}

/// Surveys each of the first frames and then ever fewer, and those round one that leaves a new fault behind.
void surveyFrom(const Shot& first, const Compiled& compiled, std::vector<Surface> sceneImages, std::uint32_t count,
                std::deque<LaterFrames::SurveyedFrame>& surveyed) {
    const RenderPlan& plan = *compiled.plan;
    SampledFrames frames(compiled, first, std::move(sceneImages));
    std::set<std::uint32_t> faultsLeft;
    std::size_t surveyAllUpTo = otherFramesSearched;
    for (std::uint32_t number = 1; number <= count; ++number) {
        std::vector<Surface> images = frames.images();
        const bool isLast = !frames.advance() || frames.hasSettled() || number == count;
        if (leftNewFault(frames, plan, faultsLeft))
            surveyAllUpTo = std::max(surveyAllUpTo, number + plan.framesBack());
        if (isLast || number <= surveyAllUpTo || std::has_single_bit(number)) {
            const Shot shot = first.at({number, first.start});
            surveyed.push_back({shot, Survey(compiled, shot, sceneValuesOf(shot, plan), std::move(images))});
        }
        if (isLast)
            return;
    }
}

} // namespace

LaterFrames::LaterFrames(const Compiled& compiled, const Shot& shot, Sample sample, std::uint32_t frames) {
    LazyScene scene(*compiled.plan, shot.at({}));
    const std::vector<Surface> sceneImages = scene.sampled(sample);
    for (const Start start : {Start::Black, Start::White})
        surveyFrom(shot.at({1, start}), compiled, sceneImages, frames, surveyed);
}

std::vector<Suspect> LaterFrames::suspects(std::size_t scene) const {
    constexpr double muchMore = 4;
    struct History {
        const SurveyedFrame* lastMaker = nullptr;
        std::vector<Suspect> suspects{};
    };
    std::map<std::pair<Start, std::uint32_t>, History> faults;
    for (const SurveyedFrame& frame : surveyed) {
        for (const auto& [key, record] : frame.survey.faultLog.records) {
            // The main survey sees lost digits, and what a start from white makes too bright is soon over.
            const Fault fault = tag::faultOf(key);
            if (fault == Fault::Precision || (fault == Fault::Overflow && frame.shot.start == Start::White))
                continue;
            History& history = faults[{frame.shot.start, key}];
            history.lastMaker = record.made.empty() ? history.lastMaker : &frame;
            if (!history.lastMaker || history.suspects.size() == 2)
                continue;
            const Suspect suspect{key,
                                  scene,
                                  &frame.shot,
                                  &record,
                                  &history.lastMaker->survey.faultLog.records.at(key),
                                  static_cast<std::size_t>(frame.shot.frame - history.lastMaker->shot.frame)};
            if (suspect.isLargeEnough() &&
                (history.suspects.empty() || suspect.share() > muchMore * history.suspects.front().share()))
                history.suspects.push_back(suspect);
        }
    }
    std::vector<Suspect> all;
    for (const auto& [fault, history] : faults)
        all.insert(all.end(), history.suspects.begin(), history.suspects.end());
    return all;
}

} // namespace vpfx::execute
