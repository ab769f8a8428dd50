#pragma once

#include "core/engine/rule.hpp"

namespace vpfx {

/// The bad text and the good, as Markdown.
std::string exampleText(const Example& example);
/// One rule in full, as Markdown that also reads well in a terminal.
std::string explainRule(const Rule& rule);
/// One line a rule.
std::string ruleList(const Registry& registry);
std::string ruleListJson(const Registry& registry);
/// The whole of docs/rules.md.
std::string ruleReference(const Registry& registry);

} // namespace vpfx
