#pragma once

#include "core/system/files.hpp"

#include <chrono>

namespace vpfx {

/// Waits for a time. On Linux the wait ends early when a file in a watched folder changes, though it does not say
/// which.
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
