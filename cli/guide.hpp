#pragma once

#include "cli/app.hpp"

#include <istream>

namespace vpfx::cli {

/// Whether the arguments are what a file manager gives: none, or the whole paths of things that exist.
bool looksDropped(const std::vector<std::string>& arguments);

/// Runs one command line, and gives its exit status.
using Runner = std::function<int(const std::vector<std::string>&)>;

/// For someone who started the program with the mouse, in a window that closes when it ends. It checks what was
/// dropped, offers the next step, and waits for Enter. Gives the exit status.
int guide(const std::vector<std::string>& dropped, const Runner& runCommand, std::istream& keys, std::ostream& out);

} // namespace vpfx::cli
