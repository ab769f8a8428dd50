#include "cli/preview/live_pack.hpp"

#include "core/analysis/edition_trier.hpp"
#include "core/analysis/gate.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::preview {

namespace {

using std::chrono::milliseconds;

Hash hashOfSave(const Archive& files, const Config& config) {
    const std::hash<std::string_view> hashText;
    Hash hash = config.configFile ? hashText(config.configFile->text()) : 0;
    for (const auto& [name, entry] : files.entries)
        hash = hashOf(hash, name, hashText(entry.text()));
    return hash;
}

/// Whether a finding already has the line that kept a pass from finishing.
bool isExplained(const RenderResult& failure, const PackReport& report) {
    const bool isOfTime =
        failure.failure && (failure.device == builtinDevice || failure.failure->kind == RenderFailure::OutOfTime);
    return isOfTime && anyOf(report.diagnostics, [](const Diagnostic& found) {
               return found.code == nameOf(Code::U108) || found.code == nameOf(Code::U110);
           });
}

std::string whyDeviceGaveUp(const Analysis& analysis, const RenderResult& failure, bool isChecking) {
    if (!failure.failure)
        return "the built-in device cannot run it: see U112. Choose a Vulkan device with --device";
    if (isChecking)
        return "the device gave up on it. Looking for the cause";
    return isExplained(failure, analysis.report())
               ? "a pass did not finish in time. Mend the line under Findings"
               : "the device failed on it, for a reason that your config hides. Stop ignoring R101 and U110 to see it";
}

} // namespace

LivePack::LivePack(Workspace& packsWorkspace, PackLocation where, TriedValues tried, BackendOptions options)
    : workspace(packsWorkspace), location(std::move(where)), backendOptions(std::move(options)),
      tried_(std::move(tried)) {
    state_.newest.number = backendOptions.numbers.revision;
    save_.number = backendOptions.numbers.save;
}

void LivePack::read(const Cancel& cancel) {
    attempt([&] { readSave(cancel); });
}

void LivePack::check(const Cancel& cancel) {
    attempt([&] { checkNewest(cancel); });
}

Revision LivePack::newest() {
    const std::lock_guard lock(mutex_);
    return state_.newest;
}

void LivePack::attempt(const std::function<void()>& step) {
    try {
        step();
    } catch (const std::exception& failure) {
        const std::lock_guard lock(mutex_);
        tunesRead_ = tunesAsked_;
        begin({.number = state_.newest.number + 1, .save = save_});
        state_.problem = failure.what();
        publish();
    }
}

void LivePack::noteSave(Hash hash) {
    if (std::exchange(saveHash_, hash) == hash && save_.milliseconds > 0)
        return;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    save_ = {save_.number + 1, std::chrono::duration_cast<milliseconds>(now).count()};
    state_.isReading = true;
    state_.remark.clear();
}

void LivePack::readSave(const Cancel& cancel) {
    Config config;
    Archive files;
    try {
        config = workspace.configOf(location);
        files = workspace.read(location, config);
    } catch (const Failure& failure) {
        const std::lock_guard lock(mutex_);
        noteSave(hashOf(std::string(failure.what())));
        throw;
    }
    if (const std::lock_guard lock(mutex_); !tried_.effect().empty())
        config.wanted.firstEffect = tried_.effect();
    const std::unique_ptr<PackText> written = workspace.outline(files, config);
    const bool isOpened = files.opened();
    Revision revision;
    {
        const std::lock_guard lock(mutex_);
        noteSave(hashOfSave(files, config));
        limits_ = config.limits;
        TriedValues fitting = tried_;
        if (isOpened)
            fitting.follow(written->tuning, config);
        fitting.applyTo(config);
        tunesRead_ = tunesAsked_;
        revision = {.number = state_.newest.number + 1, .save = save_};
        if (state_.isReading && state_.stateNumber > 0) {
            ++state_.stateNumber;
            changed_.notify_all();
        }
    }
    revision.analysis = checker_.checkText(std::move(files), config, cancel);
    if (const std::optional<LinkedPack> linked = revision.analysis->drawable(backendOptions.device))
        revision.plan = planFor(*linked, config.limits, workspace.compiler, cancel);

    const std::lock_guard lock(mutex_);
    // A syntax error can hide a setting for one save, so only a save without errors ends the trying of a value.
    if (isOpened && revision.analysis->readiness() != Readiness::HasErrors)
        if (const std::string remark = tried_.follow(revision.analysis->facts.tuning, config); !remark.empty())
            state_.remark = remark;
    begin(revision);
    state_.isChecking = true;
    state_.awaitsCheck = revision.plan && backendOptions.device == DeviceKind::Gpu;
    if (revision.plan && !state_.awaitsCheck)
        draw(revision);
    publish();
}

