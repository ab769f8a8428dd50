#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace vpfx {

/// The processor time that the calling thread has used.
double secondsOfThisThread();

/// Runs inside a worker, and ends it with a WorkerEnd when a task overruns or the parent has gone.
class Watchdog {
public:
    enum class Clock {
        Processor, ///< Of all threads. A busy machine cannot make an honest task late.
        Wall,      ///< For waiting on a GPU, which takes no processor time.
    };

    Watchdog();
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Each of these replaces the last of its kind, and counts from now.
    void allowSeconds(Clock clock, double seconds);
    void allowMoreBytes(std::size_t bytes);
    void stopClock();
    /// Lifts both bounds.
    void disarm();

private:
    /// In seconds.
    static double now(Clock clock);
    void watch(const std::function<bool()>& abandoned);

    struct Deadline {
        Clock clock;
        double time;
    };
    std::mutex mutex_;
    std::optional<Deadline> deadline_;
    std::optional<std::size_t> mostBytes_;
    std::atomic<bool> stopping_{false};
    std::thread thread_;
};

} // namespace vpfx
