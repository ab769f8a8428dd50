#pragma once

#include "core/engine/rule.hpp"
#include "core/system/files.hpp"
#include "rules/list.hpp"

#include <ostream>

namespace vpfx::cli {

/// All that the program has of the outside, so that a test can run the whole of it.
struct Console {
    std::ostream& out;
    std::ostream& err;
    bool isTerminal = false;
    fs::path program{}; ///< The executable that serves as a worker.
    const Registry& rules = vpfx::rules::builtinRules();
    /// Called once the arguments are known to ask for work, before any thread is started.
    std::function<void()> beforeWork = [] {};
    std::function<bool()> keepWatching = [] { return true; };
    bool showsProgress = false; ///< Whether `err` is a terminal.
};

enum Status { Clean = 0, Findings = 1, Trouble = 2 };

/// The arguments are UTF-8, without the program's name. Gives the exit status.
int run(const std::vector<std::string>& arguments, const Console& console);

} // namespace vpfx::cli
