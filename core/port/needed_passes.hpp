#pragma once

#include "core/port/foreign_shader.hpp"
#include "core/port/reads.hpp"

namespace vpfx::port {

/// One of the host's samplers in one pass.
struct WantedPicture {
    Picture picture; ///< If it is an earlier one, its `index` is the pass that drew it.
    Liveness use = Liveness::None;
    Lookup lookup = Lookup::Flat;
};

/// A pass with its shaders read.
struct ReadPass {
    EffectPass pass; ///< With the gaps of its size.
    Values values;   ///< Its own, the effect's and the parameters.
    std::array<std::unique_ptr<const ForeignShader>, 2> shaders{};
    std::map<std::string, WantedPicture, std::less<>> pictures{};
};

/// The pass that draws the screen, those whose pictures it needs in this frame or an earlier one, and a pack's own.
/// They go by their numbers in the effect. Throws Failure.
std::map<std::size_t, ReadPass> readNeededPasses(const Effect& effect, const VpfxProfile& profile,
                                                 const Limits& limits);

} // namespace vpfx::port
