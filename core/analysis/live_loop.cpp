#include "core/analysis/live_loop.hpp"

#include <future>

namespace vpfx {

void LiveLoop::restart() {
    const std::lock_guard lock(mutex_);
    if (state_ != State::Stopped)
        state_ = State::Due;
    turn_.request();
    wake_.notify_all();
}

void LiveLoop::stop() {
    const std::lock_guard lock(mutex_);
    state_ = State::Stopped;
    turn_.request();
    wake_.notify_all();
}

std::optional<Cancel> LiveLoop::awaitTurn() {
    std::unique_lock lock(mutex_);
    if (state_ == State::Running)
        state_ = State::Idle;
    wake_.wait(lock, [&] { return state_ != State::Idle; });
    if (state_ == State::Stopped)
        return std::nullopt;
    state_ = State::Running;
    return turn_ = Cancel();
}

void LiveLoop::watchFilesRead() {
    for (const fs::path& file : workspace_.filesRead())
        disk.add(file);
}

void LiveLoop::watchDisk(const std::function<bool()>& keepGoing) {
    const auto isIn = [&](State state) {
        const std::lock_guard lock(mutex_);
        return state_ == state;
    };
    while (!isIn(State::Stopped)) {
        watchFilesRead(); // a turn can go on long after it has read them
        if (disk.changed(std::chrono::milliseconds(200)))
            restart();
        else if (keepGoing && isIn(State::Idle) && !keepGoing())
            stop();
    }
}

void LiveLoop::run(const Job& job, const std::function<bool()>& keepGoing) {
    // Whichever of the two threads ends, for whatever reason, ends the other.
    const auto thenStop = [this](const auto& work) {
        try {
            work();
        } catch (...) {
            stop();
            throw;
        }
    };
    std::future<void> observer = std::async(std::launch::async, [&] { thenStop([&] { watchDisk(keepGoing); }); });
    thenStop([&] {
        while (const std::optional<Cancel> cancel = awaitTurn()) {
            try {
                job(*cancel);
            } catch (const Cancelled&) { // NOLINT(bugprone-empty-catch): the next turn takes its place
            }
            watchFilesRead();
        }
    });
    observer.get();
}

} // namespace vpfx
