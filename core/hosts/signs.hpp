#pragma once

#include "core/port/foreign_shader.hpp"

namespace vpfx::port {

/// What a shader's own words say of where it comes from.
struct Signs {
    Host host = Host::None;
    bool isWhole = false; ///< Rather than a VPFX shader with a stray name.
    std::string first{};  ///< The word that best shows the host.
};

Signs signsOf(const ForeignShader& shader, const VpfxProfile& profile);

/// The samplers that it declares, and those of a host's that it uses undeclared, in the order of the text.
std::vector<std::string> samplersOf(const ForeignShader& shader);

/// What a sampler's name says that it shows: the scene, its depth or the shadow's, by that capability's name. It is
/// empty for any other picture. Where no name is a host's for the scene, the first that says nothing else is.
std::map<std::string, std::string_view> capabilitiesOf(const std::vector<std::string>& samplers);

} // namespace vpfx::port
