#include "tests/fuzz/targets.hpp"

#include <csignal>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::signal(SIGPIPE, SIG_IGN); // a compiler worker may die at any time
    vpfx::test::fuzz(VPFX_FUZZ_TARGET, {reinterpret_cast<const char*>(data), size});
    return 0;
}
