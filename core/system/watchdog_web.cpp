#include "core/system/watchdog.hpp"

#include "core/system/host_web.hpp"

#include <chrono>
#include <limits>

namespace vpfx {

namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

} // namespace

/// A browser has only the wall's clock.
double secondsOfThisThread() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

double processorSeconds() {
    return secondsOfThisThread();
}

/// The host keeps the bounds.
struct Watchdog::State {};

Watchdog::Watchdog() = default;

Watchdog::~Watchdog() = default;

void Watchdog::allowSeconds(Clock /*clock*/, double seconds) {
    host::allowSeconds(seconds);
}

void Watchdog::allowMoreBytes(std::size_t bytes) {
    host::allowMoreBytes(static_cast<double>(bytes));
}

void Watchdog::stopClock() {
    host::allowSeconds(unbounded);
}

void Watchdog::disarm() {
    host::allowSeconds(unbounded);
    host::allowMoreBytes(unbounded);
}

void Watchdog::checkpoint() {
    host::checkpoint();
}

} // namespace vpfx
