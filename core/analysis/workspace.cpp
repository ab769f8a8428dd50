#include "core/analysis/workspace.hpp"
#include "core/analysis/edition_trier.hpp"
#include "core/config/config_file.hpp"
#include "core/engine/render_summary.hpp"
#include "core/system/parallel.hpp"
#include "core/system/wire.hpp"
#include "core/text/escape.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"
#include "core/text/suggest.hpp"
#include "core/text/unicode.hpp"

#include <utility>

namespace vpfx {

namespace {

std::optional<fs::path> configFor(const PackLocation& pack, const Overrides& overrides) {
    if (!overrides.configPath.empty())
        return toPath(overrides.configPath);
    if (overrides.noConfig)
        return std::nullopt;
    const fs::path start = pack.isZip ? fs::absolute(pack.path).parent_path() : pack.path;
    const auto folder = searchUpward(start, [](const fs::path& one) { return isFile(one / configFileName); });
    return folder ? std::optional(pack.path.is_absolute() ? *folder / configFileName
                                                          : fs::proximate(*folder / configFileName))
                  : std::nullopt;
}

Variant variantNamed(const std::string& name, const Config& config) {
    std::vector<std::string> names;
    for (const Variant& variant : config.variants) {
        if (variant.name == name)
            return variant;
        names.push_back(variant.name);
    }
    if (names.empty())
        throw Failure("--variant: {} has no variants. Add a heading such as `[variants.low]` to {}, and under it a "
                      "line such as `QUALITY = 0` for each setting",
                      config.configFile ? config.configFile->name() : "the pack", configFileName);
    throw Failure("--variant: {} has no variant {}; {}", config.configFile->name(), quote(name),
                  didYouMean(nearest(name, names), "use one of " + join(names, ", ")));
}

void applyOverrides(const Overrides& overrides, Config& config) {
    if (!overrides.select.empty()) {
        config.select = overrides.select;
        config.ignore.clear();
    }
    for (const std::string& code : overrides.ignore) {
        config.ignore.push_back(code);
        for (const std::string& selected : config.select) // the flag wins over the config, however exact that is
            if (overrides.select.empty() && selected.starts_with(code))
                config.ignore.push_back(selected);
    }
    config.failOn = overrides.failOn.value_or(config.failOn);
    if (overrides.deep)
        config.chooseDeep(*overrides.deep);
    config.lacks = overrides.lacks;
    config.failFast = overrides.failFast;
    config.choices = overrides.choices;
    const std::string game = overrides.wanted.game.empty() ? config.wanted.game : overrides.wanted.game;
    config.wanted = overrides.wanted;
    config.wanted.game = game;
    const bool namesEach = overrides.variant == allVariants && overrides.triesOtherValues && !config.variants.empty();
    if (!overrides.variant.empty() && !namesEach)
        config.variant = variantNamed(overrides.variant, config);
    config.triesOtherValues = overrides.triesOtherValues && !config.variant;
}

void layOver(Archive& files, const std::string& name, const std::string& text, Workspace::Utf16 unsaved) {
    if (anyOf(split(name, '/'), [](std::string_view part) { return !reasonToLeaveOut(part).empty(); }))
        return;
    const Entry* saved = files.file(name);
    if (saved && unsaved == Workspace::Utf16::AsSaved && looksLikeUtf16(saved->text()))
        return;
    // An editor hides the byte order mark, and writes it back when it saves.
    const bool marked = saved && saved->text().starts_with(utf8Bom) && !text.starts_with(utf8Bom);
    files.put(name, marked ? std::string(utf8Bom) + text : text);
}

bool isPastLimit(const Pack& pack, const Shaders& shaders) {
    return pack.limit || shaders.sizeLimit || shaders.compileLimit;
}

AnalysisPointer asAnalysis(const std::shared_ptr<const JudgedReading>& reading) {
    return std::static_pointer_cast<const Analysis>(reading);
}

} // namespace

void Workspace::overlay(const fs::path& file, std::optional<std::string> text) {
    const std::lock_guard lock(mutex_);
    if (text)
        unsaved_[file] = std::move(*text);
    else
        unsaved_.erase(file);
}

void Workspace::noteRead(const fs::path& path) {
    const std::lock_guard lock(mutex_);
    read_.insert(fs::absolute(path));
}

std::set<fs::path> Workspace::filesRead() const {
    const std::lock_guard lock(mutex_);
    return read_;
}

Source Workspace::readText(const fs::path& path) {
    noteRead(path);
    std::string text = readFile(path, megabyte + 1);
    if (text.size() > megabyte)
        throw Failure("{} is over a megabyte. Check that it is the right file", toText(path));
    return {toText(path), std::move(text)};
}

Config Workspace::configOf(const PackLocation& pack) {
    Config config;
    config.deep = overrides_.deepByDefault;
    if (const std::optional<fs::path> configPath = configFor(pack, overrides_)) {
        config.configFile = std::make_shared<const Source>(readText(*configPath));
        config = parseConfig(*config.configFile, rules, config);
        config.packPath = pathWithin(fs::absolute(*configPath).parent_path(), pack.path).value_or(".");
        if (config.packPath == ".")
            config.packPath.clear();
    }
    if (pack.named) // asking for a pack by name overrides its exclusion
        std::erase_if(config.exclude, [&](const std::string& pattern) {
            return !config.packPath.empty() && matchesGlob(pattern, config.packPath + '/');
        });
    applyOverrides(overrides_, config);
    return config;
}

void Workspace::dropChoices() {
    overrides_.choices.clear();
    overrides_.variant.clear();
}

Archive Workspace::read(const PackLocation& pack, const Config& config, Utf16 unsaved) {
    if (pack.isZip)
        return readPackZip(pack.path, config.limits);
    const std::lock_guard lock(mutex_);
    if (std::exchange(lastFolder_, fs::absolute(pack.path)) != fs::absolute(pack.path))
        lastFiles_ = {};
    const auto leavesOut = [&](std::string_view name) { return config.leavesOut(name); };
    const FileSelection needed = formatOfFolder(pack.path).neededFiles(config.limits);
    const auto withUnsaved = [&](Archive files) {
        for (const auto& [file, text] : unsaved_)
            if (const std::optional<std::string> name = pathWithin(pack.path, file);
                name && files.opened() && !config.leavesOut(*name) && needed.of(*name) != FileSelection::Nothing)
                layOver(files, *name, text, unsaved);
        return files;
    };
    FileSelection selection = needed;
    if (needed.alsoNeeded && !unsaved_.empty())
        selection.alsoNeeded = [&](const Archive& files) { return needed.alsoNeeded(withUnsaved(files)); };
    lastFiles_ = readFolder(pack.path, config.limits, leavesOut, lastFiles_, selection);
    return withUnsaved(lastFiles_);
}

std::unique_ptr<PackText> Workspace::outline(Archive files, const Config& config) {
    return std::make_unique<PackText>(std::make_shared<const Archive>(std::move(files)), config, units_, nullptr,
                                      Cancel(), PackText::Shared{});
}

std::unique_ptr<PackText> Workspace::start(Archive files, const Config& config, const Cancel& cancel) {
    if (const std::unique_lock lock(exploring_, std::try_to_lock); lock && config.deep)
        explorer_.warmUp();
    const auto shared = std::make_shared<const Archive>(std::move(files));
    auto first = std::make_unique<PackText>(shared, config, units_, &compiler, cancel, PackText::Shared{});
    const PackText* last = first.get();
    for (std::size_t at = 1; at < first->readings.size() && !isPastLimit(last->pack, last->shaders); ++at) {
        Config narrowed = config;
        narrowed.reading = first->readings[at];
        first->others.push_back(std::make_unique<PackText>(shared, std::move(narrowed), units_, &compiler, cancel,
                                                           PackText::Shared{&first->tuning}));
        last = first->others.back().get();
    }
    first->requireKnownChoices();
    return first;
}

std::unique_ptr<PackText> Workspace::retune(const Facts& before, Config config, const SettingsChange& change,
                                            const Cancel& cancel) {
    config.reading = before.pack.reading;
    return std::make_unique<PackText>(before.pack.sharedArchive(), std::move(config), units_, &compiler, cancel,
                                      PackText::Shared{&before.tuning, &change});
}

/// Once a reading is past a limit, the rest are left: each would take as long.
AnalysisPointer Workspace::judgeText(std::unique_ptr<PackText> text, const Cancel& cancel) {
    std::vector<std::unique_ptr<PackText>> texts = std::move(text->others);
    Facts first(std::move(text), cancel);
    std::vector<Facts> others;
    for (std::unique_ptr<PackText>& other : texts) {
        if (const Facts& last = others.empty() ? first : others.back(); isPastLimit(last.pack, last.shaders))
            break;
        others.emplace_back(std::move(other), cancel);
    }
    first.others.resize(others.size());
    inParallel(others.size(),
               [&](std::size_t at) { first.others[at] = std::make_shared<const Analysis>(rules, others[at], cancel); });
    return std::make_shared<const Analysis>(rules, std::move(first), cancel);
}

AnalysisPointer Workspace::analyseText(Archive files, const Config& config, const Cancel& cancel) {
    return judgeText(start(std::move(files), config, cancel), cancel);
}

AnalysisPointer Workspace::finish(std::unique_ptr<PackText> text, const Cancel& cancel) {
    return complete(judgeText(std::move(text), cancel), cancel);
}

AnalysisPointer Workspace::complete(const AnalysisPointer& analysis, const Cancel& cancel) {
    const AnalysisPointer run = analysis->facts.config.deep ? deepen(analysis, cancel) : analysis;
    return run->facts.config.triesOtherValues ? withEditions(run, cancel) : run;
}

std::unique_lock<std::timed_mutex> Workspace::awaitExplorer(const Cancel& cancel) {
    std::unique_lock lock(exploring_, std::defer_lock);
    // By the system's clock, since ThreadSanitizer does not see a wait by the steady one.
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)))
        cancel.check();
    return lock;
}

