#include "core/system/change_signal.hpp"

#ifdef __linux__
#include <array>

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>
#else
#include <thread>
#endif

namespace vpfx {

#ifdef __linux__

ChangeSignal::ChangeSignal() : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

ChangeSignal::~ChangeSignal() {
    close(events_);
}

void ChangeSignal::listenTo(const fs::path& folder) const {
    inotify_add_watch(events_, folder.c_str(), IN_CLOSE_WRITE | IN_MOVE | IN_DELETE);
}

void ChangeSignal::wait(std::chrono::milliseconds longest) const {
    pollfd waiting{events_, POLLIN, 0};
    poll(&waiting, 1, static_cast<int>(longest.count()));
    std::array<char, 4096> ignored{};
    while (read(events_, ignored.data(), ignored.size()) > 0) {
    }
}

#else

ChangeSignal::ChangeSignal() = default;

ChangeSignal::~ChangeSignal() = default;

void ChangeSignal::listenTo(const fs::path& /*folder*/) const {}

void ChangeSignal::wait(std::chrono::milliseconds longest) const {
    std::this_thread::sleep_for(longest);
}

#endif

} // namespace vpfx
