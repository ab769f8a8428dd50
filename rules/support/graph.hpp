#pragma once

#include "rules/support/fields.hpp"

namespace vpfx::rules {

/// G032 and its twin G012. Null if the input names exactly one thing.
Finding* reportInputSource(const Facts& facts, const Input& input, Sink& out);
/// G033 and its twin G014. Null if there is no such fault.
Finding* reportDepthOfTexture(const Facts& facts, const Input& input, Sink& out);

/// Whether to report this use of a target's name: not while a broken `targets` may hold it.
bool isUndeclared(const VpfxPack& pack, const Reference& target);
/// Whether the mistake is in the id under `targets`, which G007 mends, and not in this reference.
bool meansInvalidId(const Reference& target);
/// Findings about one wrong target name are one mistake, whichever of them has the slip.
std::string targetCause(const Reference& target);

void offerToDeclare(Finding& finding, const VpfxPack& pack, const Reference& target);

} // namespace vpfx::rules
