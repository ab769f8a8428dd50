#include "rules/support/depths.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

void checkDepthTest(const Shader& shader, const glsl::Node& node, Depths& depths, ValueFindings& findings) {
    const bool compares = node.isComparison();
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
        return depth && depth->of == Depth::Scene && depth->scale == 2 && depth->offset == -1;
    };
    const bool computes = node.kind == glsl::Node::Binary || (node.kind == glsl::Node::Assign && node.text != "=");
    if (!computes || (!node[0].value && !node[1].value) || !isMapped(node) || isMapped(node[0]) || isMapped(node[1]))
        return;
    if (Finding* finding = findings.add(
            {shader, node}, "this maps depth to -1..1, as in OpenGL, but the game's matrices take it as it is"))
        finding->help("map only x and y: `vec4(uv * 2.0 - 1.0, depth, 1.0)`; or call "
                      "`vpfx_ViewPositionFromRaw(sampler, uv)`");
}

/// The one place in an expression where the depth comes in as it was read; null if there are more, or none.
const glsl::Node* rawDepthIn(const glsl::Node& node, Depths& depths) {
    const std::optional<Depth> depth = depths.of(node);
    if (!depth || depth->isRaw())
        return depth && node.type.isScalar() ? &node : nullptr;
    const bool computes = node.kind == glsl::Node::Binary || node.calls("mix");
    for (const glsl::Node* operand : node.children)
        if (computes && depths.of(*operand))
            return rawDepthIn(*operand, depths);
    return nullptr;
}

/// Every such formula divides a constant by something that comes to zero just beyond the far end, at a depth of 1.
void checkStraightening(const Shader& shader, const glsl::Node& node, Depths& depths, ValueFindings& findings) {
    const std::optional<Depth> divisor = node.is(glsl::Node::Binary, "/") ? depths.of(node[1]) : std::nullopt;
    if (!divisor || divisor->of != Depth::Scene || divisor->scale == 0 || !depths.usualValueOf(node[0]))
        return;
    const double zeroAt = -divisor->offset / divisor->scale;
    if (zeroAt < 1 || zeroAt > 1.05 || divisor->remappedAt) // mapping it to -1..1 is reported by itself
        return;
    Finding* finding = findings.add(
        {shader, node}, "this straightens depth by OpenGL's formula, but here the sky is 0 and 1 is at the camera");
    if (!finding)
        return;
    finding->inGame("everything seems to be right in front of the camera")
        .help("give the formula `1.0 - depth`; or for the distance in blocks, write `vpfx_ZNear * vpfx_ZFar / "
              "(vpfx_ZNear + depth * (vpfx_ZFar - vpfx_ZNear))`");
    const glsl::Node* raw = rawDepthIn(node[1], depths);
    if (const std::optional<Edit> edit =
            raw ? replaced(shader, *raw, fmt::format("(1.0 - {})", shader.unit->spell(*raw))) : std::nullopt)
        finding->fix("turn the depth round for the formula", {*edit}, Safety::Unsafe);
}

/// Where one of two depths that are set against each other was brought to another range than the other; else null.
const glsl::Node* shadowRescaling(const glsl::Node& point, const glsl::Node& stored, bool compares, Depths& depths) {
    const std::optional<Depth> z = point.type.isScalar() ? depths.of(point) : std::nullopt;
    if (!z || z->of != Depth::Point)
        return nullptr;
    const std::optional<Depth> map = depths.of(stored);
    if (!map) // all that the z is compared with is the map, or the ends of its range
        return compares && z->scale == 0.5 && !stored.value ? z->remappedAt : nullptr;
    if (map->of != Depth::ShadowMap || map->scale != 2 * z->scale)
        return nullptr;
    return z->remappedAt ? z->remappedAt : map->remappedAt;
}

