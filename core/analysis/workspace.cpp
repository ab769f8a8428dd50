#include "core/analysis/workspace.hpp"
#include "core/analysis/edition_trier.hpp"
#include "core/config/config.hpp"
#include "core/engine/render_summary.hpp"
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
    if (!overrides.config.empty())
        return toPath(overrides.config);
    if (overrides.noConfig)
        return std::nullopt;
    const fs::path start = pack.isZip ? fs::absolute(pack.path).parent_path() : pack.path;
    const auto folder = searchUpward(start, [](const fs::path& one) { return isFile(one / configFileName); });
    return folder ? std::optional(pack.path.is_absolute() ? *folder / configFileName
                                                          : fs::proximate(*folder / configFileName))
                  : std::nullopt;
}

Variant variantNamed(const std::string& name, const Settings& settings) {
    std::vector<std::string> names;
    for (const Variant& variant : settings.variants) {
        if (variant.name == name)
            return variant;
        names.push_back(variant.name);
    }
    if (names.empty())
        throw Failure("--variant: {} has no variants. Add a heading such as `[variants.low]` to {}, and under it a "
                      "line such as `QUALITY = 0` for each setting",
                      settings.configFile ? settings.configFile->name() : "the pack", configFileName);
    throw Failure("--variant: {} has no variant {}; {}", settings.configFile->name(), quote(name),
                  didYouMean(nearest(name, names), "use one of " + join(names, ", ")));
}

