#pragma once

#include "cli/server/transport.hpp"
#include "core/system/cancel.hpp"

#include <condition_variable>
#include <deque>
#include <thread>

namespace vpfx::server {

/// Empty for a message that has none.
std::string methodOf(const Json& message);

/// Reads ahead of the answers, so that a request can be cancelled while it waits or is worked on.
class Inbox {
public:
    explicit Inbox(Transport& transport) : reader_([this, &transport] { read(transport); }) {}
    Inbox(const Inbox&) = delete;
    Inbox& operator=(const Inbox&) = delete;
    ~Inbox() { reader_.join(); }

    struct QueuedMessage {
        Json message;
        Cancel cancel{};
    };

    /// The next message; null if none comes in this time. It is valid until the next call.
    const QueuedMessage* take(std::chrono::milliseconds patience);

private:
    void read(Transport& transport);

    std::mutex mutex_;
    std::condition_variable arrived_;
    std::deque<QueuedMessage> queue_;
    bool firstIsTaken_ = false;
    std::thread reader_;
};

} // namespace vpfx::server
