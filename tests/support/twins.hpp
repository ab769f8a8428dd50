#pragma once

#include "tests/support/program.hpp"

namespace vpfx::test {

// A foreign effect is judged by its picture, beside that of a twin: a VPFX pack that does what its host would.

/// One pass, whose `lines` change the colour `c`. They may use `uv`, the game's depth `d`, and `scene(vec2)`.
Files twin(std::string_view lines);

/// On the built-in device, at a size that is not square and no power of two.
Image drawn(const std::string& folder, const Words& flags = {}, const std::string& size = "72x40");

/// Fails the test unless the pack in this folder draws as the twin does, but for a few pixels at edges.
void checkDrawsAs(const std::string& folder, const Files& expected, const Words& flags = {},
                  const std::string& size = "72x40");

/// Likewise for one frame of a still scene, where the first after a start from black is 1.
void checkFrameDrawsAs(const std::string& folder, int frame, const Files& expected);

/// Saves the files in `foreign`, and imports one of them into `pack`.
Outcome importFrom(const Files& foreign, const std::string& source, const Words& flags = {"--no-deep"});

/// Fails the test unless that gives status 0 and the twin's picture.
void checkImportsAs(const Files& foreign, const std::string& source, const Files& expected);

/// Fails the test unless that gives status 1, and lists a line that is marked, with these words.
void checkApproximates(const Files& foreign, const std::string& source, std::string_view words);

/// Fails the test unless that gives status 2 with these words, and leaves no folder.
void checkRefuses(const Files& foreign, const std::string& source, std::string_view words);

/// `My Filter.fs`, with these members in its header.
Files isfFilter(std::string_view header, std::string_view code);
inline constexpr std::string_view isfInput = R"("INPUTS": [{"NAME": "inputImage", "TYPE": "image"}])";

/// The `colour` may use `Texture`, `TextureSize` and the place `at`.
std::string libretroShader(std::string_view top, std::string_view colour,
                           std::string_view position = "MVPMatrix * VertexCoord");

/// Two rows of two colours: red and green above, blue and white below.
std::string quartersPng();

/// A fragment shader in old GLSL, in which `c` is the scene's colour.
std::string irisFragment(std::string_view top, std::string_view body);

} // namespace vpfx::test