AnalysisPointer LivePack::clearNewest(const Cancel& cancel) {
    const DrawPermission cleared =
        checker_.clearToDraw(checker_.runPasses(newest().analysis, cancel), backendOptions.device, {}, cancel);
    const std::lock_guard lock(mutex_);
    state_.newest.analysis = cleared.analysis;
    state_.newest.isChecked = true;
    const bool wasWaiting = std::exchange(state_.awaitsCheck, false);
    if (!cleared.pack) {
        state_.newest.plan = nullptr;
        failure_.reset(); // the check has found the cause
        if (!state_.isStale())
            fallBack();
    } else if (wasWaiting) {
        draw(state_.newest);
    } else if (!state_.isStale()) {
        state_.drawn = state_.newest;
    }
    publish();
    return cleared.analysis;
}

void LivePack::checkNewest(const Cancel& cancel) {
    if (const std::lock_guard lock(mutex_); !state_.isChecking)
        return;
    AnalysisPointer analysis = newest().analysis;
    std::optional<PackReport> vetted;
    std::string caveat;
    try {
        analysis = clearNewest(cancel);
        analysis = checker_.complete(analysis, cancel);
        vetted = checker_.reportWithFixes(*analysis, cancel);
    } catch (const Failure& failure) {
        if (backendOptions.device == DeviceKind::Gpu && !newest().isChecked)
            throw;
        caveat = failure.what();
    }
    const std::lock_guard lock(mutex_);
    vetted_ = std::move(vetted);
    state_.newest.analysis = analysis;
    state_.isChecking = false;
    if (!analysis->facts.config.deep && !analysis->facts.deepResult)
        state_.caveats.emplace_back(
            "the passes were not run, because vpfx-lint.toml says `deep = false`. Remove that to find more");
    if (!caveat.empty() && !has(state_.caveats, caveat))
        state_.caveats.push_back(caveat);
    publish();
}

void LivePack::estimate(const Cancel& cancel) {
    if (const std::lock_guard lock(mutex_); state_.isStale())
        return;
    attempt([&, revision = newest()] {
        RenderSummary summary = workspace.estimate(*revision.analysis, revision.plan, cancel);
        const std::lock_guard lock(mutex_);
        state_.estimate = std::move(summary);
        publish();
    });
}

void LivePack::begin(const Revision& revision) {
    state_ = {.stateNumber = state_.stateNumber, .newest = revision, .drawn = state_.drawn, .remark = state_.remark};
    failure_.reset();
    vetted_.reset();
    try {
        if (revision.analysis)
            state_.variants = variantsOf(revision.analysis->facts);
    } catch (const Failure& failure) {
        state_.caveats.emplace_back(failure.what());
    }
}

void LivePack::draw(const Revision& revision) {
    state_.drawn.outdated.request();
    if (state_.drawn.plan && state_.drawn.isChecked)
        fallback_ = state_.drawn;
    state_.drawn = revision;
}

void LivePack::fallBack() {
    state_.drawn.outdated.request();
    state_.drawn = std::exchange(fallback_, {});
    state_.drawn.outdated = {};
}

void LivePack::publish() {
    if (const AnalysisPointer& analysis = state_.newest.analysis) {
        state_.report = vetted_ ? *vetted_ : analysis->report();
        const bool isUnexplained = failure_ && !isExplained(*failure_, state_.report);
        // What a browser cannot draw is no fault of the pack's.
        const bool mayBeBrowser = isUnexplained && backendOptions.backend == Backend::Browser;
        if (isUnexplained && failure_->failure && !mayBeBrowser && !state_.isChecking)
            state_.report = workspace.withRendering(*analysis, *failure_)->report();
        // A variant's error does not keep the pack itself from being drawn.
        const auto isOwnError = [](const Diagnostic& found) {
            return found.severity == Severity::Error && !found.isOfOtherEdition();
        };
        if (!state_.isStale() || anyOf(state_.report.diagnostics, isOwnError))
            state_.problem.clear();
        else if (mayBeBrowser)
            state_.problem = "it is too much for a browser. Try it in the vpfx-lint that you download";
        else if (failure_)
            state_.problem = whyDeviceGaveUp(*analysis, *failure_, state_.isChecking);
        else
            state_.problem = whyNotDrawn(*analysis, backendOptions.device);
    }
    state_.triedVariant = tried_.variant();
    state_.triedEffect = tried_.effect();
    state_.triedValues = tried_.values();
    if (!state_.awaitsCheck)
        tunesShown_ = tunesRead_;
    ++state_.stateNumber;
    changed_.notify_all();
}

void LivePack::await(std::unique_lock<std::mutex>& lock, const Cancel& cancel, const std::function<bool()>& isDone) {
    while (!changed_.wait_for(lock, milliseconds(100), [&] { return state_.stateNumber > 0 && isDone(); }))
        cancel.check();
}

PackState LivePack::stateAfter(std::size_t stateNumber, const Cancel& cancel) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    std::unique_lock lock(mutex_);
    await(lock, cancel, [&] { return state_.stateNumber != stateNumber || std::chrono::steady_clock::now() > end; });
    return state_;
}

