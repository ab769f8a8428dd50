#pragma once

#include "core/shader/link.hpp"
#include "core/tuning/tuning.hpp"

namespace vpfx {

/// Whether a shader that has settings names a sampler besides declaring it, be that in code which is switched off.
bool settingMayRead(const Tuning& tuning, const Shader& shader, std::string_view sampler);

/// Tells each link which of its inputs the settings' values leave unread, and whether that cuts it off from the screen.
void markSwitchedOff(const Graph& graph, const Tuning& tuning, std::vector<Link>& links);

} // namespace vpfx
