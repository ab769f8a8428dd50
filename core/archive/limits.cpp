#include "core/archive/limits.hpp"

#include "core/text/strings.hpp"

#include <array>

namespace vpfx {

std::span<const LimitSpec> limitSpecs() {
    static constexpr auto specs = std::to_array<LimitSpec>({
        {"entries", &Limits::entries, "Files and folders in a pack."},
        {"name-bytes", &Limits::nameBytes, "The path of one file."},
        {"unpacked-megabytes", &Limits::unpackedMegabytes, "All files together, counted as they are unpacked."},
        {"json-megabytes", &Limits::jsonMegabytes, "The size of one JSON file."},
        {"json-values", &Limits::jsonValues, "Values in one JSON file."},
        {"json-depth", &Limits::jsonDepth, "Brackets open at once in a JSON file (at most 1000).", 1000},
        {"passes", &Limits::passes,
         "Passes in the graph. It also bounds targets and textures, and 16 times it bounds inputs."},
        {"shader-megabytes", &Limits::shaderMegabytes, "One shader with its includes expanded."},
        {"all-shaders-megabytes", &Limits::allShadersMegabytes,
         "All of a pack's shaders with their includes expanded."},
        {"image-megapixels", &Limits::imageMegapixels, "All of a pack's textures together, or one input picture."},
        {"compile-seconds", &Limits::compileSeconds, "Processor time to compile one shader."},
        {"all-compile-seconds", &Limits::allCompileSeconds, "Processor time to compile all of a pack's shaders."},
        {"compile-megabytes", &Limits::compileMegabytes, "Memory to compile one shader."},
        {"render-megabytes", &Limits::renderMegabytes, "The images that one rendered frame needs."},
        {"findings", &Limits::findings, "Findings shown for one pack; the most severe are kept."},
    });
    return specs;
}

const LimitSpec& specOf(Limit limit) {
    const auto specs = limitSpecs();
    return *findIf(specs, [&](const LimitSpec& spec) { return spec.member == limit; });
}

} // namespace vpfx
