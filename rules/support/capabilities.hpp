#pragma once

#include "rules/support/common.hpp"

namespace vpfx::rules {

/// C001 to C005: the pack asks for something that the runtime, or the device that rendered it, lacks.
void checkCapability(const Facts& facts, Sink& out, std::string_view capability);

inline std::string lackCause(std::string_view capability) {
    return "lacks " + std::string(capability);
}

} // namespace vpfx::rules
