#include "core/system/worker.hpp"

#include "core/system/host_web.hpp"

#include <utility>

namespace vpfx {

Worker::Worker(const fs::path& /*program*/, const std::string& role) {
    const int worker = host::start();
    process_ = worker;
    channel_ = std::make_unique<Channel>(worker, worker);
    channel_->send(role);
}

void Worker::kill() {
    if (process_ != 0)
        host::kill(static_cast<int>(process_));
}

WorkerEnd Worker::end() {
    const auto worker = static_cast<int>(std::exchange(process_, 0));
    return worker == 0 ? WorkerEnd::Crashed : endWithStatus(host::collect(worker));
}

fs::path ownExecutable() {
    return "vpfx-lint.wasm";
}

bool hasThreads() {
    return false;
}

unsigned usableProcessors() {
    return 1;
}

} // namespace vpfx
