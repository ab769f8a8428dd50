#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

inline constexpr std::string_view backslashCause = "backslashes";

/// Given the name of a file that is there, the edit that makes the reference name it; nothing if it cannot.
using Respell = std::function<std::optional<Edit>(const std::string& found)>;

/// Says what the pack holds in place of a file that it lacks. Where only the case differs the fix is `respell`, and
/// failing that, renaming the file. For a file that is only like it, `respell` is an unsafe fix.
void adviseOnMissingFile(Finding& finding, const Facts& facts, const std::string& wanted, const Respell& respell = {});

/// S001 and S002.
void checkShaderFiles(const Facts& facts, Sink& out, Stage stage);

/// F005 and G001. Null if the graph is there.
Finding* reportMissingGraph(const Facts& facts, Sink& out);

} // namespace vpfx::rules
