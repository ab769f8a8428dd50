#pragma once

#include "rules/support/common.hpp"

namespace vpfx::port {
struct Notes;
}

namespace vpfx::rules {

/// "`iTime` is `vpfx_Time`; ...", of all the foreign names in a ported shader, or of one.
std::string adviceOnNames(const port::Notes& notes, const Shader& shader, std::string_view only = {});

/// Counts the work of porting a shader, which is done for each pass that uses it.
void spendOnPort(const Facts& facts, Sink& out, const Shader& shader);

/// Gives a finding about a word in a VPFX shader the port's advice and fix, if that word is foreign.
void adviseOnStray(Finding& finding, const Facts& facts, Sink& out, const Shader& shader, std::string_view word);

} // namespace vpfx::rules
