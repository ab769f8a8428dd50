#pragma once

#include "core/edit/json_edits.hpp"

namespace vpfx {

/// What an input reads.
struct InputSource {
    std::string name;
    bool isTexture = false;

    bool operator==(const InputSource&) const = default;
};

/// `Depth` for `DepthSampler`; empty for a name that no input can have.
std::string inputNameOf(std::string_view sampler);

/// What an input's name asks for: a texture, a target that one of the first so many passes writes, the depth or the
/// shadow map. Nothing if it only says that it is a picture.
std::optional<InputSource> sourceNamedBy(const Pack& pack, std::string_view input, std::size_t passesBefore);

/// What a new input of a pass may be meant to read, the likeliest first. There is always one.
std::vector<InputSource> likelySources(const Pack& pack, const Pass& pass, std::string_view input);

/// As JSON on one line.
std::string inputText(const Pack& pack, std::string_view input, const InputSource& source);
/// The capability without which it cannot be read; empty for a texture.
std::string capabilityFor(const Pack& pack, const InputSource& source);

// These give all that the graph and the manifest need, or nothing where those are too broken for it.

std::vector<Edit> addInput(const Pack& pack, const Pass& pass, std::string_view input, const InputSource& source);
std::vector<Edit> declareTarget(const Pack& pack, std::string_view id);
std::vector<Edit> declareTexture(const Pack& pack, std::string_view name, std::string_view path);

} // namespace vpfx
