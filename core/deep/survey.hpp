#pragma once

#include "core/deep/survey_cache.hpp"
#include "core/execute/fault_log.hpp"
#include "core/execute/lazy_scene.hpp"
#include "core/render/deep_result.hpp"

#include <set>

namespace vpfx::execute {

/// A whole graph, run in one scene on a sample of each target's pixels. Those stand in for the rest, which can invent
/// faults (equal neighbours have no slope), so what it finds are only suspects, with a few pixels for each.
struct Survey {
    /// With a `recall`, a pass that would draw what it drew before, and nothing undefined, is not run again.
    Survey(
        const Compiled& compiled, const Shot& shot, Sample sample, const std::function<void()>& afterPass = [] {},
        const SurveyCacheKeys* recall = nullptr);
    /// Of one frame that begins with these images.
    Survey(const Compiled& compiled, const Shot& shot, const SceneValues& conditions, std::vector<Surface> images);

    FaultLog faultLog;
    std::vector<Cost> costs; ///< Up to the first pass that was stopped. A pass that was not run costs nothing.
    std::set<Site> edgesNotFalling;
    std::optional<SampledPicture> picture; ///< If no pass was stopped.
    bool overBudget = false;
    std::size_t passesRun = 0;

private:
    class Images;

    void run(const Compiled& compiled, const Shot& shot, const SceneValues& conditions, Images& surveyed,
             const std::function<void()>& afterPass);
};

} // namespace vpfx::execute
