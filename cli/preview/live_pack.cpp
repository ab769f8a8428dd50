#include "cli/preview/live_pack.hpp"

#include "core/analysis/edition_trier.hpp"
#include "core/analysis/save.hpp"
#include "core/edit/variant_pack.hpp"
#include "core/system/wire.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <utility>

namespace vpfx::preview {

namespace {

using std::chrono::milliseconds;

/// Leaves the processor to the new picture, and to the next move of a slider.
void rest(const Cancel& cancel) {
    for (int wait = 0; wait < 100; ++wait) {
        std::this_thread::sleep_for(milliseconds(3));
        cancel.check();
    }
}

std::size_t hashOfSave(const Archive& files, const Settings& settings) {
    const std::hash<std::string_view> hashText;
    std::size_t hash = settings.configFile ? hashText(settings.configFile->text()) : 0;
    for (const auto& [name, entry] : files.entries)
        hash = hashOf(hash, name, hashText(entry.text()));
    return hash;
}

/// Whether a finding already has the line that kept a pass from finishing.
bool isExplained(const Rendering& failure, const PackReport& report) {
    const bool isOfTime = failure.device == builtinDevice || failure.failure.value().kind == RenderFailure::OutOfTime;
    return isOfTime && anyOf(report.diagnostics, [](const Diagnostic& found) {
               return found.code == nameOf(Code::U108) || found.code == nameOf(Code::U110);
           });
}

std::string whyNotDrawn(const Analysis& analysis, const std::optional<Rendering>& failure, bool isChecking) {
    if (failure && !failure->failure)
        return "the built-in device cannot run it: see U112. Choose a Vulkan device with --device";
    if (failure && isChecking)
        return "the device gave up on it. Looking for the cause";
    if (failure)
        return isExplained(*failure, analysis.report())
                   ? "a pass did not finish in time. Mend the line under Findings"
                   : "the device failed on it, and your config hides R101. Run `vpfx-lint render --no-config` on it";
    switch (analysis.readiness()) {
    case Readiness::Ready: break;
    case Readiness::EndlessLoop:
    case Readiness::HasErrors: return "it has errors that your config hides. Run `vpfx-lint --no-config` on it";
    case Readiness::NeedsGame: return "a shader needs code that only the game has. See `vpfx-lint explain S117`";
    case Readiness::RuleFailed: return "a check failed, which is a fault in vpfx-lint. Please report it with the pack";
    }
    return "";
}

} // namespace

LivePack::LivePack(Workspace& workspace, PackLocation where, TriedValues tried, Order order)
    : location(std::move(where)), workspace_(workspace), order_(order), tried_(std::move(tried)), loop_(workspace) {
    loop_.disk.add(location.path);
    follower_ = std::thread([this] { loop_.run([this](const Cancel& cancel) { update(cancel); }); });
}

LivePack::~LivePack() {
    loop_.stop();
    follower_.join();
}

void LivePack::update(const Cancel& cancel) {
    try {
        const Edition edition = read(cancel);
        if (order_ == Order::DrawFirst)
            rest(cancel);
        check(edition, cancel);
        if (order_ == Order::CheckFirst)
            rest(cancel);
        estimate(edition, cancel);
    } catch (const std::exception& failure) {
        const std::lock_guard lock(mutex_);
        retunesRead_ = retunesAsked_;
        begin({.number = state_.newest.number + 1, .save = save_});
        state_.problem = failure.what();
        publish();
    }
}

void LivePack::noteSave(std::size_t hash) {
    if (std::exchange(saveHash_, hash) == hash && save_.number > 0)
        return;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    save_ = {save_.number + 1, std::chrono::duration_cast<milliseconds>(now).count()};
    state_.isReading = true;
    state_.remark.clear();
}

Edition LivePack::read(const Cancel& cancel) {
    Settings settings;
    Archive files;
    try {
        settings = workspace_.settingsFor(location);
        files = workspace_.read(location, settings);
    } catch (const Failure& failure) {
        const std::lock_guard lock(mutex_);
        noteSave(hashOf(std::string(failure.what())));
        throw;
    }
    const Tuning written(files, {});
    Edition edition;
    {
        const std::lock_guard lock(mutex_);
        noteSave(hashOfSave(files, settings));
        if (const std::string remark = files.opened() ? tried_.follow(written, settings) : ""; !remark.empty())
            state_.remark = remark;
        tried_.applyTo(settings);
        retunesRead_ = retunesAsked_;
        edition = {.number = state_.newest.number + 1, .save = save_};
        if (state_.isReading && state_.revision > 0) {
            ++state_.revision;
            changed_.notify_all();
        }
    }
    edition.analysis = workspace_.analyse(std::move(files), settings, cancel);
    if (const std::optional<LinkedPack> linked = edition.analysis->drawable())
        edition.plan = planFor(*linked, settings.limits, workspace_.compiler, cancel);

    const std::lock_guard lock(mutex_);
    begin(edition);
    state_.isChecking = edition.analysis->runnable().has_value();
    state_.awaitsCheck = edition.plan && order_ == Order::CheckFirst;
    if (edition.plan && !state_.awaitsCheck)
        draw(edition);
    publish();
    return edition;
}

void LivePack::check(const Edition& edition, const Cancel& cancel) {
    if (!edition.analysis->runnable())
        return;
    AnalysisPointer deep = edition.analysis;
    std::string caveat;
    try {
        deep = workspace_.deepen(deep, cancel);
    } catch (const Failure& failure) {
        if (order_ == Order::CheckFirst)
            throw;
        caveat = failure.what();
    }
    const std::lock_guard lock(mutex_);
    state_.newest.analysis = deep;
    state_.isChecking = false;
    if (!caveat.empty())
        state_.caveats.push_back(caveat);
    const bool wasWaiting = std::exchange(state_.awaitsCheck, false);
    if (deep->readiness() != Readiness::Ready) {
        state_.newest.plan = nullptr;
        if (!state_.isStale())
            fallBack();
    } else if (wasWaiting) {
        draw(state_.newest);
    } else if (!state_.isStale()) {
        state_.drawn.analysis = deep;
    }
    publish();
}

void LivePack::estimate(const Edition& edition, const Cancel& cancel) {
    if (const std::lock_guard lock(mutex_); state_.isStale())
        return;
    RenderSummary summary = workspace_.estimate(*edition.analysis, edition.plan, cancel);
    const std::lock_guard lock(mutex_);
    state_.estimate = std::move(summary);
    publish();
}

void LivePack::begin(const Edition& edition) {
    state_ = {.revision = state_.revision, .newest = edition, .drawn = state_.drawn, .remark = state_.remark};
    failure_.reset();
    try {
        if (edition.analysis)
            state_.variants = variantsOf(edition.analysis->facts);
    } catch (const Failure& failure) {
        state_.caveats.emplace_back(failure.what());
    }
}

void LivePack::draw(const Edition& edition) {
    state_.drawn.outdated.request();
    if (state_.drawn.plan && state_.drawn.analysis->facts.exploration)
        fallback_ = state_.drawn;
    state_.drawn = edition;
}

void LivePack::fallBack() {
    state_.drawn.outdated.request();
    state_.drawn = std::exchange(fallback_, {});
    state_.drawn.outdated = {};
}

void LivePack::publish() {
    if (const AnalysisPointer& analysis = state_.newest.analysis) {
        state_.report = analysis->report();
        if (failure_ && failure_->failure && !state_.isChecking && !isExplained(*failure_, state_.report))
            state_.report = workspace_.withRendering(*analysis, *failure_)->report();
        const bool needsReason = state_.isStale() && !state_.report.reaches(Severity::Error);
        state_.problem = needsReason ? whyNotDrawn(*analysis, failure_, state_.isChecking) : "";
    }
    if (!state_.awaitsCheck)
        retunesShown_ = retunesRead_;
    ++state_.revision;
    changed_.notify_all();
}

void LivePack::await(std::unique_lock<std::mutex>& lock, const Cancel& cancel, const std::function<bool()>& isDone) {
    while (!changed_.wait_for(lock, milliseconds(100), [&] { return state_.revision > 0 && isDone(); }))
        cancel.check();
}

PackState LivePack::stateAfter(std::size_t revision, const Cancel& cancel) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(10);
    std::unique_lock lock(mutex_);
    await(lock, cancel, [&] { return state_.revision != revision || std::chrono::steady_clock::now() > end; });
    return state_;
}

