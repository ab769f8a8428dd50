#pragma once

#include "core/convert/picture_layouts.hpp"

namespace vpfx::port {

/// For each file, the samplers that have a layout in some pass that uses it.
using SamplersByFile = std::map<std::string, std::set<std::string, std::less<>>>;

/// Lets each read of those samplers heed their layouts. A function or a macro that may be handed one gets a parameter
/// for its layout too. All other text stays as it is. Throws Failure where it cannot tell which sampler is read.
void passLayouts(ShaderTexts& texts, const SamplersByFile& samplers, const Limits& limits);

} // namespace vpfx::port
