#pragma once

#include "core/edit/input_sources.hpp"
#include "core/formats/vpfx/json_edits.hpp"

namespace vpfx {

/// As JSON on one line.
std::string inputText(const VpfxPack& pack, std::string_view input, const InputSource& source);
/// As JSON on several lines. `inputs` are JSON already.
std::string passText(std::string_view id, std::string_view vertex, std::string_view fragment,
                     const std::vector<std::string>& inputs, std::string_view output);
/// The capability without which it cannot be read; empty for a texture.
std::string capabilityFor(const VpfxPack& pack, const InputSource& source);

// These give all that the graph and the manifest need, or nothing where those are too broken for it.

std::vector<Edit> addInput(const VpfxPack& pack, const Pass& pass, std::string_view input, const InputSource& source);
std::vector<Edit> declareTarget(const VpfxPack& pack, std::string_view id);
std::vector<Edit> setScale(const VpfxPack& pack, const Target& target, double scale);
std::vector<Edit> declareTexture(const VpfxPack& pack, std::string_view name, std::string_view path);

} // namespace vpfx
