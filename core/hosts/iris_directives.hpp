#pragma once

#include "core/port/foreign_shader.hpp"

namespace vpfx::port {

// What Iris reads in a shader's text before the compiler does.

inline constexpr int irisBuffers = 16;

/// 4 for `colortex4` and for `gaux1`.
std::optional<int> irisBufferNamed(std::string_view name);
/// The one or two names of a buffer.
std::vector<std::string> namesOfIrisBuffer(int buffer);

/// Whether Iris defines this as the number of a biome, a kind of weather or the like.
bool isIrisConstant(std::string_view name);

/// Which buffers a fragment shader draws to, by `DRAWBUFFERS` or `RENDERTARGETS`.
struct IrisOutputs {
    /// The shader. If its branches name different buffers, each now defines a macro for each of them.
    std::string text;
    std::vector<int> live;               ///< In the order of its outputs, with the options as they are.
    std::map<int, OutputChoice> outputs; ///< For each buffer that any branch names.
    bool dependsOnOptions = false;
};
IrisOutputs outputsOf(const ForeignShader& shader);

/// Each `const TYPE NAME = VALUE;` that has a line to itself, even in a comment, unless `#if` switches it off. Older
/// comments such as `SHADOWRES:1024` count as the constants that took their place.
std::map<std::string, std::string> irisConstantsIn(const ForeignShader& shader);

/// Without the lines that give a buffer's format by a name that only Iris knows.
std::string withoutFormatConstants(std::string_view text);

} // namespace vpfx::port
