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

class DepthTracker {
public:
    explicit DepthTracker(std::set<const glsl::Symbol*> samplers) : samplers_(std::move(samplers)) {}

    std::optional<Depth> of(const glsl::Node& node) {
        if (const auto known = known_.find(&node); known != known_.end())
            return known->second;
        known_[&node] = std::nullopt;
        return known_[&node] = work(node);
    }

private:
    [[nodiscard]] bool isDepthSampler(const glsl::Node& node) const {
        if (!node.symbol)
            return false;
        const std::vector<const glsl::Node*> arguments = argumentsFor(*node.symbol);
        return samplers_.contains(node.symbol) ||
               (!arguments.empty() && allOf(arguments, [&](const glsl::Node* one) { return isDepthSampler(*one); }));
    }

    std::optional<Depth> ofAll(const std::vector<const glsl::Node*>& nodes) {
        const std::optional<Depth> first = nodes.empty() ? std::nullopt : of(*nodes[0]);
        return allOf(nodes, [&](const glsl::Node* node) { return of(*node) == first; }) ? first : std::nullopt;
    }

    std::optional<Depth> ofArithmetic(const glsl::Node& node) {
        const bool onLeft = node[1].value != nullptr;
        const glsl::Constant* other = node[onLeft ? 1 : 0].value;
        std::optional<Depth> depth = other && node.type.isPlain() ? of(node[onLeft ? 0 : 1]) : std::nullopt;
        if (!depth)
            return std::nullopt;
        const double k = (*other)[depth->component];
        const std::string_view sign = node.kind == glsl::Node::Assign ? node.text.substr(0, 1) : node.text;
        if (sign == "*" || (sign == "/" && onLeft))
            return Depth{depth->scale * (sign == "*" ? k : 1 / k), depth->offset * (sign == "*" ? k : 1 / k),
                         depth->component};
        if (sign == "+" || (sign == "-" && onLeft))
            return Depth{depth->scale, depth->offset + (sign == "+" ? k : -k), depth->component};
        return sign == "-" ? std::optional(Depth{-depth->scale, k - depth->offset, depth->component}) : std::nullopt;
    }

    std::optional<Depth> ofCall(const glsl::Node& node) {
        if (!node.symbol && (node.text.starts_with("texture") || node.text.starts_with("texelFetch")) &&
            node.text != "textureSize")
            return !node.children.empty() && isDepthSampler(node[0]) ? std::optional(Depth{}) : std::nullopt;
        if (node.calls("min") || node.calls("max"))
            return ofAll(node.children);
        std::vector<const glsl::Node*> results;
        if (node.symbol && node.symbol->body())
            anyNode(*node.symbol->body(), [&](const glsl::Node& part) {
                if (part.is(glsl::Node::Jump, "return") && !part.children.empty())
                    results.push_back(part.children[0]);
                return false;
            });
        return ofAll(results);
    }

    std::optional<Depth> work(const glsl::Node& node) {
        std::optional<Depth> depth;
        switch (node.kind) {
        case glsl::Node::Name:
            if (const glsl::Node* definition = node.symbol ? definitionAt(node) : nullptr)
                return of(*definition);
            return node.symbol && !anyOf(node.symbol->uses,
                                         [&](const glsl::Node* use) {
                                             return accessOf(*use) != glsl::Access::Read &&
                                                    (changeAt(*use).last < node.first || enclosingLoop(*use));
                                         })
                       ? ofAll(argumentsFor(*node.symbol))
                       : std::nullopt;
        case glsl::Node::Variable: return node.children.empty() ? std::nullopt : of(node[0]);
        case glsl::Node::Assign: return node.text == "=" ? of(node[1]) : ofArithmetic(node);
        case glsl::Node::Binary: return ofArithmetic(node);
        case glsl::Node::Call: return ofCall(node);
        case glsl::Node::Index:
            depth = of(node[0]);
            return depth && uniformValue(node[1]) == static_cast<double>(depth->component)
                       ? std::optional(Depth{depth->scale, depth->offset})
                       : std::nullopt;
        case glsl::Node::Field:
            depth = node.symbol ? std::nullopt : of(node[0]);
            for (std::size_t at = 0; depth && at < node.text.size(); ++at)
                if (glsl::componentOf(node.text[at]) == depth->component)
                    return Depth{depth->scale, depth->offset, at};
            return std::nullopt;
        case glsl::Node::Construct:
            for (std::size_t at = 0; const glsl::Node* part : node.children) {
                if ((depth = of(*part)) && node.type.isPlain() && node.type.base == glsl::Type::Float &&
                    at + depth->component < node.type.rows)
                    return Depth{depth->scale, depth->offset, at + depth->component};
                at += part->type.rows;
            }
            return std::nullopt;
        default: return std::nullopt;
        }
    }