void checkShadowTest(const Shader& shader, const glsl::Node& node, Depths& depths, ValueFindings& findings) {
    const bool compares = (node.kind == glsl::Node::Binary && has(std::array{"<", "<=", ">", ">="}, node.text)) ||
                          node.calls("step") || node.calls("smoothstep");
    if (!compares && !node.is(glsl::Node::Binary, "-"))
        return;
    const glsl::Node& last = *node.children.back();
    const glsl::Node* rescaling = shadowRescaling(node[0], last, compares, depths);
    rescaling = rescaling ? rescaling : shadowRescaling(last, node[0], compares, depths);
    if (!rescaling)
        return;
    if (Finding* finding =
            findings.add({shader, *rescaling}, "this rescales a shadow's z, as in OpenGL, but here the shadow matrices "
                                               "give it just as the shadow map holds it"))
        finding->related(shader.originOf(node).place, "compared here")
            .inGame("everything is lit, or everything is in shadow")
            .help("rescale only x and y: `vec3(p.xy * 0.5 + 0.5, p.z)`. A point is lit where its z is at least the "
                  "map's value less `vpfx_ShadowBias`");
}

/// The samplers of each shader that hold one kind of depth in every pass.
std::map<const Shader*, Depths::Samplers> depthSamplersOf(const Facts& facts) {
    std::map<std::pair<const Shader*, const glsl::Symbol*>, std::set<ImageKind>> reads;
    for (const Link& link : facts.links())
        for (const Binding& binding : link.bindings)
            if (const glsl::Symbol* sampler = binding.shader->unit->global(binding.resource->name);
                sampler && binding.input)
                reads[{binding.shader, sampler}].insert(binding.input->reads.value_or(ImageId{}).kind);
    std::map<const Shader*, Depths::Samplers> samplers;
    for (const auto& [sampler, kinds] : reads)
        if (kinds == std::set{ImageKind::SceneDepth})
            samplers[sampler.first][sampler.second] = Depth::Scene;
        else if (kinds == std::set{ImageKind::ShadowDepth})
            samplers[sampler.first][sampler.second] = Depth::ShadowMap;
    return samplers;
}

void checkOpenGlDepth(const Facts& facts, Sink& out) {
    const std::map<const Shader*, Depths::Samplers> samplers = depthSamplersOf(facts);
    ValueFindings findings(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        if (!samplers.contains(&shader))
            continue;
        Depths depths(out.flowOf(shader), samplers.at(&shader));
        const bool projectsShadows = usesBuiltin(
            shader, [](const std::string& name) { return name.starts_with("Shadow") && name.ends_with("Matrix"); });
        eachNodeOf(shader, out, [&](const glsl::Node& node) {
            if (node.children.size() < 2 || !canRun(node))
                return;
            checkDepthTest(shader, node, depths, findings);
            checkDepthMapping(shader, node, depths, findings);
            checkStraightening(shader, node, depths, findings);
            if (projectsShadows)
                checkShadowTest(shader, node, depths, findings);
        });
    }
}

} // namespace

Rule openGlDepth() {
    return {
        .code = "S120",
        .name = "opengl-depth",
        .severity = Severity::Warning,
        .formats = onlyVpfx,
        .hasFix = HasFix::Sometimes,
        .summary = "Depth is used as in OpenGL.",
        .inGame = "the sky is never found, or every distance is wrong",
        .explanation =
            "Depth is reversed: the sky is 0, and 1 is at the camera. It also runs from 0 to 1 in clip "
            "space. Code from Iris, OptiFine or an OpenGL tutorial tests for the sky near 1, maps depth with "
            "`* 2.0 - 1.0`, straightens it with a formula such as `2.0 * near / (far + near - depth * (far - near))`, "
            "and rescales a shadow's z with `* 0.5 + 0.5`. The depth is followed through variables, functions and "
            "includes.",
        .example = onePass(
            {tintFile, ".r <= 0.0", ".r == 1.0"},
            {{manifestFile, "\"scene_depth\": false", "\"scene_depth\": true"},
             {graphFile, "\"inputs\": [",
              R"("inputs": [{"sampler_name": "Depth", "target": "vulkanpostfx:scene_depth", "use_depth_buffer": true}, )"},
             {tintFile, "uniform sampler2D InSampler;",
              "uniform sampler2D InSampler;\nuniform sampler2D DepthSampler;"},
             {tintFile, "warmth = 0.9", "warmth = texture(DepthSampler, uv).r <= 0.0 ? 1.0 : 0.9"}}),
        .check = checkOpenGlDepth,
        .needsOnlyText = true};
}

} // namespace vpfx::rules
