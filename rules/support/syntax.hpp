#pragma once

#include "core/json/json.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Reports why the game cannot read this file as JSON.
void checkSyntax(const Entry& file, const json::Document& document, Sink& out,
                 const std::optional<LoadOrder>& when = {});

/// Reports what standard JSON forbids, and a lenient reader takes. `keyForRemarks` is for the help on a comment.
void checkQuirks(const json::Document& document, Sink& out, std::string_view keyForRemarks);

/// Reports a file that is JSON, but not an object.
void checkRoot(const json::Document& document, Sink& out, const std::optional<LoadOrder>& when = {});

} // namespace vpfx::rules
