#pragma once

#include "core/engine/facts.hpp"

namespace vpfx {

// The passes and targets of a pack, with sizes and memory on a screen of this size. Dead passes are marked.

std::string graphAsText(const Facts& facts, Size screen);
std::string graphAsDot(const Facts& facts, Size screen);
std::string graphAsMermaid(const Facts& facts, Size screen);

} // namespace vpfx
