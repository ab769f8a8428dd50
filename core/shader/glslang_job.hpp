#pragma once

#include "core/profile/compiler_limits.hpp"
#include "core/shader/reflection.hpp"

#include <string_view>

namespace vpfx {

/// One run of glslang.
struct GlslangJob {
    bool isVertex = false;
    std::string_view text;
    CompilerLimits limits{};
    bool assignsLocations = true;

    std::string log{};
    Spirv spirv{}; ///< Empty if it failed.
};

/// Compiles with the game's options. It uses nothing else of ours, so that it can be a module of its own: a shared
/// glslang takes longer to load than all the rest, and only the compile workers need it.
extern "C" void vpfxRunGlslang(GlslangJob* job);

} // namespace vpfx
