#include "rules/support/depths.hpp"
#include "rules/support/values.hpp"

namespace vpfx::rules {

namespace {

/// What differs between the games, in what is said of a depth that is used the other way round.
struct DepthWords {
    double sky;
    std::string_view otherWay; ///< Where depth runs as the shader takes it to.
    std::string_view distance; ///< In blocks, from `depth`.

    [[nodiscard]] std::string here() const {
        return fmt::format("but here the sky is {:.0f} and {:.0f} is at the camera", sky, 1 - sky);
    }
};

DepthWords depthWordsOf(const Facts& facts) {
    if (!isResourcePack(facts))
        return {0, "in OpenGL", "vpfx_ZNear * vpfx_ZFar / (vpfx_ZNear + depth * (vpfx_ZFar - vpfx_ZNear))"};
    if (facts.pack.profile.conventions.isDepthReversed)
        return {0, "before Minecraft 26.2", "0.05 / depth"};
    return {1, "from Minecraft 26.2 on", "0.05 / (1.0 - depth)"};
}

/// A test of a depth as it was read, against a number near one end of its range.
struct DepthTest {
    const glsl::Node& tested;
    double gap; ///< From that end.
    bool asksForEnd;
};

std::optional<DepthTest> testNear(double end, const glsl::Node& node, Depths& depths) {
    const bool compares = node.isComparison();
    if (!compares && !node.calls("step") && !node.calls("smoothstep"))
        return std::nullopt;
    const bool boundIsLeft = !node.children.back()->value;
    const std::optional<double> bound = uniformValue(boundIsLeft ? node[0] : *node.children.back());
    const glsl::Node& tested = boundIsLeft ? *node.children.back() : node[0];
    const double widestGap = end == 1 ? 0.1 : 0.01; // where the sky is 1, a depth of 0.1 is already within the hand
    if (!bound || *bound < 0 || *bound > 1 || (end == 1 ? *bound < 1 - widestGap : *bound > widestGap) ||
        depths.of(tested) != Depth{} || !tested.type.isScalar())
        return std::nullopt;
    const bool orders = compares && node.text != "==" && node.text != "!=";
    const bool asksForEnd = orders ? node.text.starts_with(end == 1 ? '>' : '<') != boundIsLeft : node.text != "!=";
    if (orders && *bound == end && asksForEnd != node.text.ends_with('='))
        return std::nullopt; // a test that it is within 0 to 1
    return DepthTest{tested, std::abs(*bound - end), asksForEnd};
}

void checkDepthTest(const Facts& facts, const Culprit& culprit, Depths& depths, ValueFindings& findings) {
    const DepthWords words = depthWordsOf(facts);
    const glsl::Node& node = culprit.node;
    const std::optional<DepthTest> found = testNear(1 - words.sky, node, depths);
    Finding* finding = found ? findings.add(culprit, fmt::format("this tests depth near {:.0f}, as {}, {}",
                                                                 1 - words.sky, words.otherWay, words.here()))
                             : nullptr;
    if (!finding)
        return;
    const std::string_view forSky = words.sky == 0 ? "<= 0.0" : ">= 1.0";
    const std::string_view forWorld = words.sky == 0 ? "> 0.0" : "< 1.0";
    // Of two depths, `min` is the nearer one way round, and the farther the other way.
    const bool canRespell =
        node.isComparison() && !(isResourcePack(facts) && (found->tested.calls("min") || found->tested.calls("max")));
    const std::string test =
        fmt::format("{} {}", culprit.shader.unit->spell(found->tested), found->asksForEnd ? forSky : forWorld);
    finding->help("test for {} with `{}`, and for a distance use `{}`", found->asksForEnd ? "the sky" : "the world",
                  canRespell ? printable(shorten(test, 60)) : fmt::format("depth {}", forSky),
                  isResourcePack(facts) ? words.distance : "length(vpfx_ViewPositionFromRaw(...))");
    if (const std::optional<Edit> edit =
            canRespell && found->gap < 0.0010001 ? replaced(culprit.shader, node, test) : std::nullopt)
        finding->fix(fmt::format("test for the sky at depth {:.0f}", words.sky), {*edit}, Safety::Unsafe);
}

void checkDepthMapping(const Facts& facts, const Culprit& culprit, Depths& depths, ValueFindings& findings) {
    const glsl::Node& node = culprit.node;
    const auto isMapped = [&](const glsl::Node& value) {
        const std::optional<Depth> depth = depths.of(value);
        return depth && depth->of == Depth::Scene && depth->scale == 2 && depth->offset == -1;
    };
    const bool computes = node.kind == glsl::Node::Binary || (node.kind == glsl::Node::Assign && node.text != "=");
    if (!computes || (!node[0].value && !node[1].value) || !isMapped(node) || isMapped(node[0]) || isMapped(node[1]))
        return;
    if (isResourcePack(facts)) {
        const DepthWords words = depthWordsOf(facts);
        if (Finding* finding =
                findings.add(culprit, fmt::format("this maps depth to -1..1, as {}, {}", words.otherWay, words.here())))
            finding->help("for a formula of that time, map `1.0 - depth`; or for the distance in blocks, write `{}`",
                          words.distance);
    } else if (Finding* finding = findings.add(
                   culprit, "this maps depth to -1..1, as in OpenGL, but the game's matrices take it as it is")) {
        finding->help(
            "map only x and y: `vec4(uv * 2.0 - 1.0, depth, 1.0)`; or call `vpfx_ViewPositionFromRaw(sampler, uv)`");
    }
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

/// Every such formula divides a constant by something that comes to zero just beyond where it takes the sky to be.
void checkStraightening(const Facts& facts, const Culprit& culprit, Depths& depths, ValueFindings& findings) {
    const auto& [shader, node] = culprit;
    const std::optional<Depth> divisor = node.is(glsl::Node::Binary, "/") ? depths.of(node[1]) : std::nullopt;
    if (!divisor || divisor->of != Depth::Scene || divisor->scale == 0 || !depths.usualValueOf(node[0]))
        return;
    const DepthWords words = depthWordsOf(facts);
    const double zeroAt = -divisor->offset / divisor->scale;
    const double beyond = words.sky == 0 ? zeroAt - 1 : -zeroAt;
    if (beyond < 0 || beyond > 0.05 || divisor->remappedAt) // mapping it to -1..1 is reported by itself
        return;
    const std::string how = isResourcePack(facts) ? fmt::format("as {}", words.otherWay) : "by OpenGL's formula";
    Finding* finding = findings.add(culprit, fmt::format("this straightens depth {}, {}", how, words.here()));
    if (!finding)
        return;
    finding->inGame("everything seems to be right in front of the camera")
        .help("give the formula `1.0 - depth`; or for the distance in blocks, write `{}`", words.distance);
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

bool isDepthOfWorld(ImageKind kind) {
    return kind == ImageKind::SceneDepth || kind == ImageKind::LayerDepth || kind == ImageKind::ClearedDepth;
}

/// A resource pack's shader may serve games of both kinds, or look for marks that a core shader leaves at the camera.
bool alsoTestsForSky(const Facts& facts, const Shader& shader, Depths& depths, Sink& out) {
    bool tests = false;
    eachNodeOf(shader, out, [&](const glsl::Node& node) {
        tests = tests || (node.children.size() > 1 && testNear(depthWordsOf(facts).sky, node, depths));
    });
    return tests;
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
        if (allOf(kinds, isDepthOfWorld))
            samplers[sampler.first][sampler.second] = Depth::Scene;
        else if (kinds == std::set{ImageKind::ShadowDepth})
            samplers[sampler.first][sampler.second] = Depth::ShadowMap;
    return samplers;
}

void checkOpenGlDepth(const Facts& facts, Sink& out) {
    const std::map<const Shader*, Depths::Samplers> samplers = depthSamplersOf(facts);
    ValueFindings findings(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        if (!samplers.contains(&shader) || shader.isGames())
            continue;
        Depths depths(out.flowOf(shader), samplers.at(&shader));
        const bool knowsTheSky = isResourcePack(facts) && alsoTestsForSky(facts, shader, depths, out);
        const bool mayMap =
            !facts.pack.profile.conventions.isDepthReversed ||
            (isResourcePack(facts) && (knowsTheSky || contains(shader.unit->text, "RENDERPEARL_DEPTH")));
        const bool projectsShadows = usesBuiltin(
            shader, [](const std::string& name) { return name.starts_with("Shadow") && name.ends_with("Matrix"); });
        eachNodeOf(shader, out, [&](const glsl::Node& node) {
            if (node.children.size() < 2 || !canRun(node))
                return;
            if (!knowsTheSky)
                checkDepthTest(facts, {shader, node}, depths, findings);
            if (!mayMap)
                checkDepthMapping(facts, {shader, node}, depths, findings);
            checkStraightening(facts, {shader, node}, depths, findings);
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
        .formats = vpfxAndMinecraft,
        .hasFix = HasFix::Sometimes,
        .summary = "Depth is used the other way round, or as in OpenGL.",
        .inGame = "the sky is never found, or every distance is wrong",
        .explanation =
            "Depth is reversed: the sky is 0, and 1 is at the camera. It also runs from 0 to 1 in clip "
            "space. Code from Iris, OptiFine or an OpenGL tutorial tests for the sky near 1, maps depth with "
            "`* 2.0 - 1.0`, straightens it with a formula such as `2.0 * near / (far + near - depth * (far - near))`, "
            "and rescales a shadow's z with `* 0.5 + 0.5`. The depth is followed through variables, functions and "
            "includes. In a resource pack the sky is 0 from Minecraft 26.2 on, and 1 before that.",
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
