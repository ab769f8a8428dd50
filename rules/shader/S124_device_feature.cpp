#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

Origin firstUseOf(const Shader& shader, const Feature& feature) {
    const glsl::Token* word = findIf(shader.unit->tokens, [&](const glsl::Token& token) {
        const bool wideLiteral =
            feature.kind == Feature::Float64 && token.kind == glsl::Token::Number && lower(token.text).ends_with("lf");
        return wideLiteral || (!shader.unit->global(token.text) && anyOf(feature.words, [&](std::string_view start) {
                   return token.text.starts_with(start);
               }));
    });
    return word ? shader.originOf(*word) : Origin{shader.file.place()};
}

void checkVaryingCount(const Facts& facts, Sink& out, const Shader& shader) {
    std::size_t slots = 0;
    const Varying* past = nullptr;
    for (const Varying& output : shader.reflection()->outputs) {
        slots += output.slots;
        past = past || slots <= facts.pack.profile.promisedVaryings ? past : &output;
    }
    if (past)
        out.add(shader.declarationOf(past->name),
                "the vertex shader's outputs take {} slots, and Vulkan promises only {}", slots,
                facts.pack.profile.promisedVaryings)
            .cause("too many varyings", Place{shader.declarationOf(past->name).place.file})
            .help("pass fewer values, and work out the rest in the fragment shader; a vector, or a column of a matrix, "
                  "takes one slot");
}

void checkFunctions(const Facts& facts, Sink& out, const Shader& shader) {
    const std::vector<std::string_view>& lacked = facts.pack.profile.functionsSomeLack;
    for (const glsl::LiveNode& live : lacked.empty() ? std::span<const glsl::LiveNode>() : std::span(shader.unit->live))
        if (live.kind == glsl::Node::Call && !live.node->symbol && has(lacked, live.node->text))
            out.add(shader.originOf(*live.node),
                    "on OpenGL the game turns this shader into GLSL 330, which has no `{}`", live.node->text)
                .cause(fmt::format("no {}", live.node->text))
                .help("write a function of your own, under another name");
}

std::string adviceOn(const Feature& feature) {
    if (feature.kind <= Feature::Int8)
        return "use `float`, `int` and `uint`";
    return feature.kind == Feature::Demote ? "write `discard`" : "remove it; a fullscreen pass has no need of it";
}

void checkDeviceFeature(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used) {
        if (!shader.reflection() || facts.pack.profile.isCompiledByDriver)
            continue;
        checkFunctions(facts, out, shader);
        for (const Feature* feature : featuresOf(*shader.reflection()))
            out.add(firstUseOf(shader, *feature), "this needs {}, which the game does not switch on", feature->what)
                .helpText(adviceOn(*feature));
        if (shader.stage == Stage::Vertex)
            checkVaryingCount(facts, out, shader);
    }
}

} // namespace

Rule deviceFeature() {
    return {
        .code = "S124",
        .name = "device-feature",
        .severity = Severity::Warning,
        .formats = everyFormat,
        .hasFix = HasFix::Never,
        .summary =
            "A shader needs a device feature that the game does not enable, or more varyings than every GPU has.",
        .inGame = "it works with some drivers, and fails or draws wrongly with others",
        .explanation =
            "The game switches on no optional shader feature: no doubles, no 64-bit or 16-bit types, no `demote`, no "
            "clip distances, no `gl_PrimitiveID` and no `gl_SampleID`. Vulkan promises only 16 slots for varyings.",
        .example = onePass({tintFile, "float warmth = 0.9;", "float warmth = 0.9 + float(gl_PrimitiveID);"}),
        .check = checkDeviceFeature};
}

} // namespace vpfx::rules
