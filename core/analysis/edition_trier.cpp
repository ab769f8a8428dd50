#include "core/analysis/edition_trier.hpp"

#include "core/analysis/gate.hpp"
#include "core/edit/pack_editor.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/system/parallel.hpp"
#include "core/text/strings.hpp"
#include "core/tuning/other_values.hpp"

#include <chrono>

namespace vpfx {

namespace {

bool isPastLimit(const Facts& facts) {
    return facts.pack.limit || facts.shaders.sizeLimit || facts.shaders.compileLimit ||
           (facts.deepResult && facts.deepResult->ending != DeepResult::Finished);
}

class EditionTrier {
public:
    EditionTrier(Workspace& workspace, const Analysis& pack, const Cancel& cancel)
        : workspace_(workspace), first_(pack.facts), cancel_(cancel) {}

    Editions run() && {
        list();
        std::vector<Editions::Stop> stops(result_.tried.size());
        // One edition is read and judged while another is with the workers.
        onAllProcessors(std::min<std::size_t>(stops.size(), 3), [&](const auto& take) {
            for (std::size_t at = take(); at < stops.size(); at = take())
                stops[at] = tryUnlessStopped(result_.tried[at]);
        });
        for (std::size_t at = stops.size(); at-- > 0;) {
            if (stops[at] == Editions::Stop::None)
                continue;
            result_.stop = stops[at];
            result_.untried.insert(result_.untried.begin(), result_.tried[at].choices.front());
        }
        return std::move(result_);
    }

private:
    using Clock = std::chrono::steady_clock;

    void list() {
        if (!first_.pack.archive.isZip()) // a zip is one edition already
            for (const Variant& variant : variantsOf(first_))
                result_.tried.push_back({variant.name, variant.choices});
        for (const Choice& choice : otherValuesToTry(first_.tuning, first_.shaders)) {
            if (otherValues_ < first_.config.limits.otherValues) {
                ++otherValues_;
                result_.tried.push_back({"", {choice}});
            } else {
                result_.untried.push_back(choice);
                result_.stop = Editions::Stop::Count;
            }
        }
    }

    /// A variant is always tried, though once `deep-seconds` is spent, only by its text.
    Editions::Stop tryUnlessStopped(Edition& edition) {
        if (edition.variant.empty() && metLimit_)
            return Editions::Stop::Pack;
        if (edition.variant.empty() && Clock::now() - start_ > std::chrono::seconds(first_.config.limits.deepSeconds))
            return Editions::Stop::Time;
        tryOne(edition);
        const std::lock_guard lock(mutex_);
        if (isDeep())
            workspace_.onProgress(static_cast<double>(++done_) / static_cast<double>(result_.tried.size() + 1));
        return Editions::Stop::None;
    }

    void tryOne(Edition& edition) {
        Config config = first_.config;
        if (edition.variant.empty())
            config.choices.push_back(edition.choices.front());
        else
            config.variant = *findIf(config.variants, [&](const Variant& one) { return one.name == edition.variant; });
        SettingsChange change{first_.shaders, {}};
        for (const Choice& choice : edition.choices)
            change.changedSettings.push_back(choice.name);
        std::unique_ptr<PackText> text = workspace_.retune(first_, config, change, cancel_);
        if (!text->shaders.anyIsChanged() && !text->hasOtherValues &&
            (!config.variant || config.variant->scales.empty()))
            return;
        const Analysis plain(workspace_.rules, Facts(std::move(text), cancel_), cancel_);
        Facts facts = plain.facts;
        if (const std::optional<LinkedPack> linked = isDeep() ? plain.runnable() : std::nullopt) {
            facts.deepResult = std::make_shared<const DeepResult>(explore(*linked, edition));
            edition.pictures = facts.deepResult->pictures;
        }
        edition.results = judge(workspace_.rules, facts, cancel_, &plain.results);
        edition.notRun = whatWasNotRun(facts);
        if (isPastLimit(facts))
            metLimit_ = true;
    }

    [[nodiscard]] bool isDeep() const { return first_.config.deep || first_.deepResult; }

