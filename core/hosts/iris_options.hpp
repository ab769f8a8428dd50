#pragma once

#include "core/port/conditions.hpp"

#include <set>

namespace vpfx::port {

/// The keys and values of a `.properties` file, with its `#if`s decided by these macros. Throws Failure.
std::map<std::string, std::string> readProperties(std::string_view text, KnownMacros macros, const Limits& limits);

/// What is known of a pack's options.
struct IrisOptions {
    std::set<std::string, std::less<>> switches;            ///< The macros that may be switched on and off.
    std::map<std::string, std::string, std::less<>> labels; ///< From its language file.

    /// Adds the macros that this text asks about, other than its guards.
    void addSwitchesIn(std::string_view text);
};

/// With each option marked as a setting. Iris's mark differs in that a switch has no list, and a label may come first.
std::string withSettingMarks(std::string_view text, const IrisOptions& options);

} // namespace vpfx::port
