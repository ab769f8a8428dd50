#include "core/analysis/live_loop.hpp"
#include "tests/support/program.hpp"

#include <thread>

namespace vpfx::test {

TEST_CASE("live loop: a save cancels the turn under way, and several changes lead to one more") {
    const Scratch scratch;
    writeFile("demo/a.txt", "first");
    LiveLoop loop(sharedWorkspace());
    loop.disk.add("demo");
    int turns = 0;
    const auto turn = [&](const Cancel& cancel) {
        if (++turns > 1)
            return;
        writeFile("demo/a.txt", "second");
        while (!cancel.requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        loop.restart();
        loop.restart();
        cancel.check();
    };
    loop.run(turn, [] { return false; });
    CHECK(turns == 2);
}

TEST_CASE("live loop: a failure of the job ends it") {
    LiveLoop loop(sharedWorkspace());
    CHECK_THROWS_AS(loop.run([](const Cancel& /*cancel*/) { throw std::runtime_error("broken"); }), std::runtime_error);
}

} // namespace vpfx::test
