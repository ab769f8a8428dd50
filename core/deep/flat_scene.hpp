#pragma once

#include "core/execute/pass_runner.hpp"

namespace vpfx::execute {

/// A scene's values, with one grey in place of each of its pictures and of each target. A pass can be run in it at
/// once, with no world to draw and no pass before it. The pack's textures are its own.
class FlatScene {
public:
    FlatScene(const Compiled& compiled, const Shot& shot);

    PassRunner start(std::size_t pass, const Probe& probe);

    const Uniforms uniforms;

private:
    Surface& imageAt(std::size_t image);

    const Compiled& compiled_;
    std::map<std::size_t, Surface> images_;
};

/// Whether the last tile was cut short by a limit or by a loop that does not end.
inline bool wasCutShort(const PassRunner& runner) {
    return runner.fragment.spent || runner.fragment.endless != 0 || runner.vertex.spent || runner.vertex.endless != 0;
}

/// Sixteen blocks of pixels, spread over a target and clear of its middle and its edges.
Tile spreadOver(Size size);

} // namespace vpfx::execute
