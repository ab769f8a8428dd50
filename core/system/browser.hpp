#pragma once

#include <string>

namespace vpfx {

/// Asks the system to show an address. Gives false if it has no way to.
bool openInBrowser(const std::string& address);

} // namespace vpfx
