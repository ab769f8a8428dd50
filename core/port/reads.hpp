#pragma once

#include "core/glsl/tree.hpp"
#include "core/port/effect.hpp"

namespace vpfx::port {

// VPFX gives a shader no say in how a target is sampled. Where a host samples in another way, the shader gets small
// functions that do the same, and each read of that picture calls one.

/// The ways of reading a picture. Each may use those before it.
enum class Read {
    Size,
    Fetch,
    Sample,
    Level,
    Gradient,
    Project,
    Offset,
    LevelOffset,
    FetchOffset,
    Gather,
    Pixel,
    Compare
};

struct ReadFunction {
    std::string_view name;
    Read read;
    std::string_view modernName; ///< Empty if GLSL 330 has none for a plain `sampler2D`.
};

const ReadFunction* readNamed(std::string_view name);
/// Null unless it is a call of such a function, which the author did not write.
const ReadFunction* readCalledBy(const glsl::Node& node);

/// What a sampler takes in place of two coordinates.
enum class Lookup { Flat, Direction, Comparison };

/// How one pass gets at one picture.
struct PictureAccess {
    Picture picture;
    std::string sampler{}; ///< Empty for a Colour.
    bool isSrgb = false;
    double level = 0; ///< The mipmap that a plain read takes.
    Lookup lookup = Lookup::Flat;
    bool isReduced = false; ///< Whether the pass is smaller, so that all its pixels may lie on the edges of texels.

    /// Of what was drawn, which may be only a corner of its target.
    [[nodiscard]] Dimensions size() const { return picture.targetSize.value_or(Dimensions()); }
    /// Whether `texture` does just what the host does, mipmaps apart.
    [[nodiscard]] bool isPlain() const;
    [[nodiscard]] bool hasMipmaps() const { return picture.sampling.mipmaps != Mipmaps::None; }
};

/// The name of the function for a picture, such as `readDepthtex0`. `stem` is the picture's part of that.
std::string functionFor(Read read, std::string_view stem);

/// These functions, and those that they need. `levelMark` ends the line of the one that stands in for mipmaps, and is
/// nothing if no read needs that.
std::string readFunctions(std::string_view stem, const PictureAccess& reading, std::set<Read> reads,
                          const std::optional<std::string>& levelMark);

/// For code that hands pictures on: functions that take a picture's number, and call that picture's own.
std::string dispatchFunctions(std::string_view stem, const std::vector<std::string>& stems,
                              const std::set<Read>& reads);

std::string mipmapGap(std::string_view picture);

/// "smooth, black outside".
std::string describe(const PictureAccess& reading);

} // namespace vpfx::port
