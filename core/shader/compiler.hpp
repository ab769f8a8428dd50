#pragma once

#include "core/archive/limits.hpp"
#include "core/image/png.hpp"
#include "core/profile/profile.hpp"
#include "core/profile/stage.hpp"
#include "core/shader/reflection.hpp"

namespace vpfx {

/// Work for one of the game's libraries: a shader for glslang, or a texture for stb_image.
struct CompileRequest {
    Stage stage = Stage::Vertex;
    std::string text;
    std::size_t mostSeconds = 0;
    std::size_t mostMegabytes = 0;
    std::string profile{}; ///< Its name.
    bool isTexture = false;
    bool assignsLocations = true;
    bool isOurs = false; ///< Text that we made to learn more, which is not counted among the author's shaders.

    static CompileRequest ofShader(Stage stage, std::string text, const Limits& limits, const Profile& game) {
        return {
            stage, std::move(text),      limits.compileSeconds, limits.compileMegabytes, std::string(game.compilesLike),
            false, game.assignsLocations};
    }
    void fields(auto& io) { io(stage, mostSeconds, mostMegabytes, profile, isTexture, assignsLocations, text); }
};

struct CompileResult {
    enum State { Compiled, Failed, OutOfTime, OutOfMemory, Crashed };
    State state = Failed;
    std::string log; ///< Its line numbers are those of the text, whatever `#line` says.
    Spirv spirv;
    Reflection reflection;
    double seconds = 0; ///< Of processor time.

    void fields(auto& io) { io(state, log, spirv, reflection, seconds); }
};

/// Does now what the first `compileHere` would. Throws Failure.
void loadCompiler();

/// Runs glslang in this process, with the game's options. It may crash or never return: see CompileService.
CompileResult compileHere(const CompileRequest& request);

/// "glslang 12.0.0".
std::string compilerVersion();

/// Whether this build's glslang is older than the game's.
bool compilerIsOlder(const Profile& profile);

} // namespace vpfx
