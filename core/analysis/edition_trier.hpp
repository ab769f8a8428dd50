#pragma once

#include "core/analysis/workspace.hpp"
#include "core/engine/editions.hpp"

namespace vpfx {

/// Lints a pack's variants, and the other values of its settings. They are run if the pack was, or would have been.
/// Throws Cancelled, or Failure for a variant that does not fit the pack.
Editions tryEditions(Workspace& workspace, const Analysis& pack, const Cancel& cancel);

/// Those of the config's variants that are this pack's. A config file above several packs may have some that name none
/// of its settings. Throws Failure if one has a bad name or value, or cannot be given an id.
std::vector<Variant> variantsOf(const Facts& facts);

} // namespace vpfx
