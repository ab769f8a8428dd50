#include "core/shader/compiler.hpp"

#include "core/glsl/unit.hpp"
#include "core/shader/glslang_job.hpp"
#include "core/shader/lean_prelude.hpp"
#include "core/shader/spirv.hpp"
#include "core/text/failure.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glslang/build_info.h>

#ifdef VPFX_GLSLANG_MODULE
#include <dlfcn.h>
#endif

namespace vpfx {

namespace {

/// Throws Failure.
auto loadGlslang() {
#ifdef VPFX_GLSLANG_MODULE
    void* module = dlopen(VPFX_GLSLANG_MODULE, RTLD_NOW);
    if (!module)
        throw Failure("cannot load the shader compiler: {}. Install vpfx-lint again", dlerror());
    return reinterpret_cast<decltype(&vpfxRunGlslang)>(dlsym(module, "vpfxRunGlslang"));
#else
    return &vpfxRunGlslang;
#endif
}

/// glslang notes its options in a module. Without those, two games that compile a shader alike get the same words.
Spirv withoutOptions(const Spirv& spirv) {
    Spirv result(spirv.begin(), spirv.begin() + spirvHeaderWords);
    for (const Instruction& in : instructionsOf(spirv))
        if (in.code != spv::OpModuleProcessed)
            appendInstruction(result, in.code, in.words);
    return result;
}

CompileResult runGlslang(const CompileRequest& request, const std::string& text) {
    static const auto run = loadGlslang();
    GlslangJob job{request.stage == Stage::Vertex, text, profileNamed(request.profile).compilerLimits,
                   request.assignsLocations};
    run(&job);
    CompileResult result;
    result.log = std::move(job.log);
    if (!job.spirv.empty()) {
        result.spirv = withoutOptions(job.spirv);
        result.reflection = reflect(result.spirv);
        result.state = CompileResult::Compiled;
    }
    return result;
}

/// The text with each well-formed `#line` blanked out.
std::string withoutLineDirectives(std::string text) {
    for (const glsl::Directive& line :
         glsl::findDirectives(contains(text, "line") ? std::string_view(text) : "", {"line"}))
        for (std::size_t at = line.whole.begin; at < line.whole.end && !line.arguments.empty(); ++at)
            text[at] = text[at] == '\n' ? '\n' : ' ';
    return text;
}

} // namespace

void loadCompiler() {
    loadGlslang();
}

CompileResult compileHere(const CompileRequest& request) {
    CompileResult result;
    if (request.isTexture) {
        result.log = decodePng(request.text, Pixels::Discard).error;
        result.state = result.log.empty() ? CompileResult::Compiled : CompileResult::Failed;
        return result;
    }
    if (const std::optional<std::string> lean = withLeanPrelude(request.text, profileNamed(request.profile))) {
        result = runGlslang(request, *lean);
        if (result.state == CompileResult::Compiled)
            return result;
    }
    result = runGlslang(request, request.text);
    if (result.state == CompileResult::Compiled)
        return result;
    // The verdict stands; another run only supplies true line numbers.
    if (const std::string plain = withoutLineDirectives(request.text); plain != request.text) {
        const CompileResult again = runGlslang(request, plain);
        result.log =
            again.state == CompileResult::Failed ? again.log : "ERROR: '#line' : this directive is not valid\n";
    }
    return result;
}

bool compilerIsOlder(const Profile& profile) {
    return GLSLANG_VERSION_MAJOR < profile.compilerRelease;
}

std::string compilerVersion() {
    return fmt::format("glslang {}.{}.{}", GLSLANG_VERSION_MAJOR, GLSLANG_VERSION_MINOR, GLSLANG_VERSION_PATCH);
}

} // namespace vpfx
