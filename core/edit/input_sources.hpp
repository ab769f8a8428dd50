#pragma once

#include "core/pack/pack.hpp"

namespace vpfx {

/// What an input reads.
struct InputSource {
    std::string name;
    bool isTexture = false;
    bool isDepth = false;

    bool operator==(const InputSource&) const = default;
};

/// What an input's name asks for: a texture, a target that one of the first so many passes writes, the depth or the
/// shadow map. Nothing if it only says that it is a picture.
std::optional<InputSource> sourceNamedBy(const Pack& pack, std::string_view input, std::size_t passesBefore);

/// What a new input of a pass may be meant to read, the likeliest first. There is always one.
std::vector<InputSource> likelySources(const Pack& pack, const Pass& pass, std::string_view input);

} // namespace vpfx
