#include "core/port/steps.hpp"

#include "core/port/words.hpp"

#include <fmt/format.h>

namespace vpfx::port {

std::string portFragCoord(const ShaderJob& job, std::string_view newCode, ShaderDraft& draft) {
    const std::string& onTarget = job.varyings.onTarget;
    // A VPFX shader means the real one, unless it has been given its size as a number.
    const bool needsIt = job.isWhole() || draft.hasPassSize;
    const bool hasIt = job.shader.useOf("gl_FragCoord") != Liveness::None || hasWord(newCode, "gl_FragCoord");
    if (job.stage == Stage::Vertex || onTarget.empty() || !needsIt || !hasIt || draft.variables.contains(onTarget) ||
        draft.variables.contains("gl_FragCoord") || job.shader.ownsGlobally("gl_FragCoord"))
        return "";
    if (job.shader.ownsGlobally(onTarget))
        draft.introduced.insert(onTarget);
    return fmt::format("// `gl_FragCoord` as it is at a scale of {0:g}, so that the picture stays the same if the "
                       "target gets another.\n"
                       "vec2 {1} = {3} * {4};\n"
                       "vec4 {2} = vec4(mix({1}, gl_FragCoord.xy, lessThan(abs({1} - gl_FragCoord.xy), vec2(0.25))), "
                       "gl_FragCoord.zw);\n"
                       "#define gl_FragCoord {2}\n",
                       job.pass.size.scale(), draft.freshName("pixelAtScale"), draft.freshName("fragCoordAtScale"),
                       onTarget, job.pass.size.targetGlsl());
}

} // namespace vpfx::port
