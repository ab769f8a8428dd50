#pragma once

#include "core/system/files.hpp"

#include <chrono>

namespace vpfx {

/// A sleep that a save cuts short, on Linux. It says nothing of what changed, and elsewhere it is only a sleep.
class ChangeSignal {
public:
    ChangeSignal();
    ChangeSignal(const ChangeSignal&) = delete;
    ChangeSignal& operator=(const ChangeSignal&) = delete;
    ~ChangeSignal();

    void listenTo(const fs::path& folder) const;
    void wait(std::chrono::milliseconds longest) const;

private:
    [[maybe_unused]] int events_ = -1;
};

} // namespace vpfx
