#pragma once

#include "core/json/json.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// Reports why the game cannot read this file as JSON.
void checkSyntax(const Entry& file, const json::Document& document, Sink& out, const LoadOrder& when);

/// Reports a file that is JSON, but not an object.
void checkRoot(const json::Document& document, Sink& out, const LoadOrder& when);

} // namespace vpfx::rules
