#pragma once

#include <string>
#include <string_view>

namespace vpfx::preview {

/// Who serves the page.
enum class Backend { LocalServer, Browser };

/// Advice is written for the terminal. This puts what to click in place of each command or flag that it names. The
/// local server's user has the program, so there a command stays if the page has nothing for it.
std::string inPageWords(std::string text, Backend backend);

} // namespace vpfx::preview