PackState LivePack::tune(const Retune& wanted, const Cancel& cancel) {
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
    tried_ = std::move(tried);
    const std::size_t ticket = ++retunesAsked_;
    loop_.restart();
    await(lock, cancel, [&] { return retunesShown_ >= ticket; });
    return state_;
}

std::vector<std::string> LivePack::keep(std::size_t edition) {
    const std::lock_guard lock(mutex_);
    if (location.isZip)
        throw Failure("a zip cannot be changed. Unpack it, and preview the folder");
    if (edition != state_.newest.number || !state_.newest.analysis || retunesShown_ != retunesAsked_)
        throw Failure(
            "the pack or its values have just changed, so nothing was written. Look again, and try once more");
    const Facts& facts = state_.newest.analysis->facts;
    const LocatedFix edits = locateFix({"", editsToShip(facts.pack, facts.tuning, std::nullopt)});
    saveChange(location.path, Edited::of(facts.pack.archive, std::array{&edits}).value().change);
    tried_.clear();
    loop_.restart();
    std::set<std::string> files;
    for (const LocatedEdit& edit : edits.edits)
        files.insert(edit.where.file);
    return {files.begin(), files.end()};
}

Edition LivePack::drawn(std::optional<std::size_t> wanted, const Cancel& cancel) {
    std::unique_lock lock(mutex_);
    await(lock, cancel, [] { return true; });
    if (wanted && wanted != state_.drawn.number)
        throw Cancelled{};
    if (!state_.drawn.plan)
        throw Failure("there is nothing to draw until the pack's errors are mended");
    return state_.drawn;
}

void LivePack::giveUp(const Edition& edition, const Rendering& failure) {
    const std::lock_guard lock(mutex_);
    if (edition.number == state_.newest.number)
        failure_ = failure;
    if (edition.number == fallback_.number)
        fallback_ = {};
    if (edition.number == state_.drawn.number)
        fallBack();
    publish();
}

} // namespace vpfx::preview
