#pragma once

#include "core/pack/pack.hpp"
#include "core/shader/reflection.hpp"

namespace vpfx {

struct CompileRequest {
    Stage stage = Stage::Vertex;
    std::string text;
    std::size_t mostSeconds = 0;
    std::size_t mostMegabytes = 0;

    void fields(auto& io) { io(stage, mostSeconds, mostMegabytes, text); }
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

/// Runs glslang in this process, with the game's options. It may crash or never return: see CompileService.
CompileResult compileHere(const CompileRequest& request);

/// "glslang 12.0.0".
std::string compilerVersion();

} // namespace vpfx
