#pragma once

#include <cstddef>
#include <memory>

namespace vpfx {

/// The processor time that the calling thread has used.
double secondsOfThisThread();
/// Likewise for all threads together, which is what `Clock::Processor` counts.
double processorSeconds();

/// Runs inside a worker, and ends it with a WorkerEnd when a task overruns or the parent has gone.
class Watchdog {
public:
    enum class Clock {
        Processor, ///< Of all threads. Other programs on a busy machine do not count.
        Wall,      ///< For waiting on a GPU, which takes no processor time.
    };

    Watchdog();
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Each sets a new bound on time or memory in place of the last one, counted from now.
    void allowSeconds(Clock clock, double seconds);
    void allowMoreBytes(std::size_t bytes);
    void stopClock();
    /// Lifts both bounds.
    void disarm();

    /// Long work calls this often. Where the watchdog has no thread of its own, this is where it can end the worker.
    static void checkpoint();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace vpfx
