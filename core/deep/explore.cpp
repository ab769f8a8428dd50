#include "core/deep/explore.hpp"

#include "core/deep/banding.hpp"
#include "core/deep/fading.hpp"
#include "core/deep/find_flaws.hpp"
#include "core/deep/hidden_faults.hpp"
#include "core/deep/later_frames.hpp"
#include "core/deep/question.hpp"
#include "core/deep/sample_choice.hpp"
#include "core/deep/step_flaws.hpp"
#include "core/deep/survey.hpp"
#include "core/deep/suspect.hpp"
#include "core/scene/layers.hpp"
#include "core/system/parallel.hpp"
#include "core/text/strings.hpp"

#include <cmath>
#include <mutex>
#include <utility>

namespace vpfx::execute {

namespace {

constexpr std::size_t mostWindowsForASuspect = 6;
constexpr std::size_t mostScreensForASuspect = 2;
constexpr std::size_t mostScenesToConfirmRemembering = 2;
/// Of fewer faults than this in one pass, each is as good as sure to show in some pixel of a tile.
constexpr std::size_t faultsThatHideOthers = 12;

/// Turns counts of work into whole percents, and tells of each once.
class Meter {
public:
    explicit Meter(const std::function<void(double)>& progress) : progress_(progress) {}

    /// The next so many units take it to this percent.
    void expect(std::size_t units, double percent) {
        from_ = std::exchange(to_, percent);
        units_ = units;
        done_ = 0;
    }
    void advance(std::size_t units = 1) {
        const std::lock_guard lock(mutex_);
        done_ += units;
        const double percent =
            std::floor(from_ + (to_ - from_) * static_cast<double>(done_) / static_cast<double>(units_));
        if (std::exchange(told_, percent) != percent)
            progress_(percent / 100);
    }

private:
    const std::function<void(double)>& progress_;
    std::mutex mutex_;
    double from_ = 0;
    double to_ = 0;
    double told_ = -1;
    std::size_t units_ = 1;
    std::size_t done_ = 0;
};

class Explorer {
public:
    Explorer(const Compiled& compiled, const DeepRequest& wanted, const SurveyCacheKeys* recall,
             const std::function<void(double)>& progress)
        : compiled_(compiled), wanted_(wanted), recall_(recall), shots_(shotsFor(wanted, compiled)), meter_(progress),
          confirmer_(compiled), surveys_(shots_.size()), laterFrames_(shots_.size()), bandedShares_(shots_.size()),
          remembering_(shots_.size()) {}

    DeepResult run() && {
        runScenes();
        result_.unsupported = compiled_.obstacles();
        std::map<std::uint32_t, std::vector<Suspect>> suspects;
        for (std::size_t scene = 0; scene < shots_.size(); ++scene)
            for (const Suspect& suspect : takeScene(scene))
                suspects[suspect.key].push_back(suspect);
        if (lacksPicture_ || !result_.unsupported.empty())
            result_.pictures.clear();
        meter_.expect(suspects.size() + 1, 99);
        for (auto& [key, inScenes] : suspects) {
            judge(inScenes);
            meter_.advance();
        }
        withinBudget([&] { findHiddenFaults(); });
        withinBudget([&] { judgeBanding(); });
        withinBudget([&] { judgeRemembering(); });
        if (overBudget_ || confirmer_.overBudget)
            result_.ending = DeepResult::OutOfSteps;
        return std::move(result_);
    }

private:
    /// The scenes after the first fifteen add only a size, a view or one value.
    static bool isScreen(std::size_t scene) { return scene >= windowScenes; }

    [[nodiscard]] Sample sparseSampleOf(std::size_t scene) const {
        return {Sample::Sparse, static_cast<std::uint32_t>(scene), thins_};
    }

    [[nodiscard]] Sample surveyedSampleOf(std::size_t scene) const {
        if (isScreen(scene))
            return sparseSampleOf(scene);
        return {.seed = static_cast<std::uint32_t>(scene),
                .isScattered = thins_ && !needsNeighbours(compiled_, shots_[scene])};
    }

    /// For the many frames of a pack that reads earlier ones.
    [[nodiscard]] Sample smallSampleOf(std::size_t scene) const {
        return {Sample::Small, static_cast<std::uint32_t>(scene), false, !needsNeighbours(compiled_, shots_[scene])};
    }

    void withinBudget(const std::function<void()>& work) {
        try {
            work();
        } catch (const OverBudget&) {
            overBudget_ = true;
        }
    }