EncodedPlanPointer Workspace::planToRun(const Analysis& reading, const Cancel& cancel) {
    const std::optional<LinkedPack> linked = reading.facts.deepResult ? std::nullopt : reading.runnable();
    return linked ? planFor(*linked, reading.facts.config.limits, compiler, cancel) : nullptr;
}

std::shared_ptr<const DeepResult> Workspace::exploreOnce(const EncodedPlanPointer& plan, const DeepRequest& wanted,
                                                         const Limits& limits, const Cancel& cancel) {
    const auto lock = awaitExplorer(cancel);
    const Hash key = hashOf(plan->bytes, wanted.scenes);
    if (const auto known = std::ranges::find(explored_, key, &decltype(explored_)::value_type::first);
        known != explored_.end()) {
        explored_.splice(explored_.begin(), explored_, known);
        return known->second;
    }
    if (wanted.secondsSpent >= static_cast<double>(limits.deepSeconds)) {
        auto unfinished = std::make_shared<DeepResult>();
        unfinished->ending = DeepResult::OutOfTime;
        return unfinished;
    }
    explored_.emplace_front(key,
                            std::make_shared<const DeepResult>(explorer_.explore(plan, wanted, onProgress, cancel)));
    return explored_.front().second;
}

AnalysisPointer Workspace::deepen(const AnalysisPointer& analysis, const Cancel& cancel) {
    std::vector<AnalysisPointer> readings{analysis};
    std::ranges::transform(analysis->facts.others, std::back_inserter(readings), asAnalysis);
    std::vector<EncodedPlanPointer> plans(readings.size());
    inParallel(plans.size(), [&](std::size_t at) { plans[at] = planToRun(*readings[at], cancel); });
    if (allOf(plans, std::logical_not<>()))
        return analysis;
    const auto drawsOtherwise = [&](const EncodedPlanPointer& plan) {
        return plan && plans[0] && plan->bytes != plans[0]->bytes;
    };
    const bool isFollowed = !analysis->facts.tuning.settings.empty() || anyOf(plans, drawsOtherwise);
    DeepRequest wanted{analysis->facts.config.scenes, isFollowed ? DeepRequest::First : DeepRequest::Alone};
    std::vector<Facts> run;
    std::set<const DeepResult*> counted;
    for (std::size_t at = 0; at < readings.size(); ++at) {
        Facts& facts = run.emplace_back(readings[at]->facts);
        if (!plans[at])
            continue;
        facts.editions = nullptr;
        facts.deepResult = exploreOnce(plans[at], wanted, facts.config.limits, cancel);
        wanted.secondsSpent += counted.insert(facts.deepResult.get()).second ? facts.deepResult->seconds : 0;
        wanted.role = DeepRequest::Variant;
    }
    {
        const auto lock = awaitExplorer(cancel);
        explored_.resize(std::min(explored_.size(), counted.size()));
    }
    inParallel(readings.size() - 1, [&](std::size_t other) {
        if (plans[other + 1])
            run[0].others[other] =
                std::make_shared<const Analysis>(rules, run[other + 1], cancel, &readings[other + 1]->results);
    });
    return std::make_shared<const Analysis>(rules, std::move(run[0]), cancel, &analysis->results);
}

