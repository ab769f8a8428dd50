#pragma once

#include "core/system/watchdog.hpp"
#include "core/system/worker.hpp"

#include <atomic>
#include <future>
#include <vector>

namespace vpfx {

/// Starts `work` on a thread of its own. Where there are none, it runs when its result is asked for.
template <class Work>
auto inBackground(Work work) {
    return std::async(hasThreads() ? std::launch::async : std::launch::deferred, std::move(work));
}

/// Runs `work` on up to `most` processors at once. It is given a function that hands out 0, 1, 2 and so on.
template <class Work>
void onAllProcessors(std::size_t most, Work work) {
    std::atomic<std::size_t> next{0};
    const auto run = [&] {
        work([&] {
            Watchdog::checkpoint();
            return next++;
        });
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>({most, usableProcessors(), 16}))
        helpers.push_back(std::async(std::launch::async, run));
    run();
    for (std::future<void>& helper : helpers)
        helper.get();
}

template <class Visit>
void inParallel(std::size_t count, Visit visit) {
    onAllProcessors(count, [&](const auto& take) {
        for (std::size_t index = take(); index < count; index = take())
            visit(index);
    });
}

} // namespace vpfx
