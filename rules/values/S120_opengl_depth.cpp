#include "core/glsl/inference.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// A value of which one component is `scale` times the scene's depth, plus `offset`.
struct Depth {
    double scale = 1;
    double offset = 0;
    std::size_t component = 0;

    bool operator==(const Depth&) const = default;
};

using Depths = glsl::Inference<Depth>;

/// With a constant on one side.
std::optional<Depth> afterArithmetic(const glsl::Node& node, Depths& depths) {
    const bool depthIsLeft = node[1].value != nullptr;
    const glsl::Constant* constant = node[depthIsLeft ? 1 : 0].value;
    const std::optional<Depth> depth =
        constant && node.type.isPlain() ? depths.of(node[depthIsLeft ? 0 : 1]) : std::nullopt;
    if (!depth)
        return std::nullopt;
    const auto [scale, offset, component] = *depth;
    const double k = (*constant)[component];
    const std::string_view sign = node.kind == glsl::Node::Assign ? node.text.substr(0, 1) : node.text;
    if (sign == "*")
        return Depth{scale * k, offset * k, component};
    if (sign == "/" && depthIsLeft && k != 0)
        return Depth{scale / k, offset / k, component};
    if (sign == "+")
        return Depth{scale, offset + k, component};
    if (sign == "-")
        return depthIsLeft ? Depth{scale, offset - k, component} : Depth{-scale, k - offset, component};
    return std::nullopt;
}

/// An index or a swizzle.
std::optional<Depth> afterSelecting(const glsl::Node& node, Depths& depths) {
    const std::optional<Depth> depth = node.symbol ? std::nullopt : depths.of(node[0]);
    if (depth && node.kind == glsl::Node::Index && uniformValue(node[1]) == static_cast<double>(depth->component))
        return Depth{depth->scale, depth->offset};
    for (std::size_t at = 0; depth && node.kind == glsl::Node::Field && at < node.text.size(); ++at)
        if (glsl::componentOf(node.text[at]) == depth->component)
            return Depth{depth->scale, depth->offset, at};
    return std::nullopt;
}

std::optional<Depth> afterConstructing(const glsl::Node& node, Depths& depths) {
    if (!node.type.isPlain() || node.type.base != glsl::Type::Float)
        return std::nullopt;
    std::size_t before = 0;
    for (const glsl::Node* part : node.children) {
        if (const std::optional<Depth> depth = depths.of(*part); depth && before + depth->component < node.type.rows)
            return Depth{depth->scale, depth->offset, before + depth->component};
        before += part->type.rows;
    }
    return std::nullopt;
}

/// A depth sampler counts as the depth that is read from it.
std::optional<Depth> depthOf(const glsl::Node& node, const std::set<const glsl::Symbol*>& samplers, Depths& depths) {
    switch (node.kind) {
    case glsl::Node::Name: return samplers.contains(node.symbol) ? std::optional(Depth{}) : std::nullopt;
    case glsl::Node::Assign:
    case glsl::Node::Binary: return afterArithmetic(node, depths);
    case glsl::Node::Index:
    case glsl::Node::Field: return afterSelecting(node, depths);
    case glsl::Node::Construct: return afterConstructing(node, depths);
    case glsl::Node::Call: break;
    default: return std::nullopt;
    }
    if (node.calls("min") || node.calls("max"))
        return depths.ofAll(node.children);
    const bool readsImage = (node.text.starts_with("texture") || node.text.starts_with("texelFetch")) &&
                            node.type == glsl::Type{glsl::Type::Float, 4};
    return readsImage && !node.symbol && !node.children.empty() ? depths.of(node[0]) : std::nullopt;
}

