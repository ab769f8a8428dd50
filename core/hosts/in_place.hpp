#pragma once

#include "core/hosts/signs.hpp"
#include "core/port/writer.hpp"

namespace vpfx::port {

// Foreign shaders that an author has put into a VPFX pack. All of these throw Failure.

/// Of one of the pack's shader files, with its includes.
Signs signsInPack(const VpfxPack& pack, const Entry& file, const Limits& limits);

struct ChosenShader {
    Host host;
    PortExtent treatment;
};

/// Ports these shaders together, in every pass that uses them. The inputs that the author wired stay theirs.
PackPort portShaders(const VpfxPack& pack, const std::map<const Entry*, ChosenShader>& chosen, const Limits& limits);

/// Ports a pack whose graph is one of Minecraft's post effects.
PackPort portGameGraph(const VpfxPack& pack, const Limits& limits);

} // namespace vpfx::port
