#include "core/shader/link.hpp"
#include "rules/support/common.hpp"
#include "rules/support/shaders.hpp"

namespace vpfx::rules {

namespace {

void checkWires(Sink& out, const Link& link) {
    const Shader& vertex = *link.vertex;
    const Shader& fragment = *link.fragment;
    const std::vector<Varying>& outputs = vertex.reflection()->outputs;
    const std::vector<Varying>& inputs = fragment.reflection()->inputs;
    for (const Wire& line : link.stages.wires) {
        if (!line.input->used)
            continue;
        if (line.location != line.meantLocation) {
            const Varying& skipped =
                *findIf(outputs, [&](const Varying& one) { return !findVarying(inputs, one.name); });
            out.add(fragment.declarationOf(line.input->name), "the game gives {} the value of {}",
                    quote(line.input->name), quote(outputs[line.location].name))
                .about(&fragment)
                .cause("skipped " + skipped.name + " of " + vertex.file.name())
                .related(vertex.declarationOf(skipped.name).place, "the fragment shader does not declare this output")
                .help("add `in {} {};` here, even though it is not used, or remove it from the vertex shader",
                      skipped.type, skipped.name);
            return;
        }
        for (std::size_t at = 0; at + 1 < outputs.size() && at <= line.meantLocation; ++at) {
            if (outputs[at].slots == 1 || at + outputs[at].slots <= line.meantLocation)
                continue;
            out.add(vertex.declarationOf(outputs[at].name), "{} needs {} slots but gets one, so it overlaps {}",
                    quote(outputs[at].name), outputs[at].slots, quote(outputs[at + 1].name))
                .about(&fragment)
                .related(fragment.declarationOf(line.input->name).place, "read here")
                .help("write it last in `main`, or pass it as separate vectors");
            return;
        }
    }
}

/// `gl_FragData[1]`, or the like in an array of the author's.
void checkOutputArray(Sink& out, const Shader& shader) {
    for (const glsl::Node& node : shader.unit->nodes) {
        if (node.kind != glsl::Node::Index || node[0].kind != glsl::Node::Name || !node[1].value ||
            (*node[1].value)[0] == 0)
            continue;
        const glsl::Symbol* array = node[0].symbol;
        const bool isOutput = array ? array->global && array->storage == glsl::Symbol::Out && array->type.length != 0
                                    : node[0].text == "gl_FragData";
        if (isOutput && glsl::accessOf(node[0]) != glsl::Access::Read)
            out.add(shader.originOf(node), "the output {} is thrown away: a pass stores only one",
                    quote(shader.unit->spell(node)))
                .cause("output array of " + shader.file.name())
                .help("keep `{}[0]`; a second picture needs a second pass", node[0].text);
    }
}

void checkMiswiredVarying(const Facts& facts, Sink& out) {
    const Profile& game = facts.pack.profile;
    if (game.wiring == Wiring::ByOrder)
        eachLinkedPair(facts, [&](const Link& link) { checkWires(out, link); });
    for (const Shader& shader : facts.shaders.used) {
        if (shader.stage != Stage::Fragment || !shader.reflection())
            continue;
        checkOutputArray(out, shader);
        const Varying* stored = storedOutputOf(*shader.reflection(), game);
        const Varying* lost = findIf(shader.reflection()->outputs, [&](const Varying& one) { return &one != stored; });
        if (!stored || !lost)
            continue;
        out.add(shader.declarationOf(lost->name), "the output {} is thrown away: a pass stores only one",
                quote(lost->name))
            .related(shader.declarationOf(stored->name).place, game.wiring == Wiring::ByOrder
                                                                   ? "this one is stored, because it is used first"
                                                                   : "this one is stored")
            .help("keep one output; a second picture needs a second pass");
    }
}

} // namespace

Rule miswiredVarying() {
    return {
        .code = "S107",
        .name = "miswired-varying",
        .severity = Severity::Warning,
        .formats = vpfxAndMinecraft,
        .hasFix = HasFix::Never,
        .summary = "The game would wire a varying to the wrong data, or drop a fragment output.",
        .inGame = "the picture is wrong, with no message",
        .explanation =
            "VPFX and Minecraft 26.2 on Vulkan number the vertex outputs in the order of their first use, one slot "
            "each. When they number the inputs, they skip those that the fragment shader does not declare. "
            "So declare every vertex output "
            "in the fragment shader, and write a matrix or an array last. Only one fragment output is stored.",
        .example = onePass(
            {vertexFile, "    uv = corner;\n    texel = vpfx_InvViewSize; // the fragment shader does not declare this",
             "    texel = vpfx_InvViewSize; // the fragment shader does not declare this\n    uv = corner;"},
            {{vertexFile, "void main() {\n    uv =", "out vec2 texel;\nvoid main() {\n    vec2 corner ="},
             {vertexFile, "    gl_Position",
              "    uv = corner;\n    texel = vpfx_InvViewSize; // the fragment shader does not declare this\n    "
              "gl_Position"}}),
        .check = checkMiswiredVarying};
}

} // namespace vpfx::rules
