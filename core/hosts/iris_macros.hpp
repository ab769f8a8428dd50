#pragma once

#include "core/port/conditions.hpp"

#include <set>

namespace vpfx::port {

using IrisFeatures = std::set<std::string, std::less<>>;

/// Those of Iris's macros, and OpenGL's, that this text may ask about. The player is taken to have Windows, and a GPU
/// of no maker that a pack singles out. `features` are the optional ones that count as there.
KnownMacros macrosOfIris(std::string_view text, const IrisFeatures& features = {});

/// Those of Iris's optional features that a pack can use without needing what VPFX lacks.
IrisFeatures harmlessIrisFeatures();

/// What a text asks about with `#if` that is named like one of Iris's macros, though it is none that is known, and the
/// text does not define it.
std::set<std::string> unknownIrisMacrosIn(std::string_view text);

} // namespace vpfx::port
