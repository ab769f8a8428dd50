#include "core/shader/glslang_job.hpp"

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

} // namespace

void vpfxRunGlslang(GlslangJob* job) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    const TBuiltInResource resources = resourcesFor(job->limits);
    constexpr int versionIfAbsent = 110;
    constexpr int vulkanDialect = 100;
    const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgCascadingErrors);
    const EShLanguage language = job->isVertex ? EShLangVertex : EShLangFragment;
    const char* start = job->text.data();
    const auto length = static_cast<int>(job->text.size());

    glslang::TShader shader(language);
    shader.setStringsWithLengths(&start, &length, 1);
    shader.setPreamble("#extension GL_GOOGLE_include_directive : enable\n"); // as shaderc does
    shader.setEnvInput(glslang::EShSourceGlsl, language, glslang::EShClientVulkan, vulkanDialect);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(job->assignsLocations);

    const auto passed = [&](bool returned, const char* log) {
        job->log += log;
        return returned && !job->log.starts_with("ERROR:") && job->log.find("\nERROR:") == std::string::npos;
    };
    const bool parsed = shader.parse(&resources, versionIfAbsent, ENoProfile, false, false, messages);
    if (!passed(parsed, shader.getInfoLog()))
        return;
    glslang::TProgram program;
    program.addShader(&shader);
    const bool linked = program.link(EShMsgDefault) && program.mapIO();
    if (!passed(linked, program.getInfoLog()))
        return;
    glslang::SpvOptions options;
    options.disableOptimizer = true;
    options.generateDebugInfo = true;
    glslang::GlslangToSpv(*program.getIntermediate(language), job->spirv, &options);
}

} // namespace vpfx
