#pragma once

#include "core/port/notes.hpp"
#include "core/port/reads.hpp"
#include "core/port/varyings.hpp"

namespace vpfx::port {

/// One stage of one pass, with all that the planner has settled for it.
struct ShaderJob {
    Stage stage;
    const ShaderText& source;
    const ForeignShader& shader;
    const EffectPass& pass;
    const Effect& effect;
    const Values& values;                                              ///< The pass's, the effect's and the parameters.
    const std::map<std::string, PictureAccess, std::less<>>& readings; ///< By the host's name for each picture.
    const Varyings& varyings;
    const VpfxProfile& profile;
    bool isShared = false; ///< Other passes have this text too, so its body must not depend on the pass.

    [[nodiscard]] bool isWhole() const { return source.treatment == PortExtent::Whole; }
    [[nodiscard]] const PictureAccess& accessTo(std::string_view picture) const {
        return readings.at(std::string(picture));
    }
};

/// A shader in parts, so that passes can share its body. Each part is whole lines.
struct PortedShader {
    std::string file;
    bool isWhole = true;
    std::string top{};                  ///< `#version` and extensions.
    std::string header{};               ///< What the host would have supplied.
    std::string body{};                 ///< The author's text, still bundled.
    std::string footer{};               ///< A new `main`, if there is one.
    std::set<std::string> parameters{}; ///< Those that it names.
    bool takesPlaceOnTarget = false;
};

PortedShader portShader(const ShaderJob& job, Notes& notes);

} // namespace vpfx::port
