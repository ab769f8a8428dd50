#include "core/shader/link.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void checkType(Sink& out, const Shader& vertex, const Shader& fragment, const Wire& wire) {
    const Varying& input = *wire.input;
    if (wire.namesake->type != input.type && input.used)
        out.add(fragment.declarationOf(input.name), "{} is `{}` here, but `{}` in the vertex shader", quote(input.name),
                input.type, wire.namesake->type)
            .cause("type of " + input.name + " from " + vertex.file.name())
            .related(vertex.declarationOf(input.name).place, "declared here")
            .inGame("the types are not compared, and the shader reads undefined values")
            .help("give it one type in both");
}

void reportUnmatched(Sink& out, const Shader& vertex, const Shader& fragment, const Varying& input) {
    const std::vector<Varying>& outputs = vertex.reflection()->outputs;
    Finding& finding =
        out.add(fragment.declarationOf(input.name), "the vertex shader has no output called {}", quote(input.name));
    finding.cause("no " + input.name + " from " + vertex.file.name()).replaces(Code::S107, &fragment);
    const Varying* spare = findIf(outputs, [&](const Varying& one) {
        return one.type == input.type && !findVarying(fragment.reflection()->inputs, one.name);
    });
    if (spare && input.used)
        finding.related(vertex.declarationOf(spare->name).place, "it has this one")
            .help("use one name in both: did you mean {}?", quote(spare->name))
            .fix("rename it to " + quote(spare->name),
                 freshName(fragment, spare->name) == spare->name
                     ? renamed(fragment, fragment.unit->global(input.name), spare->name)
                     : std::vector<Edit>(),
                 equalIgnoringCase(spare->name, input.name) ? Safety::Safe : Safety::Unsafe);
    else
        finding.related(vertex.file.place(), "the pass's vertex shader");
    if (!input.used)
        finding.help("nothing reads it: delete the declaration");
    finding.help("add `out {} {};` to the vertex shader, and give it a value", input.type, input.name);
}

void checkStageMismatch(const Facts& facts, Sink& out) {
    for (const Shader& shader : facts.shaders.used)
        if (shader.stage == Stage::Vertex && shader.reflection())
            for (const Varying& attribute : shader.reflection()->inputs)
                out.add(shader.declarationOf(attribute.name), "the game supplies no vertex attributes, such as {}",
                        quote(attribute.name))
                    .cause("attributes of " + shader.file.name())
                    .help("remove it, and make the corner from `gl_VertexID`: `vec2 corner = vec2(gl_VertexID & 1, "
                          "gl_VertexID >> 1) * 2.0;`");
    eachLinkedPair(facts, [&](const Link& link) {
        for (const Wire& wire : link.stages.wires)
            checkType(out, *link.vertex, *link.fragment, wire);
        for (const Varying* input : link.stages.unmatched)
            reportUnmatched(out, *link.vertex, *link.fragment, *input);
    });
}

} // namespace

Rule stageMismatch() {
    return {.code = "S106",
            .name = "stage-mismatch",
            .severity = Severity::Error,
            .formats = onlyVpfx,
            .hasFix = HasFix::Sometimes,
            .summary = "The vertex and fragment shaders of a pass do not match.",
            .inGame = notCompiled,
            .explanation =
                "Each `in` of the fragment shader, used or not, needs an `out` of the same name and type in the vertex "
                "shader. A vertex shader gets no attributes: it works out its corner from `gl_VertexID`.",
            .example = onePass(
                {tintFile, "in vec2 uv;", "in vec2 uv;\nin vec2 texCoord; // the vertex shader has no such output"}),
            .check = checkStageMismatch};
}

} // namespace vpfx::rules
