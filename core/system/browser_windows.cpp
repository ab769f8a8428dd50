#include "core/system/browser.hpp"

#include <cstdint>
#include <windows.h>

#include <shellapi.h>
namespace vpfx {

bool openInBrowser(const std::string& address) {
    return reinterpret_cast<std::intptr_t>(
               ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL)) > 32;
}

} // namespace vpfx
