#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <thread>

namespace vpfx {

/// Runs inside a worker, and ends it with a WorkerEnd when a task overruns or the parent has gone.
class Watchdog {
public:
    enum class Clock {
        Processor, ///< A busy machine cannot make an honest task late.
        Wall,      ///< For waiting on a GPU, which takes no processor time.
    };

    explicit Watchdog(Clock clock);
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// `moreBytes` is how far the process may grow from now; 0 sets no bound.
    void arm(double seconds, std::size_t moreBytes = 0);
    void disarm() { deadline_ = 0; }

    /// Seconds on this watchdog's clock.
    [[nodiscard]] double now() const;

private:
    void watch(const std::function<bool()>& abandoned);

    Clock clock_;
    std::atomic<double> deadline_{0};
    std::atomic<std::size_t> mostBytes_{0};
    std::atomic<bool> stopping_{false};
    std::thread thread_;
};

} // namespace vpfx
