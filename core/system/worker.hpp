#pragma once

#include "core/system/channel.hpp"
#include "core/system/files.hpp"

#include <cstdint>
#include <memory>
#include <mutex>

namespace vpfx {

/// The exit statuses with which a worker's watchdog ends it. Any other is a crash.
enum class WorkerEnd { Crashed = 0, OutOfTime = 71, OutOfMemory = 72 };

inline WorkerEnd endWithStatus(long long status) {
    for (const WorkerEnd known : {WorkerEnd::OutOfTime, WorkerEnd::OutOfMemory})
        if (status == static_cast<int>(known))
            return known;
    return WorkerEnd::Crashed;
}

/// The loop in which a worker answers its parent.
class WorkerLoop {
public:
    WorkerLoop() = default;
    WorkerLoop(const WorkerLoop&) = delete;
    WorkerLoop& operator=(const WorkerLoop&) = delete;
    virtual ~WorkerLoop() = default;

    /// Answers its parent until no request can be had. A process gets none only once its parent has gone. In a browser
    /// that is so after each batch, and this is called again for the next.
    virtual void serve() = 0;
};

/// This program, started again to run a library that may crash or never return. It ends with this object.
class Worker {
public:
    /// Throws Failure if it cannot start.
    Worker(const fs::path& program, const std::string& role);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() { end(); }

    [[nodiscard]] const Channel& channel() const { return *channel_; }

    /// Ends it from any thread, so that a blocked `receive` returns.
    void kill();

    /// Ends it and waits for that. If it had ended by itself, this says why. One of the SpareWorkers always counts as
    /// crashed, since the two share a process and either may be to blame.
    WorkerEnd end();

private:
    std::mutex mutex_;
    std::intptr_t process_ = 0;
    [[maybe_unused]] bool isSpare_ = false;
    std::unique_ptr<Channel> channel_;
};

/// Two workers made ahead of need, which the first Workers of their role take over. They are threads of one forked
/// process, so a library is loaded and set up once for both, and both end together.
/// Make it before any thread, and keep it longer than any Worker. It does nothing on Windows, which cannot fork.
class SpareWorkers {
public:
    using Serve = void (*)(const Channel& parent);

    SpareWorkers(std::string_view role, Serve serve);
    SpareWorkers(const SpareWorkers&) = delete;
    SpareWorkers& operator=(const SpareWorkers&) = delete;
    ~SpareWorkers();

private:
    [[maybe_unused]] std::intptr_t process_ = 0;
};

fs::path ownExecutable();

/// False in a browser.
bool hasThreads();

/// The processors that this process may use.
unsigned usableProcessors();

} // namespace vpfx
