#include "cli/progress_line.hpp"

#include "core/text/escape.hpp"

#include <fmt/format.h>

namespace vpfx::cli {

void ProgressLine::turnTo(std::string_view pack) {
    constexpr std::size_t longest = 40; // a line that wraps cannot be written over
    pack_ = shorten(printable(pack), longest);
}

void ProgressLine::show(double share, Clock::time_point now) {
    constexpr std::chrono::milliseconds patience(500);
    if (share >= 1) {
        if (!shown_.empty())
            terminal_ << '\r' + std::string(displayWidth(shown_), ' ') + '\r' << std::flush;
        shown_.clear();
        return;
    }
    const std::string line = fmt::format("{}: running the passes, {:2}%", pack_, static_cast<int>(share * 100));
    if (now - start_ >= patience && line != shown_) {
        shown_ = line;
        terminal_ << '\r' + line << std::flush;
    }
}

} // namespace vpfx::cli
