#pragma once

#include "cli/preview/pack_state.hpp"
#include "cli/preview/tried_values.hpp"
#include "core/analysis/live_loop.hpp"

#include <condition_variable>
#include <thread>

namespace vpfx::preview {

/// When a save may be drawn. A loop that does not end can hang a real GPU, so there `--deep` comes first.
enum class Order { DrawFirst, CheckFirst };

/// What the page's controls ask for. What they do not name stays as it is.
struct Retune {
    std::optional<std::string> variant{};
    Choices values{};
};

/// One pack, followed from save to save, with the last edition of it that can be drawn. Any thread may use it.
class LivePack {
public:
    LivePack(Workspace& workspace, PackLocation where, TriedValues tried, Order order);
    LivePack(const LivePack&) = delete;
    LivePack& operator=(const LivePack&) = delete;
    ~LivePack();

    // Whatever takes a Cancel waits, and throws Cancelled.

    /// Once it is other than at that revision, or after some seconds.
    PackState stateAfter(std::size_t revision, const Cancel& cancel);
    /// Gives the state once the values have been judged, and can be drawn or not. Throws Failure.
    PackState tune(const Retune& wanted, const Cancel& cancel);
    /// Writes an edition's values into the shaders, and names the files. Throws Failure.
    std::vector<std::string> keep(std::size_t edition);

    /// Throws Cancelled if the page asks for another than the one that is drawn, and Failure if there is none.
    Edition drawn(std::optional<std::size_t> wanted, const Cancel& cancel);
    /// The device failed on it, so an earlier one is drawn from now on.
    void giveUp(const Edition& edition, const Rendering& failure);

    const PackLocation location;

private:
    // The steps of one turn of the loop.
    void update(const Cancel& cancel);
    Edition read(const Cancel& cancel);
    void check(const Edition& edition, const Cancel& cancel);
    void estimate(const Edition& edition, const Cancel& cancel);

    // For these the lock must be held.
    void noteSave(std::size_t hash);
    void begin(const Edition& edition);
    void draw(const Edition& edition);
    void fallBack();
    void publish();
    void await(std::unique_lock<std::mutex>& lock, const Cancel& cancel, const std::function<bool()>& isDone);

    Workspace& workspace_;
    const Order order_;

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
    std::size_t saveHash_ = 0;

    LiveLoop loop_;
    std::thread follower_;
};

} // namespace vpfx::preview