    /// All that needs no other result. The longest jobs come first.
    void runScenes() {
        const std::size_t passes = compiled_.plan->passes.size();
        std::vector<std::function<void()>> jobs;
        const auto isAsked = [&](std::size_t pass) {
            return wanted_.role != DeepRequest::OtherValue || has(wanted_.changedPasses, pass);
        };
        jobs.emplace_back([&] {
            FoundFlaws inquiry = findFlaws(compiled_, shots_, thins_, isAsked);
            result_.flaws = std::move(inquiry.flaws);
            result_.unseenHashes = std::move(inquiry.unseenHashes);
        });
        for (std::size_t scene = 0; scene < shots_.size(); ++scene)
            jobs.emplace_back([this, scene] {
                surveys_[scene] = std::make_unique<Survey>(
                    compiled_, shots_[scene], surveyedSampleOf(scene), [&] { meter_.advance(); }, recall_);
            });
        for (std::size_t scene = 0; scene < shots_.size(); ++scene)
            if (wanted_.role != DeepRequest::OtherValue && !isUnusualScene(shots_[scene].name))
                jobs.emplace(jobs.begin() + 1, [this, scene, passes] {
                    bandedShares_[scene] = shareBanded(compiled_, shots_[scene], sparseSampleOf(scene));
                    meter_.advance(passes);
                });
        meter_.expect((jobs.size() - 1) * passes, 90);
        std::vector<Flaw> stepFlaws;
        jobs.emplace(jobs.begin() + 1, [&] { stepFlaws = findStepFlaws(compiled_, shots_, isAsked); });
        if (compiled_.plan->readsEarlierFrames())
            addJobsForLaterFrames(jobs);
        inParallel(jobs.size(), [&](std::size_t job) { withinBudget(jobs[job]); });
        std::ranges::move(stepFlaws, std::back_inserter(result_.flaws));
    }

    void addJobsForLaterFrames(std::vector<std::function<void()>>& jobs) {
        for (std::size_t scene = 0; scene < shots_.size(); ++scene) {
            const bool isEveryday = !isUnusualScene(shots_[scene].name);
            jobs.emplace(isEveryday ? jobs.begin() : jobs.end(), [this, scene, isEveryday] {
                laterFrames_[scene].emplace(compiled_, shots_[scene], smallSampleOf(scene),
                                            isEveryday ? everydayFramesSearched : otherFramesSearched);
                if (isEveryday && !wanted_.isKnownToRemember)
                    remembering_[scene] = suspectNeverForgetting(compiled_, shots_[scene], smallSampleOf(scene));
            });
        }
        if (wanted_.role != DeepRequest::OtherValue)
            jobs.emplace_back([this] { fixedFades_ = findFixedFades(compiled_); });
    }

    /// Takes what its surveys measured, and gives their suspects.
    std::vector<Suspect> takeScene(std::size_t scene) {
        std::vector<Suspect> suspects;
        take(*surveys_[scene]);
        for (const auto& [key, record] : surveys_[scene]->faultLog.records)
            if (const Suspect suspect{key, scene, &shots_[scene], &record};
                !record.made.empty() && suspect.isLargeEnough())
                suspects.push_back(suspect);
        if (const std::optional<LaterFrames>& later = laterFrames_[scene]) {
            for (const LaterFrames::SurveyedFrame& frame : later->surveyed)
                take(frame.survey);
            std::ranges::copy(later->suspects(scene), std::back_inserter(suspects));
        }
        return suspects;
    }

    void take(const Survey& survey) {
        result_.costs.resize(std::max(result_.costs.size(), survey.costs.size()));
        for (std::size_t pass = 0; pass < survey.costs.size(); ++pass)
            keepHigher(result_.costs[pass], survey.costs[pass]);
        for (const Site& site : survey.edgesNotFalling)
            if (!has(result_.edgesNotFalling, site))
                result_.edgesNotFalling.push_back(site);
        if (survey.picture)
            result_.pictures.push_back(*survey.picture);
        else
            lacksPicture_ = true;
        result_.passesRun += survey.passesRun;
        if (survey.overBudget)
            overBudget_ = true;
    }

    /// An earlier scene is a more usual one, and so stands unless a later is clearly worse.
    static void keepHigher(Cost& highest, const Cost& cost) {
        if (cost.isGuess)
            return;
        const bool isHeavier = !highest.atLeast && (cost.atLeast || cost.weight() > highest.weight() * 1.05);
        const bool isStuck = highest.isStuck || cost.isStuck;
        if (highest.scene.empty() || isHeavier || (cost.isSpent && !highest.isSpent))
            highest = cost;
        highest.isStuck = isStuck;
    }

    /// The scenes in which the fault is largest are tried first, and their early frames before later ones. The screens
    /// come last, since it takes longest there.
    void judge(std::vector<Suspect>& suspects) {
        const auto roughSize = [](const Suspect& one) { return std::round(std::log2(one.share())); };
        std::ranges::stable_sort(suspects, {}, [](const Suspect& one) { return one.shot->frame; });
        std::ranges::stable_sort(suspects, std::greater<>(), roughSize);
        std::vector<Suspect> tried;
        for (const bool screens : {false, true}) {
            const std::size_t most = tried.size() + (screens ? mostScreensForASuspect : mostWindowsForASuspect);
            for (const Suspect& suspect : suspects)
                if (isScreen(suspect.scene) == screens && tried.size() < most)
                    tried.push_back(suspect);
        }
        if (tried.front().fault() == Fault::Precision)
            withinBudget([&] { judgeLostDigits(tried); });
        else if (std::optional<SeenFault> seenFault = confirmer_.confirm(tried))
            result_.seenFaults.push_back(std::move(*seenFault));
    }

