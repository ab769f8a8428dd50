#pragma once

#include "core/engine/sites.hpp"
#include "rules/support/common.hpp"

namespace vpfx::rules {

/// The `gl_FragCoord.xy` that the coordinates of a texture read are made of, through variables and calls. Null if the
/// text does not make it certain.
const glsl::Node* fragCoordBehind(const Culprit& read, Sink& out);

/// For a message: the sampler of a texture read, in quotes, or else words for it.
std::string samplerOf(const Culprit& read);

} // namespace vpfx::rules
