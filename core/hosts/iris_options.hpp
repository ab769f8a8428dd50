#pragma once

#include "core/port/conditions.hpp"

#include <set>

namespace vpfx::port {

/// A pack's options, which Iris finds line by line in all its shaders' files, whatever `#if` says.
class IrisOptions {
public:
    std::set<std::string, std::less<>> tested;      ///< By `#ifdef` or `#ifndef`. Only then is a bare macro a switch.
    std::set<std::string, std::less<>> notSettings; ///< Guards, and other switches that are not the user's to change.
    std::map<std::string, std::string, std::less<>> labels; ///< From its language file.

    void addOptionsIn(std::string_view text);
    /// As they stand. A switch that is on is 1, and one that is off is not defined.
    [[nodiscard]] KnownMacros asMacros() const;

private:
    std::map<std::string, bool, std::less<>> switches_;
    std::map<std::string, std::string, std::less<>> numbers_;
    std::set<std::string, std::less<>> ambiguous_; ///< Those with two values, which Iris drops.
};

/// With each option marked as a setting. Iris's mark differs in that a switch has no list, and a label may come first.
std::string withSettingMarks(std::string_view text, const IrisOptions& options);

} // namespace vpfx::port