AnalysisPointer Workspace::deepenIn(const AnalysisPointer& analysis, const std::vector<Shot>& scenes,
                                    const Cancel& cancel) {
    const std::optional<LinkedPack> linked = analysis->runnable();
    if (!linked)
        return analysis;
    Facts facts = analysis->facts;
    facts.editions = nullptr;
    double secondsSpent = facts.deepResult ? facts.deepResult->seconds : 0;
    facts.deepResult =
        std::make_shared<const DeepResult>(explore(*linked, facts.config.limits, {scenes}, secondsSpent, cancel));
    return std::make_shared<const Analysis>(rules, std::move(facts), cancel, &analysis->results);
}

DeepResult Workspace::explore(const LinkedPack& linked, const Limits& limits, DeepRequest wanted, double& secondsSpent,
                              const Cancel& cancel) {
    const EncodedPlanPointer plan = planFor(linked, limits, compiler, cancel);
    const auto lock = awaitExplorer(cancel);
    DeepResult found;
    found.ending = DeepResult::OutOfTime;
    wanted.secondsSpent = secondsSpent;
    if (secondsSpent < static_cast<double>(limits.deepSeconds))
        found = explorer_.explore(
            plan, wanted, [](double /*share*/) {}, cancel);
    secondsSpent += found.seconds;
    return found;
}