void applyOverrides(const Overrides& overrides, Settings& settings) {
    if (!overrides.select.empty()) {
        settings.select = overrides.select;
        settings.ignore.clear();
    }
    for (const std::string& code : overrides.ignore) {
        settings.ignore.push_back(code);
        for (const std::string& selected : settings.select) // the flag wins over the config, however exact that is
            if (overrides.select.empty() && selected.starts_with(code))
                settings.ignore.push_back(selected);
    }
    settings.failOn = overrides.failOn.value_or(settings.failOn);
    if (overrides.deep)
        settings.chooseDeep(*overrides.deep);
    settings.lacks = overrides.lacks;
    settings.failFast = overrides.failFast;
    settings.choices = overrides.choices;
    const bool namesEach = overrides.variant == allVariants && overrides.triesOtherValues && !settings.variants.empty();
    if (!overrides.variant.empty() && !namesEach)
        settings.variant = variantNamed(overrides.variant, settings);
    settings.triesOtherValues = overrides.triesOtherValues && !settings.variant;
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

Settings Workspace::settingsFor(const PackLocation& pack) {
    Settings settings;
    settings.deep = overrides_.deepByDefault;
    if (const std::optional<fs::path> config = configFor(pack, overrides_)) {
        settings.configFile = std::make_shared<const Source>(readText(*config));
        settings = parseConfig(*settings.configFile, rules, settings);
        settings.packPath = pathWithin(fs::absolute(*config).parent_path(), pack.path).value_or(".");
        if (settings.packPath == ".")
            settings.packPath.clear();
    }
    if (pack.named) // asking for a pack by name overrides its exclusion
        std::erase_if(settings.exclude, [&](const std::string& pattern) {
            return !settings.packPath.empty() && matchesGlob(pattern, settings.packPath + '/');
        });
    applyOverrides(overrides_, settings);
    return settings;
}

void Workspace::dropChoices() {
    overrides_.choices.clear();
    overrides_.variant.clear();
}

Archive Workspace::read(const PackLocation& pack, const Settings& settings, Utf16 unsaved) {
    if (pack.isZip)
        return readZip(pack.path, settings.limits);
    const std::lock_guard lock(mutex_);
    if (std::exchange(lastFolder_, fs::absolute(pack.path)) != fs::absolute(pack.path))
        lastFiles_ = {};
    const auto leavesOut = [&](std::string_view name) { return settings.leavesOut(name); };
    Archive files = lastFiles_ = readFolder(pack.path, settings.limits, leavesOut, lastFiles_);
    for (const auto& [file, text] : unsaved_) {
        const std::optional<std::string> name = pathWithin(pack.path, file);
        if (!name || !files.opened() || settings.leavesOut(*name) ||
            anyOf(split(*name, '/'), [](std::string_view part) { return !reasonToLeaveOut(part).empty(); }))
            continue;
        const Entry* saved = files.file(*name);
        if (saved && unsaved == Utf16::AsSaved && looksLikeUtf16(saved->text()))
            continue;
        // An editor hides the byte order mark, and writes it back when it saves.
        const bool marked = saved && saved->text().starts_with(utf8Bom) && !text.starts_with(utf8Bom);
        files.put(*name, marked ? std::string(utf8Bom) + text : text);
    }
    return files;
}

std::unique_ptr<PackText> Workspace::outline(Archive files, const Settings& settings) {
    return std::make_unique<PackText>(std::move(files), settings, units_, nullptr, Cancel());
}

std::unique_ptr<PackText> Workspace::start(Archive files, const Settings& settings, const Cancel& cancel) {
    if (const std::unique_lock lock(exploring_, std::try_to_lock); lock && settings.deep)
        explorer_.warmUp();
    return std::make_unique<PackText>(std::move(files), settings, units_, &compiler, cancel);
}

std::unique_ptr<PackText> Workspace::retune(Archive files, const Settings& settings, const Retuning& retuning,
                                            const Cancel& cancel) {
    return std::make_unique<PackText>(std::move(files), settings, units_, &compiler, cancel, &retuning);
}

AnalysisPointer Workspace::analyseText(Archive files, const Settings& settings, const Cancel& cancel) {
    return std::make_shared<const Analysis>(rules, Facts(start(std::move(files), settings, cancel), cancel), cancel);
}

AnalysisPointer Workspace::finish(std::unique_ptr<PackText> text, const Cancel& cancel) {
    return complete(std::make_shared<const Analysis>(rules, Facts(std::move(text), cancel), cancel), cancel);
}

AnalysisPointer Workspace::complete(const AnalysisPointer& analysis, const Cancel& cancel) {
    const AnalysisPointer run = analysis->facts.settings.deep ? deepen(analysis, cancel) : analysis;
    return run->facts.settings.triesOtherValues ? withEditions(run, cancel) : run;
}

std::unique_lock<std::timed_mutex> Workspace::awaitExplorer(const Cancel& cancel) {
    std::unique_lock lock(exploring_, std::defer_lock);
    // By the system's clock, since ThreadSanitizer does not see a wait by the steady one.
    while (!lock.try_lock_until(std::chrono::system_clock::now() + std::chrono::milliseconds(20)))
        cancel.check();
    return lock;
}

AnalysisPointer Workspace::deepen(const AnalysisPointer& analysis, const Cancel& cancel) {
    const std::optional<LinkedPack> linked = analysis->runnable();
    if (!linked || analysis->facts.exploration)
        return analysis;
    Facts facts = analysis->facts;
    facts.editions = nullptr;
    const DrawablePointer plan = planFor(*linked, facts.settings.limits, compiler, cancel);
    {
        const auto lock = awaitExplorer(cancel);
        const std::string scenes = encode(facts.settings.scenes);
        if (!lastExplored_ || lastExplored_->bytes != plan->bytes || lastScenes_ != scenes) {
            const Exploring::Role role = facts.tuning.settings.empty() ? Exploring::Alone : Exploring::First;
            lastExploration_ = explorer_.explore(plan, {facts.settings.scenes, role}, onProgress, cancel);
            lastExplored_ = plan;
            lastScenes_ = scenes;
        }
        facts.exploration = std::make_shared<const Exploration>(lastExploration_);
    }
    return std::make_shared<const Analysis>(rules, std::move(facts), cancel, &analysis->judgement);
}

AnalysisPointer Workspace::deepenIn(const AnalysisPointer& analysis, const std::vector<Shot>& scenes,
                                    const Cancel& cancel) {
    const std::optional<LinkedPack> linked = analysis->runnable();
    if (!linked)
        return analysis;
    Facts facts = analysis->facts;
    facts.editions = nullptr;
    double secondsSpent = facts.exploration ? facts.exploration->seconds : 0;
    facts.exploration =
        std::make_shared<const Exploration>(explore(*linked, facts.settings.limits, {scenes}, secondsSpent, cancel));
    return std::make_shared<const Analysis>(rules, std::move(facts), cancel, &analysis->judgement);
}

Exploration Workspace::explore(const LinkedPack& linked, const Limits& limits, Exploring wanted, double& secondsSpent,
                               const Cancel& cancel) {
    const DrawablePointer plan = planFor(linked, limits, compiler, cancel);
    const auto lock = awaitExplorer(cancel);
    Exploration found;
    found.ending = Exploration::OutOfTime;
    wanted.secondsSpent = secondsSpent;
    if (secondsSpent < static_cast<double>(limits.deepSeconds))
        found = explorer_.explore(
            plan, wanted, [](double /*share*/) {}, cancel);
    secondsSpent += found.seconds;
    return found;
}

RenderSummary Workspace::estimate(const Analysis& analysis, const DrawablePointer& plan, const Cancel& cancel) {
    const auto lock = awaitExplorer(cancel);
    return summariseWork(explorer_.count(plan, {"noon"}, cancel), analysis.facts);
}

AnalysisPointer Workspace::withEditions(const AnalysisPointer& analysis, const Cancel& cancel) {
    Facts facts = analysis->facts;
    if (facts.editions || (facts.tuning.settings.empty() && facts.settings.variants.empty()))
        return analysis;
    facts.editions = std::make_shared<const Editions>(tryEditions(*this, *analysis, cancel));
    return std::make_shared<const Analysis>(rules, std::move(facts), cancel, &analysis->judgement);
}

AnalysisPointer Workspace::analyse(Archive files, const Settings& settings, const Cancel& cancel) {
    return finish(start(std::move(files), settings, cancel), cancel);
}

AnalysisPointer Workspace::analyse(const PackLocation& pack, const Cancel& cancel) {
    const Settings settings = settingsFor(pack);
    return analyse(read(pack, settings), settings, cancel);
}

AnalysisPointer Workspace::withRendering(const Analysis& analysis, Rendering rendering) const {
    Facts facts = analysis.facts;
    facts.rendering = std::make_shared<const Rendering>(std::move(rendering));
    return std::make_shared<const Analysis>(rules, std::move(facts), Cancel(), &analysis.judgement);
}

} // namespace vpfx
