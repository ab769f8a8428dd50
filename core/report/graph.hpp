#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

// The passes and targets of a pack, with sizes and memory on a screen of this size. Dead passes are marked.

/// Each under its id, if it has one.
std::string graphsAsText(const std::vector<const Facts*>& effects, Size screen);
std::string graphAsDot(const Facts& facts, Size screen);
std::string graphAsMermaid(const Facts& facts, Size screen);

} // namespace vpfx
