#include "rules/port/game_graph.hpp"
#include "rules/port/port.hpp"

namespace vpfx::rules {

namespace {

bool failsToLink(const Facts& facts, const Shader& shader) {
    return (shader.stage == Stage::Vertex && shader.reflection() && !shader.reflection()->inputs.empty()) ||
           anyOf(facts.links(), [&](const Link& link) {
               return link.fragment == &shader &&
                      (!link.unmatched.empty() ||
                       anyOf(link.bindings, [](const Binding& binding) { return binding.source == Binding::NoInput; }));
           });
}

void checkGameGraph(const Facts& facts, Sink& out) {
    const std::optional<GameGraph> graph = gameGraphOf(facts.pack, facts.settings.limits);
    if (!graph)
        return;
    Finding& finding = out.add(graph->place, "this is a post effect in Minecraft's own {}format, not a VPFX graph",
                               graph->isOld ? "old " : "");
    finding.replacesAllIn(*graph->place.file).replaces(Code::S115).inGame(notLoaded);
    if (!graph->obstacle.empty()) {
        finding.help("it cannot be converted: {}", graph->obstacle);
        return;
    }
    finding.help("`--fix --unsafe-fixes` converts it: each pass gets a vertex shader, `inputs` and `output`, and each "
                 "target the pack's namespace");
    finding.said.fix = Fix{.title = "convert it to a VPFX graph",
                           .edits = graph->edits,
                           .safe = false,
                           .unblocks = true,
                           .newFiles = graph->newFiles,
                           .rewrites = true};
}

void checkWrittenForAnotherHost(const Facts& facts, Sink& out) {
    checkGameGraph(facts, out);
    for (const Shader& shader : facts.shaders.used) {
        const std::optional<Port> port =
            !shader.errors.empty() || failsToLink(facts, shader) ? portOf(facts, shader) : std::nullopt;
        if (!port || !port->isWhole)
            continue;
        Finding& finding = out.add(port->place, "this shader is written for {}, not for VPFX", nameOf(port->host));
        port->offerTo(
            finding.help("{}{}", port->advice(), port->edits.empty() ? "" : ". `--fix --unsafe-fixes` ports it"));
        for (const Source* file : shader.prepared.expansion.files)
            finding.replacesAllIn(*file);
        finding.replacesAllIn(*shader.file.source).replaces(Code::S107, &shader);
        for (const Pass& pass : facts.pack.passes)
            for (const Input& input : pass.inputs)
                if (pass.shader(shader.stage).file == &shader.file)
                    finding.replaces(Code::S105, &input);
    }
}

} // namespace

Rule writtenForAnotherHost() {
    return {
        .code = "S123",
        .name = "written-for-another-host",
        .severity = Severity::Error,
        .summary = "A shader is written for Shadertoy, Iris, OptiFine or old GLSL, or a graph for Minecraft itself.",
        .inGame = notCompiled,
        .explanation = "It stands in place of the many errors that this causes, and lists each foreign name with its "
                       "equivalent. `--fix --unsafe-fixes` ports the shader, and gives its pass the inputs that it "
                       "needs. What has no equivalent becomes a constant, marked with a comment. See docs/porting.md.",
        .example = onePass({tintFile, "",
                            "void mainImage(out vec4 colour, in vec2 pixel) {\n    colour = texture(iChannel0, pixel / "
                            "iResolution.xy) * (0.9 + 0.1 * sin(iTime));\n}\n",
                            Step::Write}),
        .check = checkWrittenForAnotherHost};
}

} // namespace vpfx::rules
