#pragma once

#include "core/hosts/collection.hpp"
#include "core/hosts/iris_directives.hpp"
#include "core/hosts/properties.hpp"

namespace vpfx::port {

/// One fullscreen program of an Iris pack.
struct IrisProgram {
    std::string name;
    std::optional<ShaderText> vertex;
    ShaderText fragment;
    IrisOutputs outputs;
    std::map<std::string, std::string> constants;
};

/// All that an Iris pack's files say about its chain, with its options as they are.
struct IrisPack {
    std::string folder;                ///< Its `shaders/`.
    std::vector<IrisProgram> programs; ///< Those that are switched on, in the order in which they run.
    Properties properties;
    std::map<std::string, std::string> constants; ///< Of all its programs.
    std::vector<std::string> geometryPrograms;    ///< `gbuffers_terrain`.
    std::set<int> geometryBuffers;                ///< What those draw to.
    bool bendsShadows = false;                    ///< Whether its `shadow.vsh` moves vertices.
    bool hasCompute = false;

    /// Empty if it is not there.
    [[nodiscard]] std::string property(const std::string& key) const;
    /// `colortex1Format`, by either of the buffer's names.
    [[nodiscard]] static std::string constantFor(int buffer, std::string_view ending,
                                                 const std::map<std::string, std::string>& among);
};

/// Adds its remarks and gaps to the effect. Throws Failure.
IrisPack readIrisPack(Collection& files, const std::string& folder, const VpfxProfile& profile, Effect& effect);

} // namespace vpfx::port
