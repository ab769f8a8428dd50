#if VPFX_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include "core/system/interrupt.hpp"

int main(int count, char** values) { // NOLINT(bugprone-exception-escape)
    vpfx::installSignalHandlers();
    return Catch::Session().run(count, values);
}
