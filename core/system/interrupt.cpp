#include "core/system/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

#ifdef _WIN32
#include <windows.h>
#endif

namespace vpfx {

namespace {

std::atomic<int> uninterruptedCount{0};

#ifdef _WIN32

/// This runs on a thread of its own, and so can wait.
BOOL WINAPI waitBeforeExit(DWORD /*event*/) {
    while (uninterruptedCount > 0)
        Sleep(1);
    return FALSE;
}

void dieIfAsked() {}

#else

std::atomic<int> pendingSignal{0};

void dieIfAsked() {
    if (const int number = pendingSignal; number != 0 && uninterruptedCount == 0) {
        std::signal(number, SIG_DFL);
        std::raise(number);
    }
}

void dieWhenAllowed(int number) {
    pendingSignal = number;
    dieIfAsked();
}

#endif

} // namespace

Uninterrupted::Uninterrupted() {
    ++uninterruptedCount;
}

Uninterrupted::~Uninterrupted() {
    --uninterruptedCount;
    dieIfAsked();
}

void installSignalHandlers() {
#ifdef _WIN32
    SetConsoleCtrlHandler(waitBeforeExit, TRUE);
#else
    for (const int number : {SIGINT, SIGTERM})
        std::signal(number, dieWhenAllowed);
    if (std::signal(SIGHUP, dieWhenAllowed) == SIG_IGN) // under nohup
        std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
#endif
}

} // namespace vpfx
