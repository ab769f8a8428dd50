#pragma once

#include <chrono>
#include <ostream>
#include <string>

namespace vpfx::cli {

/// One line of a terminal that says how far `--deep` has come, and is then wiped. A short run shows nothing.
class ProgressLine {
public:
    using Clock = std::chrono::steady_clock;

    explicit ProgressLine(std::ostream& terminal) : terminal_(terminal) {}

    /// A new run begins, from which the wait is counted.
    void restart(Clock::time_point now = Clock::now()) { start_ = now; }
    /// Names the pack that is run next.
    void turnTo(std::string_view pack);
    /// A share of 1 wipes the line.
    void show(double share, Clock::time_point now = Clock::now());

private:
    std::ostream& terminal_;
    Clock::time_point start_ = Clock::now();
    std::string pack_;
    std::string shown_;
};

} // namespace vpfx::cli