    std::set<const glsl::Symbol*> samplers_;
    std::map<const glsl::Node*, std::optional<Depth>> known_;
};

void checkDepthTest(const Shader& shader, const glsl::Node& node, DepthTracker& depths, ValueFindings& findings) {
    const bool compares =
        node.kind == glsl::Node::Binary && has(std::array{"==", "!=", "<", "<=", ">", ">="}, node.text);
    if (!compares && !node.calls("step") && !node.calls("smoothstep"))
        return;
    const bool onLeft = !node.children.back()->value;
    const std::optional<double> bound = uniformValue(onLeft ? node[0] : *node.children.back());
    const glsl::Node& tested = onLeft ? *node.children.back() : node[0];
    if (!bound || *bound < 0.9 || *bound > 1 || depths.of(tested) != Depth{} || !tested.type.isScalar())
        return;
    const bool asksForFar = node.text == "==" || (node.text != "!=" && node.text.starts_with('>') != onLeft);
    if (compares && *bound == 1 && node.text != "==" && node.text != "!=" && asksForFar != node.text.ends_with('='))
        return; // a test that it is within 0 to 1
    Finding* finding =
        findings.add(shader, shader.originOf(node),
                     "this tests depth near 1, as in OpenGL, but here the sky is 0 and 1 is at the camera");
    if (!finding)
        return;
    const std::string test = fmt::format("{} {} 0.0", shader.unit->spell(tested), asksForFar ? "<=" : ">");
    finding->help("test for {} with `{}`, and for a distance use `length(vpfx_ViewPositionFromRaw(...))`",
                  !compares || asksForFar ? "the sky" : "the world",
                  compares ? printable(shorten(test, 60)) : "depth <= 0.0");
    if (const std::optional<Edit> edit = compares && *bound >= 0.999 ? replaced(shader, node, test) : std::nullopt)
        finding->fix("test for the sky at depth 0", {*edit}, Safety::Unsafe);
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
        DepthTracker depths(ofDepth);
        for (const glsl::Node& node : shader.unit->nodes) {
            const std::optional<Depth> depth = depths.of(node); // in reading order, so that it never goes deep
            if (!canRun(node))
                continue;
            checkDepthTest(shader, node, depths, findings);
            const bool computes =
                node.kind == glsl::Node::Binary || (node.kind == glsl::Node::Assign && node.text != "=");
            const auto isMapped = [](const std::optional<Depth>& one) {
                return one && one->scale == 2 && one->offset == -1;
            };
            if (computes && isMapped(depth) && !isMapped(depths.of(node[0])) && !isMapped(depths.of(node[1])))
                if (Finding* finding = findings.add(
                        shader, shader.originOf(node),
                        "this maps depth to -1..1, as in OpenGL, but the game's matrices take it as it is"))
                    finding->help("map only x and y: `vec4(uv * 2.0 - 1.0, depth, 1.0)`; or call "
                                  "`vpfx_ViewPositionFromRaw(sampler, uv)`");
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
