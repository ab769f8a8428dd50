#pragma once

#include "core/port/shader_port.hpp"
#include "core/port/target_plan.hpp"

namespace vpfx::port {

struct PortedInput {
    std::string name;
    InputSource source;
};

struct PortedPass {
    std::string id;
    std::array<std::optional<PortedShader>, 2> shaders{}; ///< By stage. Nothing for one that stays as it is.
    std::vector<PortedInput> inputs{};
    std::string output{}; ///< Empty for a pass of the pack's own, which keeps its output.
    // As in an EffectPass.
    const Pass* origin = nullptr;
    bool isAdded = false;
};

struct PortedTexture {
    const TextureFile* file;
    std::string name;
    SamplerState sampling;
};

/// An effect, fitted to VPFX. It points into the effect.
struct PortPlan {
    std::vector<PortedPass> passes;
    std::vector<PortedTarget> targets;
    std::vector<PortedTexture> textures;
    std::string settings; ///< The text of `settingsFile`; empty if no shader includes it.
    Notes notes;

    /// What its inputs and targets need of the manifest.
    [[nodiscard]] std::set<std::string> capabilities(const VpfxProfile& profile) const;
};

/// Leaves out the passes that the picture does not need, gives the rest their targets and inputs, and ports their
/// shaders. `targetSpace` is the namespace for new targets. Throws Failure for what VPFX cannot do.
PortPlan planFor(const Effect& effect, std::string_view targetSpace, const VpfxProfile& profile, const Limits& limits);

} // namespace vpfx::port
