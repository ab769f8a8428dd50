#include "cli/server/inbox.hpp"

#include <utility>

namespace vpfx::server {

std::string methodOf(const Json& message) {
    return message.is_object() && message.contains("method") && message["method"].is_string()
               ? message["method"].get<std::string>()
               : "";
}

const Inbox::QueuedMessage* Inbox::take(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (std::exchange(firstIsTaken_, false))
        queue_.pop_front();
    firstIsTaken_ = arrived_.wait_for(lock, patience, [&] { return !queue_.empty(); });
    return firstIsTaken_ ? &queue_.front() : nullptr;
}

void Inbox::read(Transport& transport) {
    for (std::string method; method != "exit";) {
        Json message = transport.receive().value_or(Json{{"method", "exit"}});
        method = methodOf(message);
        const std::lock_guard lock(mutex_);
        if (method == "$/cancelRequest" && message.contains("/params/id"_json_pointer))
            for (const QueuedMessage& letter : queue_)
                if (letter.message.contains("id") && letter.message["id"] == message["params"]["id"])
                    letter.cancel.request();
        queue_.push_back({std::move(message)});
        arrived_.notify_one();
    }
}

} // namespace vpfx::server
