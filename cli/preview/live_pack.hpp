#pragma once

#include "cli/preview/pack_state.hpp"
#include "cli/preview/tried_values.hpp"
#include "core/analysis/appender.hpp"
#include "core/analysis/checker.hpp"
#include "core/system/wire.hpp"

#include <condition_variable>

namespace vpfx::preview {

/// What the page's controls ask for. What they do not name stays as it is.
struct TuneRequest {
    std::optional<std::string> variant{};
    Choices values{};
    std::optional<std::string> effect{};
};

/// The numbers that the page has seen, from which those of another LivePack go on.
struct LastNumbers {
    std::size_t revision = 0;
    std::size_t save = 0;
};

/// What differs between the local server and the browser.
struct BackendOptions {
    /// Makes `read`, `check` and `estimate` run again, now or soon.
    std::function<void()> restart;
    PackStore& store;
    DeviceKind device = DeviceKind::Processor;
    Backend backend = Backend::LocalServer;
    LastNumbers numbers{};
};

/// One pack, followed from save to save, with the last revision of it that can be drawn. Any thread may use it.
class LivePack {
public:
    LivePack(Workspace& packsWorkspace, PackLocation where, TriedValues tried, BackendOptions options);

    // The steps that follow a change, in order and on one thread. They throw Cancelled.
    void read(const Cancel& cancel);
    void check(const Cancel& cancel);
    void estimate(const Cancel& cancel);

    // Whatever takes a Cancel waits, and throws Cancelled.

    /// Waits until the state has another number than this, but for no more than a few seconds.
    PackState stateAfter(std::size_t stateNumber, const Cancel& cancel);
    /// Gives the state once the values have been judged, and can be drawn or not. Throws Failure.
    PackState tune(const TuneRequest& wanted, const Cancel& cancel);

    // What the page's buttons do. Each is for one revision, and throws Failure if that is no longer the newest.

    /// Writes the tried values into the shaders, stops trying them, and names the files.
    std::vector<std::string> keepValues(std::size_t revision, const Cancel& cancel);
    /// With a `finding`, by its place in the report, it makes only that one's fix.
    FixOutcome fix(std::size_t revision, Safety allowed, std::optional<std::size_t> finding, const Cancel& cancel);
    FixOutcome upgrade(std::size_t revision, const Cancel& cancel);
    /// It writes nothing if the longer pack would have errors.
    AppendedEffect append(std::size_t revision, const AppendRequest& request, const Cancel& cancel);
    /// With the tried values and the variant.
    Shipment ship(std::size_t revision, const Cancel& cancel);
    ExportedPack exportPack(std::size_t revision, const Shot& shown, const Cancel& cancel);

    /// Throws Cancelled if the page asks for another than the one that is drawn, and Failure if there is none.
    Revision drawn(std::optional<std::size_t> wanted, const Cancel& cancel);
    /// The device failed on it, so an earlier one is drawn from now on.
    void giveUp(const Revision& revision, const RenderResult& failure);

    /// Those of the newest save that could be read.
    Limits limits();

    Workspace& workspace;
    const PackLocation location;
    const BackendOptions backendOptions;

private:
    /// If the step fails, the state says why.
    void attempt(const std::function<void()>& step);
    void readSave(const Cancel& cancel);
    void checkNewest(const Cancel& cancel);
    /// Runs the passes, and lets the newest be drawn or not. Gives its analysis.
    AnalysisPointer clearNewest(const Cancel& cancel);
    Revision newest();
    /// The newest revision's analysis. Throws Failure if the page has another in mind.
    AnalysisPointer current(std::size_t revision);
    void requireChangeable() const;

    // For these the lock must be held.
    void noteSave(Hash hash);
    void begin(const Revision& revision);
    void draw(const Revision& revision);
    void fallBack();
    void publish();
    void await(std::unique_lock<std::mutex>& lock, const Cancel& cancel, const std::function<bool()>& isDone);

    const Checker checker_{workspace};
    std::mutex mutex_;
    std::condition_variable changed_;
    PackState state_;
    Revision fallback_;                   ///< The last before the drawn one that was checked, and could be drawn.
    std::optional<RenderResult> failure_; ///< Of the newest, on the device.
    TriedValues tried_;
    std::size_t tunesAsked_ = 0;
    std::size_t tunesRead_ = 0;
    std::size_t tunesShown_ = 0;
    Save save_;
    Hash saveHash_ = 0;
    std::optional<PackReport> vetted_; ///< Of the newest, once its fixes have been tried.
    Limits limits_;
};

} // namespace vpfx::preview