void checkDepthTest(const Shader& shader, const glsl::Node& node, Depths& depths, ValueFindings& findings) {
    const bool compares =
        node.kind == glsl::Node::Binary && has(std::array{"==", "!=", "<", "<=", ">", ">="}, node.text);
    if (!compares && !node.calls("step") && !node.calls("smoothstep"))
        return;
    const bool boundIsLeft = !node.children.back()->value;
    const std::optional<double> bound = uniformValue(boundIsLeft ? node[0] : *node.children.back());
    const glsl::Node& tested = boundIsLeft ? *node.children.back() : node[0];
    if (!bound || *bound < 0.9 || *bound > 1 || depths.of(tested) != Depth{} || !tested.type.isScalar())
        return;
    const bool orders = compares && node.text != "==" && node.text != "!=";
    const bool asksForFar = orders ? node.text.starts_with('>') != boundIsLeft : node.text != "!=";
    if (orders && *bound == 1 && asksForFar != node.text.ends_with('='))
        return; // a test that it is within 0 to 1
    Finding* finding = findings.add(
        {shader, node}, "this tests depth near 1, as in OpenGL, but here the sky is 0 and 1 is at the camera");
    if (!finding)
        return;
    const std::string test = fmt::format("{} {} 0.0", shader.unit->spell(tested), asksForFar ? "<=" : ">");
    finding->help("test for {} with `{}`, and for a distance use `length(vpfx_ViewPositionFromRaw(...))`",
                  asksForFar ? "the sky" : "the world", compares ? printable(shorten(test, 60)) : "depth <= 0.0");
    if (const std::optional<Edit> edit = compares && *bound >= 0.999 ? replaced(shader, node, test) : std::nullopt)
        finding->fix("test for the sky at depth 0", {*edit}, Safety::Unsafe);
}

void checkDepthMapping(const Shader& shader, const glsl::Node& node, Depths& depths, ValueFindings& findings) {
    const auto isMapped = [&](const glsl::Node& value) {
        const std::optional<Depth> depth = depths.of(value);
        return depth && depth->scale == 2 && depth->offset == -1;
    };
    const bool computes = node.kind == glsl::Node::Binary || (node.kind == glsl::Node::Assign && node.text != "=");
    if (!computes || !isMapped(node) || isMapped(node[0]) || isMapped(node[1]))
        return;
    if (Finding* finding = findings.add(
            {shader, node}, "this maps depth to -1..1, as in OpenGL, but the game's matrices take it as it is"))
        finding->help("map only x and y: `vec4(uv * 2.0 - 1.0, depth, 1.0)`; or call "
                      "`vpfx_ViewPositionFromRaw(sampler, uv)`");
}

void checkOpenGlDepth(const Facts& facts, Sink& out) {
    std::map<const Shader*, std::map<const glsl::Symbol*, bool>> samplers;
    for (const Link& link : facts.links())
        for (const Binding& binding : link.bindings)
            if (const glsl::Symbol* sampler = binding.shader->unit->global(binding.resource->name);
                sampler && binding.input)
                samplers[binding.shader].try_emplace(sampler, true).first->second &=
                    capabilityRead(facts.pack, *binding.input) == "scene_depth";
    ValueFindings findings(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        std::set<const glsl::Symbol*> ofDepth;
        for (const auto& [sampler, isDepth] : samplers[&shader])
            if (isDepth)
                ofDepth.insert(sampler);
        if (ofDepth.empty())
            continue;
        Depths depths(out.flowOf(shader),
                      [&](const glsl::Node& node, Depths& known) { return depthOf(node, ofDepth, known); });
        for (const glsl::Node& node : shader.unit->nodes) {
            out.spend();
            if (!canRun(node))
                continue;
            checkDepthTest(shader, node, depths, findings);
            checkDepthMapping(shader, node, depths, findings);
        }
    }
}

} // namespace

Rule openGlDepth() {
    return {
        .code = "S120",
        .name = "opengl-depth",
        .severity = Severity::Warning,
        .summary = "The scene's depth is used as in OpenGL.",
        .inGame = "the sky is never found, or every distance is wrong",
        .explanation = "Depth is reversed: the sky is 0, and 1 is at the camera. It also runs from 0 to 1 in clip "
                       "space. Code from Iris, OptiFine or an OpenGL tutorial tests for the sky near 1 and maps "
                       "depth with `* 2.0 - 1.0`. The depth is followed through variables, functions and includes.",
        .example = onePass(
            {tintFile, ".r <= 0.0", ".r == 1.0"},
            {{manifestFile, "\"scene_depth\": false", "\"scene_depth\": true"},
             {graphFile, "\"inputs\": [",
              R"("inputs": [{"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true}, )"},
             {tintFile, "uniform sampler2D InSampler;",
              "uniform sampler2D InSampler;\nuniform sampler2D DepthSampler;"},
             {tintFile, "warmth = 0.9", "warmth = texture(DepthSampler, uv).r <= 0.0 ? 1.0 : 0.9"}}),
        .check = checkOpenGlDepth};
}

} // namespace vpfx::rules