    /// These come of the uniforms, so a sample cannot invent them. But they are defined, and may not show.
    void judgeLostDigits(const std::vector<Suspect>& suspects) {
        for (const Suspect& suspect : suspects) {
            Experiment& experiment =
                experiments_.try_emplace(suspect.scene, compiled_, shots_[suspect.scene], sparseSampleOf(suspect.scene))
                    .first->second;
            for (const auto& [pass, spots] : suspect.record->made) {
                const SeenFault seen = confirmer_.asSurveyed(suspect, pass);
                Flaw flaw{Flaw::LostDigits, seen.site, seen.scene,    seen.pass,
                          seen.x,           seen.y,    seen.operands, seen.share};
                flaw.frame = seen.frame;
                try {
                    if (askAboutLostDigits(tag::siteOf(suspect.key), experiment, flaw) == Answer::Flawed)
                        return result_.flaws.push_back(std::move(flaw));
                } catch (const Experiment::TooHeavy&) { // which U110 reports
                    break;
                }
            }
        }
    }

    /// In each pass with many faults, under the one that covers the most.
    void findHiddenFaults() {
        std::set<Site> known;
        std::map<std::uint32_t, std::vector<SeenFault>> byPass;
        for (const SeenFault& seenFault : result_.seenFaults) {
            known.insert(seenFault.site);
            byPass[seenFault.pass].push_back(seenFault);
        }
        for (const auto& [pass, seenFaults] : byPass) {
            if (seenFaults.size() < faultsThatHideOthers)
                continue;
            const SeenFault& widest = *std::ranges::max_element(seenFaults, {}, &SeenFault::share);
            const Shot& shot = *findIf(shots_, [&](const Shot& one) { return one.name == widest.scene; });
            std::ranges::move(faultsHiddenAt(widest, compiled_, widest.frame ? shot.at(*widest.frame) : shot, known),
                              std::back_inserter(result_.seenFaults));
        }
    }

    void judgeBanding() {
        const auto worst = std::ranges::max_element(bandedShares_);
        if (*worst <= mostShareBanded)
            return;
        const auto scene = static_cast<std::size_t>(worst - bandedShares_.begin());
        if (std::optional<Flaw> flaw = blameBanding(compiled_, shots_[scene], sparseSampleOf(scene)))
            result_.flaws.push_back(std::move(*flaw));
    }

    /// In the scenes that show it most. What never fades does not also fade by the frame.
    void judgeRemembering() {
        for (std::size_t tries = 0; tries < mostScenesToConfirmRemembering; ++tries) {
            const auto worst =
                std::ranges::max_element(remembering_, {}, [](const auto& one) { return one ? one->share : 0; });
            std::optional<Flaw> flaw = std::exchange(*worst, std::nullopt);
            const Shot& shot = shots_[static_cast<std::size_t>(worst - remembering_.begin())];
            if (flaw && confirmNeverForgetting(
                            compiled_, shot,
                            wanted_.role == DeepRequest::OtherValue ? narrowestToConfirm : widestToConfirm, *flaw)) {
                std::erase_if(fixedFades_, [&](const Flaw& fade) { return fade.keptBy == flaw->keptBy; });
                result_.flaws.push_back(std::move(*flaw));
                break;
            }
        }
        std::ranges::move(fixedFades_, std::back_inserter(result_.flaws));
    }

    const Compiled& compiled_;
    const DeepRequest& wanted_;
    const SurveyCacheKeys* recall_;
    const std::vector<Shot> shots_;
    const bool thins_ = hasHeavySmallTargets(compiled_);
    Meter meter_;
    Confirmer confirmer_;
    std::vector<std::unique_ptr<Survey>> surveys_; ///< By scene, as are the next four.
    std::vector<std::optional<LaterFrames>> laterFrames_;
    std::vector<double> bandedShares_;
    std::vector<std::optional<Flaw>> remembering_;
    std::map<std::size_t, Experiment> experiments_;
    std::vector<Flaw> fixedFades_;
    bool lacksPicture_ = false;
    std::atomic<bool> overBudget_ = false;
    DeepResult result_;
};

} // namespace

DeepResult explore(const Compiled& compiled, const DeepRequest& wanted, SurveyCache& memory,
                   const std::function<void(double)>& progress) {
    if (wanted.role == DeepRequest::Alone)
        return Explorer(compiled, wanted, nullptr, progress).run();
    const bool isFirst = wanted.role == DeepRequest::First;
    if (isFirst)
        memory.clear();
    const SurveyCacheKeys recall(memory, *compiled.plan,
                                 isFirst ? SurveyCacheKeys::Access::Write : SurveyCacheKeys::Access::Read);
    return Explorer(compiled, wanted, &recall, progress).run();
}

} // namespace vpfx::execute