RenderSummary Workspace::estimate(const Analysis& analysis, const EncodedPlanPointer& plan, const Cancel& cancel) {
    const auto lock = awaitExplorer(cancel);
    return summariseWork(explorer_.count(plan, {"noon"}, cancel), analysis.facts);
}

std::optional<Image> Workspace::draw(const Facts& pack, const Shot& shot, const Limits& limits, const Cancel& cancel) {
    const std::optional<LinkedPack> linked = pack.linked();
    if (!linked || linked->passes.empty())
        return std::nullopt;
    const EncodedPlanPointer plan = planFor(*linked, limits, compiler, cancel);
    const auto lock = awaitExplorer(cancel);
    if (!explorer_.isOpen())
        explorer_.open("builtin");
    RenderResult rendering;
    std::optional<Frame> frame = explorer_.draw(plan, {shot}, rendering, cancel);
    return frame && rendering.unsupported.empty() ? std::optional(std::move(frame->after)) : std::nullopt;
}

AnalysisPointer Workspace::withEditions(const AnalysisPointer& analysis, const Cancel& cancel) {
    Facts facts = analysis->facts;
    if (facts.editions || (facts.tuning.settings.empty() && facts.config.variants.empty()))
        return analysis;
    for (std::shared_ptr<const JudgedReading>& other : facts.others)
        if (&other->facts.pack.profile == &facts.pack.profile)
            other = withEditions(asAnalysis(other), cancel);
    facts.editions = std::make_shared<const Editions>(tryEditions(*this, *analysis, cancel));
    return std::make_shared<const Analysis>(rules, std::move(facts), cancel, &analysis->results);
}

AnalysisPointer Workspace::analyse(Archive files, const Config& config, const Cancel& cancel) {
    return finish(start(std::move(files), config, cancel), cancel);
}

AnalysisPointer Workspace::analyse(const PackLocation& pack, const Cancel& cancel) {
    const Config config = configOf(pack);
    return analyse(read(pack, config), config, cancel);
}

AnalysisPointer Workspace::withRendering(const Analysis& analysis, RenderResult rendering) const {
    Facts facts = analysis.facts;
    facts.rendering = std::make_shared<const RenderResult>(std::move(rendering));
    return std::make_shared<const Analysis>(rules, std::move(facts), Cancel(), &analysis.results);
}

} // namespace vpfx
