#include "core/shader/compiler.hpp"

#include "core/shader/lexer.hpp"
#include "core/text/strings.hpp"

#include <fmt/format.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace vpfx {

namespace {

CompileResult runGlslang(Stage stage, const std::string& text) {
    static const TBuiltInResource resources = [] {
        glslang::InitializeProcess();
        TBuiltInResource limits = *GetDefaultResources();
        limits.maxDrawBuffers = currentProfile().drawBuffers;
        return limits;
    }();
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
    glslang::GlslangToSpv(*program.getIntermediate(language), result.spirv, &options);
    result.reflection = reflect(result.spirv);
    result.state = CompileResult::Compiled;
    return result;
}

/// The text with each well-formed `#line` blanked out.
std::string withoutLineDirectives(std::string text) {
    const std::vector<Token> tokens = tokenize(text);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!isDirective(tokens, at, "line") || directiveEnd(tokens, at) < at + 3)
            continue;
        const std::size_t end = directiveEnd(tokens, at);
        for (std::size_t i = tokens[at].begin; i < tokens[end - 1].span().end; ++i)
            text[i] = text[i] == '\n' ? '\n' : ' ';
        at = end - 1;
    }
    return text;
}

} // namespace

CompileResult compileHere(const CompileRequest& request) {
    CompileResult result = runGlslang(request.stage, request.text);
    if (result.state == CompileResult::Failed) {
        // The verdict stands; a second run only supplies true line numbers.
        if (const std::string plain = withoutLineDirectives(request.text); plain != request.text) {
            const CompileResult again = runGlslang(request.stage, plain);
            result.log =
                again.state == CompileResult::Failed ? again.log : "ERROR: '#line' : this directive is not valid\n";
        }
    }
    constexpr std::size_t longestLog = 1U << 18U;
    result.log.resize(std::min(result.log.size(), longestLog));
    return result;
}

std::string compilerVersion() {
    const glslang::Version version = glslang::GetVersion();
    return fmt::format("glslang {}.{}.{}", version.major, version.minor, version.patch);
}

} // namespace vpfx
