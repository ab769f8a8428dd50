#include "cli/app.hpp"
#include "cli/guide.hpp"
#include "core/render/protocol.hpp"
#include "core/shader/compile_worker.hpp"
#include "core/system/heap.hpp"
#include "core/system/interrupt.hpp"
#include "core/system/own_window.hpp"
#include "core/worker/render_worker.hpp"

#include <cstdio>
#include <iostream>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace {

/// Readies stdout for UTF-8 and colour, and says whether it is a terminal.
bool prepareTerminal() {
#ifdef _WIN32
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
    SetConsoleOutputCP(CP_UTF8);
    // Unbuffered, a console would get the bytes of one character one by one. Each message is flushed.
    for (std::FILE* stream : {stdout, stderr})
        std::setvbuf(stream, nullptr, _IOFBF, 1U << 16U);
    DWORD mode = 0;
    const HANDLE console = GetStdHandle(STD_OUTPUT_HANDLE);
    return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
#else
    return isatty(1) != 0;
#endif
}

bool errorsGoToTerminal() {
#ifdef _WIN32
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
#else
    return isatty(2) != 0;
#endif
}

int start(const std::vector<std::string>& arguments) {
    if (arguments.size() == 1 && arguments[0] == vpfx::compileWorkerRole) {
        vpfx::serveCompiles(vpfx::Channel::toParent());
        return 0;
    }
    if (arguments.size() == 1 && arguments[0] == vpfx::renderWorkerRole) {
        const vpfx::Channel parent = vpfx::Channel::toParent();
        const std::unique_ptr<vpfx::WorkerLoop> server = vpfx::renderServer(parent);
        server->serve();
        std::_Exit(0); // unloading a driver can take long, or hang
    }
    std::optional<vpfx::SpareWorkers> compilers;
    vpfx::cli::Console console{std::cout, std::cerr, prepareTerminal(), vpfx::ownExecutable()};
    console.showsProgress = errorsGoToTerminal();
    console.beforeWork = [&] {
        compilers.emplace(vpfx::compileWorkerRole, vpfx::serveCompiles);
        vpfx::installSignalHandlers();
        vpfx::growHeapInHugePages();
    };
    const auto run = [&](const std::vector<std::string>& command) { return vpfx::cli::run(command, console); };
    if (vpfx::isAloneInWindow() && vpfx::cli::looksDropped(arguments)) {
        console.isTerminal = false; // some consoles print colour codes as they are, and a mouse cannot give --color
        return vpfx::cli::guide(arguments, run, std::cin, std::cout);
    }
    return run(arguments);
}

} // namespace

#ifdef _WIN32
int wmain(int count, wchar_t** values) {
    std::vector<std::string> arguments;
    for (int at = 1; at < count; ++at)
        arguments.push_back(vpfx::toText(values[at]));
    return start(arguments);
}
#else
int main(int count, char** values) {
    return start({values + 1, values + count});
}
#endif
