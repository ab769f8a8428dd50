#pragma once

#include "cli/preview/pack_state.hpp"
#include "cli/preview/tried_values.hpp"
#include "core/analysis/change.hpp"
#include "core/analysis/workspace.hpp"
#include "core/system/wire.hpp"

#include <condition_variable>

namespace vpfx::preview {

/// When a save may be drawn. A loop that does not end can hang a real GPU, so there `--deep` comes first.
enum class Order { DrawFirst, CheckFirst };

/// What the page's controls ask for. What they do not name stays as it is.
struct Retune {
    std::optional<std::string> variant{};
    Choices values{};
};

/// The numbers that the page has seen, from which those of another LivePack go on.
struct Numbers {
    std::size_t edition = 0;
    std::size_t save = 0;
};

/// What differs between the local server and the browser.
struct Keeper {
    /// Makes `read`, `check` and `estimate` run again, now or soon.
    std::function<void()> restart;
    /// Puts a change where the pack is kept. Throws Failure.
    std::function<void(const Change&)> save;
    Order order = Order::DrawFirst;
    /// There the findings are those of linting, with other values tried and `--deep` as the config says. And a zip
    /// can be changed, since it is only a copy.
    bool isInBrowser = false;
    Numbers numbers{};
};

/// One pack, followed from save to save, with the last edition of it that can be drawn. Any thread may use it.
class LivePack {
public:
    LivePack(Workspace& packsWorkspace, PackLocation where, TriedValues tried, Keeper itsKeeper);

    // The steps that follow a change, in order and on one thread. They throw Cancelled.
    void read(const Cancel& cancel);
    void check(const Cancel& cancel);
    void estimate(const Cancel& cancel);

    // Whatever takes a Cancel waits, and throws Cancelled.

    /// Once it is other than at that revision, or after some seconds.
    PackState stateAfter(std::size_t revision, const Cancel& cancel);
    /// Gives the state once the values have been judged, and can be drawn or not. Throws Failure.
    PackState tune(const Retune& wanted, const Cancel& cancel);
    /// The newest edition's analysis. Throws Failure if the page has another in mind.
    AnalysisPointer current(std::size_t edition);
    /// Saves a change that writes the tried values, and stops trying them. Throws Failure.
    void keepValues(const Change& change);

    /// Throws Cancelled if the page asks for another than the one that is drawn, and Failure if there is none.
    Edition drawn(std::optional<std::size_t> wanted, const Cancel& cancel);
    /// The device failed on it, so an earlier one is drawn from now on.
    void giveUp(const Edition& edition, const Rendering& failure);

    [[nodiscard]] bool canChange() const { return !location.isZip || keeper.isInBrowser; }

    Workspace& workspace;
    const PackLocation location;
    const Keeper keeper;

private:
    /// If the step fails, the state says why.
    void attempt(const std::function<void()>& step);
    void readSave(const Cancel& cancel);
    void checkNewest(const Cancel& cancel);
    Edition newest();

    // For these the lock must be held.
    void noteSave(Hash hash);
    void begin(const Edition& edition);
    void draw(const Edition& edition);
    void fallBack();
    void publish();
    void await(std::unique_lock<std::mutex>& lock, const Cancel& cancel, const std::function<bool()>& isDone);

    std::mutex mutex_;
    std::condition_variable changed_;
    PackState state_;
    Edition fallback_;                 ///< The last before the drawn one in which `--deep` found no endless loop.
    std::optional<Rendering> failure_; ///< Of the newest, on the device.
    TriedValues tried_;
    std::size_t retunesAsked_ = 0;
    std::size_t retunesRead_ = 0;
    std::size_t retunesShown_ = 0;
    Save save_;
    Hash saveHash_ = 0;
    std::optional<PackReport> vetted_; ///< Of the newest, once its fixes have been tried.
    bool wantsDeep_ = true;
    bool wantsOtherValues_ = false;
};

} // namespace vpfx::preview