    DeepResult explore(const LinkedPack& linked, const Edition& edition) {
        if (!edition.variant.empty())
            return workspace_.explore(linked, first_.config.limits, {first_.config.scenes, DeepRequest::Variant},
                                      secondsSpent_, cancel_);
        DeepRequest wanted{first_.config.scenes, DeepRequest::OtherValue, scenesForOtherValues()};
        for (const Link& link : linked.passes)
            if (link.vertex->isChanged || link.fragment->isChanged)
                wanted.changedPasses.push_back(link.pass->index);
        wanted.isKnownToRemember = first_.deepResult && anyOf(first_.deepResult->flaws, [](const Flaw& flaw) {
                                       return flaw.kind == Flaw::NeverForgets;
                                   });
        DeepResult found = workspace_.explore(linked, first_.config.limits, wanted, secondsSpent_, cancel_);
        // What was not asked again stands as it was.
        if (first_.deepResult)
            for (const Site& site : first_.deepResult->unseenHashes)
                if (!shaderAt(linked.passes, site.shader).isChanged)
                    found.unseenHashes.push_back(site);
        return found;
    }

    /// As many as a budget pays for, so that a light pack loses none.
    [[nodiscard]] std::size_t scenesForOtherValues() const {
        constexpr double budget = 300'000; // steps for each pixel of the screen, in all values and scenes together
        constexpr std::size_t fewest = 3;
        constexpr double framesOfAScene = 60; // about, if they build on one another
        if (!first_.deepResult)
            return fewest;
        double steps = 1;
        for (const Cost& cost : first_.deepResult->costs)
            steps += cost.steps;
        if (anyOf(first_.pack.graph.targets(), std::mem_fn(&Target::keepsPixels)))
            steps *= framesOfAScene;
        return std::max(fewest, static_cast<std::size_t>(budget / (steps * static_cast<double>(otherValues_))));
    }

    Workspace& workspace_;
    const Facts& first_;
    const Cancel& cancel_;
    const Clock::time_point start_ = Clock::now();
    /// Of `deep-seconds`, which the pack and all its editions share.
    double secondsSpent_ = first_.deepResult ? first_.deepResult->seconds : 0;
    Editions result_;
    std::size_t otherValues_ = 0;
    std::atomic<bool> metLimit_ = isPastLimit(first_);
    std::mutex mutex_; ///< For the progress.
    std::size_t done_ = 0;
};

} // namespace

std::vector<Variant> variantsOf(const Facts& facts) {
    if (facts.config.reading) // the first reading has looked at them
        return facts.config.variants;
    const auto isOfOtherEffect = [&](const Choice& choice) {
        return anyOf(facts.others, [&](const auto& other) { return other->facts.tuning.find(choice.name); });
    };
    const auto isKnown = [&](const Choice& choice) {
        return facts.tuning.find(choice.name) || isOfOtherEffect(choice) ||
               !facts.tuning.nearestTo(choice.name).empty();
    };
    const auto isOfTarget = [&](const TargetScale& one) { return facts.graph.target(one.target) != nullptr; };
    std::vector<Variant> own = facts.pack.archive.opened() ? facts.config.variants : std::vector<Variant>();
    if (!facts.config.packPath.empty())
        std::erase_if(own, [&](const Variant& variant) {
            return !anyOf(variant.choices, isKnown) && !anyOf(variant.scales, isOfTarget);
        });
    for (const Variant& variant : own) {
        for (const Choice& choice : variant.choices)
            if (!isOfOtherEffect(choice))
                facts.tuning.check(choice, facts.pack.archive);
        checkScales(facts.pack, variant);
        facts.pack.format().editor().checkVariant(facts.pack, variant);
    }
    return own;
}

Editions tryEditions(Workspace& workspace, const Analysis& pack, const Cancel& cancel) {
    try {
        Editions editions = EditionTrier(workspace, pack, cancel).run();
        workspace.onProgress(1);
        return editions;
    } catch (...) {
        workspace.onProgress(1);
        throw;
    }
}

} // namespace vpfx