PackState LivePack::tune(const TuneRequest& wanted, const Cancel& cancel) {
    std::unique_lock lock(mutex_);
    await(lock, cancel, [] { return true; });
    if (!state_.newest.analysis)
        throw Failure("the pack cannot be read, so its settings are not known. Mend that first");
    const Facts& facts = state_.newest.analysis->facts;
    TriedValues tried = tried_;
    if (wanted.variant)
        tried.chooseVariant(*wanted.variant, state_.variants);
    for (const Choice& choice : wanted.values)
        tried.set(choice, facts.tuning, facts.pack.archive);
    if (wanted.effect)
        tried.chooseEffect(*wanted.effect, facts.tuning);
    tried_ = std::move(tried);
    const std::size_t ticket = ++tunesAsked_;
    lock.unlock();
    backendOptions.restart();
    lock.lock();
    await(lock, cancel, [&] { return tunesShown_ >= ticket; });
    return state_;
}

AnalysisPointer LivePack::current(std::size_t revision) {
    const std::lock_guard lock(mutex_);
    if (revision != state_.newest.number || !state_.newest.analysis || tunesShown_ != tunesAsked_)
        throw Failure(
            "the pack or its values have just changed, so nothing was written. Look again, and try once more");
    return state_.newest.analysis;
}

void LivePack::requireChangeable() const {
    if (!canChange(location, backendOptions.backend))
        throw Failure("a zip cannot be changed. Unpack it, and preview the folder");
}

std::vector<std::string> LivePack::keepValues(std::size_t revision, const Cancel& cancel) {
    requireChangeable();
    const Change change = checker_.planToKeepValues(current(revision), cancel);
    {
        const std::lock_guard lock(mutex_); // or the save could be read as the author's own edit of those values
        if (failure_ && failure_->failure)
            throw Failure("the device could not draw the pack with these values. Choose others");
        backendOptions.store.save(change);
        tried_.clear();
    }
    backendOptions.restart();
    std::vector<std::string> files;
    for (const auto& [name, entry] : change.after.entries)
        if (entry.text() != change.before.entries.at(name).text())
            files.push_back(name);
    return files;
}

FixOutcome LivePack::fix(std::size_t revision, Safety allowed, std::optional<std::size_t> finding,
                         const Cancel& cancel) {
    requireChangeable();
    const AnalysisPointer analysis = current(revision);
    FixRequest request{allowed};
    if (finding) {
        const std::vector<Diagnostic> findings = analysis->report().diagnostics;
        const std::optional<LocatedFix> wanted = *finding < findings.size() ? findings[*finding].fix : std::nullopt;
        if (!wanted)
            throw Failure("that finding has no fix any more. Look again");
        request.onlyFor = wanted->mends;
    }
    return checker_.fix(analysis->facts.pack.archive, analysis->facts.config, request, backendOptions.store, cancel);
}

FixOutcome LivePack::upgrade(std::size_t revision, const Cancel& cancel) {
    requireChangeable();
    const AnalysisPointer analysis = current(revision);
    return checker_.fix(analysis->facts.pack.archive, analysis->facts.config,
                        FixRequest::upgradeAlone(gameToUpgradeTo(*analysis)), backendOptions.store, cancel);
}

AppendedEffect LivePack::append(std::size_t revision, const AppendRequest& request, const Cancel& cancel) {
    requireChangeable();
    const AnalysisPointer analysis = current(revision);
    AppendedEffect added =
        appendEffect(analysis->facts.pack.archive, request, analysis->facts.config, workspace, cancel);
    for (const Diagnostic& found : added.report.diagnostics)
        if (found.severity == Severity::Error)
            throw Failure("the pack would then have errors. Make a pack of the effect by itself, and mend {}",
                          named(found));
    backendOptions.store.save(added.change);
    return added;
}

Shipment LivePack::ship(std::size_t revision, const Cancel& cancel) {
    return checker_.ship(current(revision), Shipped::AsAnalysed, cancel);
}

ExportedPack LivePack::exportPack(std::size_t revision, const Shot& shown, const Cancel& cancel) {
    return checker_.exportPack(current(revision), {.shown = shown}, cancel);
}

Limits LivePack::limits() {
    const std::lock_guard lock(mutex_);
    return limits_;
}

Revision LivePack::drawn(std::optional<std::size_t> wanted, const Cancel& cancel) {
    std::unique_lock lock(mutex_);
    await(lock, cancel, [] { return true; });
    if (wanted && wanted != state_.drawn.number)
        throw Cancelled{};
    if (!state_.drawn.plan)
        throw Failure("there is nothing to draw until the pack's errors are mended");
    return state_.drawn;
}

void LivePack::giveUp(const Revision& revision, const RenderResult& failure) {
    const std::lock_guard lock(mutex_);
    if (revision.number == state_.newest.number && state_.newest.plan)
        failure_ = failure;
    if (revision.number == fallback_.number)
        fallback_ = {};
    if (revision.number == state_.drawn.number)
        fallBack();
    publish();
}

} // namespace vpfx::preview
