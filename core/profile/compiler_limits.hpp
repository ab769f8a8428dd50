#pragma once

namespace vpfx {

/// Where the game's compiler has other limits than glslang's defaults.
struct CompilerLimits {
    int drawBuffers;
    int textureUnits; ///< In each stage.
    int vertexAttributes;
    int fragmentUniformVectors;
    int varyingVectors;
    int textureCoordinates;
};

} // namespace vpfx
