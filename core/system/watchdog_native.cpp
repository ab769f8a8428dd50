#include "core/system/watchdog.hpp"

#include "core/system/worker.hpp"

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#ifdef _WIN32
#include <windows.h>
// windows.h must come first.
#include <psapi.h>
#else
#include <sys/resource.h>
#include <unistd.h>
#endif

namespace vpfx {

namespace {

#ifdef _WIN32
double inSeconds(FILETIME time) {
    return (time.dwHighDateTime * 4294967296.0 + time.dwLowDateTime) * 1e-7;
}
#endif

std::size_t residentBytes() {
#if defined(_WIN32)
    PROCESS_MEMORY_COUNTERS counters{};
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.WorkingSetSize;
#elif defined(__APPLE__)
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return static_cast<std::size_t>(usage.ru_maxrss);
#else
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
#endif
}

/// Called on the thread that does the work. The result tells, on any thread, whether the worker has lost its purpose.
std::function<bool()> abandonmentTest() {
#ifdef _WIN32
    // The parent's job object ends an orphan. But under wine a stack overflow ends only the thread that had it.
    return [thread = OpenThread(SYNCHRONIZE, FALSE, GetCurrentThreadId())] {
        return WaitForSingleObject(thread, 0) == WAIT_OBJECT_0;
    };
#else
    return [parent = getppid()] { return getppid() != parent; };
#endif
}

double secondsBy(Watchdog::Clock clock) {
    using Seconds = std::chrono::duration<double>;
    return clock == Watchdog::Clock::Wall ? Seconds(std::chrono::steady_clock::now().time_since_epoch()).count()
                                          : processorSeconds();
}

[[noreturn]] void endNow(WorkerEnd why) {
#ifdef _WIN32
    TerminateProcess(GetCurrentProcess(), static_cast<UINT>(why)); // without waiting for a stuck driver to unload
#endif
    std::_Exit(static_cast<int>(why));
}

} // namespace

double secondsOfThisThread() {
#ifdef _WIN32
    FILETIME unused;
    FILETIME user;
    GetThreadTimes(GetCurrentThread(), &unused, &unused, &unused, &user);
    return inSeconds(user);
#else
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
#endif
}

double processorSeconds() {
#ifdef _WIN32
    FILETIME unused;
    FILETIME user;
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &unused, &user);
    return inSeconds(user);
#else
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

struct Watchdog::State {
    struct Deadline {
        Clock clock;
        double time;
    };

    void watch(const std::function<bool()>& abandoned) {
        while (!stopping) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
            if (abandoned())
                endNow(WorkerEnd::Crashed);
            const std::lock_guard lock(mutex);
            if (deadline && secondsBy(deadline->clock) > deadline->time)
                endNow(WorkerEnd::OutOfTime);
            if (mostBytes && residentBytes() > *mostBytes)
                endNow(WorkerEnd::OutOfMemory);
        }
    }

    std::mutex mutex;
    std::optional<Deadline> deadline;
    std::optional<std::size_t> mostBytes;
    std::atomic<bool> stopping{false};
    std::thread thread{[this, abandoned = abandonmentTest()] { watch(abandoned); }};
};

Watchdog::Watchdog() : state_(std::make_unique<State>()) {
#ifdef _WIN32
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { endNow(WorkerEnd::Crashed); });
#else
    const rlimit noCoreFile{0, 0};
    setrlimit(RLIMIT_CORE, &noCoreFile);
#endif
}

Watchdog::~Watchdog() {
    state_->stopping = true;
    state_->thread.join();
}

void Watchdog::allowSeconds(Clock clock, double seconds) {
    const std::lock_guard lock(state_->mutex);
    state_->deadline = {clock, secondsBy(clock) + seconds};
}

void Watchdog::allowMoreBytes(std::size_t bytes) {
    const std::lock_guard lock(state_->mutex);
    state_->mostBytes = residentBytes() + bytes;
}

void Watchdog::stopClock() {
    const std::lock_guard lock(state_->mutex);
    state_->deadline.reset();
}

void Watchdog::disarm() {
    const std::lock_guard lock(state_->mutex);
    state_->deadline.reset();
    state_->mostBytes.reset();
}

void Watchdog::checkpoint() {}

} // namespace vpfx
