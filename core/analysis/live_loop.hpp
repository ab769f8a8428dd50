#pragma once

#include "core/analysis/disk_watch.hpp"
#include "core/analysis/workspace.hpp"

#include <condition_variable>

namespace vpfx {

/// Runs a job at once and after each change, for `--watch`, the server and the preview. A change cancels the turn that
/// is under way, and changes that come during a turn lead to one more. Any thread may call `restart` and `stop`.
class LiveLoop {
public:
    /// It may throw Cancelled. Anything else that it throws ends the loop.
    using Job = std::function<void(const Cancel&)>;

    /// It also watches each config and scene file that the workspace reads.
    explicit LiveLoop(const Workspace& workspace) : workspace_(workspace) {}

    /// Runs the turns on this thread, until `stop` is called or `keepGoing` says no. That is asked now and then, on
    /// another thread, while there is nothing to do.
    void run(const Job& job, const std::function<bool()>& keepGoing = {});

    /// For a change that is not on the disk.
    void restart();
    void stop();

    DiskWatch disk;

private:
    /// Nothing once the loop is stopped.
    std::optional<Cancel> awaitTurn();
    void watchFilesRead();
    void watchDisk(const std::function<bool()>& keepGoing);

    const Workspace& workspace_;
    std::mutex mutex_;
    std::condition_variable wake_;
    enum class State { Due, Running, Idle, Stopped } state_ = State::Due;
    Cancel turn_;
};

} // namespace vpfx
