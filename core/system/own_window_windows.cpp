#include "core/system/own_window.hpp"

#include <array>

#include <windows.h>

namespace vpfx {

bool isAloneInWindow() {
    const auto isConsole = [](DWORD stream) {
        DWORD mode = 0;
        return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
    };
    STARTUPINFOW startup{};
    GetStartupInfoW(&startup);
    const bool isHidden = (startup.dwFlags & STARTF_USESHOWWINDOW) != 0 && startup.wShowWindow == SW_HIDE;
    std::array<DWORD, 2> sharers{};
    return GetConsoleWindow() != nullptr && !isHidden && isConsole(STD_INPUT_HANDLE) && isConsole(STD_OUTPUT_HANDLE) &&
           GetConsoleProcessList(sharers.data(), static_cast<DWORD>(sharers.size())) == 1;
}

} // namespace vpfx
