#pragma once

#include <string>
#include <string_view>

namespace vpfx {

// Which names and paths the game accepts.

/// An input called `In` is `InSampler` in a shader.
inline constexpr std::string_view samplerSuffix = "Sampler";

/// `In` for `InSampler`; empty for a name that no input can have.
std::string inputNameOf(std::string_view sampler);

bool isPackId(std::string_view text);
bool isTargetId(std::string_view text);
bool isIdentifier(std::string_view text);

/// Whether the game's resource manager can find a file at this path.
bool isResourcePath(std::string_view text);

/// Likewise, and a file that is written there stays inside the pack's folder, and is not hidden.
bool isPathForNewFile(std::string_view text);

/// The text in lower case, with `_` for each run of characters that `isResourcePath` refuses.
std::string asResourcePath(std::string_view text);

/// A valid pack id as close to the text as can be.
std::string asPackId(std::string_view text);

} // namespace vpfx
