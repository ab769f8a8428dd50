#include "core/archive/limits.hpp"

#include "core/text/strings.hpp"

#include <array>

namespace vpfx {

static constexpr LimitSpec inMillions(LimitSpec spec) {
    spec.isInMillions = true;
    return spec;
}

std::span<const LimitSpec> limitSpecs() {
    static constexpr auto specs = std::to_array<LimitSpec>({
        {"entries", &Limits::entries, "Files and folders in a pack."},
        {"name-bytes", &Limits::nameBytes, "The path of one file."},
        inMillions(
            {"unpacked-megabytes", &Limits::unpackedMegabytes, "All files together, counted as they are unpacked."}),
        {"other-files", &Limits::otherFiles,
         "Files of a resource pack that its effects do not need, and that count toward no other limit."},
        inMillions({"other-megabytes", &Limits::otherMegabytes, "Those together, when the pack is zipped."}),
        {"effects", &Limits::effects, "Effects in a resource pack."},
        inMillions({"json-megabytes", &Limits::jsonMegabytes, "The size of one JSON file."}),
        {"json-values", &Limits::jsonValues, "Values in one JSON file."},
        {"json-depth", &Limits::jsonDepth, "Brackets open at once in a JSON file (at most 1000).", 1000},
        {"passes", &Limits::passes,
         "Passes in the graph. It also bounds targets and textures, and 16 times it bounds inputs."},
        inMillions({"shader-megabytes", &Limits::shaderMegabytes, "One shader with its includes expanded."}),
        inMillions({"all-shaders-megabytes", &Limits::allShadersMegabytes,
                    "All of a pack's shaders with their includes expanded."}),
        {"shader-tokens", &Limits::shaderTokens, "Words and signs of one shader, with all that its macros make."},
        {"all-shader-tokens", &Limits::allShaderTokens, "Words and signs of all of a pack's shaders."},
        {"shader-nesting", &Limits::shaderNesting,
         "Blocks, brackets, macro arguments and operators inside one another (at most 2500).", 2500},
        {"import-depth", &Limits::importDepth, "Files that import or include one another in a row (at most 1000).",
         1000},
        inMillions(
            {"image-megapixels", &Limits::imageMegapixels, "All of a pack's textures together, or one input picture."}),
        {"compile-seconds", &Limits::compileSeconds, "Processor time to compile one shader."},
        {"all-compile-seconds", &Limits::allCompileSeconds, "Processor time to compile all of a pack's shaders."},
        inMillions({"compile-megabytes", &Limits::compileMegabytes, "Memory to compile in, for all workers together."}),
        inMillions({"render-megabytes", &Limits::renderMegabytes, "The images that one rendered frame needs."}),
        inMillions({"device-megabytes", &Limits::deviceMegabytes,
                    "Memory that the render worker may take for one frame, trace or --deep, beside a frame's images."}),
        {"deep-seconds", &Limits::deepSeconds,
         "Processor time for --deep on one pack with all its variants and other values, or for one trace."},
        {"pixel-steps", &Limits::pixelSteps, "Instructions for one pixel of one pass on the built-in device."},
        {"deep-megasteps", &Limits::deepMegasteps, "Millions of instructions for --deep in one scene."},
        {"program-size", &Limits::programSize,
         "One shader on the built-in device, in operations and variables, with each call written out.", 50'000'000},
        {"other-values", &Limits::otherValues, "Values of a pack's settings that are tried beside the present ones."},
        {"findings", &Limits::findings,
         "Findings shown for one pack, the most severe first; also errors read from one shader."},
        inMillions({"rule-megasteps", &Limits::ruleMegasteps,
                    "Millions of steps that one rule may take through a pack's shaders."}),
        {"rule-findings", &Limits::ruleFindings, "Findings of one rule, before they are folded."},
        {"guesses", &Limits::guesses,
         "Mistyped names of each kind for which the meant one is looked for. The rest are still reported."},
        {"branch-readings", &Limits::branchReadings,
         "Times that the editor reads one shader with other branches of `#if` on, to find or rename a name."},
        {"fix-rounds", &Limits::fixRounds, "Times that --fix lints one pack again."},
        {"fix-trials", &Limits::fixTrials,
         "Times that a report lints one pack again to try its fixes. Those left untried are not called safe."},
    });
    return specs;
}

const LimitSpec& specOf(Limit limit) {
    const auto specs = limitSpecs();
    return *findIf(specs, [&](const LimitSpec& spec) { return spec.member == limit; });
}

} // namespace vpfx
