#include "core/shader/compiler.hpp"

#include "core/glsl/unit.hpp"
#include "core/shader/lean_prelude.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace vpfx {

namespace {

TBuiltInResource resourcesFor(const CompilerLimits& game) {
    TBuiltInResource limits = *GetDefaultResources();
    limits.maxDrawBuffers = game.drawBuffers;
    limits.maxTextureImageUnits = limits.maxVertexTextureImageUnits = game.textureUnits;
    limits.maxVertexAttribs = game.vertexAttributes;
    limits.maxFragmentUniformVectors = game.fragmentUniformVectors;
    limits.maxFragmentUniformComponents = 4 * game.fragmentUniformVectors;
    limits.maxVaryingVectors = game.varyingVectors;
    limits.maxVaryingFloats = 4 * game.varyingVectors;
    limits.maxTextureCoords = game.textureCoordinates;
    return limits;
}

CompileResult runGlslang(const CompileRequest& request, const std::string& text) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    const TBuiltInResource resources = resourcesFor(profileNamed(request.profile).compilerLimits);
    const Stage stage = request.stage;
    constexpr int versionIfAbsent = 110;
    constexpr int vulkanDialect = 100;
    const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgCascadingErrors);
    const EShLanguage language = stage == Stage::Vertex ? EShLangVertex : EShLangFragment;
    const char* start = text.data();
    const auto length = static_cast<int>(text.size());

    glslang::TShader shader(language);
    shader.setStringsWithLengths(&start, &length, 1);
    shader.setPreamble("#extension GL_GOOGLE_include_directive : enable\n"); // as shaderc does
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, vulkanDialect);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);

    CompileResult result;
    const auto passed = [&](bool returned, const char* log) {
        result.log += log;
        return returned && !result.log.starts_with("ERROR:") && !contains(result.log, "\nERROR:");
    };
    const bool parsed = shader.parse(&resources, versionIfAbsent, ENoProfile, false, false, messages);
    if (!passed(parsed, shader.getInfoLog()))
        return result;
    glslang::TProgram program;
    program.addShader(&shader);
    const bool linked = program.link(EShMsgDefault) && program.mapIO();
    if (!passed(linked, program.getInfoLog()))
        return result;
    glslang::SpvOptions options;
    options.disableOptimizer = true;
    options.generateDebugInfo = true;
    glslang::GlslangToSpv(*program.getIntermediate(language), result.spirv, &options);
    result.reflection = reflect(result.spirv);
    result.state = CompileResult::Compiled;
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
    return glslang::GetVersion().major < profile.compilerRelease;
}

std::string compilerVersion() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}", version.major, version.minor, version.patch);
}

} // namespace vpfx
